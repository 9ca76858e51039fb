"""Draws a sheet from the stored map."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Geometry

from commute.apps.places.atlas.atlas import Atlas
from commute.apps.places.atlas.plane import XY, project, stretch
from commute.model.context import Position
from ui.screen.map.drawing import Drawing
from ui.screen.map.labels import Labels
from ui.screen.map.sheet import Sheet
from ui.screen.map.style import AREAS, EDGED, LINES, STYLES

MOST_LABELS = 400
USUAL_DP = 250  # across which a span shows the usual amount of detail
ROUTE_DP, FINGER_DP, MARKER_DP = 7, 12, 10


@dataclass(frozen=True)
class Picture:
    sheet: Sheet
    pixels: NDArray[np.uint8]  # rows of RGBA, from the top
    venues: Sequence[tuple[Geometry, Position]]

    def touched(self, point: XY) -> Position | None:
        """A finger on a marker or a name means that place, though an unnamed one may be nearer."""
        sheet = self.sheet
        finger = shapely.Point(sheet.pixels(point))
        markers = [
            (shapely.Point(sheet.pixels(project(marker))).buffer(MARKER_DP * sheet.scale), marker)
            for marker in sheet.markers
        ]
        away = [(finger.distance(shape), position) for shape, position in (*markers, *self.venues)]
        pixels, position = min(away, default=(np.inf, None))
        return position if pixels < FINGER_DP * sheet.scale else None


def draw(atlas: Atlas, sheet: Sheet) -> Picture:
    style, scale = STYLES[sheet.night], sheet.scale
    metres_per_dp = float(sheet.units_per_dp / stretch(sheet.centre[1]))
    span_m = USUAL_DP * metres_per_dp * (1.3 if sheet.moving else 1)  # a driver gets fewer names
    with Drawing(*sheet.size, style.land) as drawing:
        _scenery(drawing, atlas, sheet, metres_per_dp)
        if len(sheet.route) > 1:
            route = sheet.pixels(project(sheet.route)), [len(sheet.route)]
            drawing.stroke(*route, style.theme.surface, (ROUTE_DP + 4) * scale)
            drawing.stroke(*route, style.theme.accent, ROUTE_DP * scale)
        labels = Labels(drawing, sheet)
        for place in atlas.prominent(sheet.bounds, span_m, MOST_LABELS):
            labels.add(place)
    pixels = np.ascontiguousarray(drawing.pixels[..., [2, 1, 0, 3]])
    # What is dragged in from beyond the sheet repeats its edge.
    pixels[[0, -1], :, :3] = pixels[:, [0, -1], :3] = style.land
    return Picture(sheet, pixels, labels.venues)


def _scenery(drawing: Drawing, atlas: Atlas, sheet: Sheet, metres_per_dp: float) -> None:
    style, found = STYLES[sheet.night], atlas.scenery(sheet.bounds, USUAL_DP * metres_per_dp)
    layers = {layer: (sheet.pixels(points), counts) for layer, (points, counts) in found.items()}
    widths = {
        layer: sheet.scale * min(max(metres / metres_per_dp, least), most)
        for layer, (metres, least, most) in LINES.items()
        if layer in layers
    }
    for layer in AREAS:
        if layer in layers:
            drawing.fill(*layers[layer], style.layers[layer])
    for layer, width in widths.items():
        if layer in EDGED and style.edge != style.land and width > 2.5 * sheet.scale:
            drawing.stroke(*layers[layer], style.edge, width + 1.5 * sheet.scale)
    for layer, width in widths.items():
        drawing.stroke(*layers[layer], style.layers[layer], width)
