"""What the driver does with the head unit: each task is set, watched, and marked."""

import math
import re
from collections.abc import Callable, Iterator
from itertools import count, cycle, islice
from pathlib import Path
from random import Random
from typing import Any

from rapidfuzz import fuzz

from commute.apps.music.names import fold, fold_artist
from commute.model import events
from commute.model.phone import MessageArrived
from commute.runtime.conditions import Treatment, is_request
from simulator.link import Link, Message
from simulator.plan import Step
from simulator.protocol import Condition, Protocol, Task

SENDER_NUMBER = "+12025550100"  # from the range that is kept for fiction

_BLOCK = 10  # turns, over which the error rate is exact


class Tasks:
    """Sets one task after another. `clips` is where to keep each turn's sound, if anywhere."""

    def __init__(
        self,
        protocol: Protocol,
        step: Step,
        condition: Condition,
        unit: Link,
        note: Callable[..., None],
        clips: Path | None,
    ) -> None:
        self._protocol, self._condition = protocol, condition
        self._unit, self._note, self._clips = unit, note, clips
        self._waiting = islice(cycle(step.tasks), protocol.pacing.tasks_per_trial)
        self._errors = errors(condition.error_rate, Random(f"{step.seed} errors"))
        self._erring = next(self._errors)
        self._due_s = protocol.pacing.pause_s  # of the next task, or of this one's time limit
        self._began_s = 0.0
        self._requests = self._turns = 0
        self._picked = self._shut = False
        self._offered: list[str] = []  # in full, which a moving car's screen may not show
        self._draft = ""
        self._script_line: str | None = None
        self.task: Task | None = None
        self.are_over = False

    def tick(self, time_s: float) -> None:
        if time_s >= self._due_s:
            if self.task:
                self.end(time_s, "timed_out")
            else:
                self._begin(time_s, next(self._waiting, None))
        if self._condition.occluded:
            shutter, elapsed_s = self._protocol.occlusion, time_s - self._began_s + 1e-9
            shut = elapsed_s % (shutter.open_s + shutter.shut_s) >= shutter.open_s
            self._shutter(time_s, shut and bool(self.task))

    def hear(self, time_s: float, message: Message) -> None:
        match message:
            case {"view": {"page": "confirm", "card": {"body": text}}}:
                whole = (name for name in self._offered if name.startswith(text.removesuffix("…")))
                self._draft = next(whole, text) if text.endswith("…") else text
            case {"event": {"type": "understood", "result": result}} if result["heard"]:
                self._understood(time_s, result)
            case {"event": {"type": "pressed" | "touched"}}:
                self._picked = True
            case {"event": {"type": "started", "choice": choice}} if self.task and self.task.play:
                if choice and is_target(self.task, choice):
                    self.end(time_s, "completed")
                else:
                    self._note(time_s, "selection_error" if self._picked else "wrong_result")
            case {"event": {"type": "message_sent"}} if self.task and self.task.reply:
                right = conveys(self.task, self._draft)
                if not right:
                    self._note(time_s, "selection_error")
                self._note(time_s, "sent", text=self._draft)
                self.end(time_s, "completed" if right else "wrong")

    def end(self, time_s: float, outcome: str) -> None:
        if self.task:
            self._note(time_s, "task_ended", outcome=outcome)
            self.task, self._due_s = None, time_s + self._protocol.pacing.pause_s
            self._shutter(time_s, False)
            self._treat()

    def _begin(self, time_s: float, task: Task | None) -> None:
        if task is None:
            self.are_over, self._due_s = True, math.inf
            return
        self.task, self._requests, self._began_s = task, 0, time_s
        self._due_s = time_s + self._protocol.pacing.limit_s
        self._note(time_s, "task_started", task=self._protocol.tasks.index(task) + 1)
        clear_screen(self._unit, self._condition.voice)
        self._treat()
        if task.message:
            self._unit.send(MessageArrived(SENDER_NUMBER, task.sender, task.message))

    def _understood(self, time_s: float, result: dict[str, Any]) -> None:
        self._turns += 1
        self._offered = [choice["name"] for choice in result["choices"]] or self._offered
        replaced = result["heard"] == self._script_line  # which may itself read as a command
        self._picked = not (replaced or is_request(result["heard"], result["intent"]))
        if self.task and not self._picked:
            if self._erring:
                self._note(time_s, "error_injected")
            self._requests, self._erring = self._requests + 1, next(self._errors)
        self._treat()

    def _treat(self) -> None:
        """Tell the unit how to take the next turn."""
        heard, task = None, self.task
        if task and self._erring:
            others = (t.wording for t in self._protocol.tasks if t.wording != task.wording)
            heard = max(others, key=lambda wording: fuzz.ratio(wording, task.wording))
        elif task and self._condition.recognition == "scripted":
            heard = (*task.script, task.wording)[min(self._requests, len(task.script))]
        self._script_line = heard
        clip = self._clips and self._clips / f"turn-{self._turns + 1:03}.wav"
        self._unit.treat(Treatment(self._condition.replies, heard, clip))

    def _shutter(self, time_s: float, shut: bool) -> None:
        if shut != self._shut:
            self._shut = shut
            self._unit.send(events.Occluded(shut))
            self._note(time_s, "shutter", shut=shut)


def clear_screen(unit: Link, voice: bool) -> None:
    """End whatever is under way, so that every task starts from the home page."""
    unit.send(events.VoiceAllowed(voice))
    unit.send(events.Commanded("show", {"page": "home"}))


def errors(rate: float, chance: Random) -> Iterator[bool]:
    """Which requests go wrong: at the set rate, in an order that cannot be learnt."""
    phase = chance.random()
    for block in count():
        wrong = int(rate * _BLOCK * (block + 1) + phase) - int(rate * _BLOCK * block + phase)
        yield from chance.sample([True] * wrong + [False] * (_BLOCK - wrong), _BLOCK)


def is_target(task: Task, choice: dict[str, Any]) -> bool:
    return (
        choice["kind"] == task.kind
        and fold_artist(choice["name"]) == fold_artist(task.play or "")
        and (not task.artist or fold_artist(choice["artist"]) == fold_artist(task.artist))
    )


def conveys(task: Task, text: str) -> bool:
    """Whether a reply is the one asked for, or has a word from each of the task's `means`."""
    words = _spaced(text)
    return fold(text) == fold(task.reply or "") or (
        bool(task.means)
        and all(any(_spaced(word) in words for word in any_of.split("|")) for any_of in task.means)
    )


def _spaced(text: str) -> str:
    words = re.findall(r"[\w']+", text.lower().replace("’", "'"))
    return f" {' '.join(words)} "
