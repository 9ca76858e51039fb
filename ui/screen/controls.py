"""The round buttons, and the icon that stands for each control and each kind of row."""

from commute.model.view import View
from ui.screen.scene import Box, Icon, Panel, Scene
from ui.screen.theme import FACE, ICON

ICONS = {
    "talk": "microphone",
    "back": "arrow_left",
    "home": "home",
    "playing": "play_circle",
    "queue": "playlist_play",
    "browse": "music_box_multiple",
    "help": "help_circle",
    "page_up": "chevron_up",
    "page_down": "chevron_down",
    "previous": "skip_previous",
    "next": "skip_next",
    "rewind": "rewind",
    "forward": "fast_forward",
    "shuffle": "shuffle_variant",
    "repeat": "repeat",
    "volume_down": "volume_minus",
    "volume_up": "volume_plus",
    "track": "music_note",
    "album": "album",
    "artist": "account_music",
    "genre": "guitar_acoustic",
    "playlist": "playlist_music",
    "recent": "history",
    "frequent": "star",
    "letters": "order_alphabetical_ascending",
    "say": "account_voice",
}


def round_button(
    scene: Scene,
    name: str,
    box: Box,
    icon: str = "",
    *,
    filled: bool = False,
    lit: bool = False,
    size: float = FACE,
) -> None:
    """A page's main action is `filled`; a switch that is on, or the page being shown, is `lit`."""
    theme, face = scene.theme, box.centred(size, size)
    if filled:
        back, ink = theme.accent, theme.on_accent
    elif lit:
        back, ink = theme.selected, theme.accent
    else:
        back, ink = theme.surface, theme.text
    scene.button(name, box, Panel(face, back, size / 2))
    scene.add(Icon(face, icon or ICONS[name], ink, max(ICON - 4, size / 2)))


def offer(scene: Scene, view: View, name: str, box: Box) -> None:
    """Draw a plain control if the View has it. Its place stays empty otherwise."""
    if name in view.controls:
        round_button(scene, name, box)
