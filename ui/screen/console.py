"""Keys and touches in, Events and Scenes out. It holds only what the unit has no need to know:
which keys are down, what is under the finger, and text that has not been sent yet."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from commute.model.events import Button, Input, Pressed, Released, Sought, Touched, Typed
from commute.model.view import View
from ui.screen import typing_box
from ui.screen.frame import OPEN_KEYBOARD
from ui.screen.layout import arrange
from ui.screen.player import SEEK_BAR
from ui.screen.scene import Box, Scene, Target
from ui.screen.theme import MIN_HEIGHT, MIN_WIDTH

MAX_DRAFT = 200

_EDITING_KEYS = {
    "enter": typing_box.SEND,
    "numpadenter": typing_box.SEND,
    "escape": typing_box.CLOSE,
    "backspace": typing_box.ERASE,
}


class Console:
    def __init__(self, send: Callable[[Input], None], keyboard: Mapping[str, Button]) -> None:
        self.screen = Box(0, 0, MIN_WIDTH, MIN_HEIGHT)
        self._send = send
        self._keyboard = keyboard
        self._view = View()
        self._draft: str | None = None
        self._held: dict[str, Button | None] = {}  # keys that are down, and what each pressed
        self._key_is_button = False  # so the text that the last key makes is not typing
        self._touched: Target | None = None
        self._finger_x = 0.0

    def show(self, view: View) -> None:
        if not view.can_type or view.page == "listening":
            self._draft = None
        if view.page == "call" != self._view.page:
            self._draft = None
        if _subject(view) != _subject(self._view):
            self._touched = None  # what the finger came down on is no longer there
        self._view = view
        self._point()

    def scene(self) -> Scene:
        view = self._view
        if view.playing and (position_s := self._dragged_to()) is not None:
            view = replace(view, playing=replace(view.playing, position_s=position_s))
        return arrange(view, self.screen, self._draft, self._touched.name if self._touched else "")

    def key_down(self, key: str) -> None:
        """Called again and again while a key is held."""
        typing = self._draft is not None
        if key in self._held and not (typing and key == "backspace"):
            return
        button = self._keyboard.get(key)
        if typing and (key in _EDITING_KEYS or key == "spacebar" or len(key) == 1):
            button = None
            self._edit(_EDITING_KEYS.get(key, ""))
        self._held[key] = button
        self._key_is_button = button is not None
        if button:
            self._send(Pressed(button))

    def key_up(self, key: str) -> None:
        if button := self._held.pop(key, None):
            self._send(Released(button))

    def type(self, text: str) -> None:
        """Typing opens the box by itself."""
        if self._view.can_type and not self._key_is_button:
            self._append(text)

    def touch_down(self, x: float, y: float) -> bool:
        """Whether it is on a row or a control."""
        target = self._touched = self.scene().target_at(x, y)
        self._finger_x = x
        self._point()
        return bool(target)

    def touch_move(self, x: float) -> None:
        self._finger_x = x

    def touch_up(self, x: float, y: float) -> None:
        """A tap counts if it ends where it began. A drag along the seek bar may end anywhere."""
        self._finger_x = x
        position_s, target, self._touched = self._dragged_to(), self._touched, None
        if position_s is not None:
            self._send(Sought(position_s))
        elif target and target == self.scene().target_at(x, y):
            self._tap(target.name)

    def _point(self) -> None:
        """Pointing counts as the finger lands: it may rest there until the request is over."""
        name = self._touched.name if self._touched and self._view.behind else None
        if name and name in ("track", *(row.target for row in self._view.rows)):
            self._touched = None
            self._send(Touched(name))

    def _tap(self, name: str) -> None:
        if name == OPEN_KEYBOARD:
            self._draft = ""
        elif self._draft is None:
            self._send(Touched(name))
        elif name.startswith(typing_box.LETTER):
            self._append(name.removeprefix(typing_box.LETTER))
        else:
            self._edit(name)

    def _append(self, text: str) -> None:
        self._draft = ((self._draft or "") + text)[:MAX_DRAFT]

    def _edit(self, action: str) -> None:
        draft = self._draft or ""
        if action == typing_box.ERASE:
            self._draft = draft[:-1]
        if action in (typing_box.SEND, typing_box.CLOSE):
            self._draft = None
        if action == typing_box.SEND and draft.strip():
            self._send(Typed(draft.strip()))

    def _dragged_to(self) -> float | None:
        if not (self._touched and self._touched.name == SEEK_BAR and self._view.playing):
            return None
        bar = self._touched.box
        share = min(1.0, max(0.0, (self._finger_x - bar.x) / bar.width))
        return share * self._view.playing.duration_s


def _subject(view: View) -> object:
    track = view.playing and (view.playing.title, view.playing.duration_s)
    return track, view.rows, view.card, view.guarded
