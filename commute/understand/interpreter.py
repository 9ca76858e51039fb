"""From a request to ranked meanings, across every app."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from commute.model.context import Context
from commute.model.errors import CommuteError
from commute.model.result import MAX_CHOICES, Choice, Meaning, Result
from commute.understand.answers import last_try
from commute.understand.app import App, Directory
from commute.understand.claims import Claim, scaled, weigh
from commute.understand.decision import OFFER, conclude
from commute.understand.expectations import (
    answers,
    asks_to_play,
    expected,
    is_command,
    is_plainly_music,
    is_unmistakable,
    may_follow_up,
)
from commute.understand.finder import MAX_WORDS, Finder, Finding
from commute.understand.followups import FollowUp
from commute.understand.intents import Intents
from commute.understand.priming import Primer
from commute.understand.request import Request

PLAUSIBLE = 0.03  # an intent that is less likely is not followed up
SURE, CERTAIN = 0.9, 0.97
CLEAR = 0.8

# A match's odds are scaled by the intent model's probability for it, against what is usual, to a
# power. That is small where the model knows least: a title can be any words, and noise garbles.
USUAL_FOR_MUSIC, USUAL_FOR_COMMANDS = 0.2, 0.7
EXACT_POWER, HEARD_POWER = 0.25, 0.4
MOST_SUPPORT = 2.0
CORROBORATED_SUPPORT = 6.0
BARE_SUPPORT = 0.3  # a name alone is likelier to be of music than of a person or a place
NAME_WORDS = 5
LIKELY_ODDS = 1  # on music, past which the other apps are hurried
SETTLED_ODDS = 50  # on a song, past which no person or place is looked for
POINTING_SUPPORT = 0.002  # with a finger on the screen, "play this" is not for the song "This"


class Interpreter:
    def __init__(
        self,
        names: Finder,
        directories: Sequence[Directory],
        intents: Intents,
        is_message: Callable[[Request], bool],
    ) -> None:
        """`names` finds what needs no verb: a song's name is a request, and so is "stop".

        `is_message` knows one by its form, since its text can be about anything.
        """
        self.names, self.intents = names, intents
        self._directories, self._is_message = directories, is_message
        self._primer = Primer(lambda: intents.examples)

    def __call__(self, request: Request) -> Result:
        corpus, context = self.names.corpus, request.context
        words = corpus.spoken.words(request.text)
        if len(words) > MAX_WORDS and not request.hearing:
            raise CommuteError(f"A request can have {MAX_WORDS} words; this has {len(words)}.")
        if not words:
            return Result("", "none", "reject")
        request = last_try(request)
        finding = self.names(request, answers(context))
        if not context.before or context.reply_to or is_plainly_music(finding):
            return self._interpret(finding)
        follow_up = FollowUp(request, context.before, corpus.spoken)
        alone = replace(context, before=None, shown=())
        result = None if is_command(finding) else follow_up.reranked()
        result = result or follow_up.revised(self._interpret(finding), partial(self._read, alone))
        return follow_up.annotated(result)

    def if_clear(self, request: Request) -> Result | None:
        """The result, if the request is plainly a command or a name and a rough hearing will do."""
        finding = self.names(request)
        if not finding.is_clear or may_follow_up(finding):
            return None
        result = self._interpret(finding)
        if not result.meanings or result.intent != finding.meanings[0].intent:
            return None
        return result if sum(m.probability for m in result.meanings[:MAX_CHOICES]) > CLEAR else None

    def primed(self, request: Request) -> Request:
        """A spoken request, heard in the light of what is salient."""
        assert request.hearing
        hearing = self._primer(request.hearing, request.context.salient, self.names.corpus)
        return replace(request, hypotheses=hearing.hypotheses, hearing=hearing)

    def intents_of(self, request: Request, touched: Choice | None) -> list[Meaning]:
        """If the first hearing leaves them in doubt, listens again for talk of what was touched."""
        intents = self.intents(request)
        if not request.hearing or request.is_late:
            return intents
        if intents[0].probability > SURE and not (touched and intents[0].intent == "none"):
            return intents
        if touched:
            again = request.hearing.expecting(self._primer.expected(touched.kind))
        else:
            again = request.hearing.more_hypotheses()
        return self.intents(replace(request, hypotheses=again)) if again else intents

    def _read(self, context: Context, text: str) -> Result:
        return self._interpret(self.names(Request.typed(text, context)))

    def _interpret(self, finding: Finding) -> Result:
        request, context = finding.request, finding.request.context
        if is_unmistakable(finding):
            return conclude(request.text, finding.meanings, finding.meanings[0].intent)
        if not context.reply_to and self._is_message(request):
            claims = self._apps_claims(request, [Meaning("message")])
            return conclude(request.text, weigh(claims), "message")
        if request.hearing and context.salient:
            request = self.primed(request)
            if request.text != finding.request.text or context.touched:  # or it is searched twice
                finding = replace(finding, request=request)
        if request.hearing and not finding.is_clear:
            intents = self.intents_of(request, context.touched)
        else:
            intents = self.intents(request)
        intents = expected(intents, request, finding.words)
        shares = _by_name(intents)
        claims = self._claims(finding, request, intents)
        return conclude(request.text, weigh(claims), max(shares, key=shares.__getitem__))

    def _claims(self, finding: Finding, request: Request, intents: list[Meaning]) -> list[Claim]:
        """The likelier of music and the other apps goes first, and may spare the other its work."""
        plausible = [intent for intent in intents if intent.probability > PLAUSIBLE]
        if request.context.reply_to:
            return self._apps_claims(request, plausible)
        shares, playing = _by_name(intents), asks_to_play(finding.words)
        elsewhere = 1 - shares["play"] - shares["none"]
        if elsewhere > SURE:
            claims, hurry = self._apps_claims(request, plausible), False
            names = _names_claim(finding, intents, _needs_search(finding, elsewhere, claims))
        else:
            names = _names_claim(finding, intents, search=True)
            hurry = playing or names.odds > LIKELY_ODDS
            claims = self._apps_claims(request, plausible, hurry)
        settled = any(m.probability * names.odds > SETTLED_ODDS for m in names.meanings[:1])
        if not (settled or playing or request.is_late):
            claims += self._directories_claims(request.hurried() if hurry else request, intents)
        return [names, *claims]

    def _directories_claims(self, request: Request, intents: Sequence[Meaning]) -> list[Claim]:
        """Of those that the intents did not already point to."""
        asked: Sequence[object] = self.intents.owners(intents[0]) * (intents[0].probability > 0.5)
        unasked = (directory for directory in self._directories if directory not in asked)
        return [
            Claim.by_name(directory.named(request), lambda _: BARE_SUPPORT) for directory in unasked
        ]

    def _apps_claims(
        self, request: Request, intents: Sequence[Meaning], hurry: bool = False
    ) -> list[Claim]:
        """In a `hurry`, an app that is less likely than not does not listen again."""
        by_app: dict[App, list[Meaning]] = {}
        for intent in intents:
            for app in self.intents.owners(intent):
                by_app.setdefault(app, []).append(intent)
        claims: list[Claim] = []
        for app, own in by_app.items():
            share = sum(intent.probability for intent in own)
            late = bool(claims) and request.is_late
            given = request.hurried() if hurry and share < 0.5 else request
            meanings = [] if late else app.interpret(given, scaled(own, 1 / share))
            if meanings or own[0].intent != "play":  # whose names have had their say
                claims.append(Claim.by_intent(share, meanings))
        return claims


def _needs_search(finding: Finding, elsewhere: float, claims: Sequence[Claim]) -> bool:
    """Whether to look for music, though the intent is very probably another app's."""
    if elsewhere > CERTAIN and len(finding.words) > NAME_WORDS:
        return False
    answered = any(m.probability > OFFER for claim in claims for m in claim.meanings[:1])
    return not (answered and finding.request.hearing) or finding.is_promising


