"""A trigram model that interpolates weighted sentences with a background, scored by KenLM."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from heapq import nlargest
from operator import itemgetter
from pathlib import Path

import kenlm

from lm.lattice import Words

ORDER = 3
START, END, UNKNOWN = "<s>", "</s>", "<unk>"
BACKGROUND_SHARE = 0.2  # of the unigram distribution
BACKOFF_SHARE = 0.3  # of each longer context's distribution, left to the shorter context's
UNKNOWN_SHARE = 1e-8
MAX_NGRAMS = 200_000  # of each order above one: KenLM parses the whole file at every start


def write_arpa(
    path: Path, sentences: Iterable[tuple[Words, float]], background: Mapping[str, float]
) -> None:
    """Each source of sentences gets the share of the model that its weights add up to."""
    counts: list[defaultdict[Words, float]] = [defaultdict(float) for _ in range(ORDER)]
    for words, weight in sentences:
        padded = (START, *words, END)
        for order, table in enumerate(counts, 1):
            for first in range(order == 1, len(padded) - order + 1):
                table[padded[first : first + order]] += weight

    model: defaultdict[Words, float] = defaultdict(float, {(UNKNOWN,): UNKNOWN_SHARE})
    general = {(word,): frequency for word, frequency in background.items()}
    for source, share in ((counts[0], 1 - BACKGROUND_SHARE), (general, BACKGROUND_SHARE)):
        total = sum(source.values())
        for gram, count in source.items():
            model[gram] += share * count / total
    model[START,] = 1e-99
    sections = [list(model)]
    backoffs: dict[Words, float] = {}
    for table in counts[1:]:
        kept = [
            (gram, count)
            for gram, count in nlargest(MAX_NGRAMS, table.items(), key=itemgetter(1))
            if gram[:-1] in model and gram[1:] in model
        ]
        totals: defaultdict[Words, float] = defaultdict(float)
        for gram, count in table.items():
            totals[gram[:-1]] += count
        own = {gram: (1 - BACKOFF_SHARE) * count / totals[gram[:-1]] for gram, count in kept}
        for gram, probability in own.items():
            backoffs[gram[:-1]] = backoffs.get(gram[:-1], 1) - probability
        for gram, probability in own.items():
            model[gram] = probability + backoffs[gram[:-1]] * model[gram[1:]]
        sections.append(list(own))

    with path.open("w", encoding="utf-8") as file:
        print("\\data\\", file=file)
        for order, grams in enumerate(sections, 1):
            print(f"ngram {order}={len(grams)}", file=file)
        for order, grams in enumerate(sections, 1):
            print(f"\n\\{order}-grams:", file=file)
            for gram in grams:
                backoff = f"\t{math.log10(backoffs[gram]):.5f}" if gram in backoffs else ""
                print(f"{math.log10(model[gram]):.5f}\t{' '.join(gram)}{backoff}", file=file)
        print("\n\\end\\", file=file)


class NgramModel:
    def __init__(self, path: Path) -> None:
        config = kenlm.Config()
        config.show_progress = False
        config.arpa_complain = kenlm.ARPALoadComplain.NONE
        self._model = kenlm.Model(str(path), config)

    def probabilities(self, words: Words) -> list[float]:
        """Of each word after those before it, and then of the sentence ending."""
        return [10**score for score, *_ in self._model.full_scores(" ".join(words))]

    def log_probability(self, words: Words) -> float:
        """Of the whole sentence, in nats."""
        return float(self._model.score(" ".join(words))) * math.log(10)
