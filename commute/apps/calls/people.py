"""Finds the people whom a request names."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from commute.apps.calls.card import Contact, folded
from commute.apps.calls.contacts import Contacts
from commute.apps.calls.directory import Directory
from commute.apps.calls.lines import calls_to, lines
from commute.apps.calls.matching import (
    SPELLED_OUT,
    Mention,
    evidence_of,
    from_spelling,
    guesses,
    mentions,
)
from commute.apps.calls.names import FAMILY
from commute.apps.calls.wording import label_in, surplus
from commute.model.context import Context
from commute.model.result import MAX_CHOICES, Meaning
from commute.store.home import Home
from commute.understand.decision import ACT
from commute.understand.finder import SHOWN_BOOST, STAGES, Finder, Finding
from commute.understand.loading import loading
from commute.understand.request import Request
from commute.understand.search import Breadth
from index.emissions import Weights

CACHE = "contacts"
MAX_PEOPLE, MAX_MEANINGS = 8, 12
PER_CALL = 3.0  # each recent call makes someone this much likelier, against 1 for none
LACKS_LABEL = 0.1  # "Anna at work" is seldom an Anna with no work number
UNSURE = 0.8 * ACT  # the most that all guesses are worth: they are offered, and never presumed
SURPLUS = 0.05  # for each other word, where there should be only a name
AT_FACE_VALUE = 0.1  # with no verb, "thanks" is seldom a try at Franks
WORTH_HEARING = 0.15  # a name that is spelled this much like the hearing is put to the audio
ALSO_RAN = 1e-4
BRIEF = Breadth(recalled=12, kept=6, nats=5, least=3)
WHOLE_NAMES = Weights(partial=8)  # every usual part of a name is a document of its own


class People:
    """One revision of the address book, ready to search."""

    def __init__(self, home: Home, contacts: Contacts) -> None:
        self._contacts = contacts
        self.directory = Directory(contacts, home.cache / CACHE / "names")
        self.finder = Finder(CACHE, [self.directory], home)
        self.finder.weights = WHOLE_NAMES

    @property
    def is_indexed(self) -> bool:
        return self.finder.is_indexed and self.directory.is_cached

    @loading()
    def opened(self) -> Self:
        """With its index built and its names read, so that no request waits for them."""
        self.finder.refresh()
        self.directory.boosts(self._favour(Context()))
        _ = self.directory.names
        return self

    def asked_for(self, request: Request) -> list[Meaning]:
        """By a whole request, such as "ring Anna at work"."""
        favour = self._favour(request.context)
        found = self._mentions(self.finder(request, self.directory.boosts(favour)))
        return self._meanings(found, favour, textable=False)

    def named(self, request: Request, textable: bool) -> list[Meaning]:
        """By a name alone. An exact spelling needs no search."""
        favour = self._favour(request.context)
        written = folded(request.text)
        for key in (written, written.removeprefix("my "), written.removeprefix("the ")):
            if name := self.directory.names.get(key):
                # With no verb before it, a surname such as Flowers may as well be a song.
                usual = textable or max(name.bearers.values()).weight > FAMILY
                sure = SPELLED_OUT if usual or " " in key else UNSURE
                return self._meanings([Mention(key, sure)], favour, textable)
        finding = self.finder(request, self.directory.boosts(favour))
        matches = finding.search(finding.lattice(request.hypotheses), BRIEF)
        found = mentions(from_spelling(finding, matches), None)
        if request.hearing and any(m.probability > WORTH_HEARING or m.is_called for m in found[:1]):
            found = self._mentions(finding)
        else:
            found = [_scaled(m, SURPLUS ** len(surplus(m.around))) for m in found]
        is_ordinary = finding.search.corpus.english.keys() >= set(finding.words)
        if not textable and (is_ordinary or not request.hearing):
            found = [m if m.exact else _scaled(m, AT_FACE_VALUE) for m in found]
        return self._meanings(found, favour, textable)

    def _mentions(self, finding: Finding) -> list[Mention]:
        """A call whose name is left in doubt is listened to once more."""
        hearing = finding.request.hearing
        found = mentions(evidence_of(finding), hearing)
        if not (hearing and found and found[0].is_called) or finding.request.is_late:
            return found
        if self._is_settled(found) or not self.directory.expected:
            return found
        return guesses(finding, hearing, self.directory.expected)

    def _is_settled(self, found: Sequence[Mention]) -> bool:
        """Names for one person, such as "mum" and "mom", count together."""
        names = self.directory.names
        bearers = [names[m.key].bearers.keys() if m.key in names else set() for m in found]
        alike = (m for m, own in zip(found, bearers, strict=True) if own & bearers[0])
        return found[0].exact and sum(mention.probability for mention in alike) > UNSURE

    def _favour(self, context: Context) -> dict[str, float]:
        favour = {key: 1 + PER_CALL * calls for key, calls in self._contacts.habits().items()}
        shown = {choice.key for choice in context.shown if choice.kind == "contact"}
        return favour | {key: favour.get(key, 1) * math.exp(SHOWN_BOOST) for key in shown}

    def _meanings(
        self, found: Sequence[Mention], favour: Mapping[str, float], textable: bool
    ) -> list[Meaning]:
        totals: dict[str, float] = {}
        best: dict[str, tuple[float, Mention]] = {}
        for mention in found:
            for key, share in self._shares(mention, favour, textable).items():
                probability = share * max(mention.probability, ALSO_RAN)
                totals[key] = totals.get(key, 0) + probability
                if probability > best.get(key, (0,))[0]:
                    best[key] = probability, mention
        people = sorted(totals, key=lambda key: -totals[key])[:MAX_PEOPLE]
        contacts = self.directory.book.contacts
        unsure = [key for key in people if self._is_guess(contacts[key], best[key][1])]
        if (guessed := sum(totals[key] for key in unsure)) > UNSURE:
            totals |= {key: totals[key] * UNSURE / guessed for key in unsure}
        each = [_calls(contacts[key], totals[key], best[key][1], textable) for key in people]
        if question := self._which(found, totals):
            each = [[replace(m, question=m.question or question) for m in some] for some in each]
        other_lines = [meaning for meanings in each for meaning in meanings[1:]]
        return [*(meanings[0] for meanings in each), *other_lines][:MAX_MEANINGS]

    def _which(self, found: Sequence[Mention], totals: Mapping[str, float]) -> str:
        """A question, if the name is plain but more people have it than a list can show."""
        name = self.directory.names.get(found[0].key) if found else None
        if not name or len(name.bearers) <= MAX_CHOICES or max(totals.values()) >= ACT:
            return ""
        return f"Which {name.text}?" if sum(totals[key] for key in name.bearers) > UNSURE else ""

    def _shares(
        self, mention: Mention, favour: Mapping[str, float], textable: bool
    ) -> dict[str, float]:
        if mention.key not in self.directory.names:  # the book changed as it was being indexed
            return {}
        shares = self.directory.bearers(mention.key, favour)
        for key in shares:
            contact = self.directory.book.contacts[key]
            if not lines(contact, _labels(contact, mention), textable):
                shares[key] *= LACKS_LABEL
        total = sum(shares.values())
        return {key: share / total for key, share in shares.items()}

    def _is_guess(self, contact: Contact, mention: Mention) -> bool:
        labels = {word for label in _labels(contact, mention) for word in label.split()}
        bearer = self.directory.names[mention.key].bearers[contact.key]
        return not (mention.exact and bearer.sure and labels.issuperset(mention.unexplained))


def _calls(contact: Contact, probability: float, mention: Mention, textable: bool) -> list[Meaning]:
    stages = mention.match.scores if mention.match else {}
    scores = {stage: stages[stage] for stage in STAGES if stage in stages}
    said = mention.key.split()
    matched = frozenset(word for word in contact.card.name.split() if folded(word) in said)
    return [
        replace(m, choice=m.choice and replace(m.choice, matched=matched), scores=scores)
        for m in calls_to(contact, probability, _labels(contact, mention), textable)
    ]


def _scaled(mention: Mention, factor: float) -> Mention:
    return replace(mention, probability=factor * mention.probability)


def _labels(contact: Contact, mention: Mention) -> tuple[str, ...]:
    return label_in(mention.around, [label for n in contact.numbers for label in n.labels])
