"""What an app brings to the interpreter."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

from commute.model.result import Choice
from index.document import Document
from index.hmmir import Segment


@dataclass(frozen=True)
class Meaning:
    intent: str
    choice: Choice | None = None
    slots: Mapping[str, int | bool | str] = field(default_factory=dict)


class App(Protocol):
    @property
    def phrasings(self) -> Path:
        """A TOML file: how its kinds of document are asked for. See `understand.phrasings`."""

    @property
    def revision(self) -> str:
        """Changes whenever `documents` does."""

    def documents(self) -> Iterable[Document]: ...

    def habits(self) -> Mapping[str, float]:
        """What this driver's history adds to the log prior, by document key."""

    def meaning(self, document: Document, segments: Sequence[Segment]) -> Meaning:
        """What it means to have asked for one of its documents in this way."""
