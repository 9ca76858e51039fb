"""Commands, as one more app. Each is also a document, whose names are its exact phrasings."""

import math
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
from lm.spoken import SpokenForms
from lm.spoken.numbers import cardinal

KIND = "command"
USUAL_SHARE = 0.01
NUMBER = "{n}"


class Commands:
    phrasings = examples = Path(__file__).with_name("commands.toml")
    revision = ""  # its documents change only with its phrasings
    is_indexed = True

    def refresh(self) -> None:
        """It has no content."""

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        return [_with_level(i, request.text) if NUMBER in i.slots.values() else i for i in intents]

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
        return meaning_of(document.key)


@cache
def vocabulary() -> frozenset[str]:
    """The words of the exact phrasings."""
    cues = tomllib.loads(Commands.phrasings.read_text("utf-8"))["cues"].values()
    names = (name for document in Commands().documents() for name in document.fields["name"])
    written = {word for text in chain(names, *cues) for word in text.split()}
    return frozenset(chain.from_iterable(map(SpokenForms().words, written)))


def _with_level(volume: Meaning, text: str) -> Meaning:
    """With no number in the request, it only asks what the volume is."""
    said = f" {' '.join(SpokenForms().words(text))} "
    levels = (n for n in range(100, -1, -1) if f" {' '.join(cardinal(n))} " in said)
    return replace(
        volume, slots={"level": level} if (level := next(levels, None)) is not None else {}
    )
