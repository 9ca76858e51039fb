"""The order in which one participant goes through a protocol."""

import re
from dataclasses import dataclass
from random import Random
from typing import Literal

from commute.model.errors import CommuteError
from simulator.protocol import BASELINE, Condition, Protocol, Task

Kind = Literal["practice", "baseline", "trial", "workload"]

CODE = re.compile(r"[A-Z]{1,2}([0-9]{1,4})")


@dataclass(frozen=True)
class Step:
    number: int  # from 1
    kind: Kind
    condition: Condition | None  # None for driving alone
    tasks: tuple[Task, ...]
    seed: str

    @property
    def group(self) -> str:
        return self.condition.name if self.condition else BASELINE

    def __str__(self) -> str:
        return f"{self.kind}, {self.condition.name}" if self.condition else self.kind


def plan(protocol: Protocol, participant: str) -> list[Step]:
    """The number in the participant's code picks their row of the Latin square."""
    if not (code := CODE.fullmatch(participant)):
        raise CommuteError("A participant has a code such as P01, and not a name.")
    conditions = Random(protocol.seed).sample(protocol.conditions, len(protocol.conditions))
    square = balanced_square(len(conditions))
    driving, practice = protocol.driving.task != "standing", bool(protocol.practice_s)

    order: list[tuple[Kind, Condition | None]] = []
    order += [("practice", None)] * (driving and practice)
    order += [("baseline", None)] * (driving and protocol.baselines > 0)
    for place in square[(int(code[1]) - 1) % len(square)]:
        order += [("practice", conditions[place])] * practice
        order += [("trial", conditions[place])] * protocol.trials
        order += [("workload", conditions[place])] * protocol.workload
    order += [("baseline", None)] * (driving and protocol.baselines > 1)

    # Each drive starts at its own place in one shuffled deck, so tasks recur as late as they can.
    deck = Random(f"{protocol.seed} {participant}").sample(protocol.tasks, len(protocol.tasks))
    shares = [{"trial": 3, "practice": 1}.get(kind, 0) * bool(c) for kind, c in order]
    steps = []
    for index, (kind, condition) in enumerate(order):
        cut = len(deck) * sum(shares[:index]) // sum(shares)
        tasks = (*deck[cut:], *deck[:cut]) if shares[index] else ()
        seed = f"{protocol.seed} {participant} {index}"
        steps.append(Step(index + 1, kind, condition, tasks, seed))
    return steps


def balanced_square(size: int) -> list[list[int]]:
    """Williams's design: each item has each place, and follows each other item, equally often."""
    first = [(place + 1) // 2 if place % 2 else -(place // 2) for place in range(size)]
    rows = [[(item + shift) % size for item in first] for shift in range(size)]
    return rows + [row[::-1] for row in rows] if size % 2 else rows
