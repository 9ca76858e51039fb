"""`commute study run`: a participant, the road, the head unit and the experimenter."""

import signal
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from commute.model.errors import CommuteError
from commute.store.home import Home
from simulator import telemetry
from simulator.cabin import furnish
from simulator.drive import Sight
from simulator.markers import Markers
from simulator.session import Session
from simulator.study import Study, private_folder
from simulator.vehicle import Controls
from simulator.worlds import Pose, built_in
from ui.road import overlay
from ui.road.experimenter import HELP, Experimenter
from ui.road.head_unit import head_unit
from ui.road.wheel import RESPOND_KEY, Action, Calibration, Keys, load_calibration
from ui.road.window import RoadWindow
from ui.screen.scene import Box, Shape

_SIDEWAYS: dict[str, Action] = {"left": "down", "right": "up"}  # along a questionnaire's scale
_LAST_UNIT_S = 30  # for the unit of a run that was killed to end


def conduct(study: Study, who: str, own: Home, redo: int | None, fullscreen: bool) -> None:
    protocol, wheel = study.protocol, load_calibration(own)
    study.check_ready_for_people()
    if redo is None and all(study.is_done(who, step) for step in study.steps(who)):
        raise CommuteError(f"{who} has finished every step. Use --redo to do one again.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), study.writing(), ExitStack() as stack:
        stack.enter_context(_alone(FileLock(study.root / "run.lock", 0, 0o600), study))
        home = Home.at(private_folder(study.root / "units") / who)
        with _alone(FileLock(home.root / "unit.lock", _LAST_UNIT_S, 0o600), study):
            keyboard = furnish(study, home.root, own).settings.wheel.keyboard
        lab = protocol.telemetry and stack.enter_context(telemetry.listening(protocol.telemetry))
        unit = stack.enter_context(head_unit(home))
        window = RoadWindow(protocol.driving, fullscreen)  # last, so that it has the keyboard

        epoch_s = time.time() - time.monotonic()
        session = Session(study, who, unit, epoch_s, lab.begin if lab else built_in)
        stack.callback(session.close)
        if protocol.markers:
            session.watchers.append(Markers(who))
        if redo is not None:
            session.redo(redo)
        print(HELP if wheel else f"No wheel is calibrated, so the keys drive. {HELP}", flush=True)
        actions = {**keyboard, RESPOND_KEY: "respond", **(wheel.buttons if wheel else {})}
        _run(session, window, wheel, actions)


def _run(
    session: Session, window: RoadWindow, wheel: Calibration | None, actions: Mapping[str, Action]
) -> None:
    experimenter, keys, before = Experimenter(session), Keys(), time.monotonic()
    session.watchers.append(lambda record, _: experimenter.tell(record))
    silent = not any(condition.voice for condition in session.study.protocol.conditions)
    for now, changes in window.frames():
        controls, before = keys.controls(window.held, now - before), now
        if wheel:
            controls = Controls(*map(sum, zip(controls, wheel.controls(window.axes), strict=True)))
        session.advance(now, controls)
        ready = bool(session.view) and (silent or session.view["ready"])
        for name, down in changes if ready else ():
            _act(session, (session.form and _SIDEWAYS.get(name)) or actions.get(name), down)
        if not experimenter.attend(ready):
            return
        window.show(_outlook(session), _overlay(session, ready, window.screen))


def _act(session: Session, action: Action | None, down: bool) -> None:
    if action == "respond":
        if down:
            session.respond()
    elif action:
        (session.press if down else session.release)(action)


def _outlook(session: Session) -> Sight:
    has_road = session.study.protocol.driving.task in ("lane_change", "following")
    return session.sight if session.drive else Sight(Pose() if has_road else None)


def _overlay(session: Session, ready: bool, screen: Box) -> list[Shape]:
    if session.paused:
        return overlay.card("Paused", [], "Please wait for the experimenter", screen)
    if session.drive:
        return overlay.driving(session.sight, screen)
    if session.form and session.form.scale:
        return overlay.question(session.form, session.form.scale, screen)
    if not session.step:
        return overlay.card("Thank you", [], "That was the last step", screen)
    if not ready:
        return overlay.card("One moment", [], "The head unit is loading", screen)
    return overlay.briefing(session.study.protocol, session.step, len(session.steps), screen)


@contextmanager
def _alone(lock: FileLock, study: Study) -> Iterator[None]:
    try:
        held = lock.acquire()
    except Timeout:
        raise CommuteError(f"The study in {study.root} is already being run.") from None
    with held:
        yield
