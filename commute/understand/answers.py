"""The wording of answers and corrections."""

import re
from dataclasses import dataclass
from typing import Self

from commute.speech.recogniser import Hearing
from commute.understand.excerpt import excerpt
from commute.understand.request import Request
from lm.lattice import Words

PRONOUNS = {
    "this", "that", "that's", "it", "its", "it's", "these", "them", "they", "their", "him", "his",
    "her", "same", "similar",
}  # fmt: skip

_FORM = re.compile(
    r"""(?P<lead>(?:(?:no|nope|not\ (?:that|this)(?:\ one)?|(?:that's\ )?(?:the\ )?wrong(?:\ one)?
                     |sorry|actually|oh|i\ (?:meant|mean|said|wanted)|make\ that|try
                     |(?:know|now)(?=\ (?:the|by|at)\ ))\b\ ?)*)
        (?P<rest>.*?)(?:\ (?:please|instead|thanks))*""",
    re.VERBOSE,
)
_PREPOSITION = "(?:by|at|from|on|off|in|to|his|her|their) "
_POINTING = re.compile(
    rf"the .*\b(?:one|version|number)\b.*|{_PREPOSITION}.*"
    "|the (?:song|track|album|record|artist|band)"
)
_OTHER = re.compile(r"(?:play |call )?(?:the other|another|a different|other)(?: \w+)?")
_ASIDES = re.compile(
    r"\b(?:(?:the )?one(?: that's| that is| called)?(?= \w)"
    r"|(?:one|version|number)$|^(?:play|call))\b"
)
_USUAL = {"original", "studio", "normal", "usual", "regular"}
_REWORDING = re.compile(r"\W*(?:no\W+)?(?:i said|i meant|make that|say)\W+(.+)", re.IGNORECASE)

_SECOND_TRY = re.compile(
    r"(?P<first>\W*(?P<verb>play|call) .+?\W+(?:(?:no|wait|sorry|actually|i mean)\W+)+)"
    r"(?P<second>(?P=verb) .+)",
    re.IGNORECASE,
)

_GO = "(?:call|dial|ring|send)(?: (?:him|her|them|it|that|the message))?"
_GO_AHEAD = re.compile(f"(?:yes |yeah |okay )?{_GO}(?: please)?")
_YES = (
    "yes|yeah|yep|yup|okay|sure|correct|confirm|confirmed|absolutely|definitely|certainly|of course"
    "|go ahead|go on|do it|do that|please do|that's (?:right|it|fine|correct|the one)"
    f"|that one|sounds good|{_GO}"
)
_ASSENT = re.compile(f"(?:oh |um )?(?:{_YES})(?: (?:{_YES}|please|thanks|thank you|now|then))*")

_ROWS = ("one 1 won", "two 2 to too", "three 3", "four 4 for")
ROW_MARGIN = 1.5  # nats


def row_heard(hearing: Hearing) -> int | None:
    """The number of a row, if one word was said and it sounds nearly as much like that."""
    first = hearing.hypotheses[0][0]
    if len(first.split()) > 1:
        return None
    spellings = [(row, word) for row, words in enumerate(_ROWS, 1) for word in words.split()]
    free, *scores = hearing.score([first, *(word for _, word in spellings)])
    score, (row, _) = max(zip(scores, spellings, strict=True))
    return row if score > free - ROW_MARGIN else None


def last_try(request: Request) -> Request:
    """Of "play Help, no wait, play Yesterday", only the second half counts. A reply stays whole."""
    found = not request.context.reply_to and _SECOND_TRY.fullmatch(request.text)
    return excerpt(request, found["first"], found["second"], "") if found else request


def is_go_ahead(words: Words) -> bool:
    """Whether it repeats the verb, which means yes only at a confirmation."""
    return bool(_GO_AHEAD.fullmatch(" ".join(words)))


def is_assent(words: Words) -> bool:
    """Whether it is a yes and nothing else, unlike "he said yes to the job"."""
    return bool(_ASSENT.fullmatch(" ".join(words)))


def reworded(text: str) -> str | None:
    """The new text in "no, I said ...", as it was written."""
    found = _REWORDING.fullmatch(text)
    return found[1] if found else None


@dataclass(frozen=True)
class Correction:
    refuses: bool  # it begins with words such as "no, I meant"
    rest: str

    @classmethod
    def of(cls, words: Words) -> Self:
        form = _FORM.fullmatch(" ".join(words))
        assert form  # every part of it is optional
        return cls(bool(form["lead"]), form["rest"])

    @property
    def points(self) -> bool:
        """Whether it picks among things already spoken of: "the live one", "at work"."""
        return bool(_POINTING.fullmatch(self.rest))

    @property
    def marked(self) -> bool:
        """Whether it cannot well be a new request."""
        return self.refuses or self.points

    @property
    def wants_another(self) -> bool:
        return bool(_OTHER.fullmatch(self.rest))

    @property
    def qualifier(self) -> str:
        """Of "the one by Adele", "by Adele"; and of "the live one", "the live"."""
        words = _ASIDES.sub("", self.rest).split()
        return " ".join(word for word in words if word not in _USUAL).removesuffix("the")

    @property
    def may_name(self) -> bool:
        """Whether its qualifier may be a thing's own name, which "at home" is not."""
        return not re.match(_PREPOSITION, self.qualifier)
