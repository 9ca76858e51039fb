"""What the unit says, and how it names a choice."""

import re
from contextlib import suppress

from commute.model.effects import Prompt
from commute.model.phone import Call, Unsent
from commute.model.result import Choice

MUSIC = ("track", "album", "artist", "genre", "playlist")
CHARACTERS_A_SECOND = 14  # as the voice reads

WHICH_ONE = Prompt("Which one?")
THIS_ONE = Prompt("This one?")
PLAYING = Prompt("Playing")
QUEUED = Prompt("That is next")
NOTHING_PLAYING = Prompt("Nothing is playing")
ON_SCREEN = Prompt("It is on the screen")
CANNOT = Prompt("That did not work")
TRY_THESE = Prompt("Try one of these")
HELP = Prompt("Ask for music, a call, a message, a place, or something in the manual")
WHAT_TO_SAY = Prompt("What shall I say?")
NO_MESSAGES = Prompt("There are no messages")
NOTHING_UNSENT = Prompt("No message is waiting to be sent")
SENT = Prompt("Sent")
AUDIO_ON_PHONE = Prompt("The call's sound has stayed on the phone")
LACKING = {  # by the intent of each app, what is said when it has nothing that fits
    "play": Prompt("That is not in your library"),
    "call": Prompt("I can't find them in your contacts"),
    "message": Prompt("I didn't get who to text, or what to say"),
    "manual": Prompt("I can't find that in the manual"),
    "place": Prompt("I can't find that on the map"),
}
NO_MAP = "No map yet: run commute add map"
IN_A_CALL = "Not during a call"

# These hold no names, so their sound can be made once and kept.
FIXED_PROMPTS = (
    WHICH_ONE, THIS_ONE, PLAYING, NOTHING_PLAYING, ON_SCREEN, CANNOT, TRY_THESE, HELP, WHAT_TO_SAY,
    NO_MESSAGES, NOTHING_UNSENT, SENT, AUDIO_ON_PHONE, QUEUED, *LACKING.values(),
)  # fmt: skip


def label(choice: Choice) -> str:
    """What tells a row from others of the same name: "Song · Live · Queen"."""
    details = choice.details
    match choice.kind:
        case "contact":
            parts = [details.get("label", "").capitalize(), spaced(details.get("number", ""))]
        case "message":
            parts = [f"To {spaced(details['to'])}"] if details.get("to") else []
        case "passage":
            parts = ["Manual", "page" in details and f"Page {details['page']}"]
        case "place":
            parts = [details.get(key) for key in ("distance", "category", "address")]
        case kind:
            artist = "" if kind == "artist" else choice.artist
            noun = "Song" if kind == "track" else kind.capitalize()
            parts = [noun, choice.version.capitalize(), artist]
    return " · ".join(filter(None, parts))


def naming(choice: Choice, sentence: str, brief: Prompt) -> Prompt:
    """`sentence` with the choice in its gap, as "the album Help by The Beatles"."""
    phrase = f"the {choice.kind} {{}}" if choice.kind in ("album", "playlist") else "{}"
    names = [choice.name]
    if choice.artist and choice.kind != "artist":
        phrase += " by {}"
        names.append(choice.artist)
    if choice.version:
        phrase += ", {}"
        names.append(choice.version)
    return Prompt(brief.brief, sentence.format(phrase), tuple(names))


def announcement(choice: Choice | None) -> Prompt:
    if choice is None:
        return Prompt(PLAYING.brief, "Playing a mix of your music")
    return naming(choice, "Playing {}", PLAYING)


def question(choices: tuple[Choice, ...]) -> Prompt:
    return naming(choices[0], "Did you mean {}?", THIS_ONE) if len(choices) == 1 else WHICH_ONE


def title(choice: Choice) -> str:
    return spaced(choice.name) if choice.kind == "number" else choice.name


def caller(call: Call) -> str:
    return who(call.name, call.number) or "A withheld number"


def who(name: str, number: str) -> str:
    return spaced(name or number)  # someone who is not a contact may be named by their number


def spaced(number: str) -> str:
    """Bare digits in groups, to be read at a glance. Anything else is left as it was written.

    With no country code, nothing says whose custom to follow: the groups are the commonest ones.
    """
    if not re.fullmatch(r"\+?[0-9]{7,15}", number):
        return number
    if number.startswith("+"):
        from phonenumbers import NumberParseException, PhoneNumberFormat, format_number, parse

        with suppress(NumberParseException):
            formatted = format_number(parse(number), PhoneNumberFormat.INTERNATIONAL)
            if " " in formatted and re.sub(r"[^+0-9]", "", formatted) == number:
                return formatted
    groups = (number[:-4],) if len(number) < 9 else (number[:-7], number[-7:-4])
    return " ".join((*groups, number[-4:]))


def aloud(name: str) -> str:
    """A telephone number is said digit by digit, with a breath between its groups."""
    if any(map(str.isalpha, name)):
        return name
    return ", ".join(map(" ".join, re.findall(r"\+?\d+", name)))


def fate(message: Unsent) -> str:
    return "May not have been sent" if message.uncertain else "Not sent"


def sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def reading_s(text: str) -> float:
    return len(text) / CHARACTERS_A_SECOND
