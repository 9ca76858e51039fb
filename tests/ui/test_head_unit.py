"""The whole product: a real window, real keys, the real recogniser, and sound in and out."""

import pytest

from commute.apps.music.demo import identify
from tests.ui.running import Running
from tests.ui.screen.sight import shows
from tests.virtual_audio import SPEAKER_RATE
from tests.virtual_screen import VirtualScreen

# With no source of motion it is always moving. The virtual speaker makes no echo, and how much of
# the speech a canceller would take for one depends on how the two streams happen to line up.
SETTINGS = "screen.size = [800, 480]\nsound.echo_cancellation = false"
QUIET_LEVELS = 8  # of the meter in a row: half a second


class Driver:
    def __init__(self, unit, screen, audio, spoken):
        self.unit, self.screen, self.audio, self.spoken = unit, screen, audio, spoken

    @property
    def view(self):
        return self.unit.view

    def hold_and_say(self, text):
        """Lets go once the unit has heard the last word, however far its microphone lags."""
        speech, earlier = self.spoken(text), len(self.unit.events)

        def has_heard_it_all():
            levels = [e["level"] for e in self.unit.events[earlier:] if "level" in e]
            return any(levels) and not any(levels[-QUIET_LEVELS:])

        self.screen.xdotool("keydown", "space")
        self.unit.wait_for(
            lambda: {"type": "timer_fired", "timer": "hold"} in self.unit.events[earlier:]
        )
        self.audio.say(speech)
        self.unit.wait_for(has_heard_it_all)
        self.screen.xdotool("keyup", "space")

    def tap_and_say(self, text):
        speech = self.spoken(text)
        self.screen.xdotool("key", "space")
        self.unit.wait_for(lambda: self.view.page == "listening")
        self.audio.say(speech)

    def select(self, target):
        """With the buttons down and select."""
        for _ in (*self.view.rows, *self.view.controls):
            if (focus := self.view.focus) == target:
                break
            self.screen.xdotool("key", "Down")
            self.unit.wait_for(lambda: self.view.focus != focus)
        assert self.view.focus == target
        self.screen.xdotool("key", "Return")

    def touch(self, target):
        self.unit.wait_for(lambda: shows(self.screen, self.view))
        self.unit.touch(self.screen, target)

    def open(self, choose, target):
        """Gives the rows of the page that it leads to."""
        before = self.view.title
        choose(target)
        return self.unit.wait_for(lambda: (view := self.view).title != before and view.rows)

    def hears(self, title, artist):
        with self.audio.recording() as played:
            self.unit.wait_for(
                lambda: (
                    len(sound := played()) > SPEAKER_RATE
                    and identify(sound[-SPEAKER_RATE:], SPEAKER_RATE) == (title, artist)
                )
            )
        assert (self.view.playing.title, self.view.playing.artist) == (title, artist)


@pytest.fixture(scope="module")
def car(new_home, audio, spoken):
    home = new_home(SETTINGS)
    with VirtualScreen() as screen, Running(home.root, "run", devices=[screen, audio]) as unit:
        unit.wait_until_ready()
        yield Driver(unit, screen, audio, spoken)


@pytest.fixture
def driver(car):
    car.unit.send("commanded", intent="pause")
    car.unit.send("commanded", intent="show", slots={"page": "home"})
    car.unit.wait_for(lambda: (view := car.view).page == "home" and view.rows)
    return car


def named(row):
    return row.title, row.subtitle.split(" · ")[-1]


def test_press_speak_and_hear_it_play(driver):
    driver.hold_and_say("Play Rock the Casbah by The Clash.")
    driver.hears("Rock the Casbah", "The Clash")
    assert driver.view.page == "playing"


def test_speak_then_pick_one_of_the_choices_with_the_keys(driver):
    driver.hold_and_say("Play the song Dreams.")
    driver.unit.wait_for(lambda: driver.view.page == "choices")
    second = driver.view.rows[1]
    assert "Dreams" in second.matched
    driver.select(second.target)
    driver.hears(*named(second))


def test_a_task_by_voice_alone(driver):
    answer = driver.spoken("The second one.")
    driver.tap_and_say("I want to hear the song Hallelujah.")
    driver.unit.wait_for(lambda: driver.view.page == "choices" and driver.view.listening)
    second = driver.view.rows[1]
    assert second.title == "Hallelujah"
    driver.audio.say(answer)
    driver.hears(*named(second))


@pytest.mark.parametrize(("way", "row"), [("select", 1), ("touch", 2)])
def test_a_task_by_buttons_alone_and_by_touch_alone(driver, way, row):
    choose = getattr(driver, way)
    assert driver.view.moving
    menu = driver.open(choose, "browse")
    rows = driver.open(choose, next(row.target for row in menu if row.title == "Songs"))
    while rows[row].icon == "letters":
        rows = driver.open(choose, rows[row].target)
    choose(rows[row].target)
    driver.hears(*named(rows[row]))

    driver.unit.wait_for(lambda: driver.view.page == "playing")
    choose("play_pause")
    driver.unit.wait_for(lambda: driver.view.playing.paused)


def test_the_demo_works_with_no_microphone_or_speaker(tmp_path, audio):
    audio.unplug()
    try:
        with (
            VirtualScreen((1024, 600)) as screen,
            Running(tmp_path, "demo", devices=[screen, audio]) as unit,
        ):
            unit.wait_for(lambda: {"No microphone", "No speaker"} <= set(unit.view.faults))
            unit.wait_until_ready()
            unit.wait_for(lambda: shows(screen, unit.view))
            unit.touch(screen, next(r.target for r in unit.view.rows if "Casbah" in r.title))
            unit.wait_for(lambda: unit.view.playing and unit.view.playing.artist == "The Clash")
            screen.xdotool("type", "play hey jude")
            screen.xdotool("key", "Return")
            unit.wait_for(lambda: unit.view.playing.title == "Hey Jude")
    finally:
        audio.plug_in()
    assert unit.process.returncode == 0
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]  # the user's home is untouched
