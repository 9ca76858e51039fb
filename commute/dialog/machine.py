"""(state, event) -> (state, effects). Nothing here reads a clock, a device or a file."""

import math
from dataclasses import replace
from typing import assert_never

from commute.dialog import (
    buttons,
    calls,
    commands,
    confirming,
    failing,
    messages,
    music,
    pages,
    places,
    reading,
    results,
    salience,
    turns,
    wording,
)
from commute.dialog.feedback import notify, refuse, tell
from commute.dialog.state import Rules, State
from commute.model import events, phone
from commute.model.effects import (
    Chime,
    Duck,
    Effect,
    Fetch,
    Hold,
    Learn,
    Prompt,
    Seek,
    SetVolume,
    StartTimer,
)
from commute.model.map import Drawn, Located, Looked

MOTION_SILENCE_S = 5.0

Step = tuple[State, tuple[Effect, ...]]

_RANKED = ("suggested", "examples", "recent", "frequent")


def begin(rules: Rules, volume: int, muted: bool = False) -> Step:
    parked = rules.demo or rules.motion_source == "parked"
    state = State(rules, volume=volume, muted=muted, moving=not parked)
    return _hand_over(_fetch(state).emit(SetVolume(volume, muted)))


def step(state: State, event: events.Event) -> Step:
    after = _input(state, event) if isinstance(event, events.Input) else _report(state, event)
    # These follow from the state, so no path through the dialog can leave them out of step.
    if after.ducked != state.ducked:
        after = replace(after, effects=(Duck(after.ducked), *after.effects))
    if bool(after.call) != bool(state.call):
        after = after.emit(Hold(bool(after.call)))
    if (after.volume, after.muted) != (state.volume, state.muted):
        after = after.emit(SetVolume(after.volume, after.muted))
    if state.place.page == "map" != after.place.page:
        after = places.wipe(after)
    if _wanted(after) != _wanted(state) or (state.place.listing and not after.place.listing):
        after = _fetch(after)
    return _hand_over(after)


def _input(state: State, event: events.Input) -> State:
    match event:
        case events.Pressed(button):
            return buttons.pressed(state, button)
        case events.Released(button):
            return turns.release(state) if button == "talk" else state
        case events.Touched(target):
            return buttons.touched(state, target)
        case events.Typed() if state.moving:
            return refuse(state, "No typing while the car is moving")
        case events.Typed(text) | events.Said(text):
            return turns.submit(state, text) if text.strip() else state
        case events.Commanded(intent, slots):
            in_passing = intent in (*music.TRANSPORT_INTENTS, "volume")
            return commands.obey(state if in_passing else turns.interrupt(state), intent, slots)
        case events.Sought(position_s):
            return state.emit(Seek(position_s)) if math.isfinite(position_s) else state
        case events.MotionSensed(moving, source):
            if source != state.rules.motion_source or source in ("none", "parked"):
                return state
            return replace(state, moving=moving).emit(StartTimer("motion", MOTION_SILENCE_S))
        case events.LightSensed(night):
            return replace(state, night_by_sensor=night)
        case events.AudioFocused(taken):
            return replace(state, focus_taken=taken)
        case events.VoiceAllowed(allowed):
            return replace(turns.interrupt(state), voice_allowed=allowed)
        case events.Occluded(shut):
            return replace(state, occluded=shut)
        case Located() | Drawn() | Looked():
            return places.sensed(state, event)
        case phone.MessageArrived():
            return messages.arrived(state, event)
    assert_never(event)


def _report(state: State, event: events.Report) -> State:
    if isinstance(event, phone.PhoneReport):
        return _from_phone(state, event)
    match event:
        case events.LevelMeasured(level):
            return replace(state, level=level)
        case events.Started():
            return music.started(state, event)
        case events.Listed(ticket, listing):
            place = replace(state.place, listing=listing)
            return state.at(place) if ticket == state.ticket and place.source else state
        case events.PlaybackChanged():
            return _playback(state, event)
        case events.LibraryChanged():
            seen = state.place.listing and state.place.listing.choices
            return state if seen and state.place.source in _RANKED else _fetch(state)
        case events.MapChanged(centre):
            return places.changed(state, centre)
        case events.Pictured():
            return reading.pictured(state, event)
        case events.Navigated():
            return state
        case events.Noticed(text):
            return notify(state, text)
        case events.FaultChanged(part, fault):
            return _fault(state, part, fault)
        case events.ClockRead(night):
            return replace(state, night_by_clock=night)
        case events.Prepared():
            return _fault(replace(state, ready=True), "recogniser", "")
        case events.TimerFired(timer):
            return _timer(state, timer)
    return _of_this_turn(state, event) if event.turn == state.turn else state


