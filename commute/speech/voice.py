"""The unit's voice."""

import hashlib
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import av
import numpy as np

from commute.model.audio import Audio
from commute.model.effects import Prompt
from commute.model.errors import CommuteError
from commute.speech import synthesiser
from commute.speech.hub import PIPER_VOICES
from commute.store.caches import cached, shared_cache
from commute.store.settings import Speech
from lm.spoken import SpokenForms, bare

_LONGEST_NAME = 14  # words; the screen has the rest


class Voice:
    """For one thread at a time. Raises CommuteError when Piper's model cannot be had.

    On the light setting Piper does not stay loaded, so prompts are said in their brief, fixed form.
    """

    def __init__(self, settings: Speech, fixed: Sequence[str], forms: SpokenForms) -> None:
        self._settings = settings
        self._fixed = list(fixed)
        self._forms = forms
        self._light = settings.model == "light"
        self._piper: subprocess.Popen[bytes] | None = None

    def prepare(self) -> None:
        self._fixed_prompts()
        if not self._light:
            self._synthesise("Ready")

    def say(self, prompt: Prompt, rate: int) -> Audio:
        text = prompt.brief
        if prompt.template and not self._light:
            text = prompt.template.format(*map(self._spoken, prompt.names))
        if text not in self._fixed:
            return self.read(text, rate)
        return resample(np.load(self._fixed_prompts() / f"{self._fixed.index(text)}.npy"), rate)

    def read(self, text: str, rate: int) -> Audio:
        """Any text, as it stands."""
        speech = self._synthesise(text)
        if self._light:
            self.close()
        return resample(speech, rate)

    def close(self) -> None:
        """Unload Piper. Unlike the rest, this may be called from another thread."""
        piper, self._piper = self._piper, None
        if piper:
            with suppress(BrokenPipeError), piper:
                piper.kill()

    def _spoken(self, name: str) -> str:
        """Piper would read "Boyz II Men" as "boys roman two men"."""
        readings = self._forms.readings(bare(name))
        return " ".join(readings[0][:_LONGEST_NAME]) if readings else ""

    def _fixed_prompts(self) -> Path:
        def build(folder: Path) -> None:
            for number, text in enumerate(self._fixed):
                np.save(folder / f"{number}.npy", self._synthesise(text))
            if self._light:
                self.close()

        recipe = repr((PIPER_VOICES.revision, synthesiser.VOICE, self._fixed)).encode()
        return cached(shared_cache() / "prompts" / hashlib.sha256(recipe).hexdigest()[:16], build)

    def _synthesise(self, text: str) -> Audio:
        models = [str(self._settings.models)] if self._settings.models else []
        piper = self._piper = self._piper or subprocess.Popen(
            [sys.executable, "-P", "-m", synthesiser.__name__, *models],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        assert piper.stdin and piper.stdout
        try:
            piper.stdin.write(" ".join(text.split()).encode(errors="replace") + b"\n")
            piper.stdin.flush()
            return np.frombuffer(piper.stdout.read(int(piper.stdout.readline())), np.float32)
        except (OSError, ValueError) as error:
            self.close()
            raise CommuteError(
                "No spoken prompts: connect once to download the voice, or set speech.models"
            ) from error


def resample(speech: Audio, rate: int, source_rate: int = synthesiser.RATE) -> Audio:
    if not len(speech):
        return speech
    frame = av.AudioFrame.from_ndarray(speech[None], "flt", "mono")
    frame.sample_rate = source_rate
    resampler = av.AudioResampler("flt", "mono", rate)
    frames = [*resampler.resample(frame), *resampler.resample(None)]
    return np.concatenate([frame.to_ndarray()[0] for frame in frames], dtype=np.float32)
