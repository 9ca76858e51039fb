"""Audio files: their tags, and failing those, their place in Artist/Album/03 Title.mp3."""

import math
import os
import re
from collections import defaultdict
from pathlib import Path
from typing import Any

import mutagen
from mutagen.id3 import ID3
from mutagen.wave import WAVE

from commute.apps.music.names import recording_id
from commute.apps.music.readers import Contents, fields
from commute.apps.music.records import Recording

SUFFIXES = {".mp3", ".flac", ".ogg", ".oga", ".opus", ".m4a", ".wma", ".wav", ".aif", ".aiff"}

# Each field's names in Vorbis comments, ID3, MP4 and ASF, in lower case and order of preference.
_TAGS = {
    "title": ("title", "tit2", "©nam"),
    "artist": ("artist", "tpe1", "©art", "author"),
    "album": ("album", "talb", "©alb", "wm/albumtitle"),
    "album_artist": ("albumartist", "album artist", "tpe2", "aart", "wm/albumartist"),
    "genre": ("genre", "tcon", "©gen", "wm/genre"),
    "original_date": ("originaldate", "tdor", "wm/originalreleaseyear"),
    "date": ("date", "year", "tdrc", "©day", "wm/year"),
    "disc": ("discnumber", "tpos", "disk", "wm/partofset"),
    "number": ("tracknumber", "trck", "trkn", "wm/tracknumber", "track"),
    "gain": ("replaygain_track_gain", "replaygain_album_gain"),
    "opus_gain": ("r128_track_gain",),
}
_LISTS = {"artist", "album_artist", "genre"}
_WANTED = {name for names in _TAGS.values() for name in names}
_NUMBERED = re.compile(r"(?:(\d)-)?(0\d(?!\w)|\d{1,3}(?= ?[.-] ))[ .-]+(.+)")
_NUMBERED_IN_ALBUM = re.compile(r"(?:(\d)-)?(\d\d)[ .-]+(.+)")  # elsewhere, "99 Problems"
_DISC_FOLDER = re.compile(r"(?:cd|dis[ck]) ?(\d{1,2})", re.IGNORECASE)
_MAX_GAIN_DB = 30
_R128_TO_REPLAYGAIN_DB = 5  # their reference levels are -23 and -18 LUFS


def read_audio_file(path: Path, root: Path) -> Contents:
    """`root` is the folder that was added: its own name is no artist's."""
    try:
        audio = mutagen.File(path)
        raw = _riff_info(path) if isinstance(audio, WAVE) and not audio.tags else None
    except Exception as error:  # mutagen lets struct, index and other errors out of bad files
        raise ValueError(f"it is damaged or unreadable ({error})") from error
    if audio is None:
        raise ValueError("it is not audio of a known format")
    tags = _read_tags(raw or audio.tags)
    guess = _from_path(path, root)
    untagged = not tags["title"]
    recording = Recording(
        recording_id(str(path)),
        tags["title"] or guess.title,
        tags["artist"] or tags["album_artist"] or guess.artist,
        tags["album"] or (guess.album if untagged else ""),
        tags["album_artist"],
        tags["genre"],
        fields.year(tags["original_date"]) or fields.year(tags["date"]),
        disc=fields.position(tags["disc"]) or guess.disc,
        number=fields.position(tags["number"]) or guess.number,
        path=os.fsencode(path),
        duration_s=audio.info.length,
        gain_db=_gain_db(tags["gain"], tags["opus_gain"]),
    )
    is_text = not re.search("[\udc80-\udcff]", str(path))
    return Contents([recording], problems=[] if is_text else ["added, but its name is not UTF-8"])


def _read_tags(tags: Any) -> dict[str, str]:
    found: dict[str, list[str]] = defaultdict(list)
    for key, values in tags.items() if tags else ():
        name = key.lower().rpartition(":")[2]  # past "TXXX:" or "----:com.apple.iTunes:"
        if name in _WANTED and not key.startswith(("COMM", "APIC", "USLT")):
            if isinstance(tags, ID3):
                values = values.genres if name == "tcon" else getattr(values, "text", [])
            found[name] += filter(None, map(_text, values))
    texts = {}
    for field, names in _TAGS.items():
        values = next(filter(None, map(found.get, names)), [""])
        texts[field] = "; ".join(dict.fromkeys(values)) if field in _LISTS else values[0]
    return {field: fields.name(text) for field, text in texts.items()}


def _riff_info(path: Path) -> dict[str, list[str]]:
    """The tags that most programs put in a WAV file, and mutagen does not read."""
    import av

    with av.open(path, format="wav", metadata_errors="replace") as container:
        return {key: [value] for key, value in container.metadata.items()}


def _text(value: object) -> str:
    if isinstance(value, tuple):  # MP4's (track, total)
        value = value[0]
    return fields.name(value.decode(errors="replace") if isinstance(value, bytes) else str(value))


def _from_path(path: Path, root: Path) -> Recording:
    folders = [fields.file_name(part) for part in path.parent.relative_to(root).parts]
    title = fields.file_name(path.stem.replace("_", " ")) or fields.file_name(path.name)
    disc = number = 0
    if folders and (disc_folder := _DISC_FOLDER.fullmatch(folders[-1])):
        disc, folders = int(disc_folder[1]), folders[:-1]
    if len(folders) > 1:
        artist, album = folders[-2:]
    else:
        artist, _, album = "".join(folders).partition(" - ")
    if numbered := _NUMBERED.fullmatch(title) or (album and _NUMBERED_IN_ALBUM.fullmatch(title)):
        disc, number, title = int(numbered[1] or disc), int(numbered[2]), numbered[3]
    named, dash, rest = title.partition(" - ")
    if dash and (not album or named.casefold() == artist.casefold()):
        artist, title = named, rest
    return Recording(0, title, artist, album, disc=disc, number=number)


def _gain_db(replaygain: str, r128: str) -> float:
    try:
        if replaygain:
            gain = float(replaygain.lower().partition("db")[0].replace(",", "."))
        else:
            gain = int(r128) / 256 + _R128_TO_REPLAYGAIN_DB
    except (ValueError, OverflowError):
        return 0.0
    return gain if math.fabs(gain) <= _MAX_GAIN_DB else 0.0