def _of_this_turn(state: State, event: events.TurnReport) -> State:
    match event:
        case events.SpeechEnded() if state.phase in ("listening", "sampling"):
            return replace(state, phase="thinking")
        case events.Understood(_, result) if state.phase in ("listening", "thinking"):
            return results.understood(state, result)
        case events.Failed(_, reason):
            return results.failed(state, reason)
        case events.Judged(_, True):
            return failing.judged(state)
        case events.PromptEnded():
            state = replace(state, speaking=False)
            return turns.follow_up(state) if state.phase == "asking" else state
    return state


def _from_phone(state: State, event: phone.PhoneReport) -> State:
    match event:
        case phone.LinkChanged(connected, name):
            link = "is connected" if connected else "is not connected"
            return state if state.rules.demo else notify(state, f"{name or 'The phone'} {link}")
        case phone.CallChanged():
            return calls.changed(state, event)
        case phone.CallFailed(reason):
            return _aside(state.emit(Chime("failed")), Prompt(reason))
        case phone.AudioStayedOnPhone():
            return _aside(state, wording.AUDIO_ON_PHONE)
        case phone.MessageArrived():
            return messages.arrived(state, event)
        case phone.MessageSent(number, name):
            return notify(_aside(state, wording.SENT), f"Sent to {wording.who(name, number)}")
        case phone.SendFailed():
            return messages.not_sent(state, event)
        case phone.UnsentChanged(unsent):
            return replace(state, unsent=unsent)
    assert_never(event)


def _aside(state: State, prompt: Prompt) -> State:
    """Aloud, unless that would talk over a question or into the open microphone."""
    return tell(state, prompt) if state.phase == "idle" else notify(state, prompt.text)


def _playback(state: State, event: events.PlaybackChanged) -> State:
    before, playing = state.playing, event.playing
    state = replace(state, playing=playing, queue_index=event.index)
    if not playing:
        return pages.close(state, lambda place: place.page in ("playing", "queue"))
    return state if before and before.title == playing.title else salience.forget_music(state)


def _fault(state: State, part: str, fault: str) -> State:
    faults = {name: text for name, text in {**state.faults, part: fault}.items() if text}
    if part == "microphone" and fault and state.phase == "listening":
        state = turns.interrupt(state)
    return replace(state, faults=faults)


def _timer(state: State, timer: events.Timer) -> State:
    match timer:
        case "hold":
            return turns.hold(state)
        case "notice":
            asked = state.attending or state.place.page == "choices"
            return replace(state, notice="", heard=state.heard if asked else "")
        case "undo" if state.attending:  # the driver may be saying "no"
            return state.emit(StartTimer("undo", 1.0))
        case "undo":
            return replace(state, act=None).emit(Learn("succeeded")) if state.act else state
        case "motion":
            return replace(state, moving=True)
        case "guard":
            return replace(state, guarded=False)
        case "lapse":
            return confirming.lapse(state)
        case "fade":
            return salience.fade(state)
        case "exchange":
            return replace(state, before=None)
        case "ring":
            return calls.ring(state)
        case "news":
            return messages.announce(state)


def _wanted(state: State) -> tuple[object, ...]:
    """What the listing on the screen depends on."""
    place, playing = state.place, state.playing
    order = (state.queue_index, playing.title, playing.shuffle) if playing else None
    return place.page, place.source, place.span, place.start, place.page == "queue" and order


def _fetch(state: State) -> State:
    state, place = replace(state, ticket=state.ticket + 1), state.place
    if not place.source:
        return state
    return state.emit(Fetch(state.ticket, place.source, place.start, place.span))


def _hand_over(state: State) -> Step:
    return replace(state, effects=()), state.effects
