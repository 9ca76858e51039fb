"""The simulated driver, who has one pair of eyes for the road, the light and the screen."""

import math
from random import Random

from simulator.dry_run.habits import Act, Acts, Habits
from simulator.dry_run.motorist import TICK_S, Motorist
from simulator.dry_run.unit import SimulatedUnit
from simulator.plan import Step
from simulator.protocol import Protocol, Task
from simulator.session import Session
from simulator.vehicle import Controls

_IDLE = Act("nothing", math.inf)
_CHECK_ROAD_S = 0.9  # between glances
_NOTICED_WHILE_AWAY = 0.03  # of the light, at each tick


class Driver:
    """For one drive. Their traits are the same in every drive, and their luck is not."""

    def __init__(self, protocol: Protocol, who: str, step: Step, unit: SimulatedUnit) -> None:
        traits, self._chance = Random(f"{protocol.seed} {who} traits"), Random(f"{step.seed} luck")
        self._motorist = Motorist(protocol.driving, traits, self._chance)
        self._glance_s = 1.35 * traits.lognormvariate(0, 0.15)
        self._pace = traits.lognormvariate(0, 0.15)
        self._unit, self._habits = unit, Habits(unit, self._chance)
        self._voice = bool(step.condition and step.condition.voice)
        self._task: Task | None = None
        self._acts: Acts = iter(())
        self._act, self._left_s = _IDLE, math.inf
        self._eyes_due_s = 0.0  # when this glance ends, or the next may begin
        self._press_at, self._light_seen = math.inf, False
        self.looking_away = False
        self.away_s = self.busy_s = self.driven_s = 0.0

    def tick(self, session: Session, task: Task | None) -> Controls:
        sight, time_s = session.sight, session.time_s
        if task is not self._task:
            self._task, self._left_s = task, 0.0
            self._acts = self._habits.attempt(task, self._voice) if task else iter(())
        if self._left_s <= 0:
            self._act = next(self._acts, _IDLE)
            self._left_s = self._act.seconds * self._pace * self._chance.lognormvariate(0, 0.15)
        self._move_eyes(time_s, driving=sight.pose is not None)
        if self._act.needs != "eyes" or (self.looking_away and not self._unit.view.occluded):
            self._left_s -= TICK_S

        busy = self._act.needs != "nothing"
        self._watch_light(session, sight.lit, busy)
        self.driven_s += TICK_S
        self.busy_s += TICK_S * busy
        self.away_s += TICK_S * self.looking_away
        return self._motorist.drive(sight, not self.looking_away, busy)

    def _move_eyes(self, time_s: float, driving: bool) -> None:
        wanted, due = self._act.needs == "eyes", time_s >= self._eyes_due_s
        between_touches = self._act.needs == "nothing" and self._left_s < 0.2
        if not driving:
            self.looking_away = wanted
        elif self.looking_away and (due or not (wanted or between_touches)):
            self.looking_away, self._eyes_due_s = False, time_s + _CHECK_ROAD_S
        elif not self.looking_away and wanted and due and self._motorist.is_settled:
            glance_s = self._glance_s * self._chance.lognormvariate(0, 0.3)
            self.looking_away, self._eyes_due_s = True, time_s + glance_s

    def _watch_light(self, session: Session, lit: bool, busy: bool) -> None:
        sees = not self.looking_away or self._chance.random() < _NOTICED_WHILE_AWAY
        if lit and sees and not self._light_seen:
            wait_s = self._motorist.reaction_s * self._chance.lognormvariate(0.25 * busy, 0.25)
            self._press_at = session.time_s + wait_s
        self._light_seen = lit and (sees or self._light_seen)
        if session.time_s >= self._press_at:
            self._press_at = math.inf
            session.respond()
