"""The comparison of Seltzer et al. (2011): each scorer on typed text, best path and lattice.

Every scorer ranks the same recalled documents, with its own score and no rescoring against the
audio. Those that are likelihoods take the prior; ties go to the likelier document.
"""

from dataclasses import replace
from pathlib import Path
from statistics import fmean

import numpy as np
import typer
from rich.progress import track

from benchmarks.hearings import remembered
from benchmarks.marking import is_right
from benchmarks.measuring import assistant_for, print_table, spoken_requests
from commute.model.context import Context
from commute.understand.request import Request
from commute.understand.search import HMMIR_POWER
from index.baselines import Lmir, TfIdf, WordStatistics
from index.bm25f import Bm25f
from index.hmmir import Hmmir
from index.query import Query, Scorer
from lm.lattice import Lattice

RECALLED = 200


def main(data: Path) -> None:
    assistant = assistant_for(data / "music/catalog.tsv")
    finding = assistant.music.finder(Request.typed("", Context()))
    search, corpus = finding.search, finding.search.corpus
    index, model = corpus.index, search.model
    statistics = WordStatistics(index)
    words_only = replace(model, weights=replace(model.weights, bag=1, phonetic=0))
    scorers: dict[str, tuple[Scorer, float]] = {  # each with its weight on the prior
        "LMIR, one field at a time": (Lmir(statistics, one_field=True), 1),
        "LMIR, fields collapsed": (Lmir(statistics), 1),
        "TF-IDF": (TfIdf(statistics), 1e-4),
        "BM25F, words": (Bm25f(index, model.confusions, phone_weight=0), 1e-4),
        "BM25F, words and phones": (Bm25f(index, model.confusions), 1e-4),
        "HMMIR": (Hmmir(words_only), 1),
        "HMMIR with phonetics": (Hmmir(model), 1 / HMMIR_POWER),
    }

    marks = {name: {"typed": [], "best path": [], "lattice": []} for name in scorers}
    for request in track([row for row in spoken_requests(data) if row["expect"]], "Ranking"):
        hypotheses = remembered(assistant, request["audio"]).more_hypotheses()
        lattices = {
            "typed": Lattice.of(corpus.spoken.words(request["said"])),
            "best path": finding.lattice(hypotheses[:1]),
            "lattice": finding.lattice(hypotheses),
        }
        for form, lattice in lattices.items():
            query = Query.of(lattice, index)
            found = search.recall(query, RECALLED)
            for name, (scorer, weight) in scorers.items():
                scores = scorer.score(query, found.documents) + weight * found.priors
                document = index.document(found.documents[np.argmax(scores)])
                choice = corpus.phrasings.owners[document.kind].meaning(document, []).choice
                marks[name][form].append(100 * is_right(choice, request["expect"]))
    print_table(
        "First choice right, %",
        {name: {form: fmean(hits) for form, hits in row.items()} for name, row in marks.items()},
    )


if __name__ == "__main__":
    typer.run(main)
