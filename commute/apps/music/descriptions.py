"""Requests that describe music without naming it: "more by them", "the Queen album from 1975"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from commute.apps.music.binding import Binder
from commute.apps.music.concepts import Concept, parse
from commute.apps.music.library import Library
from commute.apps.music.records import Item
from commute.apps.music.relations import item_of, related
from commute.model.context import Context
from commute.model.result import Choice, Kind, Meaning
from commute.understand.answers import PRONOUNS
from commute.understand.claims import scaled
from commute.understand.finder import Finder
from commute.understand.request import Request

KINDS: tuple[Kind, ...] = ("track", "album", "artist", "genre", "playlist")
MAX_BINDINGS = 12

_POINTING = PRONOUNS | {"one", "more", "other", "album", "record", "artist", "band"}
_THIS = Concept()
_WANTED = {
    "album": Concept("album", of=_THIS),
    "artist": Concept("artist", of=_THIS),
    "similar": Concept("genre", of=_THIS),
}
_MISSING = {"album": "Which album?", "artist": "Which artist?", "similar": "Like what?"}


@dataclass(frozen=True)
class Describer:
    library: Library
    finder: Finder
    request: Request

    def __call__(self, intents: Sequence[Meaning]) -> list[Meaning]:
        if intents[0].intent == "play" and (graphs := list(self._graphs())):
            if described := self._bound(graphs):
                return described
            if any(graph.place is not None or graph.year for graph, _ in graphs):
                return [Meaning("play", question="I can't find that one. What is it called?")]
        pointing = [i for i in intents if i.intent != "play" or (i.slots and self._may_point)]
        share = sum(intent.probability for intent in pointing)
        scale = 1 / share if share > 0.5 else 1  # the rest was for names, which the finder has had
        return [m for i in pointing for m in scaled(self._pointed(i), scale * i.probability)]

    @cached_property
    def _may_point(self) -> bool:
        """An unknown title is no "this". After a touch, the word may have been lost in noise."""
        if self.request.hearing and self.request.context.touched:
            return True
        pointing = _POINTING if self.request.context.most_salient(*KINDS) else PRONOUNS
        return not pointing.isdisjoint(self.finder.corpus.spoken.words(self.request.text))

    def _graphs(self) -> Iterator[tuple[Concept, Mapping[str, float]]]:
        """The parses of each hypothesis. Those that bind to nothing cost the others nothing."""
        for text, weight in self.request.posteriors:
            for graph in parse(self.finder.corpus.spoken.words(text)):
                yield graph, {"text": weight}

    def _bound(self, graphs: Sequence[tuple[Concept, Mapping[str, float]]]) -> list[Meaning]:
        meanings = []
        for binding in islice(Binder(self.library, self._ground)(graphs), MAX_BINDINGS):
            choice = _choice(binding.item)
            meanings.append(Meaning("play", choice, {}, binding.probability, scores=binding.stages))
            if self.request.is_late:
                break
        return scaled(meanings, 1 / max(1, sum(meaning.probability for meaning in meanings)))

    def _ground(self, concept: Concept, whole: Concept) -> list[tuple[Item, float]]:
        if not concept.name:
            return self._salient()
        picking = whole.place is not None or whole.year is not None
        cues = ["the song"]
        if picking:
            cues = ["the artist"] if whole.kind == "album" else ["the album", "the artist"]
        for cue in cues:
            name = concept.name.removeprefix(f"{cue} ")
            found = self.finder(Request.typed(f"play {cue} {name}", Context())).meanings
            kind = cue.split()[1].replace("song", "track")
            odds = {
                m.choice.key: m.probability for m in found[:4] if m.choice and m.choice.kind == kind
            }
            if sum(odds.values()) > 0.2:
                return [(item, odds[item.key]) for item in self.library.find(odds)]
        return []

    def _salient(self) -> list[tuple[Item, float]]:
        """Sharpened, so that a touch wins outright over the song that happens to be playing."""
        music = [choice for choice in self.request.context.salient if choice.kind in KINDS]
        found = [(item_of(self.library, choice), choice.probability**2) for choice in music]
        total = sum(weight for _, weight in found)
        return [(item, weight / total) for item, weight in found if item and weight]

    def _pointed(self, intent: Meaning) -> list[Meaning]:
        about = str(intent.slots.get("about", ""))
        salient = self._salient()
        if intent.intent == "whats_playing":
            answer = self._fact(salient[0][0], about) if salient else ""
            return [replace(intent, probability=1, answer=answer)]
        if not self.request.context.most_salient(*KINDS):
            return [Meaning("play", question=_MISSING.get(about, "Which one?"), probability=0.8)]
        if about in _WANTED:
            found = self._bound([(_WANTED[about], {})])
        else:
            found = [
                Meaning("play", _choice(item), {}, p, scores={"reference": p})
                for item, p in salient
            ]
        return [replace(meaning, slots=intent.slots) for meaning in found]

    def _fact(self, item: Item, about: str) -> str:
        albums = [album.name for album in related(self.library, item, "album")]
        match about:
            case "album" if item.kind == "track" and (albums or item.albums):
                return f"{item.plain} is on {(albums or item.albums)[0]}"
            case "year" if item.kind in ("track", "album") and item.years:
                return f"{item.plain} is from {item.years[0]}"
            case "album" | "year" if item.kind == "track":
                return f"Your library does not give the {about} of {item.plain}"
        return f"{item.plain} is by {item.artist}" if item.artist else f"This is {item.name}"


def _choice(item: Item) -> Choice:
    return Choice(item.key, item.kind, item.name, item.artist)
