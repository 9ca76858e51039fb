"""`commute study calibrate`: learns a wheel by asking for each control in turn."""

from collections.abc import Generator, Mapping

from commute.model.errors import CommuteError
from commute.store.home import Home
from simulator.drive import Sight
from simulator.protocol import Driving
from ui.road import overlay
from ui.road.wheel import Action, Calibration, Travel, calibration_path
from ui.road.window import RoadWindow

LEAST_TRAVEL = 6000  # of an axis's 65,536 steps

_TRAVELS = {
    "right": "Turn the wheel fully to the right",
    "left": "Turn the wheel fully to the left",
    "throttle": "Centre the wheel, and press the accelerator fully",
    "brake": "Let the accelerator go, and press the brake fully",
}
_BUTTONS: dict[Action, str] = {
    "talk": "talking", "select": "select", "cancel": "cancel", "up": "up", "down": "down",
    "respond": "responding to the red light",
}  # fmt: skip

Questions = Generator[str, str, Calibration]  # gives a request; takes the key or button pressed


def calibrate(home: Home, degrees: float) -> None:
    window = RoadWindow(Driving())
    asking = questions(window.axes, degrees)
    request = next(asking)
    for _, changes in window.frames():
        try:
            for name in (name for name, down in changes if down):
                request = asking.send(name)
        except StopIteration as done:
            draft = calibration_path(home).with_suffix(".draft")
            draft.write_text(done.value.model_dump_json(indent=2), encoding="utf-8")
            draft.replace(calibration_path(home))
            return
        seen = f"{len(window.axes)} axes have moved" if window.axes else "No wheel has moved yet"
        window.show(Sight(), overlay.card("Calibration", [request], seen, window.screen))
    raise CommuteError("The window was closed before the end, so nothing has been saved.")


def questions(axes: Mapping[str, float], degrees: float) -> Questions:
    """`axes` keeps up with the wheel. An axis is unknown until it has moved once."""
    start = "Move the wheel and each pedal. Then centre the wheel, let go, and press Enter."
    while (yield start) != "enter" or not axes:
        pass
    rest, travels = dict(axes), dict[str, Travel]()
    for control, request in _TRAVELS.items():
        preface = ""
        while control not in travels:
            if (yield f"{preface}{request}. Hold it there, and press Enter.") != "enter":
                continue
            axis = max(rest, key=lambda name: abs(axes[name] - rest[name]))
            travel = Travel(axis=axis, rest=rest[axis], full=axes[axis])
            taken = any(other.axis == axis and other.share(axes) for other in travels.values())
            if taken or abs(travel.full - travel.rest) < LEAST_TRAVEL:
                preface = "That did not show. "
            else:
                travels[control] = travel
    buttons: dict[str, Action] = {}
    for action, purpose in _BUTTONS.items():
        while (
            name := (yield f"Press the wheel's button for {purpose}, or Enter for none.")
        ) != "enter":
            if " " in name and name not in buttons:  # no key's name has a space
                buttons[name] = action
                break
    return Calibration.model_validate({"lock_deg": degrees / 2, "buttons": buttons, **travels})
