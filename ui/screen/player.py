"""What is playing: a page of its own, and a card beside the lists on a wide screen."""

from zlib import crc32

from commute.model.view import NowPlaying, View
from ui.screen.controls import offer, round_button
from ui.screen.lists import empty
from ui.screen.scene import Box, Panel, Scene, Target, Text
from ui.screen.theme import (
    GAP,
    GROOVE,
    HEADLINE_TEXT,
    LETTER_WIDTH,
    MARGIN,
    PRIMARY_TEXT,
    SECONDARY_TEXT,
    TARGET,
    VINYL,
)

SEEK_BAR = "seek"

_CONTROLS_WIDTH = 680
_MAX_HEIGHT = 440
_BAR = 8
_KNOB = 24


def page(scene: Scene, view: View, box: Box) -> None:
    playing = view.playing
    if playing is None:
        empty(scene, view.page, "Nothing is playing", box)
        return
    box = box.centred(box.width, min(box.height, _MAX_HEIGHT))
    wide = box.width >= _CONTROLS_WIDTH + box.height  # room for the cover at full height
    if wide:
        cover, box = box.cut_left(box.height)
        box = box.cut_left(2 * MARGIN)[1]
    names, controls = box.cut_top(box.height * 0.47)
    if not wide:
        cover, names = names.cut_left(names.height)
    if "track" in view.controls:
        whole = Box(cover.x, cover.y, names.right - cover.x, cover.height)
        back = scene.theme.selected if view.pointed == "track" else scene.theme.surface
        scene.button("track", whole, Panel(whole, back))
    _cover(scene, playing, cover.inset(GAP, GAP))
    _names(scene, playing, names.inset(0 if wide else MARGIN))
    seek, transport = controls.cut_top(controls.height * 0.46)
    _seek_bar(scene, view, playing, seek)
    _transport(scene, view, playing, transport)


def card(scene: Scene, view: View, playing: NowPlaying, box: Box) -> None:
    theme = scene.theme
    scene.add(Panel(box, theme.surface))
    if "playing" in view.controls:
        scene.targets.append(Target(box, "playing"))
    box = box.inset(24, 24)
    bar, box = box.cut_bottom(_BAR)
    names, box = box.cut_bottom(104)
    side = min(box.width, box.height)
    _cover(scene, playing, box.centred(side, side))
    title, artist = names.inset(0, MARGIN).cut_top(40)
    scene.add(
        Text(title, playing.title, PRIMARY_TEXT, theme.text, "centre"),
        Text(artist, playing.artist, SECONDARY_TEXT, theme.muted, "centre"),
    )
    _progress(scene, playing, bar)


def _cover(scene: Scene, playing: NowPlaying, box: Box) -> None:
    """A record on a plain sleeve, one colour to an album: a picture would draw the eye."""
    covers = scene.theme.covers
    colour = covers[crc32(ascii(playing.album or playing.artist).encode()) % len(covers)]
    scene.add(Panel(box, colour))
    rings = [(0.8, VINYL), (0.64, GROOVE), (0.62, VINYL), (0.5, GROOVE), (0.48, VINYL)]
    for share, ink in *rings, (0.28, colour), (0.05, VINYL):
        side = box.width * share
        scene.add(Panel(box.centred(side, side), ink, side / 2))


def _names(scene: Scene, playing: NowPlaying, box: Box) -> None:
    theme = scene.theme
    short = len(playing.title) * HEADLINE_TEXT * LETTER_WIDTH < box.width
    size, lines = (HEADLINE_TEXT, 1) if short else (PRIMARY_TEXT, 2)
    title_height = 52 if short else 78
    title, rest = box.centred(box.width, title_height + 66).cut_top(title_height)
    artist, album = rest.rows(2)
    scene.add(
        Text(title, playing.title, size, theme.text, bold=True, lines=lines),
        Text(artist, playing.artist, 28, theme.text),
        Text(album, playing.album, SECONDARY_TEXT, theme.muted),
    )


def _seek_bar(scene: Scene, view: View, playing: NowPlaying, box: Box) -> None:
    theme = scene.theme
    if "rewind" in view.controls:
        offer(scene, view, "rewind", box.cut_left(TARGET)[0])
        offer(scene, view, "forward", box.cut_right(TARGET)[0])
        box = box.inset(TARGET + 8)
    else:
        box = box.cut_right(MARGIN)[1]
    box = box.inset(_KNOB / 2)
    if playing.duration_s > 0 and not view.behind:
        scene.targets.append(Target(box, SEEK_BAR))
    line, times = box.centred(box.width, 64).cut_top(36)
    x = _progress(scene, playing, line.centred(line.width, _BAR))
    scene.add(
        Panel(Box(x, line.y, 0, line.height).centred(_KNOB, _KNOB), theme.accent, _KNOB / 2),
        Text(times, _clock(playing.position_s), SECONDARY_TEXT, theme.muted),
        Text(times, _clock(playing.duration_s), SECONDARY_TEXT, theme.muted, "right"),
    )


def _progress(scene: Scene, playing: NowPlaying, bar: Box) -> float:
    """Gives where the played part ends, which moves once a second so that redraws are few."""
    share = min(1.0, int(playing.position_s) / playing.duration_s) if playing.duration_s > 0 else 0
    played = bar.cut_left(bar.width * share)[0]
    scene.add(Panel(bar, scene.theme.track, _BAR / 2))
    if played.width >= _BAR:
        scene.add(Panel(played, scene.theme.accent, _BAR / 2))
    return played.right


def _transport(scene: Scene, view: View, playing: NowPlaying, box: Box) -> None:
    shuffle, previous, middle, following, repeat = box.centred(600, box.height).columns(5)
    if "shuffle" in view.controls:
        round_button(scene, "shuffle", shuffle, lit=playing.shuffle)
    offer(scene, view, "previous", previous)
    if "play_pause" in view.controls:
        icon = "play" if playing.paused else "pause"
        round_button(scene, "play_pause", middle, icon, filled=True, size=92)
    offer(scene, view, "next", following)
    if "repeat" in view.controls:
        icon = "repeat_once" if playing.repeat == "one" else "repeat"
        round_button(scene, "repeat", repeat, icon, lit=playing.repeat != "off")


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
