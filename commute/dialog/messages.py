"""Messages that arrive, are read aloud and are answered, and those that could not be sent."""

from dataclasses import replace

from commute.dialog import confirming, pages, rows, turns, wording
from commute.dialog.feedback import ask, say, tell
from commute.dialog.state import Letter, Place, State
from commute.model.context import Message
from commute.model.effects import Chime, Prompt, StartTimer
from commute.model.phone import MessageArrived, SendFailed
from commute.model.result import Result

KEPT = rows.MOVING_ITEMS
LONGEST = 1000  # characters of a message that are kept and read
WAIT_S = 2.0
HANDS_OFF_S = 4.0

_WORKED_BY_HAND = ("browse", "queue", "help", "phone", "passage")


def arrived(state: State, event: MessageArrived) -> State:
    sender = wording.who(event.name, event.number) or "An unknown sender"
    letter = Letter(Message(sender, event.text[:LONGEST], event.number))
    state = replace(state, inbox=(letter, *state.inbox)[:KEPT])
    state = replace(state, news=(*state.news, letter)[-KEPT:])
    return postpone(state) if state.place.page in _WORKED_BY_HAND else announce(state)


def postpone(state: State) -> State:
    """News waits for the driver's hand to rest, or it would take presses meant for a list."""
    return state.emit(StartTimer("news", HANDS_OFF_S)) if state.news else state


def not_sent(state: State, event: SendFailed) -> State:
    return announce(replace(state, news=(event, *state.news)[:KEPT]))


def announce(state: State) -> State:
    """Give the next piece of news, unless that would break into what the driver is doing."""
    news = [n for n in state.news if not isinstance(n, Letter) or n in state.inbox]  # still unread
    if not news:
        return replace(state, news=())
    state = state.emit(StartTimer("news", WAIT_S))
    if _is_busy(state):
        return state
    state = replace(turns.interrupt(state), news=tuple(news[1:]), heard="", notice="")
    if isinstance(first := news[0], SendFailed):
        return confirming.offer_retry(state.emit(Chime("failed")), first.message, first.reason)
    state = pages.visit_briefly(
        state, Place("message", "Message", letter=first), confirming.LAPSE_S
    )
    prompt = Prompt(f"Message from {wording.aloud(first.message.sender)}. Read it?")
    return ask(state.emit(Chime("message")), prompt)


def read(state: State, letter: Letter | None = None) -> State:
    """Without a `letter`: the one on the screen, or the oldest unread, or the last to come."""
    unread = [other for other in reversed(state.inbox) if not other.opened]
    shown = state.place.letter if state.place.page == "message" else None
    letter = letter or shown or next(iter((*unread, *state.inbox)), None)
    if not letter:
        return tell(state, wording.NO_MESSAGES)
    message, opened = letter.message, replace(letter, opened=True)
    inbox = tuple(opened if other == letter else other for other in state.inbox)
    place = Place("message", "Message", letter=opened, focus="reply")
    seconds = pages.LINGER_S + wording.reading_s(message.text)
    state = pages.visit_briefly(replace(state, inbox=inbox), place, seconds)
    words = f"says: {message.text}" if message.text.strip() else "sent a message with no text"
    return say(state, Prompt(f"{wording.aloud(message.sender)} {words}", needed=True))


def compose(state: State, to: Message, result: Result | None = None) -> State:
    """Listen for what to tell someone, with a few stock replies for the hand."""
    if not to.number:
        return tell(state, Prompt(f"{to.sender} has no number"))
    place = Place(
        "question", f"To {wording.spaced(to.sender)}", result=result, letter=Letter(to, opened=True)
    )
    question = result.question if result else ""
    return ask(pages.visit_briefly(state, place), Prompt(question or wording.WHAT_TO_SAY.brief))


def retry(state: State) -> State:
    if not state.unsent:
        return tell(state, wording.NOTHING_UNSENT)
    return confirming.offer_retry(state, state.unsent[-1])


def _is_busy(state: State) -> bool:
    choosing = state.place.asks_which and state.before
    occupied = state.call or state.act or pages.is_fleeting(state.place)
    return bool(state.phase != "idle" or state.speaking or occupied or choosing)
