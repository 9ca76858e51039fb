"""Takes the pictures in docs/images from the running demo: `python -m scripts.screenshots`."""

import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Thread

from PIL import Image

from commute.speech.voice import Voice
from commute.store.home import Home
from commute.store.settings import Speech
from lm.spoken import SpokenForms
from tests.ui.running import Running
from tests.virtual_audio import MICROPHONE_RATE, VirtualAudio
from tests.virtual_screen import VirtualScreen

IMAGES = Path(__file__).parents[1] / "docs" / "images"


class Studio:
    def __init__(self, unit: Running, screen: VirtualScreen, audio: VirtualAudio) -> None:
        self.unit, self.screen, self.audio = unit, screen, audio

    def go(self, target: str, page: str) -> None:
        self.unit.wait_for(lambda: not self.unit.view.guarded)
        self.unit.send("touched", target=target)
        self.unit.wait_for(lambda: self.unit.view.page == page)

    def ask(self, text: str, page: str) -> None:
        self.unit.send("said", text=text)
        self.unit.wait_for(lambda: self.unit.view.page == page)

    def shoot(self, name: str, night: bool) -> None:
        """Once the screen has come to rest."""
        self.unit.send("light_sensed", night=night)
        self.unit.wait_for(lambda: not (self.unit.view.notice or self.unit.view.listening))
        time.sleep(1)
        self.save(name)

    def save(self, name: str) -> None:
        picture = Image.fromarray(self.screen.pixels.copy())
        picture.quantize(dither=Image.Dither.NONE).save(IMAGES / f"{name}.png", optimize=True)


@contextmanager
def studio(home: Path, size: tuple[int, int]) -> Iterator[Studio]:
    Home.at(home / "demo").settings.write_text(f"screen.size = {list(size)}")
    with (
        VirtualScreen(size) as screen,
        VirtualAudio() as audio,
        Running(home, "demo", devices=[screen, audio]) as unit,
    ):
        unit.wait_until_ready()
        yield Studio(unit, screen, audio)


def spoken_request(studio: Studio, text: str) -> None:
    voice = Voice(Speech(), [], SpokenForms())
    speaker = Thread(target=studio.audio.say, args=[voice.read(text, MICROPHONE_RATE)])
    voice.close()
    studio.unit.send("light_sensed", night=True)
    studio.go("talk", "listening")
    speaker.start()
    studio.unit.wait_for(lambda: studio.unit.view.level > 0.7)
    time.sleep(0.1)
    studio.save("listening")
    speaker.join()
    studio.unit.wait_for(lambda: studio.unit.view.page == "choices" and studio.unit.view.listening)
    studio.shoot("choices", night=True)


def pointing(studio: Studio) -> None:
    studio.go("talk", "listening")
    studio.unit.touch(studio.screen, "row:2")
    studio.unit.wait_for(lambda: studio.unit.view.pointed)
    time.sleep(0.5)
    studio.save("pointing")
    studio.go("back", "choices")


def phone(studio: Studio) -> None:
    studio.ask("ring anna lee at work", "confirm")
    studio.shoot("confirm", night=False)
    studio.go("phone", "phone")
    studio.go("row:3", "call")
    studio.shoot("call", night=True)
    studio.go("decline", "phone")
    studio.go("row:4", "message")
    studio.go("read", "message")
    studio.shoot("message", night=False)


def manual_and_map(studio: Studio) -> None:
    studio.go("home", "home")
    studio.ask("how do I jump start the car", "passage")
    studio.shoot("passage", night=True)
    studio.ask("show me restaurants", "map")
    studio.shoot("places", night=False)
    studio.go("home", "home")
    studio.ask("can I get to harvest market before it closes", "map")
    studio.shoot("route", night=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        with studio(Path(folder), (1024, 600)) as small:
            small.shoot("home", night=False)
            small.screen.xdotool("type", "hey ju")
            small.shoot("typing", night=False)
            small.screen.xdotool("key", "Escape")
            spoken_request(small, "Play Dreams.")
            pointing(small)
            phone(small)
            manual_and_map(small)
            small.go("home", "home")
            small.go("help", "help")
            small.shoot("help", night=True)
            small.go("browse", "browse")
            small.go("row:1", "browse")
            small.shoot("browse", night=False)
            small.ask("play the beatles", "playing")
            small.shoot("playing", night=False)
        with studio(Path(folder), (1920, 720)) as wide:
            wide.go("playing", "playing")
            wide.go("queue", "queue")
            wide.shoot("queue-wide", night=True)
            wide.ask("how do I change a tyre", "passage")
            wide.unit.wait_for(lambda: wide.unit.view.passage.picture)
            wide.shoot("passage-wide", night=False)


if __name__ == "__main__":
    main()
