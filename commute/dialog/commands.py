"""What each intent does, whether it was spoken, pressed, touched or sent by a client."""

from dataclasses import replace

from commute.dialog import choosing, pages, turns, wording
from commute.dialog.feedback import notify, refuse, say, tell
from commute.dialog.state import DEFAULT_VOLUME, Place, State
from commute.model.effects import Seek, SetPaused, SetRepeat, SetShuffle, Skip, Transport
from commute.model.events import Commanded
from commute.model.result import Choice, Slots
from commute.model.view import Repeat

REPEATS: tuple[Repeat, ...] = ("off", "all", "one")
VOLUME_STEP = 10
MAX_SPOKEN_RISE = 20
RESTART_AFTER_S = 5.0  # later in a track than this, "previous" goes to its start
TRANSPORT_INTENTS = ("pause", "resume", "next", "previous", "seek", "shuffle", "loop")


def obey(state: State, intent: str, slots: Slots) -> State:
    match intent, slots:
        case "play", _:
            return choosing.act(state, (), shuffle=True)
        case "resume", _ if not state.playing:
            return choosing.act(state, (), shuffle=True)
        case "volume", _:
            return _volume(state, slots)
        case _ if intent in TRANSPORT_INTENTS:
            return _transport(state, intent, slots)
        case "whats_playing", _:
            return _whats_playing(state)
        case "help", _:
            return say(show(state, "help"), wording.HELP)
        case "show", {"page": str(page)}:
            return show(state, page)
        case "select", {"row": int(row)}:
            return choose_row(state, f"row:{row}")
        case "yes", _ if state.place.page == "choices":
            focus = pages.focus(state)
            return choose_row(state, focus if focus in pages.entries(state) else "row:1")
        case "yes", _:
            return replace(state, act=None)
        case "no", _ if state.place.page == "choices":
            return choosing.count_failure(pages.back(state))
        case (("no" | "cancel"), _):
            return cancel(state) if state.act or state.place.page == "choices" else state
        case "repeat", _:
            return _say_again(state)
    return refuse(state, "I can't do that")


def bounded(state: State, slots: Slots) -> Slots:
    """A misheard "volume nineteen" must not blast the car: past the usual level, rise by a step."""
    level = slots.get("level")
    if not isinstance(level, int):
        return slots
    return {"level": min(level, max(state.volume + MAX_SPOKEN_RISE, DEFAULT_VOLUME))}


def cancel(state: State) -> State:
    if state.attending:
        return turns.interrupt(state)
    if state.act:
        return choosing.undo(state, state.act)
    return pages.back(turns.interrupt(state))


def show(state: State, page: str) -> State:
    state = replace(state, act=None)
    if page == "back":
        return pages.back(state)
    if page in ("page_up", "page_down"):
        return pages.turn_page(state, -1 if page == "page_up" else 1)
    if page not in pages.PLACES:
        return refuse(state, "There is no such page")
    if page in ("playing", "queue") and not state.playing:
        return notify(state, wording.NOTHING_PLAYING.text)
    return pages.visit(state, pages.PLACES[page])


def choose_row(state: State, target: str) -> State:
    entry = pages.entries(state).get(target)
    match entry and entry.action:
        case Choice() if state.place.page == "queue":
            return choosing.jump(state, target)
        case Choice() as choice:
            return choosing.pick(state, choice)
        case Place() as place:
            return pages.visit(state, place)
        case Commanded(intent, slots):
            return obey(state, intent, slots)
        case pages.Sample(text):
            return turns.speak_sample(state, text)
    return refuse(state, "There is no such row")


def _volume(state: State, slots: Slots) -> State:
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


def _transport(state: State, intent: str, slots: Slots) -> State:
    if not state.playing:
        return refuse(state, wording.NOTHING_PLAYING.text)
    effect: Transport
    match intent, slots:
        case (("pause" | "resume"), _):
            effect = SetPaused(intent == "pause")
        case "next", _:
            effect = Skip(1)
        case "previous", _:
            effect = Seek(0) if state.playing.position_s > RESTART_AFTER_S else Skip(-1)
        case "seek", {"seconds": int(seconds)}:
            effect = Seek(seconds, relative=True)
        case "seek", {"to": int(seconds)}:
            effect = Seek(seconds)
        case "shuffle", {"on": bool(on)}:
            state, effect = notify(state, "Shuffle on" if on else "Shuffle off"), SetShuffle(on)
        case "loop", {"mode": mode} if mode in REPEATS:
            state, effect = notify(state, f"Repeat {mode}"), SetRepeat(REPEATS[REPEATS.index(mode)])
        case _:
            return refuse(state, "I can't do that")
    return replace(state, act=None).emit(effect)


def _whats_playing(state: State) -> State:
    if not state.playing:
        return tell(state, wording.NOTHING_PLAYING)
    track = Choice("", "track", state.playing.title, state.playing.artist)
    return tell(show(state, "playing"), wording.naming(track, "This is {}", wording.ON_SCREEN))


def _say_again(state: State) -> State:
    if state.place.page == "choices":
        return choosing.ask(state, pages.shown_choices(state), state.place.shuffle)
    return tell(state, state.last_prompt or wording.HELP)
