"""How the simulated driver goes about a task. They know only what the screen shows."""

from collections.abc import Callable, Generator, Iterator
from random import Random
from typing import Literal, NamedTuple

from commute.apps.music.names import fold_artist, sort_form
from commute.model.events import Pressed, Released, Touched
from commute.model.view import Row
from simulator.dry_run.unit import SimulatedUnit, speaking_s
from simulator.protocol import Task
from simulator.tasks import conveys

SLIP = 0.02  # the chance of touching a row other than the one meant
CHECKING = 0.4  # the chance of looking to see that the unit is listening
PATIENCE = 4  # spoken requests for music, before browsing for it

_READ_S, _CHARACTER_S, _REACH_S = 0.25, 0.012, 0.45
_SHELVES = {
    "track": "Songs", "album": "Albums", "artist": "Artists", "genre": "Genres",
    "playlist": "Playlists",
}  # fmt: skip


class Act(NamedTuple):
    needs: Literal["eyes", "mind", "nothing"]
    seconds: float


Acts = Iterator[Act]


class Habits:
    """The acts of a task go on until it is taken away, since only the study says when it ends."""

    def __init__(self, unit: SimulatedUnit, chance: Random) -> None:
        self._unit, self._chance = unit, chance

    def attempt(self, task: Task, voice: bool) -> Acts:
        yield Act("mind", 0.5 * speaking_s(task.instruction))
        while task.reply:
            yield from self._reply(task)
        for _ in range(PATIENCE * voice):
            yield from self._say(task.wording)
            if self._unit.view.page == "choices":
                yield from self._pick(lambda row: _shows(row, task))
            yield from self._listen()
            yield Act("eyes", 0.7)
        while True:
            yield from self._browse(task)

    def _reply(self, task: Task) -> Acts:
        unit = self._unit
        yield from self._listen()
        if "read" in unit.view.controls:
            yield from self._touch("read")
        elif unit.view.page != "message":
            yield from self._say("Read the message")
        yield from self._listen()
        yield from self._say(task.wording)
        if unit.view.page == "choices":
            yield from self._pick(lambda row: conveys(task, row.title))
        if unit.view.page == "confirm" and (card := unit.view.card):
            yield from self._listen()
            if conveys(task, card.body) or self._chance.random() < SLIP:
                yield from self._say("yes")
            else:
                yield from self._touch("back")
        yield Act("nothing", 1.0)

    def _browse(self, task: Task) -> Acts:
        name = sort_form(task.play or "")
        yield from self._touch("browse")
        yield from self._page_to(lambda row: row.title == _SHELVES[task.kind])
        while (rows := self._unit.view.rows) and rows[0].icon == "letters":
            starts = [row.title.split(" – ")[0].lower().replace("#", "") for row in rows]
            right = rows[max(0, sum(start <= name for start in starts) - 1)]
            yield from self._pick(right.__eq__)
        yield from self._page_to(lambda row: _shows(row, task))
        yield Act("nothing", 0.5)

    def _page_to(self, wanted: Callable[[Row], bool]) -> Acts:
        first = self._unit.view.rows
        while not (yield from self._pick(wanted)) and "page_down" in self._unit.view.controls:
            yield from self._touch("page_down")
            if self._unit.view.rows == first:
                return

    def _pick(self, wanted: Callable[[Row], bool]) -> Generator[Act, None, bool]:
        """Read down the rows, and touch the wanted one if it is there."""
        rows = self._unit.view.rows
        for row in rows:
            yield Act("eyes", _READ_S + _CHARACTER_S * len(row.title))
            if wanted(row):
                slipped = self._chance.random() < SLIP
                yield from self._touch((self._chance.choice(rows) if slipped else row).target)
                return True
        return False

    def _touch(self, target: str) -> Acts:
        yield Act("eyes", _REACH_S)
        self._unit.send(Touched(target))
        yield Act("nothing", 0.1)

    def _say(self, text: str) -> Acts:
        if not self._unit.view.listening or len(text.split()) > 1:
            self._unit.send(Pressed("talk"))
            self._unit.send(Released("talk"))
            if self._chance.random() < CHECKING:
                yield Act("eyes", 0.6)
        yield Act("mind", 0.3 + speaking_s(text))
        self._unit.hear(text)
        while self._unit.view.listening or self._unit.view.page == "thinking":
            yield Act("mind", 0.1)

    def _listen(self) -> Acts:
        yield Act("mind", 0.2)
        while self._unit.is_speaking:
            yield Act("mind", 0.1)


def _shows(row: Row, task: Task) -> bool:
    return (
        row.icon == task.kind
        and fold_artist(row.title) == fold_artist(task.play or "")
        and (not task.artist or fold_artist(task.artist) in fold_artist(row.subtitle))
    )
