"""The whole phone side, against the real ofonod and stand-ins for BlueZ."""

import logging
import socket
import threading
from contextlib import ExitStack

import pytest

from commute.apps.calls import demo
from commute.apps.calls.contacts import Contacts
from commute.devices.phone import bluetooth, bmessage, mailbox, obex, pretend
from commute.devices.phone.paired import Paired
from commute.model.phone import (
    Answer,
    AudioStayedOnPhone,
    Call,
    CallChanged,
    CallFailed,
    Dial,
    HangUp,
    LinkChanged,
    MessageArrived,
    MessageSent,
    MuteCall,
    PretendCall,
    PretendMessage,
    RetryMessage,
    SendFailed,
    SendMessage,
    UnsentChanged,
)
from commute.runtime import switchboard, telephone
from commute.store.database import Database
from commute.store.home import Home
from commute.store.settings import Settings
from tests.virtual_audio import wait_for
from tests.virtual_phone import ADDRESS, OTHER_ADDRESS, VirtualPhone
from tests.virtual_phone.audio import CABIN, CallDevices
from tests.virtual_phone.handset import ACTIVE, HELD
from tests.virtual_phone.obexd import incoming

ZOE = "+12025550143"
VCARDS = "".join(
    f"BEGIN:VCARD\r\nVERSION:3.0\r\nFN:{name}\r\nTEL;TYPE=CELL:{number}\r\nEND:VCARD\r\n"
    for name, number in [("Me", "+12025550100"), ("Zoë Adler", ZOE)]
).encode()
LINKED, UNLINKED = LinkChanged(True, "Test phone"), LinkChanged(False, "Test phone")
REPLY = SendMessage(1, ZOE, "Zoë Adler", "Running late, désolé")


class Car:
    def __init__(self, home, settings=None, demo=False):
        self.database = Database(home.database)
        self.contacts = Contacts(self.database)
        self.reports = []
        self._seen = set()
        self.telephone = telephone.Telephone(
            self.contacts, self.database, settings or Settings(), self.reports.append, demo
        )
        self.do = self.telephone.carry_out
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self.telephone.run, args=[self._stop])

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._stop.set()
        self._thread.join()

    def expect(self, wanted):
        """The first report, equal to this or of this class, that no earlier call has returned."""

        def find():
            for index, report in enumerate(self.reports):
                if index not in self._seen and wanted in (report, type(report)):
                    self._seen.add(index)
                    return report
            return None

        return wait_for(find)

    def shows(self, call, muted=False):
        def last():
            return [report for report in self.reports if isinstance(report, CallChanged)][-1:]

        wait_for(lambda: last() == [CallChanged(call, muted)])

    def send_once_able(self, phone, order):
        wait_for(lambda: phone.obexd.mailbox)
        phone.do(phone.obexd.receive, incoming("Ready?"))
        self.expect(MessageArrived)
        self.do(order)


@pytest.fixture(autouse=True)
def hurry(monkeypatch):
    for name in "FIRST_RETRY_S", "RETRY_S", "SLOWEST_ASKING_S":
        monkeypatch.setattr(bluetooth, name, 0.05)
    monkeypatch.setattr(telephone, "LOOK_EVERY_S", 0.05)


@pytest.fixture
def home(tmp_path):
    return Home.at(tmp_path)


@pytest.fixture
def phone(home, monkeypatch):
    with VirtualPhone() as phone:
        for name, value in phone.environment.items():
            monkeypatch.setenv(name, value)
        phone.obexd.vcards = VCARDS
        Paired(ADDRESS, "Test phone").remember(Database(home.database))
        yield phone


@pytest.fixture
def car(home, phone):
    with Car(home) as car:
        car.expect(UNLINKED)
        car.expect(LINKED)
        wait_for(lambda: car.contacts.who(ZOE))
        yield car


def test_dialling_and_hanging_up(car, phone):
    car.do(Dial("+1 (202) 555-0143"))
    car.do(Dial(ZOE))
    car.shows(Call("dialling", ZOE, "Zoë Adler"))
    car.do(Dial("5550199"))
    car.expect(CallFailed("The phone could not make the call"))
    phone.do(phone.handset.pick_up)
    car.shows(Call("active", ZOE, "Zoë Adler"))
    car.do(HangUp())
    car.shows(None)
    assert (phone.handset.dialled, phone.handset.states) == ([ZOE], {})
    assert sum(isinstance(report, CallFailed) for report in car.reports) == 1, car.reports
    assert car.contacts.last_call("dialled").name == "Zoë Adler"


def test_answering_and_being_hung_up_on(car, phone):
    phone.do(phone.handset.ring, ZOE)
    car.shows(Call("ringing", ZOE, "Zoë Adler"))
    car.do(Answer())
    car.shows(Call("active", ZOE, "Zoë Adler"))
    assert phone.handset.states == {ZOE: ACTIVE}
    phone.do(phone.handset.end_calls)
    car.shows(None)
    assert car.contacts.last_call("answered") and not car.contacts.last_call("missed")


