"""Remembers what the recogniser made of each clip, so that tuning seldom has to run it."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import numpy as np
from scipy.io import wavfile

from benchmarks.learning.studio import Studio
from benchmarks.measuring import WORK
from commute import Assistant
from commute.model.audio import SAMPLE_RATE, Audio
from commute.speech.decoding import read_audio
from commute.speech.recogniser import Expected, Hearing, Hypothesis, Recogniser
from commute.speech.whisper import expectation, hearing, predictor, recogniser


class RememberedHearing:
    """Hears the clip again only when asked something that `file` has no answer to."""

    def __init__(self, recogniser: Recogniser, clip: Path, file: Path) -> None:
        self._recogniser, self._clip, self._file = recogniser, clip, file
        self._answers = json.loads(file.read_bytes()) if file.exists() else {}
        self.no_speech, self.hypotheses = self._recall(
            ["no_speech", "hypotheses"], lambda _: [self._live.no_speech, self._live.hypotheses]
        )

    def more_hypotheses(self) -> Sequence[Hypothesis]:
        return self._recall(["more"], lambda _: [self._live.more_hypotheses()])[0]

    def expecting(self, expected: Expected) -> Sequence[Hypothesis]:
        settings = expected, expectation.PRIMING, expectation.POWER
        key = sha256(repr(settings).encode()).hexdigest()
        return self._recall([key], lambda _: [self._live.expecting(expected)])[0]

    def score(self, texts: Sequence[str]) -> list[float]:
        return self._recall(texts, lambda new: self._live.score(new), "score")

    def prejudice(self, texts: Sequence[str]) -> list[float]:
        return self._recall(texts, lambda new: self._live.prejudice(new), "prejudice")

    @cached_property
    def _live(self) -> Hearing:
        return self._recogniser.hear(read_audio(self._clip))

    def _recall(self, keys: Sequence[str], ask: Callable, topic: str = "search") -> list:
        known = self._answers.setdefault(topic, {})
        if new := [key for key in keys if key not in known]:
            known |= zip(new, ask(new), strict=True)
            self._file.parent.mkdir(parents=True, exist_ok=True)
            self._file.write_text(json.dumps(self._answers))
        return [known[key] for key in keys]


def save_clip(path: Path, samples: Audio) -> None:
    """Whole or not at all, since a clip that exists is not recorded again."""
    path.parent.mkdir(parents=True, exist_ok=True)
    wavfile.write(draft := path.with_suffix(".draft"), SAMPLE_RATE, np.int16(samples * 32767))
    draft.rename(path)


def recorded(texts: Sequence[str], snr_db: float, seed: int) -> list[Path]:
    """Clips of the texts in synthetic voices and noise, made once."""
    folder = WORK / "clips" / sha256(repr((texts, snr_db, seed)).encode()).hexdigest()[:16]
    clips = [folder / f"{number}.wav" for number in range(len(texts))]
    if not all(map(Path.exists, clips)):
        studio = Studio(seed)
        for text, clip in zip(texts, clips, strict=True):
            save_clip(clip, studio.record(text, snr_db))
    return clips


def remembered(assistant: Assistant, clip: Path) -> RememberedHearing:
    """Kept until the clip or the recogniser's settings change."""
    settings = recogniser.FORMAT, predictor.PROMPT, hearing.QUICK, hearing.SLOW, hearing.CONTRAST
    digest = sha256(clip.read_bytes() + repr(settings).encode()).hexdigest()
    file = WORK / "heard" / assistant.settings.speech.model / f"{digest}.json"
    return RememberedHearing(assistant.recogniser, clip, file)
