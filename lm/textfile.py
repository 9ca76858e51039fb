"""Text files as Windows, spreadsheets and editors save them."""

from pathlib import Path

from charset_normalizer import from_bytes


def read_text(path: Path, max_bytes: int) -> str:
    """Raises OSError, or ValueError for a file that is too large or is not text."""
    if path.stat().st_size > max_bytes:
        raise ValueError(f"it is larger than {max_bytes >> 20} MB")
    encodings = ["utf_8", "utf_16", "cp1252"]
    text = from_bytes(path.read_bytes(), cp_isolation=encodings, threshold=1).best()
    if text is None:
        raise ValueError("it is not text; save it as UTF-8")
    return str(text)
