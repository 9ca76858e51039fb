"""The queue of tracks, and the order in which they come."""

import random
from dataclasses import dataclass, replace

from commute.model.view import Repeat


@dataclass(frozen=True)
class Playable:
    key: str
    title: str
    artist: str
    album: str
    path: str
    duration_s: float
    gain_db: float = 0.0


@dataclass(frozen=True)
class Playlist:
    tracks: tuple[Playable, ...] = ()
    order: tuple[int, ...] = ()  # of `tracks`, as they are played
    index: int = 0  # in `order`
    shuffle: bool = False
    repeat: Repeat = "off"

    @property
    def current(self) -> Playable:
        return self.tracks[self.order[self.index]]

    def ahead(self) -> list[Playable]:
        """The current track and those after it."""
        return [self.tracks[number] for number in self.order[self.index :]]

    def of(self, tracks: tuple[Playable, ...], shuffle: bool) -> "Playlist":
        """Other tracks. Repeating one track was meant for that track, so it lapses."""
        order = random.sample(range(len(tracks)), len(tracks)) if shuffle else range(len(tracks))
        return Playlist(tracks, tuple(order), 0, shuffle, "all" if self.repeat == "all" else "off")

    def with_next(self, other: "Playlist") -> "Playlist":
        """With the other's tracks straight after the current one, whether shuffled or not."""
        cut, after = self.order[self.index] + 1, self.index + 1
        order = [number + len(other.tracks) * (number >= cut) for number in self.order]
        order[after:after] = (cut + number for number in other.order)
        tracks = (*self.tracks[:cut], *other.tracks, *self.tracks[cut:])
        return replace(self, tracks=tracks, order=tuple(order), repeat=other.repeat)

    def shuffled(self, shuffle: bool) -> "Playlist":
        """The same current track, with the others in a new order or in their own."""
        current, numbers = self.order[self.index], range(len(self.tracks))
        if not shuffle:
            return replace(self, order=tuple(numbers), index=current, shuffle=False)
        others = [number for number in numbers if number != current]
        random.shuffle(others)
        return replace(self, order=(current, *others), index=0, shuffle=True)

    def skipped(self, tracks: int) -> "Playlist | None":
        """None when that is past the end."""
        index = self.index + tracks
        if self.repeat != "off":
            return replace(self, index=index % len(self.order))
        return replace(self, index=max(index, 0)) if index < len(self.order) else None

    def following(self) -> "Playlist | None":
        """Where the end of the current track leads."""
        return self if self.repeat == "one" else self.skipped(1)
