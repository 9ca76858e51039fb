"""Fits the weights by which a name is believed, on the practice set."""

import json
import random
from dataclasses import asdict

from benchmarks.calls.clips import PRACTICE
from benchmarks.hearings import remembered
from benchmarks.learning.fitting import Example, fit
from commute.apps.calls import matching
from commute.apps.calls.people import People
from commute.model.context import Context
from commute.understand.request import Request

TEXT = ["hmmir", "loose", "stray", "name_words", "other_name"]
WHICH, WHETHER = ["prior", "unexplained", "phrasing", *TEXT], ["base", "spread", *TEXT]
SPELLING, AUDIO = ["verbatim", "resounded"], ["acoustic", "prejudice"]
# The prior is left out of "whether": it grows as a book shrinks, and the odds of a fit do not.
SCORES = {
    "typed": ([*WHICH, *SPELLING], [*WHETHER, *SPELLING, "unexplained"]),
    "spoken": ([*WHICH, *AUDIO], [*WHETHER, *AUDIO, "doubt"]),
}


def learn() -> None:
    """Typed requests are the script, and for some what was heard, as a spelling by ear."""
    assistant, chance = PRACTICE.assistant(), random.Random(0)
    people = assistant.calls.people
    examples: dict[str, list[Example]] = {"typed": [], "spoken": []}
    for row in PRACTICE.spoken():
        request = Request.heard(remembered(assistant, row["audio"]), Context())
        if row["group"] != "number" and request.hypotheses:
            text = request.text if chance.random() < 0.4 else row["said"]
            examples["spoken"].append(_marked(people, row, request))
            examples["typed"].append(_marked(people, row, Request.typed(text, Context())))
    learned = {name: asdict(fit(examples[name], *SCORES[name])) for name in SCORES}
    matching.LEARNED.write_text(json.dumps(learned, indent=2) + "\n")


def _marked(people: People, row: dict, request: Request) -> Example:
    """A match is right if the person is the likeliest bearer of its name."""
    evidence = matching.evidence_of(people.finder(request))
    meanings = [people.directory.meaning(m.document, m.segments) for m in evidence.matches]
    return Example(evidence, [meaning.choice.name == row["name"] for meaning in meanings])
