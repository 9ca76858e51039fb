"""What the unit says, and how it names a choice."""

from commute.model.effects import Prompt
from commute.model.result import Choice

WHICH_ONE = Prompt("Which one?")
THIS_ONE = Prompt("This one?")
PLAYING = Prompt("Playing")
NOT_FOUND = Prompt("That is not in your library")
NOTHING_PLAYING = Prompt("Nothing is playing")
ON_SCREEN = Prompt("It is on the screen")
CANNOT = Prompt("That did not work")
TRY_THESE = Prompt("Try one of these")
HELP = Prompt("Say play, and then a song, an artist or an album")

# These hold no names, so their sound can be made once and kept.
FIXED_PROMPTS = (
    WHICH_ONE, THIS_ONE, PLAYING, NOT_FOUND, NOTHING_PLAYING, ON_SCREEN, CANNOT, TRY_THESE, HELP,
)  # fmt: skip


def label(choice: Choice) -> str:
    """What tells a row from others of the same name: "Song · Live · Queen"."""
    kind = "Song" if choice.kind == "track" else choice.kind.capitalize()
    artist = "" if choice.kind == "artist" else choice.artist
    return " · ".join(filter(None, (kind, choice.version.capitalize(), artist)))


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
