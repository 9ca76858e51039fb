"""A headless unit, driven through its socket."""

import base64
import json
import re
import socket
import stat
from contextlib import ExitStack

import numpy as np
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect, unix_connect

from tests.ui.docs import examples, page
from tests.ui.running import Client, Running
from tests.virtual_audio import SPEAKER_RATE
from ui.control.server import MAX_CLIENTS, MAX_MESSAGE_BYTES

TOKEN = "a token for this test"


@pytest.fixture(scope="module")
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@pytest.fixture(scope="module")
def unit(new_home, audio, port):
    control = f"control = {{tcp_port = {port}, token = '{TOKEN}'}}"
    home = new_home(f"{control}\nmotion.source = 'socket'\nsound.prompts = false")
    with Running(home.root, "run", "--headless", devices=[audio]) as running:
        yield running
        assert "Traceback" not in running.output


@pytest.fixture
def client(unit):
    with unit.client() as connected:
        yield connected


def over_tcp(port, token):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return connect(f"ws://127.0.0.1:{port}", additional_headers=headers, proxy=None)


def test_only_the_owner_can_open_the_socket(unit):
    assert stat.S_IMODE(unit.socket.stat().st_mode) == 0o600


def test_asking_answers_and_does_nothing(unit, client):
    reply = client(ask={"text": "play paint it black"}, id=7)
    assert reply["id"] == 7
    assert reply["result"]["decision"] == "act"
    assert reply["result"]["choices"][0]["artist"] == "The Rolling Stones"
    client.send("light_sensed", night=True)
    unit.wait_for(lambda: {"type": "light_sensed", "night": True} in unit.events)
    assert not unit.view.playing or unit.view.playing.title != "Paint It Black"


def test_asking_by_audio(unit, client, clip, port):
    unit.wait_until_ready()
    assert client(ask={"audio": str(clip)})["result"]["choices"][0]["name"] == "Rock the Casbah"
    with over_tcp(port, TOKEN) as connection:
        remote = Client(connection)
        assert "Files are not read" in remote(ask={"audio": str(clip)})["error"]
        reply = remote(ask={"audio_base64": base64.b64encode(clip.read_bytes()).decode()})
        assert reply["result"]["choices"][0]["name"] == "Rock the Casbah"


@pytest.mark.parametrize("token", ["", "not the token of this test"])
def test_tcp_needs_the_token(unit, port, token):
    with pytest.raises(InvalidStatus, match="401"), over_tcp(port, token):
        pass


def test_a_request_shows_in_the_view_and_the_events(unit, client):
    client.send("said", text="play gimme shelter")
    unit.wait_for(lambda: unit.view.playing and unit.view.playing.title == "Gimme Shelter")
    results = [event["result"] for event in unit.events if event["type"] == "understood"]
    assert results[-1]["choices"][0]["name"] == "Gimme Shelter"


