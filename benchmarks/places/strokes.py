"""Circles and angular strokes that people drew, laid on a map at three scales.

python -m benchmarks.places.strokes DATA
"""

import json
import sys
from pathlib import Path

import numpy as np

from benchmarks.measuring import print_table
from commute.apps.places.atlas.plane import position_of
from commute.apps.places.pointing.gestures import Gesture


def main(data: Path) -> None:
    drawn = list(map(json.loads, (data / "strokes/strokes.jsonl").read_text().splitlines()))
    circles = np.array([row["label"] == "circle" for row in drawn])
    rows = {}
    for metres in 0.3, 2, 20:
        strokes = (
            tuple(
                (*position_of((metres * x, -metres * y)), ms / 1000) for x, y, ms in row["points"]
            )
            for row in drawn
        )
        kinds = np.array([Gesture.of(stroke).kind for stroke in strokes])
        right = 100 * (kinds == np.where(circles, "circle", "stroke"))
        shares = right[circles].mean(), right[~circles].mean(), right.mean()
        rows[str(metres)] = dict(zip(("circles, %", "strokes, %", "all, %"), shares, strict=True))
    print_table(f"Metres to a pixel ({len(drawn)} strokes)", rows)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
