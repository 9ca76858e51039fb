"""A window on one of the long lists that the driver can go through without speaking."""

from dataclasses import dataclass
from typing import Literal

from commute.model.result import Choice

Shelf = Literal["artists", "albums", "songs", "genres", "playlists", "contacts"]  # in order of name
Source = Shelf | Literal["recent", "frequent", "suggested", "examples", "queue"]


@dataclass(frozen=True)
class Span:
    """The items of a shelf from `start` up to `stop`, known by how their names begin."""

    start: int
    stop: int
    label: str  # "Bo to Ch"


@dataclass(frozen=True)
class Listing:
    """Either `choices`, which begin at item `start` of `total`, or `spans` to narrow down by."""

    start: int = 0
    total: int = 0
    choices: tuple[Choice, ...] = ()
    spans: tuple[Span, ...] = ()
