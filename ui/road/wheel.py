"""A game wheel and pedals, with the keyboard beside them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ValidationError

from commute.model.errors import CommuteError
from commute.model.events import Button
from commute.store.home import Home
from simulator.vehicle import Controls, clamp

Action = Button | Literal["respond"]

RESPOND_KEY = "e"
KEYS_DEG, KEYS_DEG_A_SECOND = 32.0, 110.0

_PEDAL_PLAY = 0.03  # of its travel, so that a resting foot does not brake


class Travel(BaseModel):
    """One direction of one axis."""

    axis: str
    rest: float
    full: float

    def share(self, axes: Mapping[str, float]) -> float:
        moved = axes.get(self.axis, self.rest) - self.rest
        return min(1.0, max(0.0, moved / ((self.full - self.rest) or 1)))


class Calibration(BaseModel):
    version: Literal[1] = 1
    lock_deg: float  # from the centre to either end
    right: Travel
    left: Travel
    throttle: Travel
    brake: Travel
    buttons: dict[str, Action]

    def controls(self, axes: Mapping[str, float]) -> Controls:
        pedals = (pedal.share(axes) for pedal in (self.throttle, self.brake))
        return Controls(
            self.lock_deg * (self.right.share(axes) - self.left.share(axes)),
            *(max(0.0, share - _PEDAL_PLAY) / (1 - _PEDAL_PLAY) for share in pedals),
        )


class Keys:
    """A held key turns the wheel steadily, and it comes back to the centre by itself."""

    def __init__(self) -> None:
        self._steering_deg = 0.0

    def controls(self, held: set[str], elapsed_s: float) -> Controls:
        wanted = KEYS_DEG * (bool(held & {"right", "d"}) - bool(held & {"left", "a"}))
        self._steering_deg += clamp(wanted - self._steering_deg, KEYS_DEG_A_SECOND * elapsed_s)
        return Controls(self._steering_deg, 0.7 * ("w" in held), 0.4 * ("s" in held))


def calibration_path(home: Home) -> Path:
    return home.root / "game-wheel.json"


def load_calibration(home: Home) -> Calibration | None:
    path = calibration_path(home)
    try:
        return Calibration.model_validate_json(path.read_bytes()) if path.exists() else None
    except (OSError, ValidationError) as error:
        raise CommuteError(f"Cannot use {path}. Run `commute study calibrate` again.") from error
