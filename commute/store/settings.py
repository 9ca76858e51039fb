"""The user's settings: one commented TOML file, which `settings.toml` here is the model for."""

import tomllib
from collections.abc import Sequence
from contextlib import suppress
from datetime import time
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    PositiveInt,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from commute.model.errors import CommuteError
from commute.model.events import Button, MotionSource
from commute.store.disk import flush, writing
from lm.textfile import read_text

TEMPLATE = files(__package__).joinpath("settings.toml").read_text(encoding="utf-8")
MIN_TOKEN_LENGTH = 16
MAX_FILE_BYTES = 1 << 20
VERSION = 1


def _beside_the_file(path: Path, info: ValidationInfo) -> Path:
    try:
        return Path(info.context or "") / path.expanduser()
    except RuntimeError as error:
        raise ValueError(f"there is no user {path.parts[0][1:]}") from error


def _signal_and_value(text: str) -> str:
    signal, _, value = text.partition("=")
    if "." not in signal or not value.strip():
        raise ValueError("write it as Message.Signal=value")
    return text


Location = Annotated[Path, AfterValidator(_beside_the_file)]
CanCondition = Annotated[str, AfterValidator(_signal_and_value)]
Port = Annotated[int, Field(ge=1, le=65535)]


class Section(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Speech(Section):
    model: Literal["standard", "light"] = "standard"
    models: Location | None = None


class Sound(Section):
    microphone: str = ""
    speaker: str = ""
    prompts: bool = True
    echo_cancellation: bool = True
    replay_gain: bool = True


class Calls(Section):
    microphone: str = ""
    speaker: str = ""


class Screen(Section):
    size: tuple[PositiveInt, PositiveInt] = (1024, 600)
    fullscreen: bool = False
    theme: Literal["auto", "day", "night"] = "auto"
    day_starts: time = time(7)
    night_starts: time = time(19)

    def is_night(self, now: time) -> bool:
        day, night = self.day_starts.replace(tzinfo=None), self.night_starts.replace(tzinfo=None)
        return not day <= now < night if day <= night else night <= now < day


class Music(Section):
    drives: tuple[Location, ...] = (Path("/media"), Path("/run/media"))


class Motion(Section):
    source: MotionSource = "none"
    parked_when: tuple[CanCondition, ...] = ()
    gpsd_host: str = "127.0.0.1"
    gpsd_port: Port = 2947

    @model_validator(mode="after")
    def _can_has_a_condition(self) -> Self:
        if self.source == "can" and not self.parked_when:
            raise ValueError('the source "can" needs motion.parked_when')
        return self


class Can(Section):
    interface: str = "socketcan"
    channel: str = "can0"
    dbc: Location | None = None


class Control(Section):
    tcp_host: str = "127.0.0.1"
    tcp_port: Port | None = None
    token: str = Field(default="", repr=False)

    @model_validator(mode="after")
    def _port_has_a_token(self) -> Self:
        if self.tcp_port and len(self.token) < MIN_TOKEN_LENGTH:
            raise ValueError(
                f"a port needs a control.token of {MIN_TOKEN_LENGTH} characters or more"
            )
        return self


class Wheel(Section):
    keyboard: dict[str, Button] = tomllib.loads(TEMPLATE)["wheel"]["keyboard"]
    evdev: dict[str, dict[str, Button]] = {}
    can: dict[CanCondition, Button] = {}


class Places(Section):
    navigator: tuple[str, ...] = ()
    litres_per_100_km: Annotated[float, Field(gt=0, lt=1000)] | None = None
    price_per_litre: Annotated[float, Field(ge=0, lt=1e9)] | None = None
    currency: str = ""
    units: Literal["km", "miles"] = "km"


class Settings(Section):
    version: Literal[1] = 1
    speech: Speech = Speech()
    sound: Sound = Sound()
    calls: Calls = Calls()
    screen: Screen = Screen()
    music: Music = Music()
    places: Places = Places()
    motion: Motion = Motion()
    can: Can = Can()
    control: Control = Control()
    wheel: Wheel = Wheel()

    @property
    def uses_can(self) -> bool:
        return bool(self.wheel.can) or self.motion.source == "can"

    @model_validator(mode="after")
    def _signals_have_a_dbc(self) -> Self:
        if self.uses_can and not self.can.dbc:
            raise ValueError("CAN signals are named, so can.dbc must name a DBC file")
        return self

    @classmethod
    def load(cls, path: Path) -> "Settings":
        """Read the file. If there is none, leave the commented defaults there to be edited."""
        if not path.exists():
            with suppress(CommuteError):  # a read-only home still has the defaults
                _write(path, TEMPLATE)
            return cls()
        return _parse(_read(path), path)


def save_setting(path: Path, key: Sequence[str], value: object) -> None:
    """Change one value, such as `("screen", "theme")`, and keep the comments.

    The file is on the disk when this returns, and is left as it was if the value is bad.
    """
    import tomlkit  # only needed here

    Settings.load(path)
    table = document = tomlkit.parse(_read(path))
    if tuple(key[:2]) == ("wheel", "keyboard"):  # a table of one key would unmap the others
        table.setdefault("wheel", {}).setdefault("keyboard", Wheel().keyboard)
    for name in key[:-1]:
        table = table.setdefault(name, {})
    table[key[-1]] = value
    text = tomlkit.dumps(document)
    _parse(text, path)
    _write(path, text)


def bad_setting(path: Path, key: str, problem: str) -> CommuteError:
    return CommuteError(": ".join(filter(None, (f"Bad setting in {path}", key, problem))) + ".")


def _read(path: Path) -> str:
    try:
        return "\n".join([*read_text(path, MAX_FILE_BYTES).splitlines(), ""])
    except (OSError, ValueError) as error:
        raise CommuteError(f"Cannot read {path}: {error}.") from error


def _parse(text: str, path: Path) -> Settings:
    try:
        values = tomllib.loads(text)
    except RecursionError as error:
        raise CommuteError(f"{path} is nested too deeply.") from error
    except ValueError as error:
        raise CommuteError(f"{path} is not valid TOML: {error}.") from error
    if isinstance(version := values.get("version"), int) and version > VERSION:
        raise CommuteError(f"{path} is from a newer version of Commute. Upgrade to use it.")
    try:
        return Settings.model_validate(values, context=path.parent)
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part) for part in first["loc"] if part != "[key]")
        unknown = first["type"] == "extra_forbidden"
        problem = "there is no such setting" if unknown else first["msg"]
        raise bad_setting(path, key, problem.removeprefix("Value error, ")) from None


def _write(path: Path, text: str) -> None:
    """Swap the whole file in, readable by its owner alone, since it may hold a token."""
    path = path.resolve()
    with writing(path.parent), TemporaryDirectory(".draft", path.name, path.parent) as aside:
        draft = Path(aside, path.name)
        draft.touch(0o600)
        draft.write_text(text, encoding="utf-8")
        flush(draft)
        draft.replace(path)
        flush(path.parent)
