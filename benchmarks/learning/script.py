"""An invented catalogue, and requests against it with their right answers."""

import random
import re
import tomllib
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

from faker import Faker
from wordfreq import top_n_list

MATERIAL = tomllib.loads(Path(__file__).with_name("material.toml").read_text())
SHARES = {"present": 0.74, "absent": 0.09, "command": 0.08, "chatter": 0.05, "noise": 0.04}


@dataclass(frozen=True)
class Song:
    title: str
    artist: str
    album: str
    genre: str
    year: int
    popularity: int


class Author:
    """Makes up names and sentences, the same ones for the same seed."""

    def __init__(self, seed: int) -> None:
        self.random = chance = random.Random(seed)
        Faker.seed(seed)
        people = [Faker(locale) for locale in ["en_US"] * 6 + ["en_GB", "es_ES", "it_IT", "de_DE"]]
        english = [word for word in top_n_list("en", 30_000) if word.isalpha() and len(word) > 3]
        foreign = [word for code in ("es", "pt", "de") for word in top_n_list(code, 3000)[200:]]
        pools = {
            "verb": MATERIAL["verbs"].split(),
            "adjective": MATERIAL["adjectives"].split(),
            "noun": MATERIAL["nouns"].split(),
            "particle": ["up", "down", "away", "back", "out", "on", "again", "tonight"],
            "common": english[200:5000],
            "rare": english[5000:],
            "foreign": [word for word in foreign if word.isalpha()],
            "first": [chance.choice(people).first_name() for _ in range(8000)],
            "last": [chance.choice(people).last_name() for _ in range(12_000)],
            "coined": [
                chance.choice(english)[:3] + chance.choice(english)[-3:] for _ in range(9000)
            ],
            "initials": ["".join(chance.sample("ABCDEFGJKLMNOPRSTVX", 3)) for _ in range(900)],
            "number": [str(number) for number in range(1, 100)],
        }
        self.pools = {
            name: [word[0].upper() + word[1:] for word in words] for name, words in pools.items()
        }

    def fill(self, templates: list[str]) -> str:
        template = self.random.choice(templates)
        return re.sub(r"{(\w+)}", lambda slot: self.random.choice(self.pools[slot[1]]), template)

    def pick(self, weights: dict[str, float]) -> str:
        return self.random.choices(list(weights), list(weights.values()))[0]

    def catalogue(self, size: int) -> list[Song]:
        """A few artists have many songs and most have one or two, as in a real collection."""
        chance, songs = self.random, []
        while len(songs) < size:
            artist, genre = self.fill(MATERIAL["artists"]), chance.choice(MATERIAL["genres"])
            count = min(int(chance.paretovariate(0.95)), 150)
            fame = chance.gauss(40, 14) + min(count, 10)
            for number in range(count):
                title = self.fill(MATERIAL["titles"])
                if number % 10 == 0 or chance.random() < 0.2:
                    album = title if chance.random() < 0.5 else self.fill(MATERIAL["titles"])
                    year = chance.randint(1960, 2025)
                popularity = min(max(round(chance.gauss(fame, 14)), 0), 100)
                songs.append(Song(title, artist, album, genre, year, popularity))
        return songs

    def requests(self, songs: list[Song], count: int) -> list[dict]:
        """Rows shaped like those of a batch, with `said`, `intent` and `expect`."""
        absent = self.catalogue(count)
        demand = list(accumulate(2 ** (song.popularity / 15) for song in songs))
        rows = []
        for _ in range(count):
            group = self.pick(SHARES)
            row = {"group": group, "said": "", "intent": "none", "expect": None}
            if group == "present":
                row |= self._search(self.random.choices(songs, cum_weights=demand)[0])
            elif group == "absent":
                song = self.random.choice(absent)
                artist = self.random.choice([song, self.random.choice(songs)]).artist
                said = f"{self.pick(MATERIAL['openers'])} {song.title} by {artist}"
                row |= {"said": said.strip(), "intent": "play"}
            elif group == "command":
                intent = self.random.choice(sorted(MATERIAL["talk"].keys() - {"none"}))
                row |= {"said": self.fill(MATERIAL["talk"][intent]), "intent": intent}
            elif group == "chatter":
                row["said"] = self.fill(MATERIAL["talk"]["none"])
            rows.append(row)
        return rows

    def _search(self, song: Song) -> dict:
        form = self.pick(MATERIAL["forms"])
        words = song.title.split()
        part = self.random.choice([words[1:], words[:-1]]) if len(words) > 2 else words
        names = vars(song) | {"part": " ".join(part), "surname": song.artist.split()[-1]}
        if "{title}" in form or "{part}" in form:
            expect = {"kind": "track", "name": song.title}
        else:
            kind = next(kind for kind in ("album", "artist", "genre") if f"{{{kind}}}" in form)
            expect = {"kind": kind, "name": names[kind]}
        if expect["kind"] in ("track", "album") and form.count("{") > 1:
            expect["artist"] = song.artist
        said = f"{self.pick(MATERIAL['openers'])} {form.format(**names)}".strip()
        return {"said": said, "intent": "play", "form": form, "expect": expect}
