"""The real unit on the demo's content, with the pretend phone and virtual sound devices."""

import logging
from pathlib import Path

import numpy as np
import pytest

from commute.apps.calls.contacts import Contacts
from commute.devices.phone.pretend import PretendPhone
from commute.dialog import confirming, pages
from commute.model.events import Commanded, Navigated, Pressed, Said, Touched
from commute.model.map import Drawn
from commute.runtime import samples
from commute.runtime.assistant import Assistant
from commute.runtime.unit import Unit
from commute.store.database import Database
from commute.store.home import Home
from tests.cabin import spoken
from tests.virtual_audio import SPEAKER_RATE, VirtualAudio, wait_for

MUM = "+1 202-555-0130"


class Car:
    def __init__(self, unit, phone, audio):
        self.unit, self.phone, self.audio = unit, phone, audio

    @property
    def view(self):
        return self.unit.view

    def shows(self, page):
        return wait_for(lambda: (view := self.view).page == page and view)

    def say(self, text, page):
        self.unit.send(Said(text))
        return wait_for(lambda: (view := self.view).heard == text and view.page == page and view)

    def touch(self, target):
        wait_for(lambda: not self.view.guarded)
        self.unit.send(Touched(target))

    def hears_music(self):
        with self.audio.recording() as played:
            wait_for(lambda: len(played()) > SPEAKER_RATE // 2)
            return np.abs(played()).max() > 0.001


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    home, phone = Home.at(tmp_path_factory.mktemp("every")), PretendPhone()
    samples.install(home)
    Assistant(home.root).refresh()
    with VirtualAudio() as audio, pytest.MonkeyPatch.context() as patch:
        for name, value in audio.environment.items():
            patch.setenv(name, value)
        for module, limit in (confirming, "LAPSE_S"), (pages, "LINGER_S"):
            patch.setattr(module, limit, 600)  # however slow the machine
        with Unit(home, demo=True, phone=phone) as unit:
            wait_for(lambda: unit.view.ready, 600)
            yield Car(unit, phone, audio)


@pytest.fixture
def car(running):
    running.unit.send(Commanded("show", {"page": "home"}))
    running.shows("home")
    return running


def test_a_call_is_placed_on_a_spoken_yes_and_the_music_waits_for_it(car):
    yes = np.pad(spoken("Yes please"), 8000)
    car.say("play creep by radiohead", "playing")
    car.unit.send(Commanded("loop", {"mode": "one"}))
    assert car.say("call mum", "confirm").card.title == "Mum"
    car.unit.send(Pressed("talk"))
    car.shows("listening")
    car.audio.say(yes)
    assert not car.phone.dialled
    car.touch("talk")
    car.shows("call")
    assert car.phone.dialled == ["+12025550130"]
    wait_for(lambda: not car.hears_music())
    car.touch("hang_up")
    car.shows("playing")
    wait_for(car.hears_music)


def test_a_ringing_call_names_the_caller_and_is_answered_by_the_wheel(car):
    wait_for(lambda: not car.view.guarded)
    car.phone.ring(MUM)
    assert car.shows("call").card.title == "Mum"
    car.unit.send(Pressed("select"))
    wait_for(lambda: car.view.title == "In a call")
    car.unit.send(Pressed("cancel"))
    car.shows("home")


def test_a_message_is_read_and_answered_and_nothing_of_it_is_logged(car, caplog):
    caplog.set_level(logging.DEBUG)
    car.phone.receive(MUM, "Is the walrus with you?")
    assert "walrus" not in repr(car.shows("message"))
    car.touch("read")
    wait_for(lambda: car.view.card.body == "Is the walrus with you?")
    car.unit.send(Said("i will be there in ten minutes"))
    wait_for(lambda: car.view.page in ("choices", "confirm"))
    car.touch("row:1")
    reply = car.shows("confirm").card.body
    car.touch("confirm")
    wait_for(lambda: car.view.notice == "Sent to Mum")
    assert [text for _, text in car.phone.sent] == [reply] and "minutes" in reply
    assert not any(secret in caplog.text for secret in ("walrus", "minutes", "0130"))


def test_a_row_that_is_touched_while_speaking_is_who_her_means(car):
    request = np.pad(spoken("Call her at home"), 8000)
    car.unit.send(Commanded("show", {"page": "contacts"}))
    while (first := wait_for(lambda: car.shows("phone").rows)[0]).icon == "letters":
        car.touch(first.target)
        wait_for(lambda: first not in car.view.rows)
    anna = next(row for row in car.view.rows if row.title == "Anna Lee")
    car.unit.send(Pressed("talk"))
    car.shows("listening")
    car.audio.say(request)
    car.touch(anna.target)
    wait_for(lambda: car.view.pointed == anna.target)
    car.touch("talk")
    assert car.shows("confirm").card.title == "Anna Lee"


def test_the_manual_shows_its_section_and_its_printed_page(car):
    assert "jack" in car.say("how do i change a tyre", "passage").passage.text.lower()
    assert Path(wait_for(lambda: car.view.passage.picture)).is_file()


def test_a_place_that_is_tapped_is_asked_about_and_gone_to(car):
    seen = []
    car.unit.subscribe_events(seen.append)
    (kettle,) = car.say("is the copper kettle open", "map").map.markers
    car.unit.send(Pressed("cancel"))
    car.unit.send(Touched("map"))
    car.unit.send(Drawn(((*kettle.position, 0.0),)))
    assert "Copper Kettle" in car.say("is this open", "map").answer
    car.touch("go")
    wait_for(lambda: Navigated("geo:{:.6f},{:.6f}".format(*kettle.position)) in seen)


def test_contacts_that_are_added_from_outside_can_be_called(car, tmp_path):
    card = "BEGIN:VCARD\nVERSION:3.0\nFN:Oswin Marsh\nTEL:555-0177\nEND:VCARD\n"
    (tmp_path / "new.vcf").write_text(card)
    Contacts(Database(car.unit.home.database)).add([tmp_path / "new.vcf"])
    wait_for(lambda: car.view.notice == "Updated: contacts", 300)
    assert car.say("call oswin marsh", "confirm").card.title == "Oswin Marsh"
