"""Drives the state machine, and keeps the effects of the last thing that was done."""

from commute.dialog import machine
from commute.dialog.state import Rules
from commute.dialog.view import view
from commute.model import effects, events
from commute.model.result import Choice, Result
from commute.model.view import NowPlaying

SONG = Choice("t1", "track", "Yellow Submarine", "The Beatles", matched=frozenset({"Yellow"}))
ALBUM = Choice("a1", "album", "Yellow Submarine", "The Beatles")
LIVE = Choice("t2", "track", "Yellow Submarine", "Ringo Starr", version="live")
BAND = Choice("b1", "artist", "Yellowcard")
FOUR = (SONG, ALBUM, LIVE, BAND)
PLAYING = NowPlaying("Creep", "Radiohead", "Pablo Honey", 30, 238, False, False, "off")


def result(intent, decision="act", choices=(), **slots):
    return Result("some words", intent, decision, choices, slots)


SILENCE = Result("", "none", "reject")
CHATTER = result("none", "reject")


class Driver:
    def __init__(self, volume=50, **rules):
        self.state, self.effects = machine.begin(Rules(**rules), volume)

    @property
    def view(self):
        return view(self.state)

    def send(self, *happenings):
        self.effects = ()
        for event in happenings:
            self.state, caused = machine.step(self.state, event)
            self.effects += caused
        return self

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
        return self.send(events.PlaybackChanged(PLAYING), events.Started(order.turn, order.choice))

    def did(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]

    @property
    def said(self):
        return [effect.prompt.text for effect in self.did(effects.Say)]
