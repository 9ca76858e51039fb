"""What this driver's exchanges have added to the shipped model, as it is kept in the database.

Only running sums are kept, which fade. No turn is stored, as words or as sound.
"""

from dataclasses import dataclass
from hashlib import sha256
from typing import Self

import numpy as np

from commute.store.database import Database
from commute.understand.exchanges.exchange import Exchange
from commute.understand.exchanges.model import Model
from commute.understand.exchanges.space import Moments
from commute.understand.exchanges.turn import Outcome
from index.ragged import Floats

KEY = "exchanges"
FORMAT = 1
MEMORY = 1000  # rows: the sums never stand for more


@dataclass(frozen=True)
class Experience:
    shipped: Model
    words: Moments
    sound: Moments

    @classmethod
    def load(cls, shipped: Model, database: Database | None) -> Self:
        """Sums of other features than the shipped model's mean nothing, and are left behind."""
        stored = database and database.recall(KEY)
        if stored and stored["version"] == _version(shipped):
            words, sound = (Moments(*map(np.array, stored[name])) for name in ("words", "sound"))
        else:
            words, sound = (some.plus(some, -1) for some in (shipped.words, shipped.sound))
        return cls(shipped, words, sound)

    def save(self, database: Database) -> None:
        sums = {
            name: [part.round(6).tolist() for part in moments.parts]
            for name, moments in (("words", self.words), ("sound", self.sound))
        }
        database.remember(KEY, {"version": _version(self.shipped), **sums})

    def after(self, exchange: Exchange, outcome: Outcome) -> Self:
        words = _added(self.words, exchange.words(self.shipped.lexicon), outcome)
        sound = (
            self.sound if exchange.sound is None else _added(self.sound, exchange.sound, outcome)
        )
        return type(self)(self.shipped, words, sound)

    @property
    def model(self) -> Model:
        return self.shipped.plus(self.words, self.sound)


def _added(moments: Moments, row: Floats, outcome: Outcome) -> Moments:
    return Moments.of(row[None], [outcome]).plus(moments, 1 - 1 / MEMORY)


def _version(shipped: Model) -> list[int | str]:
    lexicon = shipped.lexicon
    digest = sha256(repr(lexicon.words).encode() + lexicon.directions.tobytes())
    return [FORMAT, digest.hexdigest()[:16]]
