"""The wheel's buttons and the gear or handbrake, from signals that a DBC file describes."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

import can
import cantools
from cantools.database.can import Database
from cantools.database.errors import DecodeError, Error

from commute.devices.controls import Buttons
from commute.devices.feed import TICK_S, Feed
from commute.model.errors import CommuteError
from commute.model.events import Button, Event, MotionSensed
from commute.store.settings import Can

Signals = dict[str, float]  # by "Message.Signal"

_MOTION_EVERY_S = 1.0
_FRESH_S = 3.0  # an older "parked" no longer counts
_SETTLE_S = 1.0


class CanBus:
    def __init__(self, settings: Can) -> None:
        self._settings = settings
        try:
            database = cantools.database.load_file(str(settings.dbc), "dbc", strict=False)
        except (OSError, Error) as error:
            raise CommuteError(f"cannot read {settings.dbc}: {error}") from error
        assert isinstance(database, Database)
        self._database = database

    def condition(self, text: str) -> tuple[str, float]:
        """ "Gearbox.Gear=Park" as ("Gearbox.Gear", 0)."""
        name, _, value = (part.strip() for part in text.partition("="))
        message_name, _, signal_name = name.partition(".")
        try:
            signal = self._database.get_message_by_name(message_name).get_signal_by_name(
                signal_name
            )
        except KeyError:
            raise CommuteError(f"{self._settings.dbc} has no signal {name}") from None
        for raw, choice in (signal.choices or {}).items():
            if str(choice).casefold() == value.casefold():
                return name, raw * signal.scale + signal.offset
        try:
            return name, float(value)
        except ValueError:
            raise CommuteError(f"the signal {name} has no value {value}") from None

    def signals(self, wanted: Sequence[str] = ()) -> Feed[Signals]:
        """Each message as it comes; only those that hold a `wanted` signal, if any is named."""
        names = {name.partition(".")[0] for name in wanted}
        messages = {
            (message.frame_id, message.is_extended_frame): message
            for message in self._database.messages
            if message.name in names or not names
        }
        filters: list[can.typechecking.CanFilter] = [
            {"can_id": number, "can_mask": 0x1FFFFFFF, "extended": extended}
            for number, extended in (messages if names else ())
        ]
        channel, interface = self._settings.channel, self._settings.interface
        try:
            with can.Bus(channel, interface, ignore_config=True, can_filters=filters) as bus:
                while True:
                    yield None
                    frame = bus.recv(TICK_S)
                    if frame is None or frame.is_error_frame or frame.is_remote_frame:
                        continue
                    if message := messages.get((frame.arbitration_id, frame.is_extended_id)):
                        yield _decode(message, bytes(frame.data))
        except (can.CanError, OSError) as error:
            raise CommuteError(f"The CAN bus {channel} is not connected") from error

    def presses(self) -> Feed[str]:
        """The condition of each signal that was steady, changed, and then changed back."""
        resting: Signals = {}
        pressed: Signals = {}
        restless: set[str] = set()  # counters, checksums and sensors
        settled = time.monotonic() + _SETTLE_S
        with closing(self.signals()) as feed:
            for signals in feed:
                yield None
                for name, value in (signals or {}).items():
                    if time.monotonic() < settled:
                        if resting.setdefault(name, value) != value:
                            restless.add(name)
                    elif value != resting.get(name, 0):
                        if pressed.setdefault(name, value) != value:
                            restless.add(name)
                    elif name in pressed and name not in restless:
                        yield f"{name}={pressed.pop(name):g}"


class CanControls:
    def __init__(self, bus: CanBus, mapping: Mapping[str, Button], parked_when: Sequence[str]):
        self._bus = bus
        self._mapping = mapping
        self._parked_when = parked_when
        self._conditions = {text: bus.condition(text) for text in (*mapping, *parked_when)}
        self._parked_until = dict.fromkeys(parked_when, 0.0)
        self._reported = (True, 0.0)

    def events(self) -> Feed[Event]:
        buttons = Buttons(self._mapping)
        wanted = [name for name, _ in self._conditions.values()]
        try:
            with closing(self._bus.signals(wanted)) as feed:
                for signals in feed:
                    yield None
                    for text, holds in self._levels(signals or {}):
                        yield from buttons.set(text, holds)
                        if text in self._parked_when:
                            yield self._motion(text, holds)
        except CommuteError:
            yield from buttons.release_all()
            raise

    def _levels(self, signals: Signals) -> Iterator[tuple[str, bool]]:
        for text, (name, value) in self._conditions.items():
            if name in signals:
                yield text, abs(signals[name] - value) < 1e-6

    def _motion(self, condition: str, holds: bool) -> MotionSensed | None:
        """A gearbox may repeat itself a hundred times a second, which the loop need not hear."""
        now = time.monotonic()
        self._parked_until[condition] = now + _FRESH_S if holds else 0.0
        moving = max(self._parked_until.values()) < now
        was_moving, when = self._reported
        if moving == was_moving and now - when < _MOTION_EVERY_S:
            return None
        self._reported = moving, now
        return MotionSensed(moving, "can")


def _decode(message: cantools.database.Message, data: bytes) -> Signals:
    try:
        values = message.decode_simple(data, decode_choices=False)
    except DecodeError:  # a frame of the wrong length
        return {}
    return {f"{message.name}.{n}": v for n, v in values.items() if isinstance(v, int | float)}
