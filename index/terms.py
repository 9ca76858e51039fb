"""The terms of the inverted index, as numbers: phone pairs, then phone triples, then words."""

import numpy as np

from index.ragged import Ints
from lm.phones import PHONES

EDGE = len(PHONES)  # stands before and after a name, so that short names have terms enough
SYMBOLS = EDGE + 1
FIRST_TRIPLE = SYMBOLS**2
FIRST_WORD = FIRST_TRIPLE + SYMBOLS**3


def phone_terms(*phones: Ints) -> Ints:
    """The pairs or triples made of the arrays' entries, which broadcast."""
    numbers = np.ravel_multi_index(phones, [SYMBOLS] * len(phones))
    return np.asarray(numbers + (FIRST_TRIPLE if len(phones) == 3 else 0))
