"""Small studies for tests."""

import tomlkit

from simulator.study import PROTOCOL, Study

TASKS = [
    {"play": "Hey Jude", "artist": "The Beatles"},
    {"play": "Rock the Casbah"},
    {"play": "Abbey Road", "kind": "album"},
    {"play": "Radiohead", "kind": "artist"},
]
VOICE, MANUAL = {"name": "voice"}, {"name": "manual", "voice": False}


def study_in(folder, **changes):
    """By default one drive, with no practice, baseline or questionnaire."""
    protocol = {
        "title": "A test", "seed": 1, "practice_s": 0, "baselines": 0, "workload": False,
        "tasks": TASKS, "conditions": [VOICE], "driving": {"length_m": 750},
    }  # fmt: skip
    folder.mkdir(exist_ok=True)
    (folder / PROTOCOL).write_text(tomlkit.dumps(protocol | changes), encoding="utf-8")
    return Study.open(folder)
