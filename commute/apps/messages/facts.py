"""What a template must leave as it was said: yes or no, numbers, times, names and places."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import Self

from commute.apps.messages.words import NUMERALS, plain, tokens, word_set, written_out
from lm.lattice import Words

YES = word_set("yes yeah yep yup okay sure absolutely definitely certainly")
NO = word_set("no nope nah")
DENIALS = NO | word_set(
    "not never nothing nobody none nowhere neither nor unable impossible cancel cancelled canceled "
    "decline refuse doubt pass disagree"
)
HEDGES = word_set("maybe perhaps probably possibly might")
OPPOSITES = [
    pair.split("/")
    for pair in word_set(
        "in/out on/off up/down early/late earlier/later now/later before/after more/less "
        "left/right open/close open/closed lock/unlock locked/unlocked good/bad right/wrong "
        "free/busy won/lost with/without come/go start/stop front/back inside/outside "
        "upstairs/downstairs love/hate"
    )
]

DAYS = word_set("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = word_set("january february april june july august september october november december")
TIMES = DAYS | MONTHS | word_set(
    "today tonight tomorrow yesterday morning afternoon evening night noon midday midnight "
    "lunchtime bedtime minute hour day week weekend fortnight month year half quarter next last "
    "couple few first second third fourth fifth sixth seventh eighth ninth tenth"
)  # fmt: skip
UNITS = word_set(
    "am pm second minute min hour day week month year mile kilometre kilometer block metre meter "
    "pound dollar euro quid buck cent pence percent degree people"
)
QUALIFIERS = word_set("at by until before after around past from minus")  # of the next number

PEOPLE = word_set(
    "mum mom mummy mommy mother dad daddy father grandma grandad grandpa granny nan brother sister "
    "son daughter wife husband aunt uncle boss"
)
PLACES = word_set(
    "home work school office station airport hospital gym shop store supermarket mall pub bar club "
    "restaurant cafe hotel church library bank beach cinema theatre theater garage town college "
    "university nursery pool stadium pharmacy dentist doctor vet market gate entrance lobby"
)
DETERMINERS = word_set("the my your our his her their")

_NEVER_NAMES = TIMES | NUMERALS | YES | NO | word_set(
    "i you we it am pm is are can do did not how what when where why and but see sorry thanks"
)  # fmt: skip
_AGREEABLE = re.compile(r"\b(no (problems?|worries)|not a problem|can not wait$|why not$)")
_NAMING = re.compile(  # what follows is a name or a place, unless it is an everyday word
    r"(?:^| )(?:at|in|near|from|outside|with|tell|ask|meet|(?:way|going|heading|driving|off) to)"
    rf"(?: (?:{'|'.join(DETERMINERS)}))?$"
)


@dataclass(frozen=True)
class Facts:
    words: Words
    stance: tuple[bool, bool, bool, int]  # says yes, opens with no, hedges; and how many denials
    numbers: tuple[Words, ...]  # each with its "by" or its "minutes"
    times: Words
    names: frozenset[str]  # of people and places

    @classmethod
    def of(cls, text: str, everyday: Container[str]) -> Self:
        """A word that is not `everyday` is taken for a name wherever one could stand."""
        words = tuple(_AGREEABLE.sub("okay", " ".join(plain(text))).split())
        singular = [word.removesuffix("'s").removesuffix("s") for word in words]
        yes = any(w in YES and words[at - 1 : at] != ("not",) for at, w in enumerate(words))
        no, hedges = bool(NO.intersection(words[:1])), bool(HEDGES.intersection(words))
        named = (word for token in names(tokens(text), everyday) for word in written_out(token))
        return cls(
            words,
            (yes, no, hedges, sum(word in DENIALS for word in words)),
            tuple(_numbers(words)),
            tuple(word for word in singular if word in TIMES),
            frozenset(named) | (PEOPLE | PLACES).intersection(words),
        )

    def are_kept_by(self, other: Self) -> bool:
        return self.agree_with(other) and not self._are_reversed_by(other)

    def agree_with(self, other: Self) -> bool:
        return (
            (self.stance, self.numbers, self.times) == (other.stance, other.numbers, other.times)
            and self.names.issubset(other.words)
            and other.names.issubset(self.words)
        )

    def _are_reversed_by(self, other: Self) -> bool:
        """As "turn it on" is by "turn it off", or "can come, can't stay" by "can't come"."""
        ours, theirs = set(self.words), set(other.words)
        changed = ours ^ theirs
        return any(
            a in changed and b in changed and (a in ours) != (b in ours) for a, b in OPPOSITES
        ) or bool((_denied(self.words) ^ _denied(other.words)) & ours & theirs)


def names(written: Words, everyday: Container[str]) -> Iterator[str]:
    for at, token in enumerate(written):
        word = (*written_out(token), "")[0]
        if not token[0].isalpha() or word in _NEVER_NAMES:
            continue
        cued = _NAMING.search(" ".join(written[max(at - 3, 0) : at]).lower())
        if (token[0].isupper() and at) or (word not in everyday and (cued or token[0].isupper())):
            yield token


def _numbers(words: Words) -> Iterator[Words]:
    for is_number, run in groupby(range(len(words)), lambda at: words[at] in NUMERALS):
        if is_number:
            places = list(run)
            start, end = places[0], places[-1] + 1
            after = [word.removesuffix("s") for word in words[end : end + 2] if word != "more"]
            unit = UNITS.intersection(after[:1])
            qualifier = QUALIFIERS.intersection(words[start - 1 : start])
            yield *qualifier, *words[start:end], *unit


def _denied(words: Words) -> set[str]:
    return {word for before, word in pairwise(words) if before == "not"}
