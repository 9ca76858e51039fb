"""What the context leads the interpreter to expect."""

import re
from collections.abc import Sequence
from dataclasses import replace

from commute.model.context import Context
from commute.model.result import MAX_CHOICES, Meaning
from commute.understand.answers import PRONOUNS, Correction
from commute.understand.claims import scaled
from commute.understand.commands import KIND as COMMAND
from commute.understand.commands import vocabulary
from commute.understand.examples import label_of
from commute.understand.finder import Finding
from commute.understand.request import Request
from lm.lattice import Words

ANSWER_BOOST = 4.0  # nats of prior for "yes", "no" and "two", straight after a question
ANSWER_ODDS = 30  # on a request's being for the app that asked a question, or that was drawn on
ANSWER_FLOOR = 1.0  # since an answer need not sound like a request at all

_POINTING = PRONOUNS | {"one", "other"}
_PLAYING = re.compile(
    r"(?:please |(?:can|could) you |i want to |i'd like to )?(?:play|put on|hear|listen to)\b"
)
_NOT_PLAYING = ("pause", "cancel", "no", "help")
# All else that is said to a message is a reply to it: "yes", "stop by the shop", "call me later".
_NOT_REPLIES = {
    "cancel": "cancel|cancel that|never mind|stop listening",
    "read_message": "read (?:it|that|the message)(?: again| out)?",
    "repeat": "say that again|repeat that",
    "call": r"(?:call|phone|ring) (?:him|her|them|back)(?: back| instead)*(?: (?:at|on) .+)?",
}


def answers(context: Context) -> dict[str, float]:
    """Boosts for the commands that answer the last turn, if it asked something."""
    if not context.before or context.before.decision not in ("choose", "confirm"):
        return {}
    rows = (Meaning("select", slots={"row": row + 1}) for row in range(MAX_CHOICES))
    return dict.fromkeys(map(label_of, (Meaning("yes"), Meaning("no"), *rows)), ANSWER_BOOST)


def is_open(context: Context) -> bool:
    """Whether the request may well be for music, or a command."""
    confirming = context.before and context.before.decision == "confirm"
    return not (confirming or context.reply_to or context.strokes)


def may_follow_up(finding: Finding) -> bool:
    """Whether it may be an answer to the last turn, or a correction of it."""
    before = finding.request.context.before
    if not before or is_plainly_music(finding):
        return False
    correction = Correction.of(finding.words)
    if before.decision == "choose" or correction.marked or correction.wants_another:
        return True
    return finding.meanings[0].intent in ("yes", "no", "select")


def asks_to_play(words: Words) -> bool:
    return bool(_PLAYING.match(" ".join(words)))


def is_command(finding: Finding) -> bool:
    """Word for word."""
    if not vocabulary().issuperset(finding.words):  # which needs no search
        return False
    commands = (match for match in finding.matches[:1] if match.document.kind == COMMAND)
    return any(match.said == finding.words and match.is_whole for match in commands)


def is_unmistakable(finding: Finding) -> bool:
    """Whether no other app need be asked."""
    context = finding.request.context
    if is_command(finding):
        return not (context.reply_to or context.strokes)
    return is_plainly_music(finding)


def is_plainly_music(finding: Finding) -> bool:
    """Whether it asks to play a name that is clear, and is not "this" or "the other one"."""
    if not asks_to_play(finding.words) or not finding.is_clear:
        return False
    match, context = finding.matches[0], finding.request.context
    named = {word for segment in match.segments if segment.field for word in segment.said}
    refers = (context.salient or context.before) and named & _POINTING and len(named) < 4
    return not refers and match.document.kind != COMMAND


def expected(intents: Sequence[Meaning], request: Request, words: Words) -> list[Meaning]:
    """The intents again, now that it is known what the request was made in answer to."""
    context = request.context
    if context.reply_to:
        text = " ".join(words)
        found = (name for name, pattern in _NOT_REPLIES.items() if re.fullmatch(pattern, text))
        return [Meaning(next(found, "message"))]
    if context.strokes:  # then "this" is on the map
        intents = [intent for intent in intents if intent.intent != "whats_playing"]
    if words[:1] == ("play",):  # then "stop" or "silence" is a song
        intents = [i for i in intents if i.intent not in _NOT_PLAYING and not i.slots.get("mute")]
    asked = context.before.intent if context.before and context.before.question else None
    favoured = "place" if context.strokes else asked
    floor = ANSWER_FLOOR / max(sum(intent.intent == favoured for intent in intents), 1)
    weighed = [
        replace(i, probability=ANSWER_ODDS * i.probability + floor) if i.intent == favoured else i
        for i in intents
    ]
    weighed.sort(key=lambda intent: -intent.probability)
    return scaled(weighed, 1 / sum(intent.probability for intent in weighed))
