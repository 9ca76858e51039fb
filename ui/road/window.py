"""The Kivy window of the road. A process can open one, on its main thread."""

import gc
import os
import time
from collections.abc import Iterator, Sequence

from commute.store.settings import Screen
from simulator.drive import Sight
from simulator.protocol import Driving
from ui.road.overlay import HEIGHT
from ui.road.scenery import Camera
from ui.screen.lettering import Lettering
from ui.screen.scene import Box, Shape
from ui.screen.theme import NIGHT
from ui.screen.window import key_names, open_window

TITLE = "Commute road"
SIZE = (1280, 720)
FRAME_S = 1 / 60

_WAKING_S = 0.002  # a wait shorter than this is left to the display, which may be setting the pace


class RoadWindow:
    """A key goes by Kivy's name for it, and a wheel's button by one such as "0 button 4"."""

    def __init__(self, driving: Driving, fullscreen: bool = False) -> None:
        # The wheel must go on working when a touch has given the head unit the focus.
        os.environ.setdefault("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
        os.environ.setdefault("SDL_VIDEO_MINIMIZE_ON_FOCUS_LOSS", "0")
        lettering = Lettering()
        self.kivy = open_window(Screen(size=SIZE, fullscreen=fullscreen))
        self.kivy.set_title(TITLE)
        self.kivy.clearcolor = (*(n / 255 for n in NIGHT.background), 1)
        from kivy.graphics import Canvas

        from ui.road.outlook import Outlook
        from ui.screen.painter import Painter

        self._outlook = Outlook(self.kivy.canvas, driving)
        self.kivy.canvas.add(front := Canvas())
        self._painter = Painter(front, lettering)
        self._shown: object = None
        self.held: set[str] = set()
        self.axes: dict[str, float] = {}
        self._changes: list[tuple[str, bool]] = []
        names = key_names()
        self.kivy.bind(
            on_key_down=lambda _, code, *__: self._change(names.get(code, str(code)), True),
            on_key_up=lambda _, code, *__: self._change(names.get(code, str(code)), False),
            on_joy_button_down=lambda _, stick, n: self._change(f"{stick} button {n}", True),
            on_joy_button_up=lambda _, stick, n: self._change(f"{stick} button {n}", False),
            on_joy_axis=lambda _, stick, n, value: self.axes.update({f"{stick} axis {n}": value}),
            on_joy_hat=self._hat,
        )

    @property
    def screen(self) -> Box:
        return Box(0, 0, HEIGHT * self.kivy.width / self.kivy.height, HEIGHT)

    def frames(self) -> Iterator[tuple[float, list[tuple[str, bool]]]]:
        """Until the window is closed: the time, and what has gone down or up since the last."""
        from kivy.base import EventLoop, runTouchApp

        runTouchApp(embedded=True)
        gc.freeze()  # or a collection would go through all that is loaded, and drop frames
        due = time.monotonic()
        while not EventLoop.quit:
            self.kivy.mainloop()
            changes, self._changes = self._changes, []
            yield time.monotonic(), changes
            EventLoop.idle()
            due = max(due + FRAME_S, now := time.monotonic())
            if due - now > _WAKING_S:
                time.sleep(due - now)

    def show(self, sight: Sight, shapes: Sequence[Shape]) -> None:
        """A still picture is drawn once, which leaves the processor to the head unit."""
        before, self._shown = self._shown, (sight, list(shapes), tuple(self.kivy.size))
        if self._shown == before:
            return
        self._outlook.paint(sight, Camera(*self.kivy.size))
        self._painter.paint(list(shapes), self.kivy.height / HEIGHT, self.kivy.height)

    def _change(self, name: str, down: bool) -> bool:
        if down != (name in self.held):  # a held key repeats
            self.held ^= {name}
            self._changes.append((name, down))
        return True  # Kivy's own shortcuts do not see it

    def _hat(self, _: object, stick: int, number: int, way: tuple[int, int]) -> None:
        ways = {"left": way[0] < 0, "right": way[0] > 0, "down": way[1] < 0, "up": way[1] > 0}
        for name, down in ways.items():
            self._change(f"{stick} hat {number} {name}", down)
