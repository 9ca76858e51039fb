"""Commands, as one more app: each is a document whose names are its phrasings."""

import json
import math
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from commute.model.result import Meaning
from commute.understand.request import Request
from index.document import Document
from index.hmmir import Segment

KIND = "command"
USUAL_SHARE = 0.01


class Commands:
    phrasings = Path(__file__).with_name("commands.toml")
    examples = Path(__file__).with_name("examples.toml")
    revision = ""  # its documents change only with its phrasings
    is_indexed = True

    def refresh(self) -> None:
        """It has no content."""

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        return intents

    def documents(self) -> Iterator[Document]:
        for command in tomllib.loads(self.phrasings.read_text("utf-8"))["commands"]:
            low, high = command.get("count", (0, 0))
            for number in range(low, high + 1):
                slots = {
                    k: number if v == "{n}" else v for k, v in command.get("slots", {}).items()
                }
                names = [phrase.format(n=number) for phrase in command["say"]]
                prior = math.log(command.get("share", USUAL_SHARE))
                key = json.dumps([command["intent"], slots])
                yield Document(key, KIND, names[0], {"name": names}, prior)

    def habits(self) -> Mapping[str, float]:
        return {}

    def meaning(self, document: Document, segments: Sequence[Segment]) -> Meaning:
        intent, slots = json.loads(document.key)
        return Meaning(intent, slots=slots)