def test_declining_and_a_withheld_number(car, phone):
    for number, name in (ZOE, "Zoë Adler"), ("", ""):
        phone.do(phone.handset.ring, number)
        car.shows(Call("ringing", number, name))
        car.do(HangUp())
        car.shows(None)
        assert not phone.handset.states
        wait_for(lambda name=name: getattr(car.contacts.last_call("missed"), "name", "") == name)


def test_a_second_call_is_declined_or_taken_without_losing_the_first(car, phone):
    first, second = Call("active", ZOE, "Zoë Adler"), "5550199"
    phone.do(phone.handset.ring, ZOE)
    car.shows(Call("ringing", ZOE, "Zoë Adler"))
    car.do(Answer())
    car.shows(first)
    for order, then in (HangUp(), first), (Answer(), Call("active", second)):
        phone.do(phone.handset.ring, second)
        car.shows(Call("ringing", second))
        car.do(order)
        car.shows(then)
    assert phone.handset.states == {ZOE: HELD, second: ACTIVE}
    car.do(HangUp())
    car.shows(Call("held", ZOE, "Zoë Adler"))
    car.do(Answer())
    car.shows(first)


def test_a_call_that_cannot_be_made_says_why(car, phone):
    car.do(Dial("zoe@example.org"))
    car.expect(CallFailed("That is not a number that the phone can reach"))
    phone.handset.has_signal = False
    car.do(Dial(ZOE))
    car.expect(CallFailed("The phone could not make the call"))
    phone.leave()
    car.expect(UNLINKED)
    car.do(Dial(ZOE))
    car.expect(CallFailed("The phone is not connected"))


def test_a_phone_that_comes_late_or_leaves_and_returns_connects_unaided(home, phone):
    phone.handset.near = False
    with Car(home) as car:
        car.expect(UNLINKED)
        for text in "first", "second":
            tried = phone.bluez.attempts
            wait_for(lambda tried=tried: phone.bluez.attempts > tried + 2)
            phone.handset.near = True
            car.expect(LINKED)
            wait_for(lambda: phone.obexd.mailbox)
            phone.do(phone.obexd.receive, incoming(text))
            assert car.expect(MessageArrived).text == text
            phone.do(phone.handset.ring, "5550199")
            car.shows(Call("ringing", "5550199"))
            phone.leave()
            car.expect(UNLINKED)
            car.shows(None)
            phone.do(phone.handset.end_calls)


def test_the_link_outlives_a_crash_of_ofono(car, phone):
    phone.ofonod.kill()
    car.expect(UNLINKED)
    phone.start_ofono()
    car.expect(LINKED)
    car.do(Dial(ZOE))
    car.shows(Call("dialling", ZOE, "Zoë Adler"))


def test_a_passengers_phone_is_left_alone(home, phone):
    passenger = phone.do(phone.bluez.add_phone, OTHER_ADDRESS, "Passenger")
    assert phone.do(phone.bluez.connect, OTHER_ADDRESS)
    with Car(home) as car:
        car.expect(LINKED)
        car.do(Dial(ZOE))
        car.expect(CallChanged)
    assert (phone.handset.dialled, passenger.dialled) == ([ZOE], [])


def test_receiving_and_replying_leave_no_trace(car, phone, caplog):
    caplog.set_level(logging.DEBUG)
    wait_for(lambda: phone.obexd.mailbox)
    phone.do(phone.obexd.receive, incoming("Sent from the phone"), "sent")
    phone.do(phone.obexd.receive, incoming("Newsletter"), "inbox", "email")
    phone.do(phone.obexd.receive, b"BEGIN:BMSG\r\nTEL:" + ZOE.encode())
    phone.do(phone.obexd.receive, incoming("Where are you?"))
    assert car.expect(MessageArrived) == MessageArrived(ZOE, "Zoë Adler", "Where are you?")
    car.do(REPLY)
    car.do(REPLY)
    car.expect(MessageSent(ZOE, "Zoë Adler"))
    car.do(SendMessage(2, ZOE, "Zoë Adler", "Ten minutes"))
    car.expect(MessageSent)
    assert phone.obexd.pushed == [bmessage.write(ZOE, text) for text in (REPLY.text, "Ten minutes")]
    assert phone.obexd.modes == {(0o600, 0o700)}
    assert not list(phone.runtime.iterdir())
    assert "not fetched" in caplog.text
    assert not any(secret in caplog.text for secret in ("5550143", "Where", "late", "Adler"))


