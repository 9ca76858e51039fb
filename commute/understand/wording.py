"""A match as the recogniser would have written it, so that the audio can be asked about it."""

import re

from commute.understand.search import Match
from index.document import Document
from index.hmmir import Segment
from lm.spoken import bare


def wordings(match: Match) -> list[str]:
    """With the names as they are said and, where that differs, as they are written."""
    spellings = [_spellings(segment, match.document) for segment in match.segments]
    return list(dict.fromkeys(" ".join(s[side] for s in spellings) for side in (0, 1)))


def _spellings(segment: Segment, document: Document) -> tuple[str, str]:
    if not segment.field:
        said = re.sub(r"\bi\b", "I", " ".join(segment.said))
        return said, said
    said = " ".join(word.capitalize() for word in segment.said)
    if not segment.whole:
        return said, said
    name = bare(document.fields[segment.field][segment.name]).replace("’", "'").replace(".", "")
    written = " ".join(re.findall(r"[\w'&]+", name))
    plain = written.lower() == said.lower() and not re.search(r"\w[A-Z]", written)
    return said, said if plain or not written else written
