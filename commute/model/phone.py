"""What the dialog can ask of the phone, and what it is told in return."""

from dataclasses import dataclass
from typing import Literal

CallState = Literal["ringing", "dialling", "active", "held"]


@dataclass(frozen=True)
class Call:
    state: CallState
    number: str  # empty when withheld
    name: str = ""  # empty when neither the address book nor the phone knows it


@dataclass(frozen=True)
class Dial:
    """`number` may be formatted. `CallChanged` or `CallFailed` follows."""

    number: str


@dataclass(frozen=True)
class Answer:
    """Take the ringing call, or go back to the held one. One that is under way is put on hold."""


@dataclass(frozen=True)
class HangUp:
    """End the call that `CallChanged` last gave, which declines it if it is ringing."""


@dataclass(frozen=True)
class MuteCall:
    """Keep the cabin's microphone from the other party. It ends with the last call."""

    muted: bool


@dataclass(frozen=True)
class SendMessage:
    """While the unit runs, one `id` is sent once. `MessageSent` or `SendFailed` follows."""

    id: int
    number: str
    name: str
    text: str


@dataclass(frozen=True)
class RetryMessage:
    """Send the `Unsent` of this key again. Nothing else ever does."""

    key: int


@dataclass(frozen=True)
class DiscardMessage:
    key: int


@dataclass(frozen=True)
class PretendCall:
    """Make the demo's phone ring."""


@dataclass(frozen=True)
class PretendMessage:
    """Make the demo's phone receive a message."""


PhoneEffect = (
    Dial | Answer | HangUp | MuteCall | SendMessage | RetryMessage | DiscardMessage
    | PretendCall | PretendMessage
)  # fmt: skip


@dataclass(frozen=True)
class LinkChanged:
    """Never sent while no phone is paired."""

    connected: bool
    name: str  # the phone's own


@dataclass(frozen=True)
class CallChanged:
    """The call that most needs the driver: of several, a ringing one. None once all have ended."""

    call: Call | None
    muted: bool = False


@dataclass(frozen=True)
class CallFailed:
    """Dialling, answering, hanging up or muting did not work."""

    reason: str


@dataclass(frozen=True)
class AudioStayedOnPhone:
    """The call is under way, but not through the cabin's microphone and speaker."""


@dataclass(frozen=True)
class MessageArrived:
    number: str  # empty when the sender has none, so that no reply is possible
    name: str  # may be empty
    text: str


@dataclass(frozen=True)
class Unsent:
    """A message in the outbox. If `uncertain`, it may have gone: the phone never said."""

    key: int
    number: str
    name: str
    text: str
    uncertain: bool = False


@dataclass(frozen=True)
class MessageSent:
    number: str
    name: str


@dataclass(frozen=True)
class SendFailed:
    message: Unsent
    reason: str


@dataclass(frozen=True)
class UnsentChanged:
    """What waits for a retry, oldest first. Sent at the start too, if anything does."""

    messages: tuple[Unsent, ...]


PhoneReport = (
    LinkChanged | CallChanged | CallFailed | AudioStayedOnPhone
    | MessageArrived | MessageSent | SendFailed | UnsentChanged
)  # fmt: skip
