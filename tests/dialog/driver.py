"""Drives the state machine, and keeps the effects of the last thing that was done."""

from commute.dialog import machine
from commute.dialog.state import Rules
from commute.dialog.view import view
from commute.model import effects, events
from commute.model.phone import MessageArrived
from commute.model.result import Choice, Result
from commute.model.view import NowPlaying

SONG = Choice("t1", "track", "Yellow Submarine", "The Beatles", matched=frozenset({"Yellow"}))
ALBUM = Choice("a1", "album", "Yellow Submarine", "The Beatles")
LIVE = Choice("t2", "track", "Yellow Submarine", "Ringo Starr", version="live")
BAND = Choice("b1", "artist", "Yellowcard")
FOUR = (SONG, ALBUM, LIVE, BAND)
PLAYING = NowPlaying("Creep", "Radiohead", "Pablo Honey", 30, 238, False, False, "off")

MUM = Choice("c1", "contact", "Mum", details={"number": "555-0130", "label": "mobile"})
ANNA = Choice("c2", "contact", "Anna Lee", details={"number": "555-0136", "label": "work"})
LATE, SOON = (
    Choice(text, "message", text, details={"to": "Mum", "number": "555-0130"})
    for text in ("I'm running late.", "I'll be there soon.")
)
SECRET = "The results came back positive"
FROM_MUM = MessageArrived("555-0130", "Mum", SECRET)
TYRES = Choice(
    "p1",
    "passage",
    "Changing a tyre",
    details={"text": "Loosen the nuts.\n" + "Raise the jack. " * 40, "page": 12, "answer": "Stop."},
)
CAFE, MUSEUM = (
    Choice(
        name,
        "place",
        name,
        details={
            **{"latitude": latitude, "longitude": 0.0, "points": [[latitude, 0.0]]},
            **{"stops": [name], "answer": f"{name} is near."},
        },
    )
    for name, latitude in (("Corner Café", 51.01), ("The Museum", 51.02))
)


def result(intent, decision="act", choices=(), **slots):
    return Result("some words", intent, decision, choices, slots)


SILENCE = Result("", "none", "reject")
CHATTER = result("none", "reject")


class Driver:
    def __init__(self, volume=50, **rules):
        self.state, self.effects = machine.begin(Rules(**rules), volume)
        self.now = 0.0
        self.timers = {}

    @property
    def view(self):
        return view(self.state)

    def send(self, *happenings):
        return self.send_all(happenings)

    def send_all(self, happenings):
        self.effects = ()
        for event in happenings:
            self.state, caused = machine.step(self.state, event)
            self.effects += caused
            for effect in caused:
                if isinstance(effect, effects.StartTimer):
                    self.timers[effect.timer] = self.now + effect.seconds
        return self

    def timers_due(self, seconds):
        """The events that this much time brings, each to be sent before the next is asked for."""
        until = self.now + seconds
        while self.timers and min(self.timers.values()) <= until:
            timer = min(self.timers, key=self.timers.get)
            self.now = self.timers.pop(timer)
            yield events.TimerFired(timer)
        self.now = until

    def wait(self, seconds):
        return self.send_all(self.timers_due(seconds))

    def touch(self, *targets):
        return self.send_all(map(events.Touched, targets))

    def context(self):
        """Of the request that is under way."""
        return self.did(effects.Listen | effects.Reconsider)[-1].context

    def press(self, *buttons):
        return self.send(*(kind(b) for b in buttons for kind in (events.Pressed, events.Released)))

    def say(self, meaning):
        return self.press("talk").answer(meaning)

    def answer(self, meaning):
        return self.send(events.Understood(self.state.turn, meaning))

    def hear_out(self):
        return self.send(events.PromptEnded(self.state.turn))

    def start(self):
        (order,) = self.did(effects.Start)
        started = events.Started(order.turn, order.choice, order.queued)
        return self.send(events.PlaybackChanged(PLAYING), started)

    def did(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    @property
    def said(self):
        return [effect.prompt.text for effect in self.did(effects.Say)]
