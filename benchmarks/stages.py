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
from commute.model.context import Context
from commute.speech.recogniser import Hearing, Hypothesis
from commute.understand.decision import conclude
from commute.understand.ranking import Ranking
from commute.understand.request import Request
from index.emissions import Weights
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
    finder, ranking = assistant.music.finder, Ranking.load("spoken")

    def without(*scores: str) -> Ranking:
        return replace(ranking, which={k: v for k, v in ranking.which.items() if k not in scores})

    unlearned = Confusions(np.zeros_like(finder.confusions.counts))
    no_ngrams = patch.object(
        finder.corpus.ngrams, "log_probability", lambda words: -3.5 * sum(map(len, words))
    )
    variants: dict[str, dict] = {
        "Everything": {},
        "No rescoring against the audio": {"finder": {"spoken": without("acoustic", "prejudice")}},
        "No correction for prejudice": {"finder": {"spoken": without("prejudice")}},
        "No second listening": {"hearing": {"again": False}},
        "Best path, no lattice": {"hearing": {"paths": 1}},
        "No KenLM": {"finder": {"spoken": without("lm")}, "patch": no_ngrams},
        "Confusions guessed, not learned": {"finder": {"confusions": unlearned}},
        "No phonetic term in HMMIR": {"finder": {"weights": Weights(bag=1, phonetic=0)}},
        "No prior in the ranking": {"finder": {"spoken": without("prior")}},
    }

    requests = [row for row in spoken_requests(data) if row["expect"]]
    results = {name: [] for name in variants}
    for request in track(requests, "Listening"):
        hearing = remembered(assistant, request["audio"])
        for name, variant in variants.items():
            lessened = Request.heard(Lessened(hearing, **variant.get("hearing", {})), Context())
            with (
                patch.dict(vars(finder), variant.get("finder", {})),
                variant.get("patch", nullcontext()),
            ):
                results[name].append(conclude("", finder(lessened).meanings, "play"))
    print_table("% of requests", {name: shares(requests, of) for name, of in results.items()})


if __name__ == "__main__":
    typer.run(main)
