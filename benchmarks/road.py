"""How steadily the road is drawn on this display.

python -m benchmarks.road
"""

import time
from random import Random

import numpy as np

from benchmarks.measuring import print_table
from simulator.drive import Sight
from simulator.protocol import Driving
from simulator.vehicle import STEP_S, Controls
from simulator.worlds import LaneChange
from ui.road import overlay
from ui.road.window import RoadWindow

FRAMES = 900


def main() -> None:
    window, world = RoadWindow(Driving()), LaneChange(Driving(), Random(1))
    starts, composing = [], []
    for frame, (now, _) in zip(range(FRAMES), window.frames(), strict=False):
        world.step(frame * STEP_S, Controls())
        sight = Sight(world.pose(), world.signs, "Play Hey Jude by The Beatles")
        window.show(sight, overlay.driving(sight, window.screen))
        starts.append(now)
        composing.append(time.monotonic() - now)
    rows = {"Between frames": np.diff(starts[10:]), "Composing a frame": np.array(composing[10:])}
    shares = {"Median": 50, "99th percentile": 99, "Longest": 100}
    table = {
        name: {label: 1000 * np.percentile(seconds, share) for label, share in shares.items()}
        for name, seconds in rows.items()
    }
    print_table("Milliseconds", table)


if __name__ == "__main__":
    main()
