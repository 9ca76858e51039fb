"""One drive, in fixed steps on one clock: the road, the light and the tasks, all recorded."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from random import Random

from simulator.course import Sign
from simulator.detection import Light
from simulator.link import Link
from simulator.plan import Step
from simulator.protocol import Protocol
from simulator.recording import Recorder
from simulator.tasks import Tasks
from simulator.vehicle import STEP_S, Controls
from simulator.worlds import Pose, World


@dataclass(frozen=True)
class Sight:
    """All that the road window shows of a drive, live or replayed."""

    pose: Pose | None = None
    signs: tuple[Sign, ...] = ()
    instruction: str = ""
    lit: bool = False


class Drive:
    def __init__(
        self,
        protocol: Protocol,
        step: Step,
        world: World,
        unit: Link,
        recorder: Recorder,
        note: Callable[..., None],
    ) -> None:
        self.world, self._recorder = world, recorder
        self._limit_s = protocol.practice_s if step.kind == "practice" else None
        self._steps = 0
        detection, chance = protocol.detection, Random(f"{step.seed} light")
        self.light = Light(detection, chance, note) if detection else None
        clips: Path | None = recorder.folder if protocol.store_audio else None
        condition = step.condition
        self.tasks = Tasks(protocol, step, condition, unit, note, clips) if condition else None

    @property
    def time_s(self) -> float:
        return self._steps * STEP_S

    @property
    def is_over(self) -> bool:
        if self._limit_s and self.time_s >= self._limit_s:
            return True
        if self.tasks and not self.world.columns:
            return self.tasks.are_over
        return self.world.is_over(self.time_s)

    def run_to(self, time_s: float, controls: Controls) -> None:
        """Take as many steps as fit, so that a slow frame loses no time."""
        while self.time_s + STEP_S <= time_s + 1e-9 and not self.is_over:
            self._steps += 1
            self._recorder.add(self.world.step(self.time_s, controls))
            if self.light:
                self.light.tick(self.time_s)
            if self.tasks:
                self.tasks.tick(self.time_s)

    def sight(self, time_s: float) -> Sight:
        task = self.tasks.task if self.tasks else None
        return Sight(
            self.world.pose(min(time_s - self.time_s, STEP_S)),
            self.world.signs,
            task.instruction if task else "",
            bool(self.light and self.light.lit),
        )
