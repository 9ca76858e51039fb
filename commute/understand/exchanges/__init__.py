"""How the exchange is going, after Konishi, Nakamura and Kiyoki's contextual semantic frames."""

from commute.understand.exchanges.tracker import Exchanges
from commute.understand.exchanges.turn import Judgement, Outcome, Turn

__all__ = ["Exchanges", "Judgement", "Outcome", "Turn"]
