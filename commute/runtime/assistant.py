"""The Python API: ask in text or speech, and get what it would do."""

import threading
import time
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from commute.apps.music.app import Music
from commute.apps.music.library import Library
from commute.model.app import App
from commute.model.audio import MAX_SECONDS, SAMPLE_RATE, Audio
from commute.model.errors import CommuteError
from commute.model.result import Context, Result
from commute.speech.recogniser import Recogniser
from commute.store.caches import is_whole
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import Settings
from commute.understand.commands import Commands
from commute.understand.corpus import Corpus, corpus_folder
from commute.understand.decision import conclude
from commute.understand.interpreter import Interpreter
from commute.understand.ranking import Ranking

MAX_CHARACTERS = 1000
NOTHING_SHOWN = Context()


class Assistant:
    """Safe from any thread. The index and the speech model are loaded when first needed."""

    def __init__(self, home: Path | str | None = None) -> None:
        self.home = Home.at(home)
        self.settings = Settings.load(self.home.settings)
        self.database = Database(self.home.database)
        self.library = Library(self.database)
        self._apps: list[App] = [Commands(), Music(self.library)]
        self._indexing, self._downloading = threading.Lock(), threading.Lock()
        self._interpreter: Interpreter | None = None
        self._typed, self._spoken = Ranking.load("typed"), Ranking.load("spoken")

    def ask(self, request: str | Audio, context: Context = NOTHING_SHOWN) -> Result:
        """Understand typed text or a clip. Nothing is played and nothing is stored."""
        interpreter = self.interpreter
        if isinstance(request, str):
            _check_text(request)
            started = time.perf_counter()
            heard, evidence, ranking = request, interpreter.read(request, context), self._typed
        else:
            _check_audio(request)
            recogniser = self.recogniser
            started = time.perf_counter()
            hearing = recogniser.hear(request)
            heard = hearing.hypotheses[0][0] if hearing.hypotheses else ""
            evidence, ranking = interpreter.listen(hearing, context), self._spoken
        result = conclude(heard, evidence, ranking, interpreter.corpus.phrasings)
        return replace(result, elapsed_ms=1000 * (time.perf_counter() - started))

    def prepare(self) -> None:
        """Load everything now, downloading the speech model if need be."""
        self.ask(np.zeros(SAMPLE_RATE // 10, np.float32))

    def refresh(self) -> None:
        """Search the library as it now is, rebuilding the index if it has changed."""
        corpus = Corpus.open(self._apps, self.home.spoken_forms, self.home.cache)
        self._interpreter = Interpreter(corpus)

    @property
    def is_indexed(self) -> bool:
        """Whether `refresh` would have nothing to rebuild."""
        return is_whole(corpus_folder(self._apps, self.home.spoken_forms, self.home.cache))

    @property
    def interpreter(self) -> Interpreter:
        with self._indexing:
            if self._interpreter is None:
                self.refresh()
        assert self._interpreter
        return self._interpreter

    @property
    def recogniser(self) -> Recogniser:
        with self._downloading:
            return self._recogniser

    @cached_property
    def _recogniser(self) -> Recogniser:
        from commute.speech.whisper.recogniser import Whisper  # typed requests need none of it

        return Whisper.load(self.settings.speech.model, self.settings.speech.models)


def _check_text(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise CommuteError(f"A request can have {MAX_CHARACTERS} characters; this has {len(text)}.")


def _check_audio(audio: Audio) -> None:
    if np.ndim(audio) != 1 or not np.isfinite(audio).all():
        raise CommuteError(f"Audio must be one channel of finite samples at {SAMPLE_RATE} Hz.")
    if len(audio) > MAX_SECONDS * SAMPLE_RATE:
        raise CommuteError(f"A spoken request can last {MAX_SECONDS} seconds at most.")
