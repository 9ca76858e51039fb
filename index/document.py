"""What goes into an index."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Document:
    key: str
    kind: str
    title: str  # for showing, not for searching
    fields: Mapping[str, Sequence[str]]  # the written names in each field, the main one first
    prior: float  # the log probability of being asked for
