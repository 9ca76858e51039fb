"""Each refusal, in a process that has little memory and little time."""

import json
import os
import struct
import subprocess
import sys

import pytest

from commute.apps.calls.demo import CARDS

GB = 1 << 30

# Each command runs in a child, which may take 300 MB more than it has and 10 s of processor time.
CAPPED = """
import json, os, resource, sys
import commute.apps.manual.readers.markup, commute.apps.manual.readers.pdf
import commute.apps.places.osm.importer, commute.runtime.assistant, commute.runtime.requests
from ui.cli import main
for number, command in enumerate(json.load(sys.stdin)):
    if not os.fork():
        size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, [size + (300 << 20)] * 2)
        resource.setrlimit(resource.RLIMIT_CPU, [10, 10])
        output = os.open(f"{number}.out", os.O_WRONLY | os.O_CREAT)
        os.dup2(output, 1), os.dup2(output, 2)
        sys.argv[1:] = command
        main()
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)
"""


def huge(start=b""):
    def write(path):
        path.write_bytes(start)
        os.truncate(path, 2 * GB)  # a hole, which takes no room

    return write


def text(content):
    return lambda path: path.write_text(content)


def request(**keys):
    return text(json.dumps({"text": "go here"} | keys))


def hours_of_sound(path):
    """As Sun audio: the offset of the samples, an unknown length, 16 bits, the rate, mono."""
    huge(b".snd" + struct.pack(">5i", 24, -1, 3, 16_000, 1))(path)


CASES = {
    "long.au": ("ask --audio", hours_of_sound, "over 25 seconds"),
    "long.jsonl": ("ask --batch", text("x" * (17 << 20)), "at most 16 MB"),
    "deep.jsonl": ("ask --batch", text("[" * 100_000), "nested too deeply"),
    "text.jsonl": ("ask --batch", request(text="la " * 100_000), "1000 characters"),
    "strokes.jsonl": ("ask --batch", request(strokes=[[[0, 0, 0]]] * 100_000), "at most 20"),
    "points.jsonl": ("ask --batch", request(strokes=[[[0, 0, 0]] * 100_000]), "at most 10000"),
    "before.jsonl": ("ask --batch", request(before=["no"] * 100_000), "at most 20"),
    "huge.csv": ("add music", huge(), "larger than 256 MB"),
    "huge.m3u": ("add music", huge(), "larger than 16 MB"),
    "huge.vcf": ("add contacts", huge(), "larger than 128 MB"),
    "many.vcf": ("add contacts", text("BEGIN:VCARD\nFN:A\nEND:VCARD\n" * 200_000), "20,000 cards"),
    "huge.pdf": ("add manual", huge(b"%PDF-1.7"), "500 MB"),
    "huge.md": ("add manual", huge(), "larger than 20 MB"),
    "deep.html": ("add manual", text("<div>" * 1_000_000), "nested more than 200"),
    "huge.osm": ("add map", huge(b"<osm>"), "over 250 MB"),
    "huge/settings.toml": ("ask pause", huge(), "larger than 1 MB"),
    "deep/settings.toml": ("ask pause", text("a = " + "[" * 100_000), "nested too deeply"),
    "pipe/settings.toml": ("ask pause", os.mkfifo, "not a file"),
    "forms/spoken-forms.txt": ("ask pause", huge(), "larger than 1 MB"),
    "replies/replies.txt": (f"add contacts {CARDS}", huge(), "larger than 1 MB"),
}


@pytest.fixture(scope="module")
def outcomes(furnished, tmp_path_factory):
    """A name with a folder is a file of a new home. Any other is given to the command."""
    folder, commands = tmp_path_factory.mktemp("limits"), []
    for name, (command, write, _) in CASES.items():
        (path := folder / name).parent.mkdir(exist_ok=True)
        write(path)
        home, files = (path.parent, []) if "/" in name else (furnished.root, [name])
        commands.append(["--home", str(home), *command.split(maxsplit=2), *files])
    statuses = subprocess.check_output(
        [sys.executable, "-c", CAPPED], input=json.dumps(commands), cwd=folder, text=True
    )
    outputs = [(folder / f"{number}.out").read_text() for number in range(len(CASES))]
    return dict(zip(CASES, zip(statuses.split(), outputs, strict=True), strict=True))


@pytest.mark.parametrize("name", CASES)
def test_past_a_limit_comes_a_quick_refusal_that_names_it(name, outcomes):
    status, output = outcomes[name]
    assert status == "1" and "Traceback" not in output, output
    assert CASES[name][2] in output
