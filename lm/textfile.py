"""Text files as Windows, spreadsheets and editors save them."""

import stat
from math import inf
from pathlib import Path

from charset_normalizer import from_bytes

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def read_text(path: Path, max_bytes: int) -> str:
    """Raises OSError, or ValueError for a file that is too large or is not text."""
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):  # a pipe or a device may never end
        raise ValueError("it is not a file")
    if status.st_size > max_bytes:
        raise ValueError(f"it is larger than {max_bytes >> 20} MB")
    # Names look like noise to the library's scores, so they are turned off: order decides.
    fits = from_bytes(path.read_bytes(), cp_isolation=_ENCODINGS, threshold=inf)
    if not fits:
        raise ValueError("it is not text; save it as UTF-8")
    return str(min(fits, key=lambda fit: _ENCODINGS.index(fit.encoding)))
