"""The TOML file that describes a study. docs/studies.md is its reference."""

import tomllib
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from commute.model.context import Replies
from commute.model.errors import CommuteError
from lm.textfile import read_text

SHIPPED = Path(__file__).with_name("protocols")
BASELINE = "baseline"
MAX_BYTES = 1 << 20

Words = Annotated[str, Field(min_length=1, max_length=300)]
Seconds = Annotated[float, Field(ge=0.05, le=3600)]
Metres = Annotated[float, Field(gt=0, le=100_000)]
Share = Annotated[float, Field(ge=0, le=1)]
Positive = Annotated[float, Field(gt=0, le=1000)]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Driving(Section):
    task: Literal["lane_change", "following", "external", "standing"] = "lane_change"
    speed_kmh: Annotated[float, Field(ge=20, le=150)] = 60
    lane_width_m: Annotated[float, Field(ge=2.5, le=5)] = 3.85
    wind: Annotated[float, Field(ge=0, le=10)] = 1
    # The lane change task.
    length_m: Metres = 3000
    sign_spacing_m: Annotated[float, Field(ge=80, le=1000)] = 150
    readable_m: Metres = 40
    change_start_m: Annotated[float, Field(ge=0, le=60)] = 30
    change_length_m: Annotated[float, Field(gt=0, le=60)] = 10
    # Car following. The duration is also that of a drive in another simulator.
    duration_s: Seconds = 180
    swing_kmh: Positive = 12
    swing_period_s: Seconds = 30
    headway_s: Positive = 2

    @model_validator(mode="after")
    def _can_be_driven(self) -> Self:
        if self.task == "lane_change" and self.length_m < 3 * self.sign_spacing_m:
            raise ValueError("length_m must be at least three times sign_spacing_m")
        if self.task == "following" and self.swing_kmh >= self.speed_kmh:
            raise ValueError("swing_kmh must be less than speed_kmh")
        return self


class Pacing(Section):
    pause_s: Seconds = 5
    limit_s: Seconds = 60
    tasks_per_trial: Annotated[int, Field(ge=1, le=1000)] | None = None


class Detection(Section):
    interval_s: tuple[Seconds, Seconds] = (3, 5)
    lit_s: Seconds = 1
    hit_s: tuple[Seconds, Seconds] = (0.1, 2.5)

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.hit_s[0] < self.hit_s[1] <= self.interval_s[0] <= self.interval_s[1]:
            raise ValueError(
                "hit_s and interval_s must each rise, and a hit end within an interval"
            )
        return self


class Occlusion(Section):
    open_s: Seconds = 1.5
    shut_s: Seconds = 1.5


class Telemetry(Section):
    host: Words = "127.0.0.1"
    port: Annotated[int, Field(ge=1, le=65535)]


class Analysis(Section):
    alpha: Annotated[float, Field(gt=0, lt=0.5)] = 0.05
    visual_cutoff_hz: Positive = 0.6
    visual_gap_deg: Positive = 3
    cognitive_cutoff_hz: Positive = 2
    cognitive_gap_deg: Positive = 0.1
    long_glance_s: Seconds = 2
    long_glance_share: Share = 0.15
    eyes_off_road_s: Seconds = 12
    shutter_open_s: Seconds = 12
    passing_share: Share = 21 / 24


class Condition(Section):
    name: Annotated[str, Field(pattern=r"^\w[\w %.-]{0,29}$")]
    voice: bool = True
    replies: Replies = "mix"
    recognition: Literal["live", "scripted"] = "live"
    error_rate: Share = 0
    occluded: bool = False


class Task(Section):
    """Something to play, or a message to answer."""

    play: Words | None = None
    artist: str = ""
    kind: Literal["track", "album", "artist", "genre", "playlist"] = "track"
    sender: Words = "Alex"
    message: Words | None = None
    reply: Words | None = None
    means: tuple[Words, ...] = ()
    script: tuple[Words, ...] = ()

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if bool(self.play) == bool(self.reply) or bool(self.reply) != bool(self.message):
            raise ValueError("a task has either play, or both message and reply")
        return self

    @property
    def wording(self) -> str:
        """The request, as a driver who did just as they were told would say it."""
        kind = "" if self.kind in ("track", "artist", "genre") else f"the {self.kind} "
        return self.reply or f"Play {kind}{self.play}{self.artist and f' by {self.artist}'}"

    @property
    def instruction(self) -> str:
        return f"Reply to {self.sender}: “{self.reply}”" if self.reply else self.wording


class Protocol(Section):
    version: Literal[1] = 1
    title: Words
    seed: int
    participants: Annotated[int, Field(ge=1, le=200)] = 16
    trials: Annotated[int, Field(ge=1, le=20)] = 1
    practice_s: Annotated[float, Field(ge=0, le=3600)] = 60
    baselines: Literal[0, 1, 2] = 2
    workload: bool = True
    store_audio: bool = False
    markers: bool = False
    music: tuple[Path, ...] = ()
    tasks: Annotated[tuple[Task, ...], Field(min_length=1, max_length=1000)]
    conditions: Annotated[tuple[Condition, ...], Field(min_length=1, max_length=8)]
    driving: Driving = Driving()
    pacing: Pacing = Pacing()
    detection: Detection | None = None
    occlusion: Occlusion = Occlusion()
    telemetry: Telemetry | None = None
    analysis: Analysis = Analysis()

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        names = [BASELINE, *(condition.name.lower() for condition in self.conditions)]
        if len(set(names)) < len(names):
            raise ValueError(f'each condition needs a name of its own, and not "{BASELINE}"')
        if (self.driving.task == "external") != bool(self.telemetry):
            raise ValueError('[telemetry] and driving.task = "external" need each other')
        if self.driving.task == "standing" and not self.pacing.tasks_per_trial:
            raise ValueError('driving.task = "standing" needs pacing.tasks_per_trial')
        if any(c.error_rate for c in self.conditions) and len({t.wording for t in self.tasks}) < 2:
            raise ValueError("an error_rate needs two tasks, to mistake one for the other")
        if any(task.reply for task in self.tasks) and not all(c.voice for c in self.conditions):
            raise ValueError("a reply cannot be given in a condition with voice = false")
        return self

    @property
    def design(self) -> str:
        """Changes with anything that changes what a participant is put through."""
        free = {"title", "participants", "store_audio", "markers", "music", "telemetry", "analysis"}
        text = self.model_dump_json(exclude=free, exclude_defaults=True)
        return blake2b(text.encode(), digest_size=6).hexdigest()


def read_protocol(path: Path) -> Protocol:
    try:
        return Protocol.model_validate(tomllib.loads(read_text(path, MAX_BYTES)))
    except OSError as error:
        raise CommuteError(f"Cannot read {path}: {error.strerror}.") from error
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(str(part + 1) if isinstance(part, int) else part for part in first["loc"])
        problem = "there is no such key" if first["type"] == "extra_forbidden" else first["msg"]
        cause = ": ".join(filter(None, (key, problem.removeprefix("Value error, "))))
        raise CommuteError(f"Bad protocol in {path}: {cause}.") from None
    except (ValueError, RecursionError) as error:
        raise CommuteError(f"{path} is not a TOML file: {error}.") from error
