"""The head unit, less its screen."""

import gc
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import ExitStack
from functools import partial
from typing import Self

from commute.devices import earcons
from commute.devices.microphone import Microphone, PortAudioMicrophone
from commute.devices.phone.interface import Phone
from commute.devices.player import Player
from commute.devices.speaker import PortAudioSpeaker, Speaker
from commute.devices.wheel import configured_controls
from commute.dialog import machine
from commute.dialog.state import Rules
from commute.dialog.wording import FIXED_PROMPTS
from commute.model import effects, events
from commute.model.audio import Audio
from commute.model.context import Context
from commute.model.errors import CommuteError
from commute.model.map import Located
from commute.model.phone import PhoneEffect
from commute.model.result import Result
from commute.model.view import View
from commute.runtime import samples
from commute.runtime.assistant import Assistant
from commute.runtime.conditions import Conditions
from commute.runtime.content import Content
from commute.runtime.jukebox import Jukebox
from commute.runtime.loop import Loop
from commute.runtime.memory import Memory
from commute.runtime.prompter import Prompter
from commute.runtime.sound_system import SoundSystem
from commute.runtime.supervisor import supervise
from commute.runtime.telephone import Telephone
from commute.runtime.understanding import Understanding
from commute.runtime.watcher import Watcher
from commute.runtime.workers import PATIENCE_S, Worker, explain, start_thread
from commute.speech.voice import Voice
from commute.store import heap
from commute.store.home import Home
from commute.understand.exchanges import Exchanges
from lm.spoken import SpokenForms

# How long a busy thread may keep the interpreter from the audio threads, which need it many times
# in each block. The default is ten times this, and starves them during recognition.
_SWITCH_INTERVAL_S = 0.0005
_DEADLINE_S = 4.0  # for a driver's turn, after which the best answer so far is given
_TIDY_EVERY_S = 2.0
_NO_CONTEXT = Context()
_DAMAGED = "The database was damaged: add your content again"


