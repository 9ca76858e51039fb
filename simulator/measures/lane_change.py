"""The measures that need the signs: the adaptive path, and lane keeping between changes."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import least_squares

from simulator.course import Line, Sign
from simulator.measures.log import Log

Run = tuple[Log, Sequence[Sign]]

SETTLED_M = 50  # after a sign, the change is taken to be over


def adaptive_path(baselines: Sequence[Run], basic: Line, spacing_m: float) -> Line:
    """The path that best fits how a driver changes lane with nothing else to do."""

    def misfit(numbers: Sequence[float]) -> np.ndarray:
        path = Line(*numbers)
        errors = [
            log["lateral_m"] - path.along(signs, log["distance_m"]) for log, signs in baselines
        ]
        return np.nan_to_num(np.concatenate(errors))

    # Huber's loss, so that one missed sign does not bend the whole path.
    longest, free = 0.8 * spacing_m, [np.inf] * 3
    bounds = [-longest, 1, *np.negative(free)], [longest, longest, *free]
    guess = basic._replace(length_m=longest / 3)
    fit = least_squares(misfit, guess, bounds=bounds, loss="huber", f_scale=0.5, x_scale="jac")
    return Line(*fit.x.tolist())


def lane_keeping(run: Run, basic: Line, readable_m: float) -> float | None:
    """The standard deviation of the position within the lane, away from the changes."""
    log, signs = run
    distance = log["distance_m"]
    offset = log["lateral_m"] - basic.along(signs, distance)
    for sign in signs:
        past = distance - sign.distance_m
        offset[(past > -max(readable_m, basic.start_m)) & (past < SETTLED_M)] = np.nan
    kept = log.signal(offset)
    return kept.deviation() if kept else None
