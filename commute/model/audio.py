"""Speech as every part passes it: mono float samples between -1 and 1, at one rate."""

import numpy as np
from numpy.typing import NDArray

Audio = NDArray[np.float32]

SAMPLE_RATE = 16_000
MAX_SECONDS = 25
