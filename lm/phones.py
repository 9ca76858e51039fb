"""How any word sounds, by espeak-ng's rules for American English."""

import re
import threading
from collections.abc import Iterable
from functools import cache
from types import ModuleType

Phones = bytes  # indexes into PHONES

# Phones in one group are the most easily mistaken for each other.
GROUPS = (
    "i ɪ", "eɪ ɛ æ", "ɑ ɔ aʊ", "ə ʌ", "aɪ ɔɪ", "oʊ ʊ u", "ɚ ɹ", "l w", "j", "m n ŋ",
    "p t k", "b d ɡ ɾ", "f θ h", "v ð", "s z", "ʃ ʒ tʃ dʒ",
)  # fmt: skip
PHONES = tuple(phone for group in GROUPS for phone in group.split())

_ALIASES = {
    "ᵻ": "ɪ",
    "ɐ": "ə",
    "ɜ": "ɚ",
    "o": "ɔ",
    "a": "ɑ",
    "e": "ɛ",
    "r": "ɹ",
    "ʔ": "t",
    "x": "k",
}
_NUMBERS = {phone: number for number, phone in enumerate(PHONES)}
_NUMBERS |= {alias: _NUMBERS[phone] for alias, phone in _ALIASES.items()}
_SYMBOL = re.compile("|".join(sorted(_NUMBERS, key=len, reverse=True)))
_IRREGULAR = {"a": "ə", "ay": "eɪ"}  # alone, espeak-ng reads the article as the letter
_SHIBBOLETH = "tomato car"  # no other accent says it the same
_MOST_KNOWN = 10_000
_known: dict[str, Phones] = {}  # since espeak-ng leaks a little with every word
_espeak_lock = threading.Lock()


def pronounce(words: Iterable[str]) -> list[Phones]:
    """At least one phone for each word."""
    words = list(words)
    with _espeak_lock:
        # Its voice is the whole process's, and Piper changes it. Each setting leaks 1.3 KB.
        if not _known.keys() >= set(words) and _american() != _espeak().get_phonemes(_SHIBBOLETH):
            _espeak().set_voice("en-us")
        _known.update((word, _phones(word)) for word in words if word not in _known)
        sounds = [_known[word] for word in words]
        if len(_known) > _MOST_KNOWN:
            _known.clear()
    return sounds


def _phones(word: str) -> Phones:
    ipa = _IRREGULAR.get(word) or "".join(clause for clause, *_ in _espeak().get_phonemes(word))
    return bytes(_NUMBERS[symbol] for symbol in _SYMBOL.findall(ipa) or ["ə"])


@cache
def _american() -> object:
    _espeak().set_voice("en-us")
    return _espeak().get_phonemes(_SHIBBOLETH)


@cache
def _espeak() -> ModuleType:
    from piper import espeakbridge  # brings ONNX Runtime with it
    from piper.phonemize_espeak import ESPEAK_DATA_DIR

    espeakbridge.initialize(str(ESPEAK_DATA_DIR))
    module: ModuleType = espeakbridge
    return module
