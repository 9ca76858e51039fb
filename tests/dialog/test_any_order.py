"""Whatever happens, in whatever order, the dialog keeps its promises."""

from typing import get_args

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from commute.dialog import pages, wording
from commute.model import effects, events
from commute.model.listing import Listing, Span
from commute.model.result import Decision, Result
from tests.dialog.driver import FOUR, PLAYING, Driver

INTENTS = st.sampled_from(
    [
        "play",
        "play",
        "play",
        "pause",
        "resume",
        "next",
        "previous",
        "volume",
        "volume",
        "shuffle",
        "loop",
        "seek",
        "whats_playing",
        "help",
        "repeat",
        "yes",
        "no",
        "cancel",
        "select",
        "show",
        "none",
        "unheard_of",
    ]
)
SLOTS = st.fixed_dictionaries(
    {},
    optional={
        "level": st.integers(-50, 500) | st.just("loud"),
        "step": st.integers(-9, 9),
        "on": st.booleans(),
        "mode": st.sampled_from(["all", "twice"]),
        "row": st.integers(0, 5),
        "page": st.sampled_from([*pages.PLACES, "back", "page_up", "page_down", "moon"]),
    },
)
CHOICES = st.integers(0, 4).map(lambda count: FOUR[:count])
RESULTS = st.builds(
    Result, st.sampled_from(["", "words"]), INTENTS, st.from_type(Decision), CHOICES, SLOTS
)
BUTTONS = st.sampled_from(["talk", *get_args(events.Button)])
HAPPENINGS = st.one_of(
    st.builds(events.Pressed, BUTTONS),
    st.builds(events.Released, BUTTONS),
    st.builds(events.Commanded, INTENTS, SLOTS),
    st.builds(events.Typed, st.just("abba")),
    st.builds(events.Sought, st.floats()),
    st.builds(events.MotionSensed, st.booleans()),
    st.builds(events.AudioFocused, st.booleans()),
    st.builds(events.TimerFired, st.from_type(events.Timer)),
    st.builds(events.PlaybackChanged, st.sampled_from([None, PLAYING])),
    st.builds(events.FaultChanged, st.just("microphone"), st.sampled_from(["", "Gone"])),
)


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.car = Driver(motion_source="socket")
        self.ducked = False
        self.volume = 50
        self.capturing = None
        self.fetch = self.car.did(effects.Fetch)[0]

    def send(self, event):
        """Keep the devices' side of things, from the effects alone."""
        for effect in self.car.send(event).effects:
            match effect:
                case effects.Duck(self.ducked):
                    raise AssertionError("it was so already")
                case effects.Duck(ducked):
                    self.ducked = ducked
                case effects.SetVolume(volume):
                    self.volume = volume
                case effects.Listen(turn):
                    assert self.ducked
                    self.capturing = turn
                case effects.Interrupt():
                    self.capturing = None
                case effects.Fetch():
                    self.fetch = effect
                case effects.Say(_, prompt):
                    assert prompt.brief in [fixed.brief for fixed in wording.FIXED_PROMPTS]

    @rule(event=HAPPENINGS)
    def happen(self, event):
        self.send(event)

    @rule(number=st.integers(0, 20))
    def touch(self, number):
        targets = pages.targets(self.car.state)
        self.send(events.Touched(targets[number % len(targets)]))

    @rule(result=RESULTS, press=st.booleans())
    def speak(self, result, press):
        if press:
            self.send(events.Touched("talk"))
        before, self.capturing = self.volume, None
        self.send(events.Understood(self.car.state.turn, result))
        assert self.volume <= max(before + 20, 50)
        if result.decision == "reject" or not result.heard:
            assert not self.car.did(effects.Start | effects.Transport | effects.SetVolume)

    @rule(result=RESULTS, age=st.integers(1, 3))
    def deliver_a_stale_result(self, result, age):
        before = self.car.state
        self.send(events.Understood(before.turn - age, result))
        assert (self.car.state, self.car.effects) == (before, ())

    @rule()
    def end_the_prompt(self):
        self.send(events.PromptEnded(self.car.state.turn))

    @rule(choices=CHOICES, narrow=st.booleans())
    def answer_the_fetch(self, choices, narrow):
        spans = Listing(total=1, spans=(Span(0, 9, "A"),))
        self.send(events.Listed(self.fetch.ticket, spans if narrow else Listing(0, 30, choices)))

    @rule()
    def cancel_all_the_way_home(self):
        for _ in range(len(self.car.state.trail) + 3):
            self.send(events.Pressed("cancel"))
        assert (self.car.view.page, self.ducked) == ("home", self.car.state.focus_taken)

    @invariant()
    def the_screen_is_usable(self):
        view = self.car.view
        assert len(view.rows) <= 4
        assert view.focus in (*(row.target for row in view.rows), *view.controls)
        assert "talk" in view.controls
        assert view.can_type != view.moving

    @invariant()
    def the_devices_agree_with_the_screen(self):
        view, state = self.car.view, self.car.state
        assert 0 <= view.volume == self.volume <= 100
        assert self.capturing == (state.turn if view.listening else None)
        assert self.ducked == (state.phase != "idle" or state.focus_taken)

    @invariant()
    def no_list_waits_for_an_answer_that_will_not_come(self):
        place = self.car.state.place
        if place.source and not place.listing:
            assert (self.fetch.ticket, self.fetch.source) == (self.car.state.ticket, place.source)


TestAnyOrder = AnyOrder.TestCase
