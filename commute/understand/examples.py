"""Reads the apps' example requests.

A file has one `[[examples]]` table for each thing that can be asked, with an `intent`, perhaps
`slots`, and the requests that `say` it. Its `about` lists the kinds of thing whose being touched
makes those requests likelier.
"""

import json
import tomllib
from dataclasses import dataclass
from pathlib import Path

from commute.model.result import Meaning


@dataclass(frozen=True)
class Examples:
    label: str
    about: tuple[str, ...]
    say: list[str]


def read_examples(path: Path) -> list[Examples]:
    file = tomllib.loads(path.read_text("utf-8"))
    return [
        Examples(
            label_of(Meaning(table["intent"], slots=table.get("slots", {}))),
            tuple(table.get("about", file.get("about", ()))),
            [text.format(n=30) for text in table.get("exactly", ())] + table.get("say", []),
        )
        for table in file["examples"]
    ]


def label_of(meaning: Meaning) -> str:
    return json.dumps([meaning.intent, meaning.slots], sort_keys=True)


def meaning_of(label: str) -> Meaning:
    intent, slots = json.loads(label)
    return Meaning(intent, slots=slots)
