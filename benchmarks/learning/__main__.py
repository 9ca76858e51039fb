"""Learn the phone confusions and the ranking weights, and write them into the packages.

The weights are fitted to searches made with the confusions that were there before, so after a
change of recogniser run it twice.
"""

import json
import random
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import typer
from rich.progress import track
from scipy.special import softmax

from benchmarks.hearings import RememberedHearing
from benchmarks.learning import practice
from benchmarks.learning.fitting import Example, fit
from benchmarks.learning.script import MATERIAL
from benchmarks.marking import is_right, read_lines
from commute import Assistant
from commute.model.context import Context
from commute.speech.recogniser import Hearing
from commute.understand import ranking
from commute.understand.evidence import Evidence
from commute.understand.finder import Finder
from commute.understand.request import ACOUSTIC_POWER, Request
from lm.confusions import Confusions
from lm.phones import Phones, pronounce

TEXT = [
    "hmmir", "bm25f", "lm", "phrasing", "fields", "loose", "stray", "stray_rare", "uncued",
    "command", "loose_command",
]  # fmt: skip
REQUEST = ["base", "length", "keyword", "spread", "respelled"]
# The prior is left out of "whether": it grows as a library shrinks, and the odds of a fit do not.
SCORES = {
    "typed": (["prior", *TEXT], [*REQUEST, *TEXT]),
    "spoken": (
        ["prior", "acoustic", "prejudice", *TEXT],
        [*REQUEST, "doubt", "no_speech", "thorough", "acoustic", "prejudice", *TEXT],
    ),
}


def main(folder: Path, requests: int = 2400) -> None:
    """FOLDER keeps the practice set and what was heard of it, for the next run."""
    if not (folder / "spoken/requests.jsonl").exists():
        practice.make(folder, requests)
    assistant = Assistant(folder / "home")
    assistant.library.add([folder / "catalog.tsv"])
    finder = assistant.music.finder

    examples: dict[str, list[Example]] = {"typed": [], "spoken": []}
    mistakes = []
    rows = read_lines(folder / "spoken/requests.jsonl")[:requests]
    for number, row in enumerate(track(rows, "Listening")):
        clip, memory = folder / "spoken" / row["audio"], folder / f"heard/{number}.json"
        hearing = RememberedHearing(assistant.recogniser, clip, memory)
        evidence = finder(Request.heard(hearing, Context())).evidence
        examples["spoken"].append(marked(finder, row, evidence))
        if row["said"] and evidence.request.get("thorough"):  # where the confusions matter
            mistakes += _sounds(finder, row["said"], hearing)
        if row["said"] and hearing.hypotheses:
            text = _as_typed(row, hearing, random.Random(number))
            evidence = finder(Request.typed(text, Context())).evidence
            examples["typed"].append(marked(finder, row, evidence))

    Confusions.learn(mistakes).save()
    learned = {name: asdict(fit(examples[name], *SCORES[name])) for name in SCORES}
    ranking.LEARNED.write_text(json.dumps(learned, indent=2) + "\n")


def marked(finder: Finder, row: dict, evidence: Evidence) -> Example:
    owners = finder.corpus.phrasings.owners
    meanings = [owners[m.document.kind].meaning(m.document, m.segments) for m in evidence.matches]
    if row["group"] == "command":
        return Example(evidence, [meaning.intent == row["intent"] for meaning in meanings])
    return Example(evidence, [is_right(meaning.choice, row["expect"]) for meaning in meanings])


def _sounds(finder: Finder, said: str, hearing: Hearing) -> Iterator[tuple[Phones, Phones, float]]:
    def phones(text: str) -> Phones:
        return b"".join(pronounce(finder.corpus.spoken.words(text)))

    texts, scores = zip(*hearing.more_hypotheses()[:3], strict=True)
    for text, weight in zip(texts, softmax([ACOUSTIC_POWER * s for s in scores]), strict=True):
        yield phones(said), phones(text), weight


def _as_typed(row: dict, hearing: Hearing, chance: random.Random) -> str:
    """Some are spelled by ear, which a clear hearing stands in for, and some are chatty."""
    text = hearing.hypotheses[0][0] if row["condition"] == "quiet" else row["said"]
    if row["intent"] == "play" and chance.random() < 0.15:
        text = f"{chance.choice(MATERIAL['preambles'])} {text}"
    if row["intent"] == "play" and chance.random() < 0.15:
        text = f"{text} {chance.choice(MATERIAL['afterthoughts'])}"
    return text


if __name__ == "__main__":
    typer.run(main)
