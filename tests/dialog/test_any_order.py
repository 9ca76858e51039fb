"""Whatever happens, in whatever order, the dialog keeps its promises."""

from dataclasses import replace
from typing import get_args

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from commute.dialog import pages, sitemap
from commute.model import effects, events, phone
from commute.model.listing import Listing, Span
from commute.model.map import Drawn, Located
from commute.model.result import Decision, Result
from tests.dialog.driver import (
    ANNA,
    CAFE,
    FOUR,
    FROM_MUM,
    LATE,
    MUM,
    MUSEUM,
    PLAYING,
    SECRET,
    SILENCE,
    SOON,
    TYRES,
    Driver,
    result,
)

INTENTS = st.sampled_from([
    "play", "pause", "resume", "next", "previous", "volume", "shuffle", "loop", "seek",
    "whats_playing", "help", "repeat", "yes", "no", "cancel", "select", "show", "none", "call",
    "message", "answer", "decline", "hang_up", "mute_call", "read_message", "retry_message",
    "manual", "place", "unheard_of",
])  # fmt: skip
SLOTS = st.fixed_dictionaries(
    {},
    optional={
        "level": st.integers(-50, 500) | st.just("loud"),
        "step": st.integers(-9, 9),
        "on": st.booleans(),
        "mode": st.sampled_from(["all", "twice"]),
        "row": st.integers(0, 5),
        "page": st.sampled_from([*sitemap.PLACES, "back", "page_up", "page_down", "moon"]),
    },
)
OF_EACH_APP = {
    "play": FOUR, "call": (MUM, ANNA), "message": (LATE, SOON), "manual": (TYRES,),
    "place": (CAFE, MUSEUM),
}  # fmt: skip
EVERYTHING = st.sampled_from([choice for choices in OF_EACH_APP.values() for choice in choices])
CHOICES = st.lists(EVERYTHING, max_size=4, unique=True).map(tuple)
DECISIONS = st.from_type(Decision)
WORDS = st.sampled_from(["", "words"])
RESULTS = st.builds(Result, WORDS, INTENTS, DECISIONS, CHOICES, SLOTS, question=WORDS, answer=WORDS)
LIKELY_RESULTS = st.builds(
    lambda intent, decision: result(intent, decision, OF_EACH_APP[intent]),
    st.sampled_from(list(OF_EACH_APP)),
    DECISIONS,
)
UNSENT = phone.Unsent(1, "555-0130", "Mum", "Hello")
CALLS = st.builds(phone.Call, st.from_type(phone.CallState), st.sampled_from(["", "555-0130"]))
BUTTONS = st.sampled_from(["talk", *get_args(events.Button)])
BY_HAND = st.one_of(
    st.builds(events.Pressed, BUTTONS),
    st.builds(events.Released, BUTTONS),
    st.builds(events.Typed, st.just("abba")),
    st.builds(events.Sought, st.floats()),
    st.just(Drawn(((51.0, 0.0, 0.0),))),
)
FROM_OUTSIDE = st.one_of(
    st.builds(events.Commanded, INTENTS, SLOTS),
    st.builds(events.MotionSensed, st.booleans()),
    st.builds(events.AudioFocused, st.booleans()),
    st.builds(events.PlaybackChanged, st.sampled_from([None, PLAYING])),
    st.builds(events.FaultChanged, st.just("microphone"), st.sampled_from(["", "Gone"])),
    st.builds(events.MapChanged, st.sampled_from([None, (51.0, 0.0)])),
    st.sampled_from([Located(51.0, 0.0), events.Pictured(TYRES.key, "12.png")]),
)
FROM_THE_PHONE = st.builds(phone.CallChanged, st.none() | CALLS) | st.sampled_from([
    FROM_MUM, replace(FROM_MUM, number=""), phone.SendFailed(UNSENT, "No signal"),
    phone.UnsentChanged((UNSENT,)), phone.UnsentChanged(()), phone.MessageSent("555-0130", "Mum"),
    phone.CallFailed("No signal"),
])  # fmt: skip
WAYS_TO_CONFIRM = (
    events.Touched("confirm"), events.Pressed("select"), result("yes"), result("yes", "choose"),
)  # fmt: skip


