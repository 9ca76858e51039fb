"""Telling a song's or an album's own name from notes on its version, edition and guests."""

import re
from functools import lru_cache
from typing import NamedTuple

from lm.spoken.decoration import FEATURING, has_asides, parts


class Title(NamedTuple):
    plain: str  # keeps "(I Can't Get No)" and "- Part 2"
    guests: str = ""
    versions: tuple[str, ...] = ()  # what a person might ask for; none for the usual recording


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE | re.VERBOSE)


# A subtitle would have "With" in capitals: "Killing Me Softly (With His Song)".
_GUESTS = re.compile(rf"(?:(?i:{FEATURING}|duet with\b|w/)|with\b|con\b|& )\s*(.+)")
_YEAR_MIX = _pattern(r"\b(?:19|20)\d\d\ (?:stereo\ |digital\ )?(?:re)?mix\b")
_VERSIONS = {
    "live": _pattern(
        r"""(?:^|[/,;:(\[]\ ?|\d\ )live(?:$|\ ?[/,;:)\]@&\d-]|\ (?:on|with|acoustic)\b)
          | (?<!to\ )(?<!\bi\ )(?<!we\ )(?<!you\ )(?<!me\ )(?<!they\ )
            \blive(?:$|\ (?:at|from|in|version|session|recording)\b)
          | \b(?:recorded|acoustic|unplugged)\ live\b | \blive\ concert\b | \bbbc\ session
          | \b(?:en|ao)\ vivo\b | \ben\ directo\b | \bin\ concert\b"""
    ),
    "acoustic": _pattern(r"\b(?:acoustic|ac[uú]stic[oa]|unplugged)\b|^stripped\b"),
    "unplugged": _pattern(r"\bunplugged\b"),
    "remix": _pattern(r"\b(?:remix(?:e[sd])?|rmx|rework|bootleg|mashup)\b"),
    "instrumental": _pattern(r"\binstrumentals?\b"),
    "a cappella": _pattern(r"\ba\ ?cap+el+a\b"),
    "karaoke": _pattern(r"\bkaraoke\b"),
    "demo": _pattern(r"\bdemo\b"),
    "extended": _pattern(r"\bextended\b"),
    "sped up": _pattern(r"\bsped\ up\b"),
    "slowed": _pattern(r"^slowed\b"),
    "commentary": _pattern(r"\bcommentary\b"),
    "outtake": _pattern(r"\bouttake\b|\btake\ \d+\b|\brehearsals?\b"),
}
_NAMED_VERSION = _pattern(r"([^/;()\[\]]+?)\ (remix|mix|edit|dub|version|ver\.)(?:$|(?<=remix)\b)")
_USUAL = _pattern(
    r"""(?:\b(?:original|album|single|radio|lp|main|mono|stereo|explicit|clean|edited|short|full
          |us|u\.s\.|uk|digital|re-?master\w*|bonus|track|deluxe|expanded|international|standard
          |studio|soundtrack|video|the|new|\d+)\W*)+"""
)
_NOTE = _pattern(
    r"""\b(?:re-?master\w*|re-?recorded|deluxe|edition|edici[oó]n|re-?issue|expanded|anniversary
          |bonus|explicit|soundtrack|motion\ picture|original\ (?:\w+\ )?score|versi[oó]n)\b
      | \b(?:mix|mixes|edit|sessions?|release|cover|recording|mix\ cut)(?:\ \d+)?$
      | ^(?:mono|stereo|single|ep|clean|edited|mixed|original|main|radio|dirty|vip|dub)$
      | ^(?:19|20)\d\d$
      | ^(?:recorded\ (?:at|in|live)|prod\.|produced\ by|music\ from|from\ ["“]|spotify\ singles)
      | ^from\ .*\b(?:film|movie|series|musical|album|vault)\b"""
)
_SECTION = _pattern(
    r"""(?:parts?|pts?|vol|volume|act)\b\.?\ ?[\w-]+
      | [ivx]+\.\ \w+ | (?:reprise|interlude|intro|outro)\b"""
)
_LIVE_ALBUM = _pattern(r"(?:^|:\ )live(?:!?$|\ (?:at|from|in)\b)|\blive\ at\b")


@lru_cache(maxsize=1 << 16)
def parse_title(title: str) -> Title:
    """Read "Help! (feat. Ann) - Live" as the song "Help!", with a guest, in a live version."""
    return _parse_asides(title) if has_asides(title) else Title(title)


def versions_of(title: str, album: str) -> tuple[str, ...]:
    """A plain title on "Live at Leeds" is live too."""
    versions = parse_title(title).versions
    return (*versions, "live") if "live" not in versions and _is_live(album) else versions


@lru_cache(maxsize=1 << 16)
def _is_live(album: str) -> bool:
    return bool(_LIVE_ALBUM.search(album)) or "live" in parse_title(album).versions


def _parse_asides(title: str) -> Title:
    plain, guests = "", []
    versions: list[str] = []
    for part in parts(title):
        text = part.text
        if not part.aside or not plain.strip():
            plain += part.written
        elif featured := _GUESTS.fullmatch(text):
            guests.append(featured[1])
        elif _labels(text) or _NOTE.search(text) or _YEAR_MIX.search(text):
            versions += _labels(text)
            if section := _SECTION.match(text):  # "Part 2 / Remastered"
                plain += f" ({section[0]})"
        elif "live" not in versions or _SECTION.match(text):  # else it is a concert's place or date
            plain += part.written
    return Title(" ".join(plain.split()) or title, ", ".join(guests), (*dict.fromkeys(versions),))


@lru_cache(maxsize=1 << 14)
def _labels(note: str) -> tuple[str, ...]:
    note = _YEAR_MIX.sub("", note)  # the usual recording, mixed again for a reissue
    labels = [label for label, pattern in _VERSIONS.items() if pattern.search(note)]
    named = _NAMED_VERSION.search(note)
    if not named or _USUAL.fullmatch(name := named[1].strip()):
        return tuple(labels)
    sort = "version" if named[2].lower().startswith("ver") else named[2].lower()
    if labels and sort != "remix":  # "Acoustic Version" says no more than "acoustic"
        return tuple(labels)
    return (*labels, *(() if sort == "version" else ("remix",)), f"{name} {sort}")
