"""The phone's half of the Hands-Free Profile: AT commands in, indicators out."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

ACTIVE, HELD, DIALLING, ALERTING, INCOMING, WAITING = range(6)

_ANSWERS = {
    "AT+BRSF": "+BRSF: 97",  # three-way calls, rejecting, and the list of calls
    "AT+CIND=?": '+CIND: ("call",(0,1)),("callsetup",(0-3)),("callheld",(0-2)),("service",(0,1))',
    "AT+CHLD=?": "+CHLD: (0,1,2)",
    "AT+COPS?": '+COPS: 0,0,"Network"',
}


@dataclass
class Line:
    number: str
    state: int
    incoming: bool


class Handset:
    def __init__(self, disconnected):
        self.near = True
        self.has_signal = True
        self.lines = {}
        self.dialled = []
        self._disconnected = disconnected
        self._writer = None
        self._shown = self._indicators()

    @property
    def connected(self):
        return self._writer is not None

    @property
    def states(self):
        return {line.number: line.state for line in list(self.lines.values())}

    async def attach(self, connection):
        reader, self._writer = await asyncio.open_connection(sock=connection)
        self._serving = asyncio.create_task(self._serve(reader))

    def disconnect(self):
        if self._writer:
            self._serving.cancel()
            self._writer.close()
            self._writer = None
            self._disconnected()

    def ring(self, number):
        """An empty number is a withheld one."""
        if self.lines:
            self._open(Line(number, WAITING, True))
            self._say(f'+CCWA: "{number}",129,1')
            self._indicate()
        else:
            self._open(Line(number, INCOMING, True))
            self._indicate()
            self._say("RING")
            self._say(f'+CLIP: "{number}",129' if number else '+CLIP: "",128,,,,1')

    def pick_up(self):
        """The other party does."""
        self._move({DIALLING: ACTIVE})
        self._indicate()

    def end_calls(self):
        self.lines.clear()
        self._indicate()

    async def _serve(self, reader):
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            while True:
                self._say(self._obey((await reader.readuntil(b"\r")).decode().strip()))
                self._indicate()
        self.disconnect()

    def _obey(self, command):
        if command.startswith("ATD"):
            if not self.has_signal:
                return "ERROR"
            self.dialled.append(number := command[3:-1])
            self._open(Line(number, DIALLING, False))
        elif command == "ATA":
            self._move({INCOMING: ACTIVE})
        elif command == "AT+CHUP":
            self._move(dict.fromkeys((ACTIVE, DIALLING, INCOMING)))
        elif command == "AT+CHLD=0":
            self._move({WAITING if WAITING in self.states.values() else HELD: None})
        elif command == "AT+CHLD=1":
            self._move({ACTIVE: None, WAITING: ACTIVE, HELD: ACTIVE})
        elif command == "AT+CHLD=2":
            self._move({ACTIVE: HELD, WAITING: ACTIVE, HELD: ACTIVE})
        elif command == "AT+CIND?":
            self._say("+CIND: {},{},{},1".format(*self._indicators()))
        elif command == "AT+CLCC":
            for index, line in self.lines.items():
                self._say(f'+CLCC: {index},{line.incoming:d},{line.state},0,0,"{line.number}",129')
        elif answer := next((a for c, a in _ANSWERS.items() if command.startswith(c)), None):
            self._say(answer)
        return "OK"

    def _open(self, line):
        self.lines[min({1, 2, 3} - set(self.lines))] = line

    def _move(self, moves):
        for line in self.lines.values():
            line.state = moves.get(line.state, line.state)
        self.lines = {index: line for index, line in self.lines.items() if line.state is not None}

    def _indicators(self):
        states = set(self.states.values())
        setup = 1 if states & {INCOMING, WAITING} else 2 if DIALLING in states else 0
        held = 0 if HELD not in states else 1 if ACTIVE in states else 2
        return int(bool(states & {ACTIVE, HELD})), setup, held

    def _indicate(self):
        before, self._shown = self._shown, self._indicators()
        for index, (was, now) in enumerate(zip(before, self._shown, strict=True), 1):
            if was != now:
                self._say(f"+CIEV: {index},{now}")

    def _say(self, line):
        if self._writer:
            self._writer.write(f"\r\n{line}\r\n".encode())
