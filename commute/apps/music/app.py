"""Music as the interpreter sees it: documents with priors, and what a match means."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from pathlib import Path
from typing import cast

from rapidfuzz import fuzz, utils

from commute.apps.music.descriptions import Describer
from commute.apps.music.library import Item, Library
from commute.model.result import Choice, Kind, Meaning
from commute.store.home import Home
from commute.understand.app import Collection
from commute.understand.finder import Finder
from commute.understand.request import Request
from index.document import Document
from index.hmmir import Segment

# The share of all requests that each kind gets. A period is a year or a decade.
SHARES = {
    "track": 0.48, "artist": 0.16, "album": 0.07, "genre": 0.025, "playlist": 0.02, "period": 0.01,
}  # fmt: skip
USUAL_POPULARITY = 40
POPULARITY_DOUBLING = 15  # points of popularity that make a song twice as likely to be asked for
MISSING_TITLE = 0.1
RARE_ZIPF = 4.2  # about one word in 60,000
ANY_MUSIC = {
    "song", "songs", "track", "tracks", "tune", "tunes", "music", "hits", "album", "albums",
    "record", "something", "anything", "everything", "stuff", "some", "more",
}  # fmt: skip
SLOT_WORDS = {"shuffle": {"shuffle", "shuffled", "random", "randomly"}, "queue": {"queue", "next"}}
STYLE_SHARE = 0.3  # of "1980s rock", against as many songs under a genre's plain name

_REFUSAL = re.compile(
    r"(?:(?<!why )\b(?:don't|do not|never)(?: ever| want to| wanna)?"
    r" (?:play|put on|hear|listen to|want|like)|\b(?:stop playing|no more|i hate|anything but))"
    r"(?: any| more| the song| the album| songs by| anything by)*$"
)


class Music:
    phrasings = Path(__file__).with_name("phrasings.toml")
    examples = Path(__file__).with_name("examples.toml")

    def __init__(self, home: Home, library: Library, commands: Collection) -> None:
        self._library = library
        self.finder = Finder("music", [commands, self], home)

    @property
    def is_indexed(self) -> bool:
        return self.finder.is_indexed

    def refresh(self) -> None:
        self.finder.refresh()

    def interpret(self, request: Request, intents: Sequence[Meaning]) -> Sequence[Meaning]:
        return Describer(self._library, self.finder, request)(intents)

    @property
    def revision(self) -> str:
        return self._library.revision

    def documents(self) -> Iterator[Document]:
        totals = dict.fromkeys(SHARES, 0.0)
        for item in self._library.items():
            totals[_kind(item)] += _demand(item)
        for item in self._library.items():
            kind = _kind(item)
            prior = math.log(SHARES[kind] * _demand(item) / totals[kind])
            yield Document(item.key, kind, item.name, _fields(item), prior)

    def habits(self) -> Mapping[str, float]:
        """A pick from the list says more than a play, and a cancel undoes its play and more."""
        return {
            key: math.log((1 + max(played - cancelled, 0) + 5 * chosen) / (1 + 5 * cancelled))
            for key, (played, chosen, cancelled) in self._library.habits().items()
        }

    def meaning(self, document: Document, segments: Sequence[Segment]) -> Meaning:
        fields, kind = document.fields, document.kind
        artist = fields.get("artist", [""])[0]
        versions = [fields["version"][s.name] for s in segments if s.field == "version"]
        matched = _matched(document.title, "name", segments) | _matched(artist, "artist", segments)
        choice = Choice(
            document.key,
            "playlist" if kind == "period" else cast(Kind, kind),
            document.title,
            artist,
            "".join(versions[:1]),
            1,
            matched,
        )
        carrier = {word for segment in segments if not segment.field for word in segment.heard}
        slots = {slot: True for slot, words in SLOT_WORDS.items() if carrier & words}
        wanted = 0 if _is_refused(segments) else MISSING_TITLE if _lacks_a_title(segments) else 1
        return Meaning("play", choice, slots, wanted)


def _is_refused(segments: Sequence[Segment]) -> bool:
    """Whether the name comes after words such as "don't play"."""
    opening = takewhile(lambda segment: not segment.field, segments)
    return bool(_REFUSAL.search(" ".join(word for segment in opening for word in segment.heard)))


def _lacks_a_title(segments: Sequence[Segment]) -> bool:
    """Whether "play ... by Queen" has found only Queen, with something else named before it."""
    return any(
        before.is_filler
        and by.said == ("by",)
        and name.field == "name"
        and ANY_MUSIC.isdisjoint(before.said)
        for before, by, name in zip(segments, segments[1:], segments[2:], strict=False)
    )


def _kind(item: Item) -> str:
    return "period" if item.automatic and item.kind == "playlist" else item.kind


def _demand(item: Item) -> float:
    popularities = (USUAL_POPULARITY if p is None else p for p in item.popularities)
    demand = max(sum(2 ** (popularity / POPULARITY_DOUBLING) for popularity in popularities), 1)
    return demand * (STYLE_SHARE if item.automatic and item.kind == "genre" else 1)


def _fields(item: Item) -> dict[str, Sequence[str]]:
    if item.automatic:
        return {"name": _period_names(item.plain)}
    fields: dict[str, Sequence[str]] = {
        "name": [item.plain, *(_short_names(item.plain) if item.kind == "artist" else ())],
        "artist": [item.artist, *item.guests[:3]] if item.artist else [],
        "album": item.albums[:4],
        "version": item.versions[:8],
        "genre": item.genres[:2],
        "year": [str(year) for year in item.years[:1] if item.kind in ("track", "album")],
    }
    return {field: names for field, names in fields.items() if names}


def _period_names(written: str) -> list[str]:
    """Of "1984", "1980s" or "1980s rock"."""
    period, _, genre = written.partition(" ")
    periods = [period[2:], period] if period.endswith("s") else [period]
    forms = ("{0} {1}", "{1} from the {0}", "{1} music from the {0}") if genre else ("{0}",)
    return [form.format(period, genre) for form in forms for period in periods]


def _short_names(artist: str) -> list[str]:
    """People ask for "Elvis", "Mozart" or "Zeppelin", but not for Ivy Queen as "Queen"."""
    from wordfreq import zipf_frequency  # a slow import, which only indexing needs

    words = artist.partition(" & The ")[0].split()
    ends = (words[-1], words[0]) if len(words) > 1 else ()
    return [word for word in ends if len(word) > 3 and zipf_frequency(word, "en") < RARE_ZIPF]


def _is_said_in_full(segment: Segment) -> bool:
    alike = fuzz.ratio("".join(segment.heard), "".join(segment.said)) > 60
    return segment.whole and alike and not segment.guessed


def _matched(written: str, field: str, segments: Sequence[Segment]) -> frozenset[str]:
    """The written words that were said: all of them, or those spelled like a spoken one."""
    said = [segment for segment in segments if segment.field == field and not segment.name]
    spoken = [word for s in said for word in (s.said if _is_said_in_full(s) else s.heard)]
    plain = written.split(" (")[0].split(" - ")[0].split()
    return frozenset(
        word
        for word in written.split()
        if (word in plain and any(map(_is_said_in_full, said)))
        or any(fuzz.ratio(word, other, processor=utils.default_process) > 80 for other in spoken)
    )
