"""Starting music, working the player, and the volume."""

from dataclasses import replace

from commute.dialog import pages, rows, turns, wording
from commute.dialog.feedback import notify, refuse, tell
from commute.dialog.sitemap import PLACES
from commute.dialog.state import DEFAULT_VOLUME, State
from commute.model import effects
from commute.model.events import Started
from commute.model.listing import Listing
from commute.model.result import Choice, Slots
from commute.model.view import Repeat

REPEATS: tuple[Repeat, ...] = ("off", "all", "one")
VOLUME_STEP = 10
MAX_SPOKEN_RISE = 20
RESTART_AFTER_S = 5.0  # later in a track than this, "previous" goes to its start
TRANSPORT_INTENTS = ("pause", "resume", "next", "previous", "seek", "shuffle", "loop")


def start(state: State, choice: Choice | None, slots: Slots) -> State:
    """With no choice, play anything. What is asked for next starts now if no song is under way."""
    state, playing = turns.interrupt(state), state.playing
    shuffle = bool(slots.get("shuffle")) or not choice
    under_way = playing and not (playing.paused and playing.position_s == 0)
    queued = bool(choice and slots.get("queue") and under_way)
    return state.emit(effects.Start(state.turn, choice, shuffle, queued))


def jump(state: State, target: str) -> State:
    """Go to a row of the queue, whose listing begins with the track that is playing."""
    ahead = (state.place.listing or Listing()).start + list(rows.entries(state)).index(target)
    return pages.visit(state, PLACES["playing"]).emit(effects.Skip(ahead))


def started(state: State, event: Started) -> State:
    if event.choice:
        state = state.emit(effects.Record(event.choice.key, "played"))
    if event.turn != state.turn:
        return state
    state = state.emit(effects.Chime("done"))
    if event.queued and event.choice:
        prompt = wording.naming(event.choice, "Next: {}", wording.QUEUED)
        return tell(pages.visit(state, PLACES["queue"]), prompt)
    state = pages.visit(state, PLACES["playing"])
    return tell(state, wording.announcement(event.choice))


def bounded(state: State, slots: Slots) -> Slots:
    """A misheard "volume nineteen" must not blast the car: past the usual level, rise by a step."""
    level = slots.get("level")
    if not isinstance(level, int):
        return slots
    return {"level": min(level, max(state.volume + MAX_SPOKEN_RISE, DEFAULT_VOLUME))}


def volume(state: State, slots: Slots) -> State:
    match slots:
        case {"mute": bool(muted)}:
            return notify(replace(state, muted=muted), "Muted" if muted else "Sound on")
        case {"level": int(level)}:
            pass
        case {"step": 1 | -1 as step}:
            level = state.volume + VOLUME_STEP * int(step)
        case _:
            return notify(state, f"Volume {state.volume}")
    level = min(max(level, 0), 100)
    return notify(replace(state, volume=level, muted=False), f"Volume {level}")


def transport(state: State, intent: str, slots: Slots) -> State:
    if not state.playing:
        return refuse(state, wording.NOTHING_PLAYING.text)
    effect: effects.Transport
    match intent, slots:
        case (("pause" | "resume"), _):
            effect = effects.SetPaused(intent == "pause")
        case "next", _:
            effect = effects.Skip(1)
        case "previous", _:
            late = state.playing.position_s > RESTART_AFTER_S
            effect = effects.Seek(0) if late else effects.Skip(-1)
        case "seek", {"seconds": int(seconds)}:
            effect = effects.Seek(seconds, relative=True)
        case "seek", {"to": int(seconds)}:
            effect = effects.Seek(seconds)
        case "shuffle", {"on": bool(on)}:
            state = notify(state, "Shuffle on" if on else "Shuffle off")
            effect = effects.SetShuffle(on)
        case "loop", {"mode": mode} if mode in REPEATS:
            state = notify(state, f"Repeat {mode}")
            effect = effects.SetRepeat(REPEATS[REPEATS.index(mode)])
        case _:
            return refuse(state, "I can't do that")
    return replace(state, act=None, before=None).emit(effect)


def whats_playing(state: State) -> State:
    if not state.playing:
        return tell(state, wording.NOTHING_PLAYING)
    track = Choice("", "track", state.playing.title, state.playing.artist)
    state = pages.visit(replace(state, act=None), PLACES["playing"])
    return tell(state, wording.naming(track, "This is {}", wording.ON_SCREEN))
