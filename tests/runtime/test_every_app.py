"""The real unit on the demo's content, with the pretend phone and sound devices in memory."""

import gc
import logging
import math
from pathlib import Path

import numpy as np
import pytest
from av.filter import Graph

from commute.apps.calls.contacts import Contacts
from commute.devices.phone.pretend import PretendPhone
from commute.dialog import choosing, confirming, feedback, pages, salience
from commute.model.audio import SAMPLE_RATE
from commute.model.events import Commanded, Navigated, Pressed, Said, Sought, Touched
from commute.model.map import Drawn
from commute.runtime import samples
from commute.runtime import unit as wiring
from commute.runtime.assistant import Assistant
from commute.runtime.unit import Unit
from commute.store.database import Database
from commute.store.home import Home
from tests.cabin import spoken
from tests.cable import Cable
from tests.virtual_audio import wait_for

MUM = "+1 202-555-0130"
SETTINGS = "sound.echo_cancellation = false\nmusic.drives = []"
PAUSE = np.zeros(2 * SAMPLE_RATE, np.float32)
TIME_LIMITS = (
    (choosing, "UNDO_S"), (confirming, "LAPSE_S"), (feedback, "NOTICE_S"), (pages, "LINGER_S"),
    (salience, "FADE_S"), (salience, "FOLLOW_UP_S"),
)  # fmt: skip


class Car:
    def __init__(self, unit, phone, cable):
        self.unit, self.phone, self.cable = unit, phone, cable
        self.events = []
        unit.subscribe_events(self.events.append)

    @property
    def view(self):
        return self.unit.view

    def send(self, event):
        """Returns once the view shows what came of it."""
        self.unit.send(event)
        wait_for(lambda: any(seen is event for seen in self.events))

    def shows(self, page):
        return wait_for(lambda: (view := self.view).page == page and view)

    def say(self, text, page):
        self.send(Said(text))
        return self.shows(page)

    def touch(self, target):
        wait_for(lambda: not self.view.guarded)
        self.send(Touched(target))

    def speak(self, sound):
        self.cable.say(sound)
        wait_for(lambda: not self.cable.unheard)

    def begin_request(self, text):
        """With the talk button held, so that it goes on listening."""
        self.send(Pressed("talk"))
        self.speak(np.pad(spoken(text), SAMPLE_RATE // 2))

    def end_request(self):
        self.touch("talk")
        self.speak(PAUSE)

    def hears_music(self):
        return np.abs(self.cable.played).max(initial=0) > 0.001


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home, phone, cable = Home.at(tmp_path_factory.mktemp("every")), PretendPhone(), Cable()
    home.settings.write_text(SETTINGS)
    samples.install(home)
    Assistant(home.root).refresh()
    with pytest.MonkeyPatch.context() as patch:
        for module, limit in TIME_LIMITS:  # so that none runs out, however slow the machine
            patch.setattr(module, limit, 3600)
        patch.setattr(wiring, "_DEADLINE_S", math.inf)
        with Unit(home, demo=True, microphone=cable, speaker=cable, phone=phone) as unit:
            wait_for(lambda: unit.view.ready, 600)
            car = Car(unit, phone, cable)
            car.speak(PAUSE)
            yield car


@pytest.fixture
def car(running):
    running.send(Commanded("show", {"page": "home"}))
    return running


def test_a_call_is_placed_on_a_spoken_yes_and_the_music_waits_for_it(car):
    car.say("play creep by radiohead", "playing")
    car.send(Commanded("loop", {"mode": "one"}))
    assert car.say("call mum", "confirm").card.title == "Mum"
    car.begin_request("Yes please")
    assert not car.phone.dialled
    car.end_request()
    car.shows("call")
    assert car.phone.dialled == ["+12025550130"]
    wait_for(lambda: not car.hears_music())
    car.touch("hang_up")
    car.shows("playing")
    wait_for(car.hears_music)


def test_a_ringing_call_names_the_caller_and_is_answered_by_the_wheel(car):
    car.phone.ring(MUM)
    assert car.shows("call").card.title == "Mum"
    wait_for(lambda: not car.view.guarded)
    car.send(Pressed("select"))
    wait_for(lambda: car.view.title == "In a call")
    car.send(Pressed("cancel"))
    car.shows("home")


def test_a_message_is_read_and_answered_and_nothing_of_it_is_logged(car, caplog):
    caplog.set_level(logging.DEBUG)
    car.phone.receive(MUM, "Is the walrus with you?")
    assert "walrus" not in repr(car.shows("message"))
    car.touch("read")
    wait_for(lambda: car.view.card.body == "Is the walrus with you?")
    car.send(Said("i will be there in ten minutes"))
    wait_for(lambda: car.view.page in ("choices", "confirm"))
    car.touch("row:1")
    reply = car.shows("confirm").card.body
    car.touch("confirm")
    wait_for(lambda: car.view.notice == "Sent to Mum")
    assert [text for _, text in car.phone.sent] == [reply] and "minutes" in reply
    assert not any(secret in caplog.text for secret in ("walrus", "minutes", "0130"))


def test_a_row_that_is_touched_while_speaking_is_who_her_means(car):
    car.send(Commanded("show", {"page": "contacts"}))
    while (first := wait_for(lambda: car.shows("phone").rows)[0]).icon == "letters":
        car.touch(first.target)
    anna = next(row for row in car.view.rows if row.title == "Anna Lee")
    car.begin_request("Call her at home")
    car.touch(anna.target)
    assert car.view.pointed == anna.target
    car.end_request()
    assert car.shows("confirm").card.title == "Anna Lee"


def test_the_manual_shows_its_section_and_its_printed_page(car):
    assert "jack" in car.say("how do i change a tyre", "passage").passage.text.lower()
    assert Path(wait_for(lambda: car.view.passage.picture)).is_file()


def test_a_place_that_is_tapped_is_asked_about_and_gone_to(car):
    (kettle,) = car.say("is the copper kettle open", "map").map.markers
    car.send(Pressed("cancel"))
    car.send(Touched("map"))
    car.send(Drawn(((*kettle.position, 0.0),)))
    assert "Copper Kettle" in car.say("is this open", "map").answer
    car.touch("go")
    wait_for(lambda: Navigated("geo:{:.6f},{:.6f}".format(*kettle.position)) in car.events)


def test_contacts_that_are_added_from_outside_can_be_called(car, tmp_path):
    card = "BEGIN:VCARD\nVERSION:3.0\nFN:Oswin Marsh\nTEL:555-0177\nEND:VCARD\n"
    (tmp_path / "new.vcf").write_text(card)
    Contacts(Database(car.unit.home.database)).add([tmp_path / "new.vcf"])
    wait_for(lambda: car.view.notice == "Updated: contacts", 300)
    assert car.say("call oswin marsh", "confirm").card.title == "Oswin Marsh"


def test_what_decoders_leave_in_cycles_is_freed_without_waiting_for_python(car):
    def resamplers():
        return sum(type(thing) is Graph for thing in gc.get_objects())

    gc.disable()
    try:
        car.say("play creep by radiohead", "playing")
        for _ in range(10):
            car.send(Sought(1.0))
        wait_for(lambda: car.view.playing.position_s >= 2)  # by when each has begun
        wait_for(lambda: resamplers() <= 2)  # of this track and the next
    finally:
        gc.enable()
