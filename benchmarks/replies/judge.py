"""Whether a text means what was said. Nothing here uses the product's own matching."""

import re
from hashlib import sha256
from pathlib import Path

LABELS = Path(__file__).with_name("labels.txt")


class Judge:
    """The same letters and digits mean the same. Any other pair needs a label."""

    def __init__(self) -> None:
        lines = LABELS.read_text("utf-8").splitlines()
        pairs = (line.split() for line in lines if not line.startswith("#"))
        self._labels = {digest: label == "same" for digest, label in pairs}
        self.unlabelled: dict[str, tuple[str, str]] = {}  # these count as different

    def __call__(self, said: str, offered: str) -> bool:
        if _letters(said) == _letters(offered):
            return True
        digest = sha256(f"{_letters(said)} {_letters(offered)}".encode()).hexdigest()[:12]
        if digest not in self._labels:
            self.unlabelled[digest] = said, offered
        return self._labels.get(digest, False)


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())
