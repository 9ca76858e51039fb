"""Paints the view through the windscreen. Import it only once a window is open."""

from functools import cache
from pathlib import Path

from kivy.graphics import Canvas, Color, Rectangle, RenderContext
from kivy.graphics.texture import Texture

from commute.model.errors import CommuteError
from simulator.drive import Sight
from simulator.protocol import Driving
from ui.road import sprites
from ui.road.scenery import EYE_M, Camera, billboards

_LANDSCAPE = Path(__file__).with_name("landscape.glsl")
_REPEAT_M = 240  # of every pattern on the ground, so that a long drive loses no precision
_SPRITE = """$HEADER$
void main() {
    vec4 texel = texture2D(texture0, tex_coord0);
    gl_FragColor = vec4(texel.rgb / max(texel.a, 0.004), texel.a * frag_color.a);
}"""


class Outlook:
    def __init__(self, canvas: Canvas, driving: Driving) -> None:
        self._driving = driving
        self._landscape = _shaded(canvas, _LANDSCAPE.read_text(encoding="utf-8"))
        self._landscape.add(backdrop := Rectangle())
        self._backdrop = backdrop
        self._standing = _shaded(canvas, _SPRITE)
        self._cards: list[tuple[Color, Rectangle]] = []
        for name in sprites.SIZES_M:  # now, and not in the middle of a drive
            _texture(name)

    def paint(self, sight: Sight, camera: Camera) -> None:
        pose = sight.pose
        self._backdrop.size = (camera.width, camera.height) if pose else (0, 0)
        boards = billboards(sight, pose, self._driving, camera) if pose else []
        if pose:
            for name, value in {
                "vanishing": camera.vanishing,
                "focal": camera.focal,
                "eye": EYE_M,
                "lane": float(self._driving.lane_width_m),
                "place": (pose.lateral_m, pose.distance_m % _REPEAT_M),
                "heading": pose.heading,
            }.items():
                self._landscape[name] = value
        while len(self._cards) < len(boards):
            self._cards.append((Color(), Rectangle()))
            for instruction in self._cards[-1]:
                self._standing.add(instruction)
        for (colour, card), board in zip(self._cards, boards, strict=False):
            colour.a, card.texture = board.opacity, _texture(board.sprite)
            card.pos, card.size = board.corner, board.size
        for _, card in self._cards[len(boards) :]:
            card.size = 0, 0


def _shaded(canvas: Canvas, source: str) -> RenderContext:
    context = RenderContext(use_parent_projection=True, use_parent_modelview=True)
    context.shader.fs = source
    if not context.shader.success:
        raise CommuteError("The graphics driver cannot draw the road: it needs OpenGL ES 2.")
    canvas.add(context)
    return context


@cache
def _texture(name: str) -> Texture:
    texture = Texture.create(size=(sprites.PIXELS,) * 2, colorfmt="rgba", mipmap=True)
    texture.blit_buffer(sprites.draw(name), colorfmt="rgba")
    texture.min_filter = "linear_mipmap_linear"
    return texture
