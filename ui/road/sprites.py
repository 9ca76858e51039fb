"""The pictures of the things that stand up from the ground, drawn in metres."""

from PIL import Image, ImageDraw

SIGNS = {"sign": None, "sign -1": -1, "sign 0": 0, "sign 1": 1}
SIZES_M = {
    "post": (0.14, 1.0), "oak": (8.0, 10.0), "fir": (5.0, 12.0),
    "car": (1.9, 1.55), "braking car": (1.9, 1.55), **dict.fromkeys(SIGNS, (4.2, 3.4)),
}  # fmt: skip
PIXELS = 256  # each way, since mipmaps need a power of two

_DRAWN = 3 * PIXELS


class _Easel:
    """x runs from the middle, and y from the ground."""

    def __init__(self, name: str) -> None:
        self._width, self._height = SIZES_M[name]
        self.image = Image.new("RGBA", (_DRAWN, _DRAWN))
        self._pen = ImageDraw.Draw(self.image)

    def shape(self, colour: str, *points: tuple[float, float]) -> None:
        scaled = [((x / self._width + 0.5) * _DRAWN, y / self._height * _DRAWN) for x, y in points]
        self._pen.polygon(scaled, colour)

    def slab(
        self, colour: str, x: float, low: float, high: float, wide: float, top: float = 0
    ) -> None:
        """`wide` at the bottom, and `top` at the top if that differs."""
        below, above = wide / 2, (top or wide) / 2
        self.shape(colour, (x - below, low), (x + below, low), (x + above, high), (x - above, high))

    def disc(self, colour: str, x: float, y: float, radius: float) -> None:
        across = [((x + r) / self._width + 0.5) * _DRAWN for r in (-radius, radius)]
        up = [(y + r) / self._height * _DRAWN for r in (-radius, radius)]
        self._pen.ellipse((across[0], up[0], across[1], up[1]), colour)


def draw(name: str) -> bytes:
    """RGBA with the alpha multiplied in, from the bottom row up."""
    easel = _Easel(name)
    if name in SIGNS:
        _sign(easel, SIGNS[name])
    elif name.endswith("car"):
        _car(easel, braking=name != "car")
    else:
        {"post": _post, "oak": _oak, "fir": _fir}[name](easel)
    return easel.image.convert("RGBa").reduce(_DRAWN // PIXELS).tobytes()


def _sign(easel: _Easel, lane: int | None) -> None:
    for x in -1.4, 1.4:
        easel.slab("#79818b", x, 0, 1.6, 0.12)
    easel.slab("#1c2430", 0, 1.5, 3.38, 4.16)
    easel.slab("#fafafa", 0, 1.58, 3.3, 4.0)
    for place in (-1, 0, 1) if lane is not None else ():
        x = 1.3 * place
        if place == lane:
            easel.slab("#11161d", x, 1.72, 2.6, 0.36)
            easel.shape("#11161d", (x - 0.58, 2.5), (x + 0.58, 2.5), (x, 3.2))
            continue
        for lean in -0.3, 0.3:
            foot, head = x - lean, x + lean
            corners = (foot - 0.1, 2.05), (foot + 0.1, 2.05), (head + 0.1, 2.8), (head - 0.1, 2.8)
            easel.shape("#c62828", *corners)


def _car(easel: _Easel, braking: bool) -> None:
    easel.slab("#1b1d21", 0, 0, 0.06, 1.88, top=1.7)
    easel.slab("#1b1d21", 0, 0.18, 0.3, 1.3)
    for x in -0.72, 0.72:
        easel.slab("#101114", x, 0.02, 0.4, 0.26)
    easel.slab("#d9a514", 0, 0.26, 0.5, 1.76, top=1.84)
    easel.slab("#f2bd24", 0, 0.5, 0.98, 1.84, top=1.76)
    easel.slab("#f7cb45", 0, 0.98, 1.52, 1.72, top=1.3)
    easel.slab("#26323f", 0, 1.02, 1.42, 1.48, top=1.18)
    easel.slab("#f5f5f0", 0, 0.55, 0.68, 0.52)
    lamp = "#ff2a1c" if braking else "#7d1616"
    easel.slab(lamp, 0, 1.44, 1.49, 0.4)
    for x in -0.66, 0.66:
        easel.slab(lamp, x, 0.72, 0.9, 0.42)


def _post(easel: _Easel) -> None:
    easel.slab("#f2f2ee", 0, 0, 1, 0.13)
    easel.slab("#22262b", 0, 0.62, 0.86, 0.13)


def _oak(easel: _Easel) -> None:
    easel.slab("#5b4634", 0, 0, 4.5, 0.7, top=0.4)
    for colour, lift, shrink in ("#2f5d33", 0, 0), ("#3d7340", 0.35, 0.45), ("#4c8649", 0.8, 1.15):
        for x, y, radius in (-1.9, 4.9, 2.0), (1.8, 5.1, 2.1), (0, 7.2, 2.7), (0, 4.8, 2.0):
            easel.disc(colour, x - lift / 2, y + lift, radius - shrink)


def _fir(easel: _Easel) -> None:
    easel.slab("#4f3d2e", 0, 0, 2, 0.45)
    for low, high, half in (1.4, 7, 2.45), (4, 9.6, 1.95), (6.8, 11.9, 1.4):
        easel.shape("#24503a", (-half, low), (half, low), (0, high))
        easel.shape("#2f6447", (-half, low), (-half / 5, low), (0, high))
