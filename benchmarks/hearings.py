"""Remembers what the recogniser made of each clip, so that tuning seldom has to run it."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from commute.speech.decoding import read_audio
from commute.speech.recogniser import Hearing, Recogniser


class RememberedHearing:
    """Hears the clip again only when asked about a wording that is not in `file`."""

    def __init__(self, recogniser: Recogniser, clip: Path, file: Path) -> None:
        self._recogniser, self._clip, self._file = recogniser, clip, file
        if not file.exists():
            self._save([self._live.hypotheses, self._live.no_speech, {}])
        self.hypotheses, self.no_speech, self._scores = json.loads(file.read_bytes())

    def score(self, texts: Sequence[str]) -> list[float]:
        if new := [text for text in texts if text not in self._scores]:
            self._scores |= zip(new, self._live.score(new), strict=True)
            self._save([self.hypotheses, self.no_speech, self._scores])
        return [self._scores[text] for text in texts]

    @cached_property
    def _live(self) -> Hearing:
        return self._recogniser.hear(read_audio(self._clip))

    def _save(self, contents: list) -> None:
        self._file.parent.mkdir(parents=True, exist_ok=True)
        self._file.write_text(json.dumps(contents))
