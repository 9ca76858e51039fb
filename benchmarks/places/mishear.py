"""Speaks the app's examples at 10 dB, and writes down what the recogniser made of them.

    python -m benchmarks.places.mishear

The goals are learned from this as well as from the examples themselves.
"""

import tomllib

from benchmarks.hearings import remembered
from benchmarks.measuring import WORK
from benchmarks.places.recordings import clip
from commute import Assistant
from commute.apps.places.app import Places

HEADING = "# Examples in synthetic voices at 10 dB: the goal, then what the recogniser wrote.\n"


def main() -> None:
    assistant = Assistant(WORK / "no-content")
    lines = [
        f"{table['slots']['goal']}\t{text}\n"
        for table in tomllib.loads(Places.examples.read_text("utf-8"))["examples"]
        if "slots" in table
        for said in table["say"]
        for text, _ in remembered(assistant, clip(said)).hypotheses[:1]
    ]
    Places.examples.with_name("heard.tsv").write_text(HEADING + "".join(lines), "utf-8")


if __name__ == "__main__":
    main()
