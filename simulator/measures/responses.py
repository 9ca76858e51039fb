"""The detection response task's measures."""

import math
from bisect import bisect_left
from collections.abc import Sequence


def response_times(
    onsets: Sequence[float], presses: Sequence[float], hit_s: tuple[float, float], end_s: float
) -> dict[float, float | None]:
    """By onset; None for a miss. The first press counts, so pressing all the time scores nothing.

    A stimulus whose time for a response ran past the end of the drive is left out.
    """
    presses = [*sorted(presses), math.inf]
    waits = {onset: presses[bisect_left(presses, onset)] - onset for onset in onsets}
    return {
        onset: wait if hit_s[0] <= round(wait, 6) <= hit_s[1] else None
        for onset, wait in waits.items()
        if onset + hit_s[1] <= end_s
    }
