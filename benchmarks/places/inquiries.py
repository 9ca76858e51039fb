"""Alignment and goal on generated inquiries, and the paper's four pairings beside its baseline.

python -m benchmarks.places.inquiries DATA
"""

import argparse
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from benchmarks.measuring import print_table
from benchmarks.places import script
from benchmarks.places.setting import assistant_in, request
from commute.apps.places.language import goals
from commute.apps.places.language.lsa import Projection, Terms, Weighting
from commute.apps.places.language.parser import parse_example
from lm.spoken import SpokenForms

Classifier = Callable[[Terms], str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=("tuning", "testing"), default="testing")
    parser.add_argument("--count", type=int, default=500)
    parser.add_argument("--clean", action="store_true", help="leave out the spoken half")
    parser.add_argument("--faults", action="store_true", help="list what went wrong")
    options = parser.parse_args()

    assistant = assistant_in(options.data)
    guide = assistant.places.guide
    inquiries = script.inquiries(guide.atlas, options.part, options.count)
    _check_unseen(inquiries)
    rows, terms, answered = {}, {}, defaultdict(lambda: defaultdict(list))
    for name in ("clean", "recognised")[: 2 - options.clean]:
        marks, terms[name] = [], []
        for inquiry in inquiries:
            asked = request(assistant, inquiry.text, inquiry.strokes, spoken=name != "clean")
            result = assistant.interpreter(asked)
            goal, stops = result.details.get("goal"), result.details.get("stops")
            marks.append((inquiry.has_stops(stops), goal == inquiry.goal))
            has_answer = bool(result.answer or result.details.get("command"))
            answered[inquiry.goal][f"{name}, %"].append(100 * (all(marks[-1]) and has_answer))
            terms[name].append(guide.read(asked)[0].terms)
            if options.faults and not all(marks[-1]):
                print(inquiry.text, inquiry.stops, "|", asked.text, "|", result.intent, goal, stops)
        aligned, inferred = 100 * np.mean(marks, axis=0)
        rows[name] = {"alignment, %": aligned, "goal, %": inferred}
    print_table(f"{len(inquiries)} inquiries", rows)
    means = {goal: {k: np.mean(v) for k, v in row.items()} for goal, row in answered.items()}
    print_table("Right goal, right places and an answer", means, 0)
    _pairings(terms, [inquiry.goal for inquiry in inquiries])


def _check_unseen(inquiries: Sequence[script.Inquiry]) -> None:
    spoken, learned = SpokenForms(), {parse.carrier for _, parse in goals.examples()}
    if seen := learned & {parse_example(inquiry.text, spoken).carrier for inquiry in inquiries}:
        print(f"These phrasings are among the app's examples: {sorted(seen)}")


def _pairings(terms: dict[str, list[Terms]], truth: Sequence[str]) -> None:
    clean, recognised = list(goals.examples()), list(goals.recognised())
    rows = {}
    for trained, labelled in (
        ("clean", clean),
        ("recognised", recognised),
        ("both", clean + recognised),
    ):
        training = goals.training_set(labelled)
        methods = {"vector space, %": vector_space(*training), "LSA, %": latent(*training)}
        for tested, some in terms.items():
            rows[f"{trained}, {tested}"] = {
                method: 100
                * np.mean([infer(t) == goal for t, goal in zip(some, truth, strict=True)])
                for method, infer in methods.items()
            }
    print_table("Trained on, tested on", rows)


def latent(inquiries: Sequence[Terms], labels: Sequence[str]) -> Classifier:
    projection = Projection.learn(inquiries, labels)
    return lambda terms: max((weights := projection(terms)), key=weights.get)


def vector_space(inquiries: Sequence[Terms], labels: Sequence[str]) -> Classifier:
    """The paper's equations 10 and 11: the goal whose mean inquiry has the greatest cosine."""
    weighting, names = Weighting.of(inquiries), sorted(set(labels))
    sums = weighting(inquiries) @ np.array([[label == name for name in names] for label in labels])
    means = sums / np.linalg.norm(sums, axis=0)
    return lambda terms: names[(weighting([terms]).T @ means).argmax()]


if __name__ == "__main__":
    main()
