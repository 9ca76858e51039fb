"""What an app brings to the interpreter."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Protocol

from commute.model.result import Meaning
from commute.understand.request import Request
from index.document import Document
from index.hmmir import Segment


class App(Protocol):
    @property
    def examples(self) -> Path:
        """A TOML file of example requests for each of its intents. See `understand.intents`."""

    @property
    def revision(self) -> str:
        """Changes whenever its content does. Cheap, and never stale."""

    @property
    def is_indexed(self) -> bool:
        """Whether `refresh` would have nothing to build."""

    def refresh(self) -> None:
        """Catch up with its content, building any cache that is missing."""

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        """What the request may mean, supposing that it is for this app.

        `intents` are the plausible ones of its examples, likeliest first. Whatever the meanings'
        probabilities leave short of one is the chance that it has nothing which fits.
        """


class Directory(Protocol):
    """An app whose things can be asked for by name alone, with no verb to give the intent away."""

    def named(self, request: Request) -> Sequence[Meaning]:
        """What the request means if it is nothing but a name. It must be quick."""


class Collection(Protocol):
    """Named things, for a `Finder` to search."""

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
        """What it means to have asked for one of its documents in this way.

        Its probability, if less than one, scales the one that the search gives.
        """