class Unit:
    """Runs for the length of a `with` block, on threads of its own.

    The devices are those of the settings, unless others are given. Subscribers are called on the
    event loop's thread and must not wait; subscribing returns the function that undoes it.
    """

    def __init__(
        self,
        home: Home,
        demo: bool = False,
        microphone: Microphone | None = None,
        speaker: Speaker | None = None,
        phone: Phone | None = None,
    ) -> None:
        heap.share_one_heap()
        self.home = home
        self._assistant = assistant = Assistant(home.root)
        self.settings = settings = self._assistant.settings
        self.conditions = Conditions(partial(assistant.ask, within_s=_DEADLINE_S))
        self._microphone = microphone or PortAudioMicrophone(settings.sound.microphone)
        self._speaker = speaker or PortAudioSpeaker(settings.sound.speaker)
        self._controls = configured_controls(settings, home.settings)
        fixed = [prompt.brief for prompt in FIXED_PROMPTS]
        try:
            self._voice = Voice(settings.speech, fixed, SpokenForms(home.spoken_forms))
        except ValueError as error:
            raise CommuteError(str(error)) from error

        self._memory = Memory(self._assistant.database)
        requests = samples.REQUESTS if demo else ()
        rules = Rules(settings.motion.source, settings.screen.theme, demo, requests)
        self._loop = Loop(machine.begin(rules, *self._memory.volume()))
        self._player = Player(self.send, settings.sound.replay_gain)
        self._telephone = Telephone(
            assistant.contacts, assistant.database, settings, self.send, demo, phone
        )
        self._stop = threading.Event()
        self._watcher = Watcher(self._assistant, self._open_index, self.send, self._stop)
        self._running = ExitStack()
        if demo:
            self.send(Located(*samples.CAR))

    @property
    def view(self) -> View:
        return self._loop.view

    @property
    def underruns(self) -> int:
        """How many times the speaker has run dry."""
        return self._sound.underruns

    def send(self, event: events.Event) -> None:
        self._loop.send(event)

    def subscribe(self, callback: Callable[[View], object]) -> Callable[[], None]:
        return self._loop.views.subscribe(callback)

    def subscribe_events(self, callback: Callable[[events.Event], object]) -> Callable[[], None]:
        return self._loop.events.subscribe(callback)

    def ask(self, request: str | Audio, context: Context = _NO_CONTEXT) -> Result:
        """What a request would do. Waits for the result, and does nothing."""
        return self._assistant.ask(request, context)

    def __enter__(self) -> Self:
        with ExitStack() as running:
            running.callback(sys.setswitchinterval, sys.getswitchinterval())
            sys.setswitchinterval(_SWITCH_INTERVAL_S)
            running.callback(gc.unfreeze)
            self._start_workers(running)
            self._start_threads(running)
            self._running = running.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._running.close()

    def _start_workers(self, running: ExitStack) -> None:
        assistant, settings = self._assistant, self.settings
        running.callback(self._player.close)
        self._writer = Worker("store", lambda why: self.send(events.FaultChanged("store", why)))
        running.callback(self._writer.close)
        running.callback(self._keep_playback, exactly=True)
        self._jukebox = Jukebox(self._assistant.library, self._player, self.send, self._writer)
        self._content = Content(assistant, self._player, self.send)
        exchanges = Exchanges(settings.speech.models, assistant.database)
        self._understanding = Understanding(self.conditions.ask, exchanges, self.send)
        hear = self._understanding.listener.hear
        self._sound = SoundSystem(self._jukebox.read, hear, settings.sound.echo_cancellation)
        self._prompter = Prompter(self._voice, self._sound.mixer, self.send, settings.sound.prompts)
        for part in self._understanding, self._jukebox, self._content, self._prompter:
            running.callback(part.close)

        self._player.load(self._memory.playback())
        if assistant.database.set_aside:
            self.send(events.FaultChanged("database", _DAMAGED))
        if assistant.database.unwritable:
            self.send(events.FaultChanged("store", assistant.database.unwritable))
        self.subscribe_events(self._on_event)
        self._understanding.recogniser.submit(self._prepare)

    def _start_threads(self, running: ExitStack) -> None:
        send, stop = self.send, self._stop
        jobs: dict[str, Callable[[], None]] = {
            "loop": partial(self._loop.run, self._carry_out),
            "speaker": partial(self._sound.play, self._speaker, send, stop),
            "microphone": partial(self._sound.record, self._microphone, send, stop),
            "watcher": self._watcher.run,
            "phone": partial(self._telephone.run, stop),
            "tidying": self._tidy,
        }
        for part, control in self._controls.items():
            jobs[part] = partial(supervise, part, control.events, send, send, stop)
        for name, job in jobs.items():
            running.callback(start_thread(name, job).join, PATIENCE_S)
        running.callback(self._loop.stop)
        running.callback(stop.set)

    def _tidy(self) -> None:
        """On the recogniser's thread, and so never in the middle of a recognition."""

        def job() -> None:
            gc.collect()  # or each track's megabyte of PyAV cycles would lie for minutes
            heap.trim()

        last: Future[None] | None = None
        while not self._stop.wait(_TIDY_EVERY_S):
            if not self.view.listening and (not last or last.done()):
                last = self._understanding.recogniser.submit(job)

    def _prepare(self) -> None:
        light = self.settings.speech.model == "light"
        if light:  # so that Piper has gone before the recogniser takes its share of memory
            self._prompter.prepare().exception()
        try:
            if not self._assistant.is_indexed:  # building it here would keep the memory it takes
                self._watcher.scan([])
            if self._stop.is_set():
                return
            self._open_index()
            self._assistant.prepare()
            gc.freeze()
        except Exception as error:
            self.send(events.FaultChanged("recogniser", explain(error)))
        else:
            self.send(events.Prepared())
        if not light:
            self._prompter.prepare()

    def _open_index(self) -> None:
        self._sound.stock_up()  # KenLM holds the interpreter while it loads
        self._assistant.refresh()
        gc.unfreeze()  # to let the old index go
        gc.collect()
        gc.freeze()  # so that a collection passes over all that is loaded, and is quick
        self.send(events.MapChanged(self._assistant.places.centre))

    def _carry_out(self, effect: effects.Effect) -> None:
        mixer = self._sound.mixer
        match effect:
            case _ if isinstance(effect, effects.HearingEffect):
                self._understanding.carry_out(effect)
            case _ if isinstance(effect, effects.MusicEffect):
                self._jukebox.carry_out(effect)
            case _ if isinstance(effect, effects.ContentEffect):
                self._content.carry_out(effect)
            case _ if isinstance(effect, PhoneEffect):
                self._telephone.carry_out(effect)
            case effects.Interrupt():
                self._understanding.abandon()
                self._prompter.hush()
            case effects.SpeakSample():
                heard = partial(self._understanding.hear_sample, effect)
                self._prompter.speak_sample(effect, heard)
            case effects.Say():
                self._prompter.say(effect)
            case effects.Chime(earcon):
                mixer.add(earcons.sound(earcon))
            case effects.Duck(ducked):
                mixer.ducked = ducked
            case effects.SetVolume(volume, muted):
                mixer.volume, mixer.muted, self._telephone.volume = volume, muted, volume
                self._writer.submit(lambda: self._memory.keep_volume(volume, muted))

    def _on_event(self, event: events.Event) -> None:
        if isinstance(event, events.PlaybackChanged):
            self._keep_playback()

    def _keep_playback(self, exactly: bool = False) -> None:
        self._writer.submit(lambda: self._memory.keep_playback(self._player.playback, exactly))
