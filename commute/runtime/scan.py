"""Scanning and indexing, as a program: `python -m commute.runtime.scan HOME [DRIVE...]`.

Apart from the unit and at the lowest priority, so that it takes neither its time nor its memory.
"""

import os
import sys
from contextlib import suppress

from commute.model.errors import CommuteError


def main(home: str, drives: list[str]) -> None:
    os.nice(19)
    from commute.runtime.assistant import Assistant  # slow, so after giving way

    assistant = Assistant(home)
    for drive in drives:
        report = assistant.library.add([drive])
        if not (report.read or report.unchanged or report.problems):
            with suppress(CommuteError):
                assistant.library.remove(drive)  # a stick of photographs is not to be missed
    assistant.refresh()


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
