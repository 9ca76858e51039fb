"""From a request to ranked meanings, across every app."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from commute.model.errors import CommuteError
from commute.model.result import Meaning, Result
from commute.understand.app import App
from commute.understand.decision import conclude
from commute.understand.finder import MAX_WORDS, Finder
from commute.understand.intents import Intents
from commute.understand.request import Request

PLAUSIBLE = 0.03  # an intent that is less likely is not followed up
SURE = 0.9
ABSENT = 0.1  # how often people ask for what an app lacks, against what it has


@dataclass(frozen=True)
class Claim:
    """One app's account of a request."""

    odds: float  # that the request is for it, against being for nothing
    meanings: Sequence[Meaning]  # supposing that it is


@dataclass(frozen=True)
class Interpreter:
    names: Finder  # of what needs no verb: a song's name is a request, and so is "stop"
    intents: Intents

    def __call__(self, request: Request) -> Result:
        finding = self.names(request)
        count = len(self.names.corpus.spoken.words(request.text))
        if count > MAX_WORDS and not request.hearing:
            raise CommuteError(f"A request can have {MAX_WORDS} words; this has {count}.")
        if not finding.words:
            return Result("", "none", "reject")
        if request.context.reply_to:
            return self._weigh(request, [Meaning("message")], [])
        command = finding.matches and finding.matches[0].document.kind == "command"
        if (command and finding.matches[0].said == finding.words) or (
            finding.is_clear and finding.words[0] == "play"
        ):
            return conclude(request.text, finding.meanings, "play")
        intents = [i for i in self.intents(request) if i.probability > PLAUSIBLE]
        others = sum(i.probability for i in intents if i.intent not in ("play", "none"))
        found = finding.meanings if finding.is_clear or others < SURE else []
        return self._weigh(request, intents, found)

    def _weigh(
        self, request: Request, intents: Sequence[Meaning], found: Sequence[Meaning]
    ) -> Result:
        total = sum(meaning.probability for meaning in found)
        claims = [Claim(_odds(total), _scaled(found, 1 / (total + 1e-12)))]
        by_app: dict[App, list[Meaning]] = {}
        for intent in intents:
            for app in self.intents.owners(intent):
                by_app.setdefault(app, []).append(intent)
        for app, own in by_app.items():
            share = sum(intent.probability for intent in own)
            meanings = app.interpret(request, _scaled(own, 1 / share))
            fit = sum(meaning.probability for meaning in meanings)
            if fit or own[0].intent != "play":
                claims.append(Claim(_odds(share) * (fit + ABSENT * (1 - fit)), meanings))
        odds = 1 + sum(claim.odds for claim in claims)
        meanings = [m for claim in claims for m in _scaled(claim.meanings, claim.odds / odds)]
        return conclude(request.text, meanings, intents[0].intent if intents else "none")


def _odds(probability: float) -> float:
    return probability / (1.002 - probability)


def _scaled(meanings: Sequence[Meaning], factor: float) -> list[Meaning]:
    return [replace(meaning, probability=factor * meaning.probability) for meaning in meanings]