def _names_claim(finding: Finding, intents: Sequence[Meaning], search: bool) -> Claim:
    """The looser a match is, the more it needs the intent model to agree with it."""
    if not search:
        return Claim(0, [])
    request, shares = finding.request, _by_name(intents)
    pointing = sum(i.probability for i in intents if "about" in i.slots)
    power = EXACT_POWER if finding.is_exact else HEARD_POWER if request.hearing else 1
    corroborated = [m.document.key for m in finding.matches[:1] if m.is_corroborated]

    def support(meaning: Meaning) -> float:
        if meaning.choice and meaning.choice.key in corroborated:
            return CORROBORATED_SUPPORT
        usual = USUAL_FOR_MUSIC if meaning.choice else USUAL_FOR_COMMANDS
        agreement: float = min(((shares[meaning.intent] + 1e-4) / usual) ** power, MOST_SUPPORT)
        return agreement * POINTING_SUPPORT ** (pointing if request.context.salient else 0)

    return Claim.by_name(finding.meanings, support)


def _by_name(intents: Sequence[Meaning]) -> defaultdict[str, float]:
    """Each intent's probability, summed over its slots."""
    shares: defaultdict[str, float] = defaultdict(float)
    for intent in intents:
        shares[intent.intent] += intent.probability
    return shares
