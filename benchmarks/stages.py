"""What each stage adds: the spoken requests again, with one stage taken out at a time."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace
from pathlib import Path
from unittest.mock import patch

import numpy as np
import typer
from rich.progress import track

from benchmarks.hearings import remembered
from benchmarks.marking import shares
from benchmarks.measuring import assistant_for, print_table, spoken_requests
from commute.model.result import Context
from commute.speech.recogniser import Hearing, Hypothesis
from commute.understand.decision import conclude
from commute.understand.interpreter import Interpreter
from commute.understand.ranking import Ranking
from lm.confusions import Confusions


@dataclass
class Lessened:
    """A hearing that gives fewer hypotheses, or never listens again."""

    hearing: Hearing
    paths: int | None = None
    again: bool = True

    def __getattr__(self, name: str) -> object:
        return getattr(self.hearing, name)

    @property
    def hypotheses(self) -> Sequence[Hypothesis]:
        return self.hearing.hypotheses[: self.paths]

    def more_hypotheses(self) -> Sequence[Hypothesis]:
        return self.hearing.more_hypotheses()[: self.paths] if self.again else self.hypotheses


def main(data: Path) -> None:
    """The other stages keep their weights, so each row is the most that its stage can be worth."""
    assistant = assistant_for(data / "music/catalog.tsv")
    whole, ranking = assistant.interpreter, Ranking.load("spoken")

    def without(*scores: str) -> Ranking:
        return replace(ranking, which={k: v for k, v in ranking.which.items() if k not in scores})

    unlearned = replace(whole, confusions=Confusions(np.zeros_like(whole.confusions.counts)))
    words_only = replace(whole, weights=replace(whole.weights, bag=1, phonetic=0))
    no_ngrams = patch.object(
        whole.corpus.ngrams, "log_probability", lambda words: -3.5 * sum(map(len, words))
    )
    variants: dict[str, dict] = {
        "Everything": {},
        "No rescoring against the audio": {"ranking": without("acoustic", "prejudice")},
        "No correction for prejudice": {"ranking": without("prejudice")},
        "No second listening": {"hearing": {"again": False}},
        "Best path, no lattice": {"hearing": {"paths": 1}},
        "No KenLM": {"ranking": without("lm"), "patch": no_ngrams},
        "Confusions guessed, not learned": {"interpreter": unlearned},
        "No phonetic term in HMMIR": {"interpreter": words_only},
        "No prior in the ranking": {"ranking": without("prior")},
    }

    requests = [row for row in spoken_requests(data) if row["expect"]]
    results = {name: [] for name in variants}
    for request in track(requests, "Listening"):
        hearing = remembered(assistant, request["audio"])
        for name, variant in variants.items():
            interpreter: Interpreter = variant.get("interpreter", whole)
            with variant.get("patch", nullcontext()):
                evidence = interpreter.listen(
                    Lessened(hearing, **variant.get("hearing", {})), Context()
                )
            results[name].append(
                conclude("", evidence, variant.get("ranking", ranking), whole.corpus.phrasings)
            )
    print_table("% of requests", {name: shares(requests, of) for name, of in results.items()})


if __name__ == "__main__":
    typer.run(main)
