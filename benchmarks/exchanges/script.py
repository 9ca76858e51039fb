"""Invents drives: what a driver says and when, how the unit responds, and how each exchange stands.

An exchange has succeeded once the driver has what they asked for. It has failed once they complain,
give up, or are misunderstood for the third time. Until then it is pending.
"""

import random
import tomllib
from collections.abc import Container, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from commute.model.result import Decision
from commute.understand.exchanges import Outcome

PHRASINGS = tomllib.loads(Path(__file__).with_name("phrasings.toml").read_text("utf-8"))
EXCHANGES_A_DRIVE = 12


@dataclass(frozen=True)
class Line:
    text: str
    decision: Decision
    outcome: Outcome
    strain: float  # from calm to exasperated, for the voice
    silence_s: float = 0
    opens: bool = False  # an exchange


class Script:
    def __init__(self, seed: int, thirds: Container[int]) -> None:
        """`thirds` says which of every three phrasings and names it may use."""
        self.chance, self.thirds = random.Random(seed), thirds

    def drive(self) -> list[Line]:
        lines = []
        for _ in range(EXCHANGES_A_DRIVE):
            first, *rest = self._exchange()
            # Half of the requests come hard on the last, where silence alone cannot tell.
            silence = self.chance.lognormvariate(*self.chance.choice([(2.4, 0.6), (4.6, 0.8)]))
            lines.append(replace(first, silence_s=silence, opens=True))
            lines += [replace(r, silence_s=self.chance.lognormvariate(1.8, 0.5)) for r in rest]
        return lines

    def _exchange(self) -> Iterator[Line]:
        chance = self.chance
        if chance.random() < 0.15:
            yield Line(self._say("replies", "command"), "act", "succeeded", 0)
            return
        app = chance.choice(["play", "play", *PHRASINGS["requests"]])
        name = self._say("names", app)
        text, complained = self._say("requests", app, name), False
        difficulty = chance.choice([0.1, 0.1, 0.5, 0.8])
        for attempt in range(5):
            strain = min(1, 0.25 * attempt + 0.5 * complained)
            if chance.random() > difficulty:
                yield from self._understood(text, app, strain, complained)
                return
            wrong = ["confirm" if app in ("call", "message") else "act", "choose", "reject"]
            decision = chance.choice(wrong)
            failed = complained or attempt >= 2
            yield Line(text, decision, "failed" if failed else "pending", strain)
            if chance.random() < 0.1 + 0.15 * attempt:
                break
            if chance.random() < 0.15 + 0.3 * attempt:
                text, complained = self._say("replies", "complain", name), True
            elif decision == "reject" or chance.random() < 0.3:
                text = chance.choice([text, name, self._say("requests", app, name)])
            else:
                text = self._say("replies", "correct", name)
        if chance.random() < 0.7:
            decision = chance.choice(["act", "reject"])
            yield Line(self._say("replies", "give_up"), decision, "failed", chance.uniform(0.3, 1))

    def _understood(self, text: str, app: str, strain: float, complained: bool) -> Iterator[Line]:
        needs: list[tuple[Decision, str]] = [("choose", "pick")] * (self.chance.random() < 0.3)
        needs += [("confirm", "agree")] * (app in ("call", "message"))
        for decision, reply in needs:
            yield Line(text, decision, "failed" if complained else "pending", strain)
            text, strain, complained = self._say("replies", reply), strain / 2, False
        yield Line(text, "act", "succeeded", strain)
        if self.chance.random() < 0.1:
            yield Line(self._say("replies", "thank"), "reject", "succeeded", 0)

    def _say(self, table: str, kind: str, name: str = "") -> str:
        own = [s for n, s in enumerate(PHRASINGS[table][kind]) if n % 3 in self.thirds]
        return self.chance.choice(own).format(name)
