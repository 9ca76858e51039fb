"""Questions put to a car's manual through the whole interpreter, with the sample music loaded."""

from collections.abc import Sequence
from statistics import fmean

import typer

from benchmarks.hearings import remembered, save_clip
from benchmarks.manual import learning
from benchmarks.manual.questions import TARNWICK, Asked, assistant_with, questions
from benchmarks.manual.typesetting import typeset
from benchmarks.measuring import WORK, print_table
from commute import Assistant
from commute.apps.manual.readers import read
from commute.apps.music import demo
from commute.model.context import Context
from commute.model.result import Result
from commute.understand.request import Request

SNR_DB = 10


def main(questions_file: str = "test", spoken: bool = False, misses: bool = False) -> None:
    """With --spoken, the questions are also asked in synthetic voices and noise."""
    asked = [question for question in questions(questions_file) if question.section]
    typeset(read(TARNWICK), pdf := WORK / "tarnwick.pdf", outline=False, across=True)
    assistant, from_pdf = assistant_with(TARNWICK), assistant_with(pdf)
    for each in assistant, from_pdf:
        demo.install(each.home)

    def typed(by: Assistant, some: Sequence[Asked] = asked) -> list[Result]:
        return [by.ask(question.text) for question in some]

    results = {"Typed": typed(assistant), "Typed, from a two-column PDF": typed(from_pdf)}
    if spoken:
        results[f"Spoken at {SNR_DB} dB"] = _spoken(assistant, asked)
    uncovered = typed(assistant, questions("uncovered"))
    examples = learning.examples()
    for name, features in learning.ABLATIONS.items():
        assistant.manual.weights = learning.fit(examples, *features)
        results[f"Typed, {name}"] = typed(assistant)
    print_table(f"{len(asked)} questions, %", {n: _marks(asked, r) for n, r in results.items()}, 0)

    decisions = [r.decision if r.intent == "manual" else "reject" for r in uncovered]
    counts = {decision: decisions.count(decision) for decision in ("reject", "choose", "act")}
    print_table("Not in the manual", {f"{len(uncovered)} questions": counts}, 0)
    for question, result in zip(asked, results["Typed"], strict=True):
        if misses and question.section not in _offered(result):
            found = [(choice.name, round(choice.probability, 2)) for choice in result.choices]
            print(f"{question.text}: {result.intent}, {result.decision}, {found}")


def _offered(result: Result) -> list[str]:
    return [] if result.decision == "reject" else [choice.name for choice in result.choices]


def _marks(asked: Sequence[Asked], results: Sequence[Result]) -> dict[str, float]:
    """A rejected question is a miss, whatever its choices."""
    pairs = [(question.section, result) for question, result in zip(asked, results, strict=True)]
    marks = {
        "First": [_offered(result)[:1] == [section] for section, result in pairs],
        "In the four": [section in _offered(result) for section, result in pairs],
        "Answered at once": [result.decision == "act" for result in results],
        "Wrongly so": [r.decision == "act" and _offered(r)[:1] != [s] for s, r in pairs],
    }
    return {name: 100 * fmean(each) for name, each in marks.items()}


def _spoken(assistant: Assistant, asked: Sequence[Asked]) -> list[Result]:
    from benchmarks.learning.studio import Studio

    studio, results = Studio(0), []
    for question in asked:
        if not (clip := WORK / "manual-clips" / f"{question.text}.wav").exists():
            save_clip(clip, studio.record(question.text, SNR_DB))
        request = Request.heard(remembered(assistant, clip), Context())
        results.append(assistant.interpreter(request))
    return results


if __name__ == "__main__":
    typer.run(main)
