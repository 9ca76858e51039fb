"""When two spellings are one name, and the keys that follow from that."""

import re
import unicodedata
from functools import lru_cache
from hashlib import blake2b

from anyascii import anyascii

from commute.model.result import Kind

_ACCENTS_AND_PUNCTUATION = re.compile(r"[ -/:-@\[-`{-¿\u0300-\u036f\u2000-\u206f]+")
_ARTICLE = re.compile(r"^the\s+(?=\S)|,\s*the$", re.IGNORECASE)


@lru_cache(maxsize=1 << 12)
def fold(name: str) -> str:
    """Drop case, accents and punctuation, unless the name is nothing else."""
    letters = unicodedata.normalize("NFKD", name).casefold().replace("&", "and").replace("$", "s")
    return _ACCENTS_AND_PUNCTUATION.sub("", letters) or name


@lru_cache(maxsize=1 << 16)
def fold_artist(name: str) -> str:
    """As `fold`, and "The Beatles", "Beatles" and "Beatles, The" are one band."""
    return fold(_ARTICLE.sub("", name))


def sort_form(name: str) -> str:
    """Lists are in this order: lower-case ASCII, with no leading "The" or punctuation."""
    letters = _ARTICLE.sub("", anyascii(name)).lower()
    return letters.lstrip("\"'([{.¿?!*#-_ ") or letters


def item_key(kind: Kind, *identity: str) -> str:
    """Opaque, so that a key in a log gives no name away."""
    return f"{kind}:{digest(*identity).hex()}"


def recording_id(*identity: str) -> int:
    return int.from_bytes(digest(*identity), signed=True)


def digest(*parts: str) -> bytes:
    return blake2b("\0".join(parts).encode(errors="surrogatepass"), digest_size=8).digest()
