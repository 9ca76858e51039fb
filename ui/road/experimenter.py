"""The experimenter's terminal: what is happening, and commands typed a line at a time."""

import os
import select
import sys

from commute.model.errors import CommuteError
from simulator.recording import Record
from simulator.session import Session

HELP = "Type p to pause or go on, r to redo (r 4 for step 4), or q to stop; then Enter."


class Experimenter:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._input: int | None = sys.stdin.fileno() if sys.stdin else None
        self._typed = b""
        self._status = self._faults = ""
        self._task_began_s = 0.0

    def tell(self, record: Record) -> None:
        match record:
            case {"type": "task_started", "task": number}:
                self._task_began_s = record["t"]
                _say(record, self._session.study.protocol.tasks[number - 1].instruction)
            case {"type": "event", "event": {"type": "understood", "result": result}}:
                _say(record, f"  heard {result['heard']!r}: {result['decision']}")
            case {"type": "task_ended", "outcome": outcome}:
                _say(
                    record,
                    f"  {outcome.replace('_', ' ')}, {record['t'] - self._task_began_s:.1f} s",
                )
            case {"type": "end", "frames_per_s": rate, "longest_frame_s": longest_s}:
                _say(
                    record, f"Saved: {rate} frames a second, the longest {1000 * longest_s:.0f} ms"
                )
            case {"type": "abandoned"}:
                _say(record, "Given up. What was recorded is kept, and does not count.")

    def attend(self, ready: bool) -> bool:
        """Report what has changed, and obey what has been typed. False is to stop."""
        session = self._session
        faults = [
            *session.view.get("faults", ()),
            session.drive.world.fault if session.drive else "",
        ]
        if (joined := "; ".join(filter(None, faults))) != self._faults:
            self._faults = joined
            print(f"Fault: {joined}" if joined else "The fault has cleared.", flush=True)
        if (status := self._describe(ready)) != self._status:
            self._status = status
            print(status, flush=True)
        return all(map(self._obey, self._lines()))

    def _describe(self, ready: bool) -> str:
        session = self._session
        if not session.step:
            return f"{session.participant} has finished every step. Type q to close."
        state = "under way" if session.drive or session.form else "waiting for select"
        state = "paused" if session.paused else state if ready else "the head unit is loading"
        place = f"step {session.step.number} of {len(session.steps)}"
        return f"{session.participant}, {place} ({session.step}): {state}"

    def _lines(self) -> list[str]:
        if self._input is not None and select.select([self._input], [], [], 0)[0]:
            self._typed += (more := os.read(self._input, 1024))
            self._input = self._input if more else None
        *lines, self._typed = self._typed.split(b"\n")
        return [line.decode(errors="replace").lower() for line in lines]

    def _obey(self, line: str) -> bool:
        match line.split():
            case ["q"]:
                return False
            case ["p"]:
                self._session.toggle_pause()
            case ["r"]:
                self._session.redo()
            case ["r", number] if number.isdecimal():
                try:
                    self._session.redo(int(number))
                except CommuteError as error:
                    print(error, flush=True)
            case _:
                print(HELP, flush=True)
        return True


def _say(record: Record, text: str) -> None:
    print(f"{record['t']:7.1f}  {text}", flush=True)
