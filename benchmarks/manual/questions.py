"""The manuals and questions, all model-written, and a home that holds a manual."""

from dataclasses import dataclass
from pathlib import Path

from benchmarks.measuring import WORK
from commute import Assistant

TARNWICK = Path(__file__).with_name("tarnwick.md")


@dataclass(frozen=True)
class Asked:
    text: str
    section: str = ""  # empty if the manual does not cover it
    demo_section: str = ""
    answer: str = ""


def questions(name: str) -> list[Asked]:
    lines = Path(__file__).with_name(f"{name}.tsv").read_text("utf-8").splitlines()
    return [Asked(*line.split("\t")) for line in lines if not line.startswith("#")]


def assistant_with(manual: Path) -> Assistant:
    """The home is kept between runs, so that its index is built once."""
    assistant = Assistant(WORK / f"manual-{manual.name}")
    assistant.manual.shelf.add(manual)
    assistant.manual.refresh()
    return assistant
