"""The Python API: ask in text or speech, and get what it would do."""

import math
import threading
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np

from commute.apps.calls.app import Calls
from commute.apps.calls.contacts import Contacts
from commute.apps.manual.app import Manual
from commute.apps.messages.app import Messages
from commute.apps.music.app import Music
from commute.apps.music.library import Library
from commute.apps.places.app import Places
from commute.model.audio import MAX_SECONDS, SAMPLE_RATE, Audio
from commute.model.context import Context
from commute.model.errors import CommuteError
from commute.model.result import Result
from commute.runtime.downloads import download_the_rest
from commute.speech.recogniser import Recogniser
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import Settings
from commute.understand.app import App
from commute.understand.commands import Commands
from commute.understand.expectations import is_open
from commute.understand.intents import Intents
from commute.understand.interpreter import Interpreter
from commute.understand.loading import loading, working_time
from commute.understand.request import Request

MAX_CHARACTERS = 1000
LONGEST_NAME_S = 6  # a longer clip is seldom just a name or a command
NO_CONTEXT = Context()


class Assistant:
    """Safe from any thread. The index and the speech model are loaded when first needed."""

    def __init__(self, home: Path | str | None = None) -> None:
        self.home = Home.at(home)
        self.settings = settings = Settings.load(self.home.settings)
        self.database = database = Database(self.home.database)
        self.library, self.contacts = Library(database), Contacts(database)

        commands = Commands()
        self.music = Music(self.home, self.library, commands)
        self.calls = Calls(self.home, self.contacts)
        self.messages = Messages(self.home, settings, self.calls)
        self.manual = Manual(self.home, settings, database)
        self.places = Places(self.home, settings, database)
        self._apps: list[App] = [
            commands, self.music, self.calls, self.messages, self.manual, self.places,
        ]  # fmt: skip
        self.interpreter = Interpreter(
            self.music.finder,
            [self.calls, self.places],
            Intents(self._apps, settings.speech.models),
            self.messages.is_addressed,
        )
        self._downloading = threading.Lock()

    def ask(
        self, request: str | Audio, context: Context = NO_CONTEXT, within_s: float = math.inf
    ) -> Result:
        """Understand typed text or a clip. Nothing is played and nothing is stored.

        After `within_s`, it finishes the step under way and gives the best answer that it has.
        """
        started = working_time()
        deadline = started + within_s
        if isinstance(request, str):
            _check_text(request)
            result = self.interpreter(replace(Request.typed(request, context), deadline=deadline))
        else:
            _check_audio(request)
            result = self._listen(request, context, deadline)
        return replace(result, elapsed_ms=1000 * (working_time() - started))

    def prepare(self) -> None:
        """Load everything now, downloading the models if need be."""
        self.ask(np.zeros(SAMPLE_RATE // 10, np.float32))
        _ = self.interpreter.intents.neighbours

    def refresh(self) -> None:
        """Search the content as it now is, rebuilding the index of whatever has changed."""
        for app in self._apps:
            app.refresh()

    @property
    def revision(self) -> tuple[str, ...]:
        """Changes whenever any app's content does."""
        return tuple(app.revision for app in self._apps)

    @property
    def is_indexed(self) -> bool:
        """Whether `refresh` would have nothing to rebuild."""
        return all(app.is_indexed for app in self._apps)

    @property
    def recogniser(self) -> Recogniser:
        """The most accurate one."""
        return self._recognisers[-1]

    @property
    def _recognisers(self) -> list[Recogniser]:
        """The quickest first."""
        with loading(), self._downloading:
            return self._loaded_recognisers

    @cached_property
    def _loaded_recognisers(self) -> list[Recogniser]:
        from commute.speech.whisper.recogniser import Whisper  # typed requests need none of it

        speech = self.settings.speech
        names = dict.fromkeys(("light", speech.model))
        recognisers: list[Recogniser] = [Whisper.load(name, speech.models) for name in names]
        download_the_rest(speech.models)
        return recognisers

    def _listen(self, audio: Audio, context: Context, deadline: float) -> Result:
        """Most requests are clear to the quick recogniser, and the slow one never hears them."""

        def heard_by(recogniser: Recogniser) -> Request:
            return replace(Request.heard(recogniser.hear(audio), context), deadline=deadline)

        *quick, best = self._recognisers
        for recogniser in (
            quick if len(audio) < LONGEST_NAME_S * SAMPLE_RATE and is_open(context) else ()
        ):
            if result := self.interpreter.if_clear(heard_by(recogniser)):
                return result
        return self.interpreter(heard_by(best))


def _check_text(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise CommuteError(f"A request can have {MAX_CHARACTERS} characters; this has {len(text)}.")


def _check_audio(audio: Audio) -> None:
    if np.ndim(audio) != 1 or not np.isfinite(audio).all():
        raise CommuteError(f"Audio must be one channel of finite samples at {SAMPLE_RATE} Hz.")
    if len(audio) > MAX_SECONDS * SAMPLE_RATE:
        raise CommuteError(f"A spoken request can last {MAX_SECONDS} seconds at most.")
