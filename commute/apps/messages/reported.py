"""Turns reported speech into what is to be sent: "ask her if she is home" is "Are you home?"."""

import re

from commute.apps.messages.facts import TIMES

_TURNED = {
    "is": "Are you", "'s": "Are you", "'re": "Are you", "are": "Are you", "was": "Were you",
    "has": "Have you", "'s got": "Have you got", "can": "Can you", "could": "Could you",
    "will": "Will you", "'ll": "Will you", "would": "Would you", "'d like": "Would you like",
    "isn't": "Aren't you", "wasn't": "Weren't you", "hasn't": "Haven't you", "doesn't": "Don't you",
}  # fmt: skip
_INDIRECT = re.compile(
    r"(?:if|whether|(?P<wh>what time|how long|what|when|where|why|how)) (?:he|she|they)\b ?"
    rf"(?:(?P<helper>{'|'.join(sorted(_TURNED, key=len, reverse=True))})\b(?!')"
    r"|(?P<present>(?!always|sometimes)\w+[^s\W]s)\b|(?!'))",
    re.IGNORECASE,
)
_THIRD_PERSON = re.compile(
    r"\b(love|miss|call|ring|phone|text|see|meet|pick|collect|owe) (?:her|him)"
    rf"(?=\W*$| (?:up|back|at|in|on|when|after|later|soon|there|too|so|very|{'|'.join(TIMES)})\b)",
    re.IGNORECASE,
)


def direct(verb: str, message: str) -> list[str]:
    """The texts that a message may stand for, after a verb such as "tell" or "ask"."""
    if not verb or verb == "say":
        return [message]
    if order := re.match(r"(not )?to (?!be honest\b)(\w)", message, re.IGNORECASE):
        rest = message[order.end() :]
        return [f"Don't {order[2]}{rest}" if order[1] else order[2].upper() + rest]
    if verb == "ask":
        return [_question(message)]
    return list(dict.fromkeys([message, _THIRD_PERSON.sub(r"\1 you", message)]))


def _question(message: str) -> str:
    message = message.rstrip(".?") + "?"
    if asked := _INDIRECT.match(message.replace("’", "'")):
        rest, wh = message[asked.end() :], (asked["wh"] or "").lower()
        if asked["present"]:
            verb = re.sub(r"(?<=[cs]h|ss|[gd]o)es$|s$", "", re.sub("ies$", "y", asked["present"]))
            turned = f"Do you {verb}"
        elif not (turned := _TURNED.get((asked["helper"] or "").lower(), "")):
            return f"Can you tell me {wh or 'if'} you {rest}"
        return (f"{wh.capitalize()} {turned.lower()}" if wh else turned) + rest
    if re.match(r"(?:if|whether|about)\b", message, re.IGNORECASE):
        return f"Can you tell me {message[0].lower()}{message[1:]}"
    return re.sub(r"^for\b", "Can I have", message, flags=re.IGNORECASE)
