"""One participant's way through a study. It reads no clock, so a dry run can hurry it along."""

from collections.abc import Callable
from random import Random

from commute.model import events
from commute.model.errors import CommuteError
from commute.runtime.conditions import Treatment
from simulator.drive import Drive, Sight
from simulator.link import Link, Message
from simulator.plan import Step
from simulator.protocol import Driving
from simulator.recording import VERSION, Record, Recorder
from simulator.study import Study
from simulator.tasks import clear_screen
from simulator.vehicle import Controls
from simulator.workload import Questionnaire
from simulator.worlds import World, built_in

_MOTION_EVERY_S = 1.0


class Session:
    """Times are those of the monotonic clock, which is `epoch_s` behind Unix time. A session with
    no epoch is simulated. `watchers` are given each record, and the time at which it happened.

    Between steps it waits for "select", and there is neither a `drive` nor a `form`.
    """

    def __init__(
        self,
        study: Study,
        participant: str,
        unit: Link,
        epoch_s: float | None,
        world: Callable[[Driving, Random], World] = built_in,
    ) -> None:
        self.study, self.participant = study, participant
        self._unit, self._epoch_s, self._world = unit, epoch_s, world
        self.watchers: list[Callable[[Record, float], None]] = []
        self.steps = study.steps(participant)
        self.step = self._next_step()
        self.drive: Drive | None = None
        self.form: Questionnaire | None = None
        self.view: Message = {}
        self._recorder: Recorder | None = None
        self._now = self._origin = self._motion_due = 0.0
        self._paused_at: float | None = None
        self._last: Step | None = None
        self._frames, self._longest_frame_s = 0, 0.0

    @property
    def paused(self) -> bool:
        return self._paused_at is not None

    @property
    def time_s(self) -> float:
        """On the clock of the step, which stands still during a pause."""
        return self._on_clock(self._now)

    @property
    def sight(self) -> Sight:
        return self.drive.sight(self.time_s) if self.drive else Sight()

    def advance(self, now: float, controls: Controls) -> None:
        self._frames += 1
        self._longest_frame_s, self._now = max(self._longest_frame_s, now - self._now), now
        if now >= self._motion_due:
            self._motion_due = now + _MOTION_EVERY_S
            self._unit.send(events.MotionSensed(moving=True))
        for at, message in self._unit.news(now):
            self._hear(max(0.0, self._on_clock(min(at, now))), message, controls)
        if self.drive and not self.paused:
            self.drive.run_to(self.time_s, controls)
            if self.drive.is_over:
                rate = round(self._frames / (now - self._origin), 1)
                self._stop("end", frames_per_s=rate, longest_frame_s=self._longest_frame_s)

    def press(self, button: events.Button) -> None:
        """A button of the wheel, which works the head unit while there is a drive."""
        if self.paused:
            return
        if self.drive:
            self._unit.send(events.Pressed(button))
        elif self.form:
            self.form.press(button)
            if not self.form.scale:
                self._note(self.time_s, "workload", **self.form.ratings)
                self._stop("end")
        elif self.step and button == "select":
            self._begin(self.step)

    def release(self, button: events.Button) -> None:
        self._unit.send(events.Released(button))

    def respond(self) -> None:
        """The button of the detection response task."""
        if self.drive and self.drive.light and not self.paused:
            self.drive.light.press(self.time_s)

    def toggle_pause(self) -> None:
        if self._paused_at is None:
            self._note(self.time_s, "paused")
            self._paused_at = self._now
        else:
            self._origin += self._now - self._paused_at
            self._paused_at = None
            self._note(self.time_s, "resumed", **self._clocks())
            if self.drive:
                self.drive.world.resume()

    def redo(self, number: int | None = None) -> None:
        """Go back to this step; by default the one under way, or else the last one finished."""
        if number is not None and not 1 <= number <= len(self.steps):
            raise CommuteError(f"The steps are numbered from 1 to {len(self.steps)}.")
        again = self.steps[number - 1] if number else self.step if self._recorder else self._last
        self.close()
        self.step = again or self.step

    def close(self) -> None:
        """Give up the step under way. What has been recorded of it is kept."""
        if self._recorder:
            self._stop("abandoned")

    def _begin(self, step: Step) -> None:
        protocol = self.study.protocol
        world = (
            self._world(protocol.driving, Random(step.seed)) if step.kind != "workload" else None
        )
        folder = self.study.new_attempt(self.participant, step)
        self._recorder = Recorder(folder, world.columns if world else ())
        self._origin, self._frames, self._longest_frame_s = self._now, 0, 0.0
        self._note(
            *(0.0, "start"),
            version=VERSION,
            design=protocol.design,
            simulated=self._epoch_s is None,
            participant=self.participant,
            step=step.number,
            kind=step.kind,
            condition=step.group,
            signs=world.signs if world else (),
            **self._clocks(),
        )
        if world:
            self._note(0.0, "view", view=self.view)
            clear_screen(self._unit, voice=bool(step.condition and step.condition.voice))
            self.drive = Drive(protocol, step, world, self._unit, self._recorder, self._note)
        else:
            self.form = Questionnaire()

    def _stop(self, how: str, **details: object) -> None:
        time_s = self.time_s
        if self.drive and self.drive.tasks:
            self.drive.tasks.end(time_s, "cut_short")
        self._note(time_s, how, **details)
        if self._recorder:
            self._recorder.close()
        self._recorder = self.drive = self.form = self._paused_at = None
        self._unit.treat(Treatment())
        self._unit.send(events.Commanded("pause"))
        clear_screen(self._unit, voice=False)
        self._last, self.step = self.step, self._next_step()

    def _hear(self, time_s: float, message: Message, controls: Controls) -> None:
        self.view = message.get("view", self.view)
        if self.drive:
            self.drive.run_to(time_s, controls)
            self._note(time_s, next(iter(message)), **message)
            if self.drive.tasks:
                self.drive.tasks.hear(time_s, message)

    def _note(self, time_s: float, kind: str, /, **details: object) -> None:
        if self._recorder:
            record = {"t": round(time_s, 4), "type": kind, **details}
            self._recorder.note(record)
            for watcher in self.watchers:
                watcher(record, self._origin + time_s)

    def _on_clock(self, at: float) -> float:
        return (at if self._paused_at is None else min(at, self._paused_at)) - self._origin

    def _clocks(self) -> dict[str, float]:
        return {"monotonic_s": self._now, "unix_s": self._now + (self._epoch_s or 0)}

    def _next_step(self) -> Step | None:
        return next((s for s in self.steps if not self.study.is_done(self.participant, s)), None)
