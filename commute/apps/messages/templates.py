"""Ready-made replies, and filling their slots from what was said."""

import re
from collections.abc import Container, Iterator
from pathlib import Path

from commute.apps.messages.facts import DETERMINERS, PEOPLE, PLACES, names
from commute.apps.messages.words import NUMERALS, plain, tokens
from commute.model.errors import CommuteError
from lm.textfile import read_text

SHIPPED = Path(__file__).with_name("templates.txt")
SLOT = re.compile(r"\{(number|time|name|place)\}", re.IGNORECASE)
MAX_FILE_BYTES = 1 << 20
MAX_TEMPLATES = 5000
MAX_WORDS = 24

_ANSWER = re.compile(r"(yes|yeah|ok|okay|sure|no)\b(?=[,.!]| (?:i|we|it|see|not|let)\b)", re.I)
_NUMBER = rf"(?:\d[\d:.,/-]*|{'|'.join(sorted(NUMERALS))})"
_NUMBERS = rf"{_NUMBER}(?: (?:oh )?{_NUMBER})*"
_VALUES = {
    "number": rf"\b{_NUMBERS}\b",
    "time": rf"\b(?:(?:half|quarter|{_NUMBERS}) (?:past|to) |half )?{_NUMBERS}"
    r"(?: ?[ap]m| o'clock)?\b|\b(?:noon|midday|midnight|lunchtime)\b",
    "name": rf"\b(?!(?:{'|'.join(PLACES)})\b)(?:NAMED|{'|'.join(PEOPLE)})\b",
    "place": rf"\b(?:(?:{'|'.join(DETERMINERS)}) )?(?:NAMED|{'|'.join(PLACES)})\b",
}


def read_templates(path: Path) -> list[str]:
    """One on each line. A file that is absent has none."""
    if not path.exists():
        return []
    try:
        lines = read_text(path, MAX_FILE_BYTES).splitlines()
    except (OSError, ValueError) as error:
        raise CommuteError(f"Cannot read {path}: {error}.") from error
    templates = []
    for number, line in enumerate(lines, 1):
        template = SLOT.sub(lambda slot: slot[0].lower(), " ".join(line.split()))
        if template and not template.startswith("#"):
            if fault := _fault(template):
                raise CommuteError(f"{path}, line {number}: {fault}.")
            templates.append(template)
    if len(templates) > MAX_TEMPLATES:
        raise CommuteError(f"{path} has {len(templates)} templates; the limit is {MAX_TEMPLATES}.")
    return templates


def fill(template: str, said: str, everyday: Container[str]) -> str | None:
    """Each slot takes the next thing of its kind that was said. None if there is no such thing."""
    written = tokens(said)
    name = "|".join(map(re.escape, names(written, everyday))) or "(?!)"
    rest, parts = " ".join(written), SLOT.split(template)
    for at in range(1, len(parts), 2):
        pattern = _VALUES[parts[at]].replace("NAMED", rf"(?:{name})(?: (?:{name}))*")
        if not (value := re.search(pattern, rest, re.IGNORECASE)):
            return None
        parts[at], rest = value[0], f"{rest[: value.start()]}|{rest[value.end() :]}"
    return "".join(parts)


def answered(template: str, said: str) -> Iterator[str]:
    """The template after the "yes" or "no" that opens what was said, if one does."""
    if (answer := _ANSWER.match(said)) and not _ANSWER.match(template):
        first = template[0] if re.match(r"I\b", template) else template[0].lower()
        yield f"{answer[1].capitalize()}, {first}{template[1:]}"


def fixed_parts(template: str) -> Iterator[str]:
    yield from SLOT.split(template)[::2]


def _fault(template: str) -> str:
    fixed = " ".join(fixed_parts(template))
    if "{" in fixed or "}" in fixed:
        return "the only slots are {number}, {time}, {name} and {place}"
    if re.search(r"[\x00-\x1f]", template):
        return "it holds a control character"
    if not 0 < len(plain(fixed)) <= MAX_WORDS:
        return f"a template needs from 1 to {MAX_WORDS} words besides its slots"
    return ""
