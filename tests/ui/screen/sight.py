"""Whether what a View should look like is on a virtual screen."""

from functools import cache

from ui.screen.layout import arrange, pixels_per_dp
from ui.screen.lettering import Lettering
from ui.screen.scene import Box, Icon, Text

_lettering = cache(Lettering)


def scene_on(screen, view, draft=None):
    """The scene, and the pixels to a dp."""
    width, height = screen.size
    scale = pixels_per_dp(width, height)
    return arrange(view, Box(0, 0, width / scale, height / scale), draft), scale


def inked(scene):
    return [s for s in scene.shapes if isinstance(s, Icon) or (isinstance(s, Text) and s.words)]


def compare(screen, shape):
    """A word or an icon in RGBA, and what the screen has in its place in RGB."""
    scale, lettering = pixels_per_dp(*screen.size), _lettering()
    sprite = (lettering.icon if isinstance(shape, Icon) else lettering.text)(shape, scale)
    rows, columns, _ = sprite.pixels.shape
    left, top = round(shape.box.x * scale + sprite.x), round(shape.box.y * scale + sprite.y)
    return sprite.pixels, screen.pixels[top : top + rows, left : left + columns]


def is_drawn(screen, shape):
    wanted, seen = compare(screen, shape)
    solid = wanted[..., 3] == 255
    same = (seen[solid] == wanted[solid, :3]).all(axis=1)
    return same.mean() > 0.98  # the tails of a tall script can touch the next line


def shows(screen, view):
    """A tap is taken on the page that is drawn, which on a busy machine can trail the View."""
    return all(is_drawn(screen, shape) for shape in inked(scene_on(screen, view)[0]))
