"""From a request to ranked meanings, across every app."""

from collections.abc import Sequence
from dataclasses import replace

from commute.model.context import Context
from commute.model.errors import CommuteError
from commute.model.result import Meaning, Result
from commute.understand.app import App, Directory
from commute.understand.claims import Claim, scaled, weigh
from commute.understand.decision import conclude
from commute.understand.expectations import answers, expected, is_command, is_unmistakable
from commute.understand.finder import MAX_WORDS, Finder, Finding
from commute.understand.followups import FollowUp
from commute.understand.intents import Intents
from commute.understand.priming import Primer
from commute.understand.request import Request

PLAUSIBLE = 0.03  # an intent that is less likely is not followed up
SURE = 0.9
CHATTER_SUPPORT = 0.3  # what is left of a loose match's odds in talk that is not for the car
PLAY_SUPPORT = 2.0
BARE_SUPPORT = 0.3  # a name alone is likelier to be of music than of a person or a place
NAME_WORDS = 5
POINTING_SUPPORT = 0.002  # with a finger on the screen, "play this" is not for the song "This"


class Interpreter:
    def __init__(self, names: Finder, directories: Sequence[Directory], intents: Intents) -> None:
        """`names` finds what needs no verb: a song's name is a request, and so is "stop"."""
        self.names, self.intents = names, intents
        self._directories = directories
        self._primer = Primer(lambda: intents.examples)

    def __call__(self, request: Request) -> Result:
        corpus, context = self.names.corpus, request.context
        words = corpus.spoken.words(request.text)
        if len(words) > MAX_WORDS and not request.hearing:
            raise CommuteError(f"A request can have {MAX_WORDS} words; this has {len(words)}.")
        if not words:
            return Result("", "none", "reject")
        finding = self.names(request, answers(context))
        if not context.before or context.reply_to:
            return self._interpret(finding)
        follow_up = FollowUp(request, context.before, corpus.spoken)
        if not is_command(finding) and (result := follow_up.reranked()):
            return result
        alone = replace(context, before=None, shown=())
        return follow_up.revised(self._interpret(finding), lambda text: self._read(text, alone))

    def plain(self, request: Request) -> Result | None:
        """The result of a request that leaves no doubt, at little cost; else None."""
        finding = self.names(request, answers(request.context))
        return self(request) if finding.words and is_unmistakable(finding) else None

    def _read(self, text: str, context: Context) -> Result:
        return self._interpret(self.names(Request.typed(text, context)))

    def _interpret(self, finding: Finding) -> Result:
        request, context = finding.request, finding.request.context
        if is_unmistakable(finding):
            return conclude(request.text, finding.meanings, finding.meanings[0].intent)
        if request.hearing and context.salient:
            hearing = self._primer(request.hearing, context.salient, self.names.corpus)
            request = replace(request, hypotheses=hearing.hypotheses, hearing=hearing)
            finding = replace(finding, request=request)
        intents = expected(self._intents(request), request, finding.words)
        plausible = [intent for intent in intents if intent.probability > PLAUSIBLE]
        claims = [self._names_claim(finding, intents), *self._apps_claims(request, plausible)]
        if len(finding.words) <= NAME_WORDS and not context.reply_to and not request.is_late:
            claims += self._directories_claims(request, intents)
        return conclude(request.text, weigh(claims), _likeliest(intents))

    def _intents(self, request: Request) -> list[Meaning]:
        intents = self.intents(request)
        unsure = request.context.salient and intents[0].probability < SURE and not request.is_late
        if request.hearing and unsure and (more := request.hearing.more_hypotheses()):
            return self.intents(replace(request, hypotheses=more))
        return intents

    def _names_claim(self, finding: Finding, intents: Sequence[Meaning]) -> Claim:
        """The slow search is spared when the request is surely for another app."""
        context = finding.request.context
        play = sum(i.probability for i in intents if i.intent == "play" and "about" not in i.slots)
        chatter = sum(i.probability for i in intents if i.intent == "none")
        pointing = sum(i.probability for i in intents if "about" in i.slots and context.salient)
        if context.reply_to and not play:
            return Claim(0, [])
        if 1 - play - chatter > SURE and not finding.is_promising:
            return Claim(0, [])
        support = PLAY_SUPPORT**play * POINTING_SUPPORT**pointing
        return Claim.by_name(
            finding.meanings, support * (1 if finding.is_clear else CHATTER_SUPPORT**chatter)
        )

    def _directories_claims(self, request: Request, intents: Sequence[Meaning]) -> list[Claim]:
        """Of those that the intents did not already point to."""
        asked = self.intents.owners(intents[0]) if intents[0].probability > 0.5 else []
        unasked = (d for d in self._directories if not any(d is app for app in asked))
        return [Claim.by_name(directory.named(request), BARE_SUPPORT) for directory in unasked]

    def _apps_claims(self, request: Request, intents: Sequence[Meaning]) -> list[Claim]:
        by_app: dict[App, list[Meaning]] = {}
        for intent in intents:
            for app in self.intents.owners(intent):
                by_app.setdefault(app, []).append(intent)
        claims: list[Claim] = []
        for app, own in by_app.items():
            share = sum(intent.probability for intent in own)
            late = bool(claims) and request.is_late
            meanings = [] if late else app.interpret(request, scaled(own, 1 / share))
            if meanings or own[0].intent != "play":  # whose names have had their say
                claims.append(Claim.by_intent(share, meanings))
        return claims


def _likeliest(intents: Sequence[Meaning]) -> str:
    """With the probabilities of its different slots summed."""
    names = dict.fromkeys(intent.intent for intent in intents[:8])
    return max(names, key=lambda name: sum(i.probability for i in intents if i.intent == name))
