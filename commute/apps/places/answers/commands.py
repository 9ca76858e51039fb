"""Commands to the map itself, and saving home and work."""

import re

from commute.apps.places.atlas.plane import position_of
from commute.apps.places.inquiry import Answer, Inquiry, UnclearError

_COMMANDS = {  # the first that fits
    "clear": "clear|remove|erase|cancel|delete|wipe|reset|get rid|hide|stop|end",
    "overview": "whole|entire|overview|everything|fit|full route|all of",
    "zoom_out": "out|smaller|wider|shrink|pull back|less detail|(?:bigg|larg)er area|more of",
    "zoom_in": "zoom|closer|bigger|larger|enlarge|magnify|detail|blow up|close up",
    "north": "north|northwards?|(?<!bring )(?<!pull )(?<!open )up",
    "south": "south|southwards?|down",
    "east": "east|eastwards?|right",
    "west": "west|westwards?|left",
    "car": "re ?cent(?:re|er)|cent(?:re|er)|follow|car|on me|on us|position|location",
}
_SAVING = re.compile(
    r"\b(?:save|set|remember|store|mark|make|change|update|live|i work|this is|(?:home|work) is)\b"
)
_SAVED = {"home": "home|live|house", "work": "work|office|workplace"}


def to_be_saved(text: str) -> str:
    """Which of home and work the words ask to save, if either."""
    saved = (name for name, words in _SAVED.items() if re.search(rf"\b(?:{words})\b", text))
    return next(saved, "") if _SAVING.search(text) else ""


def save(inquiry: Inquiry, saved: str) -> Answer:
    if not inquiry.stops:
        raise UnclearError(f"Where is {saved}?")
    return Answer(f"{inquiry.stops[0].name} is saved as {saved}.", {"save": saved})


def map_command(inquiry: Inquiry) -> Answer:
    """It has no words: the map moves, and that is the answer."""
    said = (
        name for name, words in _COMMANDS.items() if re.search(rf"\b(?:{words})\b", inquiry.words)
    )
    command = next(said, "car" if "_" in inquiry.words else "show")
    if (inquiry.stops or inquiry.area) and command not in ("zoom_in", "zoom_out", "clear"):
        command = "show"
    if inquiry.area:
        west, south, east, north = inquiry.area.bounds
        corners = {position_of((west, south)), position_of((east, north))}
        command = "show" if inquiry.area.area else command
        return Answer("", {"command": command, "points": list(map(list, sorted(corners)))})
    return Answer("", {"command": command})
