"""The Kivy window. A process can open one, on its main thread."""

import logging
import os
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from commute.model.errors import CommuteError
from commute.model.events import Input
from commute.model.view import View
from commute.store.home import Home
from commute.store.settings import Screen, Settings
from ui.screen.console import Console
from ui.screen.layout import pixels_per_dp
from ui.screen.lettering import Lettering
from ui.screen.scene import Box

TITLE = "Commute"
INPUT_POLL_S = 0.025

_FROM_SCANCODE = 1 << 30  # how SDL makes the code of a key that types nothing
_MEDIA_KEYS = {
    "volumeup": 128,
    "volumedown": 129,
    "audionext": 258,
    "audioprev": 259,
    "audioplay": 261,
}
_KIVY_ENVIRONMENT = {
    # Otherwise Kivy takes over the arguments, stderr and logging, and writes to ~/.kivy.
    "KIVY_NO_ARGS": "1",
    "KIVY_LOG_MODE": "PYTHON",
    "KIVY_NO_FILELOG": "1",
    "KIVY_NO_CONFIG": "1",
    "KIVY_WINDOW": "sdl2",
    "KIVY_IMAGE": "sdl2",
    "SDL_NO_SIGNAL_HANDLERS": "1",
    "SDL_VIDEODRIVER": "x11,kmsdrm",  # or with no display it would draw off screen, for nobody
}


class Window:
    """`show` may be called from any thread. `home` holds the map."""

    def __init__(self, settings: Settings, send: Callable[[Input], None], home: Home) -> None:
        lettering = Lettering()
        self.kivy = open_window(settings.screen)
        from kivy.graphics import Canvas

        from ui.screen.map.pane import MapPane
        from ui.screen.painter import Painter

        self._stale = threading.Event()
        self.map = MapPane(home, send, self._stale.set)
        canvas = Canvas()
        self.kivy.canvas.add(self.map.canvas)
        self.kivy.canvas.add(canvas)
        self.console = Console(send, settings.wheel.keyboard)
        self._painter = Painter(canvas, lettering)
        self._key_names = key_names()
        self._view = View()
        self.kivy.bind(
            on_resize=lambda *_: self._stale.set(),
            on_key_down=lambda _, code, *__: self._key(self.console.key_down, code),
            on_key_up=lambda _, code, *__: self._key(self.console.key_up, code),
            on_textinput=lambda _, text: self._input(self.console.type, text),
            # Not Kivy's touches, which make all that a finger did in one frame a tap at its end.
            on_mouse_down=lambda _, x, y, button, __: self._finger(self._touch_down, x, y, button),
            on_mouse_move=lambda _, x, y, __: self._finger(self._touch_move, x, y),
            on_mouse_up=lambda _, x, y, button, __: self._finger(self._touch_up, x, y, button),
        )

    @property
    def keys(self) -> set[str]:
        """The names that the setting wheel.keyboard can use."""
        return set(self._key_names.values())

    def show(self, view: View) -> None:
        self._view = view
        self._stale.set()

    def run(self) -> None:
        """Returns when the window is closed."""
        from kivy.base import EventLoop, runTouchApp

        # Kivy's own loop sleeps a frame at a time. This one wakes the moment that a View comes,
        # so it can afford to look for input less often.
        runTouchApp(embedded=True)
        self._stale.set()
        while not EventLoop.quit:
            self._stale.wait(INPUT_POLL_S)
            self.kivy.mainloop()
            if self._stale.is_set():
                self._stale.clear()
                self.paint()
            EventLoop.idle()

    def paint(self) -> None:
        width, height = self.kivy.size
        self.console.screen = Box(0, 0, width / self._scale, height / self._scale)
        view = self._view
        self.console.show(view := replace(view, map=self.map.live(view.map)))
        scene = self.console.scene()
        self.map.paint(view, None if view.occluded else scene.map, self._scale, height)
        self.kivy.clearcolor = (*(n / 255 for n in scene.theme.background), 1)
        self._painter.paint(scene.shapes, self._scale, height)

    @property
    def _scale(self) -> float:
        return pixels_per_dp(*self.kivy.size)

    def _input(self, handle: Callable[..., None], *details: object) -> bool:
        handle(*details)
        self._stale.set()
        return True  # Kivy's own shortcuts do not see it

    def _key(self, handle: Callable[[str], None], code: int) -> bool:
        return self._input(handle, self._key_names.get(code, str(code)))

    def _finger(
        self, handle: Callable[[float, float], None], x: int, y: int, button: str = "left"
    ) -> None:
        if button == "left":
            dp = self.console.screen.width / self.kivy.system_size[0]
            self._input(handle, x * dp, y * dp)

    def _touch_down(self, x: float, y: float) -> None:
        if not self.console.touch_down(x, y):
            self.map.touch_down(x, y)

    def _touch_move(self, x: float, y: float) -> None:
        self.map.touch_move(x, y)
        self.console.touch_move(x)

    def _touch_up(self, x: float, y: float) -> None:
        self.map.touch_up(x, y)
        self.console.touch_up(x, y)


def key_names() -> dict[int, str]:
    from kivy.core.window import Keyboard

    # Kivy gives "?" the code of "/", and has no names for the media keys.
    named = {code: name for name, code in Keyboard.keycodes.items() if name != "?"}
    return named | {_FROM_SCANCODE | scancode: name for name, scancode in _MEDIA_KEYS.items()}


def open_window(screen: Screen) -> Any:
    for name, value in _KIVY_ENVIRONMENT.items():
        os.environ.setdefault(name, value)
    logging.getLogger("kivy").disabled = True  # it logs every provider that it tries
    from kivy.config import Config

    for provider in Config.options("input"):  # SDL reports a finger as the mouse, which is enough
        Config.remove_option("input", provider)
    Config.set("kivy", "exit_on_escape", 0)
    Config.setall(
        "graphics",
        {
            "width": screen.size[0],
            "height": screen.size[1],
            "fullscreen": "auto" if screen.fullscreen else 0,
            "show_cursor": int(not screen.fullscreen),
            "maxfps": 0,
            "multisamples": 0,  # shapes smooth their own edges, at far less cost
        },
    )
    from kivy.core.window import Window as KivyWindow

    if KivyWindow is None:
        raise CommuteError(
            "No window could be opened. Start Commute on a desktop or on a console with a display"
            " (libgl1 must be installed), or use `commute run --headless`."
        )
    KivyWindow.set_title(TITLE)
    return KivyWindow