class AnyOrder(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.car = Driver(motion_source="socket").send(events.MapChanged((51.0, 0.0)))
        self.ducked = self.held = False
        self.volume = 50
        self.capturing = self.fetch = self.call = None
        self.proposed_at = None  # of the confirmation that has not been used yet
        self.message_ids = set()
        self.send(events.LibraryChanged())

    def send(self, event):
        """Keep the devices' side of things, from the effects alone."""
        before, proposal = self.car.view, self.car.state.place.proposal
        self.call = event.call if isinstance(event, phone.CallChanged) else self.call
        for effect in self.car.send(event).effects:
            match effect:
                case effects.Duck(self.ducked) | effects.Hold(self.held):
                    raise AssertionError("it was so already")
                case effects.Duck(ducked):
                    self.ducked = ducked
                case effects.Hold(held):
                    self.held = held
                case effects.SetVolume(volume):
                    self.volume = volume
                case effects.Listen(turn, context):
                    assert self.ducked
                    assert sum(choice.probability for choice in context.salient) <= 1 + 1e-9
                    self.capturing = turn
                case effects.Interrupt():
                    self.capturing = None
                case effects.Fetch():
                    self.fetch = effect
                case effects.Say(_, prompt) if SECRET in prompt.text:
                    assert isinstance(event, events.Input | events.Understood) and event != FROM_MUM
                case phone.Dial() | phone.SendMessage() | phone.RetryMessage():
                    assert effect == proposal.order
                    self.check_it_was_confirmed(effect, event, before)
        if self.car.state.place.proposal not in (None, proposal) or any(
            timer.timer == "lapse" for timer in self.car.did(effects.StartTimer)
        ):
            self.proposed_at = self.car.now

    def check_it_was_confirmed(self, order, event, view):
        assert self.car.now - self.proposed_at <= 15
        match event:
            case events.Touched("confirm") | events.Pressed("select"):
                assert view.page == "confirm" and self.car.now - self.proposed_at >= 0.5
            case events.Understood(_, said):
                assert said.intent == "yes" and said.heard and said.decision == "act"
            case _:
                assert event.intent == "yes"
        self.proposed_at = None
        if isinstance(order, phone.SendMessage):
            assert order.id not in self.message_ids
            self.message_ids.add(order.id)

    @rule(event=BY_HAND | FROM_OUTSIDE | FROM_THE_PHONE)
    def happen(self, event):
        self.send(event)

    @rule(seconds=st.sampled_from([0.1, 1, 7, 14, 40]))
    def wait(self, seconds):
        for event in self.car.timers_due(seconds):
            self.send(event)

    @rule(number=st.integers(0, 20))
    def touch(self, number):
        targets = pages.targets(self.car.state)
        self.send(events.Touched(targets[number % len(targets)]))

    @rule(result=LIKELY_RESULTS)
    def ask(self, result):
        self.speak(result, press=True)

    @rule(result=RESULTS, press=st.booleans())
    def speak(self, result, press):
        if press:
            self.send(events.Touched("talk"))
        before, self.capturing = self.volume, None
        self.send(events.Understood(self.car.state.turn, result))
        assert self.volume <= max(before + 20, 50)
        if result.decision == "reject" or not result.heard:
            acts = effects.Start | effects.Transport | effects.SetVolume | phone.PhoneEffect
            assert not self.car.did(acts)

    @rule(
        intent=st.sampled_from(["call", "message"]),
        decision=st.sampled_from(["confirm", "choose"]),
        ways=st.lists(st.sampled_from(WAYS_TO_CONFIRM), min_size=2, max_size=4),
        pause=st.sampled_from([0, 0.3, 1, 9, 16]),
    )
    def propose_and_confirm_again_and_again(self, intent, decision, ways, pause):
        self.ask(result(intent, decision, OF_EACH_APP[intent]))
        for way in ways:
            self.wait(pause)
            if isinstance(way, Result):
                self.speak(way, press=True)
            else:
                self.send(way)

    @rule(way=st.sampled_from([events.Touched("read"), events.Commanded("read_message")]))
    def receive_and_read(self, way):
        self.send(FROM_MUM)
        self.send(way)

    @rule(result=RESULTS, age=st.integers(1, 3))
    def deliver_a_stale_result(self, result, age):
        before = self.car.state
        self.send(events.Understood(before.turn - age, result))
        assert (self.car.state, self.car.effects) == (before, ())

    @rule(failing=st.booleans())
    def end_the_prompt(self, failing):
        self.send(events.Judged(self.car.state.turn, failing))
        self.send(events.PromptEnded(self.car.state.turn))

    @rule(choices=CHOICES, narrow=st.booleans())
    def answer_the_fetch(self, choices, narrow):
        spans = Listing(total=1, spans=(Span(0, 9, "A"),))
        self.send(events.Listed(self.fetch.ticket, spans if narrow else Listing(0, 30, choices)))

    def cancel_all_the_way_home(self):
        for _ in range(len(self.car.state.trail) + 4):
            self.send(events.Pressed("cancel"))
            if self.car.did(phone.HangUp):
                self.send(phone.CallChanged(None))
        assert (self.car.view.page, self.ducked) == ("home", self.car.state.focus_taken)

    def fall_silent(self):
        self.send(phone.CallChanged(None))
        while self.car.now < 10_000 and (self.car.timers or self.car.state.phase != "idle"):
            self.end_the_prompt(failing=False)
            self.speak(SILENCE, press=False)
            self.wait(20)
        view = self.car.view
        assert not (self.car.timers or self.held or view.guarded or view.listening)
        assert view.page not in ("listening", "thinking", "confirm", "question", "message", "call")
        assert self.ducked == self.car.state.focus_taken

    @rule(way=st.sampled_from([cancel_all_the_way_home, fall_silent]))
    def nothing_is_stuck(self, way):
        way(self)

    @invariant()
    def the_screen_is_usable(self):
        view = self.car.view
        assert len(view.rows) <= 4
        assert view.focus in (*(row.target for row in view.rows), *view.controls)
        assert "talk" in view.controls
        assert view.can_type != view.moving

    @invariant()
    def there_is_nothing_to_read_while_moving(self):
        shown = repr(self.car.view)
        assert not self.car.view.moving or (SECRET not in shown and "jack" not in shown)

    @invariant()
    def the_devices_agree_with_the_screen(self):
        view, state = self.car.view, self.car.state
        assert 0 <= view.volume == self.volume <= 100
        assert self.capturing == (state.turn if view.listening else None)
        assert self.ducked == (state.phase != "idle" or state.focus_taken)
        assert self.held == bool(self.call)

    @invariant()
    def no_list_waits_for_an_answer_that_will_not_come(self):
        place = self.car.state.place
        if place.source and not place.listing:
            assert (self.fetch.ticket, self.fetch.source) == (self.car.state.ticket, place.source)


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=80)
