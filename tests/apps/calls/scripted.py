"""A hearing that needs no audio."""

from dataclasses import dataclass, field

from rapidfuzz.distance import Levenshtein


@dataclass
class Scripted:
    """Any other wording scores less for each letter by which it differs from those given."""

    quick: dict[str, float]
    steered: dict[str, float] = field(default_factory=dict)
    no_speech = 0.0

    @property
    def hypotheses(self):
        return list(self.quick.items())

    def more_hypotheses(self):
        return self.hypotheses

    def expecting(self, expected):
        return list(self.steered.items())

    def score(self, texts):
        known = {text.lower(): score for text, score in (self.quick | self.steered).items()}
        return [
            known.get(text, max(s - Levenshtein.distance(text, k) for k, s in known.items()))
            for text in map(str.lower, texts)
        ]

    def prejudice(self, texts):
        return [0.0] * len(texts)
