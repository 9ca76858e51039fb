"""`commute study replay`: the road as it was driven, with the head unit's screen in a corner."""

import time
from dataclasses import replace

from pydantic import TypeAdapter

from commute.model.view import View
from simulator.replay import Replay
from ui.road import overlay
from ui.road.window import RoadWindow
from ui.screen.layout import arrange
from ui.screen.scene import Box, Icon, Panel, Shape, Text
from ui.screen.theme import MIN_HEIGHT, MIN_WIDTH, NIGHT

JUMP_S = 5.0

_SHRINK = 0.5
_VIEW = TypeAdapter(View)


def watch(replay: Replay) -> None:
    window = RoadWindow(replay.protocol.driving)
    at_s, playing, before = 0.0, True, time.monotonic()
    for now, changes in window.frames():
        pressed = [name for name, down in changes if down]
        if "escape" in pressed:
            return
        playing ^= "spacebar" in pressed
        at_s += (now - before) * playing + JUMP_S * (("right" in pressed) - ("left" in pressed))
        at_s, before = min(max(at_s, 0.0), replay.duration_s), now

        sight, screen = replay.sight(at_s), window.screen
        clock = f"{at_s:.0f} of {replay.duration_s:.0f} s{', simulated' * replay.simulated}"
        shapes = [
            *overlay.driving(sight, screen),
            *_inset(_VIEW.validate_python(replay.view(at_s)), screen),
            Text(Box(24, screen.bottom - 40, 400, 36), clock, 20, NIGHT.muted),
        ]
        window.show(sight, shapes)


def _inset(view: View, screen: Box) -> list[Shape]:
    whole = Box(0, 0, MIN_WIDTH, MIN_HEIGHT)
    left, top = (
        screen.right - _SHRINK * whole.width - 16,
        screen.bottom - _SHRINK * whole.height - 16,
    )
    scene = arrange(view, whole)

    def shrunk(shape: Shape) -> Shape:
        x, y, *size = (_SHRINK * length for length in vars(shape.box).values())
        shape = replace(shape, box=Box(left + x, top + y, *size))
        if isinstance(shape, Panel):
            return replace(shape, radius=_SHRINK * shape.radius)
        return (
            replace(shape, size=_SHRINK * shape.size) if isinstance(shape, Text | Icon) else shape
        )

    return [shrunk(shape) for shape in (Panel(whole, scene.theme.background, 0), *scene.shapes)]
