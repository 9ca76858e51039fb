"""Learns the manual's weights from the tuning questions, put to a long manual and a short one."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from scipy.special import logit

from benchmarks.learning.fitting import softmax_regression
from benchmarks.manual.questions import TARNWICK, assistant_with, questions
from commute.apps.manual import demo
from commute.apps.manual.search import WEIGHTS, Question, Scores, Weights, summary

WHICH = ("bm25f", "section", "sentence")
WHETHER = ("coverage", "section", "sentence", "foreign", "lacking", "background", "constant")
ABLATIONS = {
    "without the embedding": (("bm25f", "coverage"), ("coverage", "foreign", "constant")),
    "without the index": (("section", "sentence"), ("section", "sentence", "constant")),
}
COVERED = 0.65  # the share of drivers' questions that their manual is taken to answer
COSINE_SCALE = 5  # cosines differ by little, so their weights would be shrunk the most


@dataclass(frozen=True)
class Example:
    question: Question
    right: Sequence[bool]  # of each candidate


def examples() -> list[Example]:
    """The short manual lacks most of the answers, which teaches what that looks like."""
    long, short = (assistant_with(path).manual for path in (TARNWICK, demo.MANUAL))
    found = []
    for asked in questions("tuning"):
        for manual, heading in (long, asked.section), (short, asked.demo_section):
            question = manual.question([(asked.text, 0.0)])
            names = [question.catalogue.section(n)[1].heading for n in question.candidates]
            found.append(Example(question, [name == heading for name in names]))
    return found


def fit(
    examples: Sequence[Example], which: Sequence[str] = WHICH, whether: Sequence[str] = WHETHER
) -> Weights:
    covered = [(e.question.scores, e.right) for e in examples if any(e.right)]
    among = Weights(_regression(covered, which), {})
    contests = []
    for example in examples:
        rows, found = example.question.scores, any(example.right)
        evidence = summary(rows, among.shares(rows), example.question.overall)
        contests.append(([evidence, dict.fromkeys(whether, 0)], [found, not found]))
    believing = dict(_regression(contests, whether))
    shift = logit(COVERED) - logit(len(covered) / len(examples))
    believing["constant"] = round(believing["constant"] + shift, 3)
    return Weights(among.which, believing)


def _regression(contests: Sequence[tuple], names: Sequence[str]) -> Scores:
    cosines = "section", "sentence", "background", "constant"
    scales = {name: COSINE_SCALE if name in cosines else 1 for name in names}
    scaled = [
        ([{name: scales[name] * row[name] for name in names} for row in rows], right)
        for rows, right in contests
    ]
    weights = softmax_regression(scaled, names)
    return {name: round(scales[name] * weight, 3) for name, weight in weights.items()}


if __name__ == "__main__":
    WEIGHTS.write_text(json.dumps(asdict(fit(examples())), indent=2) + "\n")
