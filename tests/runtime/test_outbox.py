import asyncio
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from commute.devices.phone.interface import UnconfirmedError
from commute.model.errors import CommuteError
from commute.model.phone import MessageSent, SendFailed, SendMessage, Unsent, UnsentChanged
from commute.runtime.outbox import Outbox
from commute.store.database import Database

ORDER = SendMessage(1, "5550143", "Zoë", "I'm late'); DROP TABLE outbox; --")
KEPT = Unsent(1, ORDER.number, ORDER.name, ORDER.text)


class Rig:
    """An outbox whose phone fails in each of the given ways, and then works."""

    def __init__(self, path, *failures):
        self.failures, self.sent, self.reports = list(failures), [], []
        self.database = Database(path / "commute.db")
        self.outbox = Outbox(self.database, self._transmit, self.reports.append)
        self.outbox.report_waiting()

    @property
    def waiting(self):
        lists = [report.messages for report in self.reports if isinstance(report, UnsentChanged)]
        return lists[-1] if lists else ()

    def at_once(self, *jobs):
        async def run():
            await asyncio.gather(*jobs)

        asyncio.run(run())

    async def _transmit(self, number, text):
        await asyncio.sleep(0)
        if self.failures and (failure := self.failures.pop(0)):
            raise failure
        self.sent.append(text)


def test_a_failure_is_announced_and_kept_and_retrying_twice_sends_once(tmp_path):
    rig = Rig(tmp_path, CommuteError("No signal"))
    rig.at_once(rig.outbox.send(ORDER), rig.outbox.send(ORDER))
    assert rig.reports == [SendFailed(KEPT, "No signal"), UnsentChanged((KEPT,))]

    rig = Rig(tmp_path)
    assert (rig.waiting, rig.sent) == ((KEPT,), [])
    rig.at_once(rig.outbox.retry(1), rig.outbox.retry(1))
    rig.at_once(rig.outbox.retry(1))
    assert (rig.waiting, rig.sent) == ((), [ORDER.text])
    assert rig.reports.count(MessageSent(ORDER.number, ORDER.name)) == 1
    assert Rig(tmp_path).waiting == ()


@pytest.mark.parametrize("doubt", [UnconfirmedError("No answer"), KeyError()])
def test_doubt_is_not_lifted_by_a_later_refusal(tmp_path, doubt):
    rig = Rig(tmp_path, doubt, CommuteError("Not connected"))
    rig.at_once(rig.outbox.send(ORDER))
    rig.at_once(rig.outbox.retry(1))
    assert [message.uncertain for message in rig.waiting] == [True]


def test_saying_a_kept_message_again_takes_its_place(tmp_path):
    rig = Rig(tmp_path, CommuteError("No signal"))
    rig.at_once(rig.outbox.send(ORDER))
    rig.at_once(rig.outbox.send(SendMessage(2, ORDER.number, ORDER.name, ORDER.text)))
    assert (rig.waiting, rig.sent) == ((), [ORDER.text])


def test_a_power_cut_during_a_send_leaves_it_in_doubt_and_unsent(tmp_path):
    program = f"""
import asyncio, os, pathlib
from commute.model.phone import SendMessage
from commute.runtime.outbox import Outbox
from commute.store.database import Database
database = Database(pathlib.Path({str(tmp_path)!r}, "commute.db"))
asyncio.run(Outbox(database, lambda *_: os._exit(9), print).send({ORDER!r}))
"""
    cut = subprocess.run([sys.executable, "-c", program], capture_output=True)
    assert (cut.returncode, cut.stdout) == (9, b"")
    rig = Rig(tmp_path)
    assert rig.reports == [UnsentChanged((Unsent(1, ORDER.number, ORDER.name, ORDER.text, True),))]
    assert not rig.sent


def test_what_cannot_be_stored_is_not_sent(tmp_path):
    rig = Rig(tmp_path)
    rig.database.define("PRAGMA query_only = ON")
    rig.at_once(rig.outbox.send(ORDER))
    assert [report.reason for report in rig.reports] == ["The message could not be stored"]
    assert not rig.sent


steps = st.tuples(st.sampled_from(["send", "retry", "discard"]), st.integers(1, 3))


@given(st.lists(st.lists(steps, max_size=3), max_size=4), st.lists(st.booleans(), max_size=6))
def test_in_any_order_a_message_goes_once_at_most_or_is_kept(tmp_path_factory, bursts, failures):
    rig = Rig(tmp_path_factory.mktemp("outbox"), *(fails and CommuteError() for fails in failures))
    confirmed, discarded = set(), set()

    async def do(action, number):
        if action == "send":
            confirmed.add(str(number))
            await rig.outbox.send(SendMessage(number, "5550143", "", str(number)))
        elif action == "retry":
            await rig.outbox.retry(number)
        else:
            discarded.update(message.text for message in rig.waiting if message.key == number)
            rig.outbox.discard(number)

    for burst in bursts:
        rig.at_once(*(do(*step) for step in burst))
    assert sorted([*rig.sent, *discarded, *(kept.text for kept in rig.waiting)]) == sorted(
        confirmed
    )
    assert sum(isinstance(report, MessageSent) for report in rig.reports) == len(rig.sent)
