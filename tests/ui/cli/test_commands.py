import json
import os
import subprocess
import sys

import pytest

from tests.sounds import write_tone
from ui.cli.ask import MAX_LINE_BYTES

COMMAND = [sys.executable, "-m", "ui.cli"]


def commute(*arguments, **environment):
    return subprocess.run(
        [*COMMAND, *arguments], capture_output=True, text=True, env=os.environ | environment
    )


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cli")
    write_tone(folder / "music" / "a.flac", title="[b]Jóga[/b]", artist="Björk")
    (folder / "music" / "broken.mp3").write_text("not audio")
    (folder / "songs.csv").write_text("title,artist\nKarma Police,Radiohead\nYellow,Coldplay\n")
    added = commute(
        "--home", folder / "home", "add", "music", folder / "music", folder / "songs.csv"
    )
    assert added.returncode == 0, added.stderr
    assert "broken.mp3: it is damaged" in added.stderr
    assert "Songs in the library: 3." in added.stdout
    return folder / "home"


def test_help_loads_nothing_heavy():
    ran = commute("--help", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "ask" in ran.stdout and "typer" in imported
    assert not imported & {"numpy", "kivy", "onnxruntime", "av", "pydantic", "rich"}


def test_version():
    assert commute("--version").stdout.startswith("commute 0.")


def test_asking_as_json(home):
    ran = commute("ask", "play", "karma police", "--json", "--explain", COMMUTE_HOME=str(home))
    result = json.loads(ran.stdout)
    best = result["choices"][0]
    assert (result["intent"], best["kind"], best["name"]) == ("play", "track", "Karma Police")
    assert "hmmir" in best["scores"]


def test_names_are_printed_as_typed_on_any_terminal(home):
    ran = commute("--home", home, "ask", "play joga by bjork", PYTHONIOENCODING="koi8-r")
    assert "[b]J?ga[/b] by Bj?rk" in ran.stdout


def test_a_refusal_says_what_is_lacking(home):
    assert "in your contacts" in commute("--home", home, "ask", "call anna lee").stdout


def test_a_batch_gives_a_line_for_each_line(home, tmp_path):
    good = json.dumps({"text": "play coldplay", "note": "ignored"})
    bad = ["{", "", "[" * 100_000, '{"audio": "absent.wav"}', "x" * (MAX_LINE_BYTES + 9)]
    (tmp_path / "batch.jsonl").write_text("\r\n".join([good, *bad, good]), encoding="utf-8-sig")
    ran = commute("--home", home, "ask", "--batch", tmp_path / "batch.jsonl")
    first, *errors, last = map(json.loads, ran.stdout.splitlines())
    assert first["choices"][0]["name"] == last["choices"][0]["name"] == "Coldplay"
    causes = ["not JSON", "empty", "nested", str(tmp_path / "absent.wav"), "at most 16 MB"]
    assert all(cause in line["error"] for cause, line in zip(causes, errors, strict=True))
    assert ran.returncode == 1


def test_a_batch_answers_before_its_input_ends(home):
    command = [*COMMAND, "--home", home, "ask", "--batch", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as batch:
        batch.stdin.write(b'{"text": "pause"}\n')
        batch.stdin.flush()
        assert json.loads(batch.stdout.readline())["intent"] == "pause"
    assert batch.returncode == 0


def test_a_failure_is_one_line(home, tmp_path):
    ran = commute("--home", home, "ask", "--audio", tmp_path / "absent.wav")
    message = f"commute: Cannot read {tmp_path}/absent.wav: no such file or directory.\n"
    assert (ran.returncode, ran.stdout, ran.stderr) == (1, "", message)


def test_adding_an_absent_path_fails(home):
    ran = commute("--home", home, "add", "music", home / "absent")
    assert ran.returncode == 1
    assert "absent: no such file" in ran.stderr


def test_removing(tmp_path):
    (tmp_path / "songs.csv").write_text("title\nYellow\n")
    for verb, songs in (("add", 1), ("remove", 0)):
        ran = commute("--home", tmp_path / "home", verb, "music", tmp_path / "songs.csv")
        assert ran.returncode == 0, ran.stderr
        assert f"Songs in the library: {songs}." in ran.stdout


@pytest.mark.parametrize("arguments", [[], ["next", "--audio", "a.wav"]])
def test_ask_takes_exactly_one_request(arguments):
    ran = commute("ask", *arguments)
    assert ran.returncode == 2
    assert "one of TEXT" in ran.stderr
