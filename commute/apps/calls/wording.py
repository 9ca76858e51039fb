"""What the words around a name say: which number is wanted, or who is meant with no name at all."""

import re
from collections.abc import Collection, Iterable
from itertools import pairwise
from typing import Literal

from lm.lattice import Words

Whom = Literal["dialled", "caller", "missed", "mentioned", "anyone"]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LABELS = {
    "mobile": _words("mobile cell cellphone cellular iphone"),
    "work": _words("work office business desk"),
    "home": _words("home house landline"),
    "main": _words("main"),
    "other": _words("other"),
    "fax": _words("fax"),
    "pager": _words("pager"),
}
VERBS = _words("call phone ring dial telephone")
_PRONOUNS = _words("her him them his their this that person sender contact one")
_REDIAL = _words("redial again last previous same recent latest dialled dialed")
_REDIAL_BY_EAR = re.compile(r"\bre[ae]?(d d|[ -]?d)(ia|ai|ea|ae|[aiy])le?\b")  # redail, read dial
_CALLER = _words("back callback return caller rang incoming")
_MISSED = _words("missed")
_ASKING = VERBS | _words("redial callback return try get give calling talk speak")
# None of these is taken for a name that the address book lacks.
CARRIER = VERBS.union(
    _PRONOUNS, _REDIAL, _CALLER, _MISSED, *_LABELS.values(),
    _words("""
        a an the my our me i i'd i'm i'll we us you it is it's was to for of on at in with up
        through and or so just now right away straight please thanks thank can could would will do
        let let's want wanna need like have make place start give get put try use connect reach
        hold talk speak chat word quick quickly new number line speaker speakerphone hey hi okay ok
        um uh er oh yes yeah no actually instead then go ahead buzz bell calling called calls phoned
        who whoever somebody someone most more time once tried spoke talked from got had
    """),
)  # fmt: skip


def words_of(text: str) -> Words:
    plain = _REDIAL_BY_EAR.sub("redial", text.lower().replace("’", "'"))
    return tuple(re.findall(r"[\w']+", plain))


def object_of(words: Words) -> str:
    """The word after the verb, unless it is one that plainly stands in for a name."""
    after = next((word for verb, word in pairwise(words) if verb in _ASKING), "")
    return "" if after in _PRONOUNS | _CALLER | {"a", "the", "my", "me", "again"} else after


def label_in(words: Iterable[str], own_labels: Collection[str] = ()) -> tuple[str, ...]:
    """The labels that were asked for: one, both in "his work mobile", or none."""
    said = {word.removesuffix("'s") for word in words}
    usual = [label for label, synonyms in _LABELS.items() if said & synonyms]
    own = [label for label in own_labels if label not in _LABELS and said >= set(label.split())]
    return tuple(own or usual)


def surplus(words: Words) -> Words:
    """Those of the words around a name that are not "my", "the" or its number's label."""
    allowed = {"at", "on", "her", "his", "number", "phone"} if label_in(words) else set()
    return tuple(w for w in words if w not in {"my", "the", "our", *allowed} and not label_in([w]))


def stand_in(words: Words) -> Whom | None:
    """Who is meant, if the request has no word that could be a name."""
    said = set(words)
    if not said <= CARRIER:
        return None
    if not said & _ASKING:  # such as "and", which is all that was made out of a name
        return None
    text = f" {' '.join(words)} "
    if said & _MISSED:
        return "missed"
    if said & _CALLER or " called me " in text or (said & {"who", "whoever"} and "i" not in said):
        return "caller"
    if said & {"her", "him", "his", "sender"}:
        return "mentioned"
    if said & _REDIAL or (said & {"called", "phoned", "tried"} and "i" in said):
        return "dialled"
    if said & _PRONOUNS:
        return "mentioned"
    return "anyone" if said & VERBS and not label_in(words) else None


def is_countermanded(words: Words) -> bool:
    return bool(re.search(r"\b(don't|dont|not|never) (call|phone|ring|dial)\b", " ".join(words)))


def has_pronoun(words: Words) -> bool:
    return bool({"her", "him", "them"} & set(words))
