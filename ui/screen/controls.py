"""The buttons, and the icon that stands for each control and each kind of row."""

from commute.model.view import View
from ui.screen.scene import Box, Icon, Panel, Scene, Text
from ui.screen.theme import FACE, ICON, LETTER_WIDTH, MARGIN, PRIMARY_TEXT, ROW_GAP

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
    "phone": "phone",
    "map": "map",
    "picture": "file_document_outline",
    "contact": "account",
    "number": "dialpad",
    "call": "phone",
    "ringing": "phone_ring",
    "message": "message_text",
    "unread": "message_badge",
    "unsent": "message_alert",
    "passage": "book_open_variant",
    "place": "map_marker",
}
LABELS = {  # the wide buttons, in their order from left to right
    "confirm": ("check", "Yes"),
    "answer": ("phone", "Answer"),
    "mute_call": ("microphone_off", "Mute"),
    "read": ("volume_high", "Read"),
    "reply": ("reply", "Reply"),
    "call_back": ("phone", "Call"),
    "go": ("navigation_variant", "Go"),
    "dismiss": ("close", "No"),
    "discard": ("delete", "Discard"),
    "decline": ("phone_hangup", "Decline"),
    "hang_up": ("phone_hangup", "Hang up"),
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


def wide_button(scene: Scene, view: View, name: str, box: Box) -> None:
    """With a word beside its icon. It takes its colour once a press would count."""
    theme, face = scene.theme, box.inset(ROW_GAP / 2, ROW_GAP / 2)
    icon, label = LABELS[name]
    fill = {
        "confirm": theme.accent, "go": theme.accent, "answer": theme.accept,
        "decline": theme.refuse, "hang_up": theme.refuse,
    }.get(name)  # fmt: skip
    if name == "mute_call" and view.call_muted:
        label, fill = "Unmute", theme.accent
    back, ink = (
        (fill, theme.on_accent) if fill and not view.guarded else (theme.surface, theme.text)
    )
    scene.button(name, box, Panel(face, back))
    width = min(face.width - MARGIN, ICON + MARGIN + LETTER_WIDTH * PRIMARY_TEXT * len(label))
    sign, _ = face.centred(width, face.height).cut_left(ICON)
    words = face.cut_left(sign.right - face.x + MARGIN * 0.75)[1]
    scene.add(Icon(sign, icon, ink), Text(words, label, PRIMARY_TEXT, ink, bold=True))


def offer(scene: Scene, view: View, name: str, box: Box) -> None:
    """Draw a plain control if the View has it. Its place stays empty otherwise."""
    if name in view.controls:
        round_button(scene, name, box)