def test_the_music_is_ducked_until_the_last_holder_of_the_focus_has_gone(unit, client, audio):
    def focus_changes():
        return [event["taken"] for event in unit.events if event["type"] == "audio_focused"]

    client.send("said", text="play stairway to heaven")
    unit.wait_for(lambda: (now := unit.view.playing) and now.title == "Stairway to Heaven")
    client.send("commanded", intent="loop", slots={"mode": "one"})
    unit.wait_for(lambda: unit.view.playing.position_s > 2)  # and so past the earcon
    with audio.recording() as played:

        def peak():
            """Unlike an average, it is not lowered by a gap in the sound."""
            return np.abs(played()[-SPEAKER_RATE // 2 :]).max()

        unit.wait_for(lambda: np.count_nonzero(played()) > SPEAKER_RATE / 2)
        full, earlier = np.abs(played()).max(), len(focus_changes())
        with unit.client() as navigator:
            navigator.send("audio_focused", taken=True)
            client.send("audio_focused", taken=True)
            client.send("audio_focused", taken=False)
            unit.wait_for(lambda: 0 < peak() < full / 3)
            assert unit.wait_for(lambda: focus_changes()[earlier:]) == [True]
        unit.wait_for(lambda: peak() > full * 0.7)


def test_a_button_is_released_when_its_client_goes(unit):
    unit.send("pressed", button="down")
    unit.wait_for(lambda: {"type": "released", "button": "down"} in unit.events)


def test_a_client_says_when_the_car_is_parked(unit, client):
    assert not any(view.can_type for view in unit.views)
    client.send("motion_sensed", moving=False)
    unit.wait_for(lambda: any(view.can_type for view in unit.views))  # which lapses by itself


def test_bad_messages_are_answered_and_the_connection_goes_on(client):
    client.connection.send("play")
    assert "not JSON" in client.read()["error"]
    assert "exactly one" in client(play="abba")["error"]
    assert "version 1" in client(hello=2)["error"]
    assert "view, events" in client(subscribe="view")["error"]
    assert "needs" in client(ask={})["error"]
    assert client(hello=1) == {"ok": True}


def test_too_large_a_message_ends_the_connection(client):
    with pytest.raises(ConnectionClosed):
        client(ask={"text": "a" * MAX_MESSAGE_BYTES})


def test_a_flood_is_refused(unit):
    with unix_connect(str(unit.socket), max_queue=None) as connection:
        for _ in range(2000):
            connection.send('{"hello": 1}')
        replies = [json.loads(connection.recv(timeout=60)) for _ in range(2000)]
    assert replies[0] == {"ok": True}
    assert any("a second" in reply.get("error", "") for reply in replies)


def test_clients_are_limited(unit):
    with ExitStack() as stack, pytest.raises(InvalidStatus, match="503"):
        for _ in range(MAX_CLIENTS + 1):
            stack.enter_context(unit.client())(hello=1)


def test_a_subscriber_that_never_reads_is_cut_off_and_holds_nobody_up(unit):
    with unix_connect(str(unit.socket), max_queue=1) as stalled:
        stalled.send(json.dumps({"subscribe": ["view", "events"]}))
        stalled.send(json.dumps({"send": {"type": "audio_focused", "taken": True}}))
        unit.wait_for(lambda: {"type": "audio_focused", "taken": True} in unit.events[-20:])
        start = len(unit.events)
        for _ in range(20):
            with unit.client() as client:  # a new one has a new allowance
                for _ in range(90):
                    client.send("touched", target="x" * 4000)
        unit.wait_for(lambda: {"type": "audio_focused", "taken": False} in unit.events[start:])
    unit.wait_for(lambda: sum(e["type"] == "touched" for e in unit.events[start:]) == 20 * 90)


def heard_of(unit, client, text):
    seen = len(unit.events)
    client.send("said", text=text)
    found = unit.wait_for(lambda: [e for e in unit.events[seen:] if e["type"] == "understood"])
    return found[0]["result"]["heard"]


def test_a_studys_conditions_last_until_it_leaves(unit, client):
    with unit.client() as study:
        assert study(conditions={"heard": "play hey jude"}) == {"ok": True}
        study.send("voice_allowed", allowed=False)
        study.send("occluded", shut=True)
        unit.wait_for(lambda: unit.view.occluded)
        assert heard_of(unit, client, "play some jazz") == "play hey jude"
        assert client(ask={"text": "play some jazz"})["result"]["heard"] == "play some jazz"
    unit.wait_for(lambda: {"type": "voice_allowed", "allowed": True} in unit.events)
    unit.wait_for(lambda: not unit.view.occluded)
    assert heard_of(unit, client, "play some jazz") == "play some jazz"


def test_bad_conditions_are_refused(unit, client, port, tmp_path):
    assert 'Bad "replies"' in client(conditions={"replies": "poems"})["error"]
    assert 'no field "rate"' in client(conditions={"rate": 1})["error"]
    assert ".wav" in client(conditions={"clip": str(tmp_path / "notes.txt")})["error"]
    with over_tcp(port, TOKEN) as connection:
        reply = Client(connection)(conditions={"clip": str(tmp_path / "turn.wav")})
        assert "Files are not written" in reply["error"]


def test_the_examples_in_the_docs_work(unit, monkeypatch, capsys):
    """Last, since they leave requests and an announcement under way."""
    monkeypatch.setenv("COMMUTE_HOME", str(unit.socket.parent))
    exec(examples("control.md", "python")[0])
    assert capsys.readouterr().out == "Hey Jude\n"
    messages = re.findall(r"^\| `(\{.*?\})` \|", page("control.md"), re.MULTILINE)
    assert len(messages) > 10
    for example in map(json.loads, messages):
        with unit.client() as fresh:
            assert "error" not in fresh(**({"send": example} if "type" in example else example))