def test_messages_and_contacts_start_when_the_phone_allows_them(home, phone):
    phone.obexd.shares = set()
    with Car(home) as car:
        wait_for(lambda: phone.obexd.refusals > 2)
        car.do(REPLY)
        failure = car.expect(SendFailed)
        assert failure.reason == "The phone does not share its messages"
        assert not failure.message.uncertain
        car.expect(UnsentChanged((failure.message,)))

        phone.obexd.shares = {"map", "pbap"}
        wait_for(lambda: car.contacts.who(ZOE))
        car.send_once_able(phone, RetryMessage(failure.message.key))
        car.expect(MessageSent)
        car.expect(UnsentChanged(()))
    assert len(phone.obexd.pushed) == 1


@pytest.mark.parametrize("mishap", ["error", "no signal", "leaves", "obexd stops"])
def test_a_message_that_the_phone_does_not_confirm_is_not_called_sent(
    car, phone, mishap, monkeypatch
):
    monkeypatch.setattr(mailbox, "LEAVING_S", 0.2)
    phone.obexd.push_ends = {"error": "error", "no signal": "complete"}.get(mishap)
    phone.obexd.has_signal = mishap != "no signal"
    car.send_once_able(phone, REPLY)
    wait_for(lambda: phone.obexd.pushed)
    if mishap == "leaves":
        phone.leave()
    if mishap == "obexd stops":
        phone.do(phone.obexd.bus.release_name, phone.obexd.NAME)
    assert car.expect(SendFailed).message.uncertain
    assert len(phone.obexd.pushed) == 1
    assert not any(isinstance(report, MessageSent) for report in car.reports)


def test_a_phone_that_hides_its_outbox_is_taken_at_its_word(car, phone):
    phone.obexd.lists_outbox = False
    car.send_once_able(phone, REPLY)
    car.expect(MessageSent)


def test_a_phonebook_past_the_limit_is_refused(home, phone, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr(obex, "MAX_DOWNLOAD_BYTES", len(VCARDS) - 1)
    with Car(home) as car:
        wait_for(lambda: "The phone sent more than" in caplog.text)
    assert not car.contacts.count()


def test_the_driver_is_told_where_the_sound_is_and_mutes_it(home, phone, monkeypatch):
    monkeypatch.setattr(switchboard, "AUDIO_GRACE_S", 0.3)
    call = Call("active", "5550199")
    with ExitStack() as stack:
        devices = stack.enter_context(CallDevices())
        monkeypatch.setenv("PULSE_SERVER", devices.environment["PULSE_SERVER"])
        car = stack.enter_context(Car(home, Settings(calls=CABIN)))
        car.expect(LINKED)
        car.do(Dial(call.number))
        car.expect(CallChanged)
        phone.do(phone.handset.pick_up)
        car.expect(AudioStayedOnPhone())
        car.do(MuteCall(True))
        assert "not muted" in car.expect(CallFailed).reason
        car.shows(call, muted=False)

        devices.add_phone()
        devices.wait_until_heard("phone")
        car.do(MuteCall(True))
        car.shows(call, muted=True)
        devices.wait_until_silent("phone")
        car.do(HangUp())
        car.shows(None, muted=False)
        wait_for(lambda: not devices.loopbacks())
    assert car.reports.count(AudioStayedOnPhone()) == 1


def test_with_no_phone_paired_no_bus_is_touched(home, tmp_path, monkeypatch):
    with socket.socket(socket.AF_UNIX) as bus:
        bus.bind(path := str(tmp_path / "b"))
        bus.listen()
        bus.setblocking(False)
        for kind in "SYSTEM", "SESSION":
            monkeypatch.setenv(f"DBUS_{kind}_BUS_ADDRESS", f"unix:path={path}")
        with Car(home) as car:
            car.do(Dial(ZOE))
            assert car.expect(CallFailed) == car.reports[0] == CallFailed("No phone is paired")
            car.do(REPLY)
            assert car.expect(SendFailed).reason == "No phone is paired"
        with pytest.raises(BlockingIOError):
            bus.accept()


def test_pairing_and_forgetting_reach_a_running_unit(car, phone):
    Paired.forget(car.database)
    car.expect(UNLINKED)
    wait_for(lambda: not phone.obexd.mailbox)
    Paired(ADDRESS, "Renamed").remember(car.database)
    car.expect(LinkChanged(True, "Renamed"))


def test_the_demos_phone_rings_and_writes_from_its_contacts(home, monkeypatch):
    monkeypatch.setattr(pretend, "PICKS_UP_S", 0.05)
    demo.install(home)
    with Car(home, demo=True) as car:
        car.expect(LinkChanged(True, pretend.NAME))
        for _ in range(3):
            car.do(PretendMessage())
            assert car.expect(MessageArrived).name
        car.do(PretendCall())
        assert car.expect(CallChanged).call.name
        car.do(HangUp())
        car.shows(None)
        car.do(Dial("5550"))
        car.shows(Call("active", "5550"))
        car.do(MuteCall(True))
        car.shows(Call("active", "5550"), muted=True)
        car.do(REPLY)
        car.expect(MessageSent)
