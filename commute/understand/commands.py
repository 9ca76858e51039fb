"""Commands, as one more app. Each is also a document, whose names are its exact phrasings."""

import math
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from commute.model.result import Meaning
from commute.understand.examples import label_of, meaning_of
from commute.understand.request import Request
from index.document import Document
from index.hmmir import Segment
from lm.lattice import Words
from lm.spoken import SpokenForms
from lm.spoken.numbers import cardinal

KIND = "command"
USUAL_SHARE = 0.01
NUMBER = "{n}"

_SPAN = re.compile(r"(half an? |(?:\w+ ){1,2})(second|minute)s?\b")


class Commands:
    phrasings = examples = Path(__file__).with_name("commands.toml")
    revision = ""  # its documents change only with its phrasings
    is_indexed = True

    def refresh(self) -> None:
        """It has no content."""

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        words = SpokenForms().words(request.text)
        return [_with_amount(intent, words) for intent in intents]

    def documents(self) -> Iterator[Document]:
        for command in tomllib.loads(self.phrasings.read_text("utf-8"))["examples"]:
            low, high = command.get("count", (0, 0))
            for number in range(low, high + 1):
                slots = {
                    k: number if v == NUMBER else v for k, v in command.get("slots", {}).items()
                }
                names = [phrase.format(n=number) for phrase in command["exactly"]]
                prior = math.log(command.get("share", USUAL_SHARE))
                key = label_of(Meaning(command["intent"], slots=slots))
                yield Document(key, KIND, names[0], {"name": names}, prior)

    def habits(self) -> Mapping[str, float]:
        return {}

    def meaning(self, document: Document, segments: Sequence[Segment]) -> Meaning:
        words = tuple(word for segment in segments for word in segment.heard)
        return _with_amount(meaning_of(document.key), words)


@cache
def vocabulary() -> frozenset[str]:
    """The words of the exact phrasings."""
    cues = tomllib.loads(Commands.phrasings.read_text("utf-8"))["cues"].values()
    names = (name for document in Commands().documents() for name in document.fields["name"])
    written = {word for text in chain(names, *cues) for word in text.split()}
    return frozenset(chain.from_iterable(map(SpokenForms().words, written)))


def _with_amount(command: Meaning, words: Words) -> Meaning:
    """With the level or the length of time that was said."""
    text = " ".join(words)
    match command.slots:
        case {"level": str()}:  # with no number, it only asks what the volume is
            level = _number_in(text)
            return replace(command, slots={} if level is None else {"level": level})
        case {"seconds": int(usual)} if span := _SPAN.search(text):
            count = 0.5 if span[1].startswith("half") else _number_in(span[1])
            if span[2] == "minute":
                count = 60 * (count or 1)
            return replace(command, slots={"seconds": int(math.copysign(count or usual, usual))})
    return command


def _number_in(text: str) -> int | None:
    said = (n for n in range(100, -1, -1) if f" {' '.join(cardinal(n))} " in f" {text} ")
    return next(said, None)
