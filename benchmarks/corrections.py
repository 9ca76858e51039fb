"""Scripted corrections: does one more turn reach what was wanted?"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import typer
from faker import Faker
from rich.progress import track

from benchmarks.hearings import recorded, remembered
from benchmarks.marking import same_name
from benchmarks.measuring import assistant_for, print_table
from commute import Assistant
from commute.apps.music.names import fold
from commute.model.context import Context
from commute.model.result import Choice, Result
from commute.understand.request import Request

WORDINGS = {  # model-written
    "another artist": [
        "no, the one by {}", "the one by {}", "by {}", "not that one, the {} one",
        "no I meant the {} version", "wrong one, I wanted the one by {}", "no, {}",
    ],
    "the live one": ["no, the live one", "the live version", "I meant the live one", "no, live"],
    "the album": ["no, the album", "the album please", "I meant the album", "no, the record"],
    "the other one": ["the other one", "no, the other one", "not that one, the other one", "no"],
    "another song": ["no, I said {}", "no, {}", "sorry, I meant {}", "no, play {}"],
    "another number": ["at work", "no, at work", "the work number", "no, try the office"],
    "another person": ["no, {}", "I meant {}", "not that one, {}", "the one called {}"],
}  # fmt: skip


@dataclass(frozen=True)
class Case:
    kind: str
    first: str
    filling: str
    is_wanted: Callable[[Choice], bool]


def main(data: Path, each: int = 50, spoken_every: int = 3, seed: int = 1) -> None:
    """A case counts only if its first turn, which is typed, put something else first."""
    assistant, chance = (
        assistant_for(data / "music/catalog.tsv", name="corrections"),
        random.Random(seed),
    )
    cases: dict[str, list[tuple[Case, Result, str]]] = defaultdict(list)
    for case in (*_music(assistant, chance), *_calls(assistant, seed)):
        if len(cases[case.kind]) < each:
            first = assistant.ask(case.first)
            if first.decision != "reject" and not any(map(case.is_wanted, first.choices[:1])):
                wording = chance.choice(WORDINGS[case.kind]).format(case.filling)
                cases[case.kind].append((case, first, wording))

    turns = [turn for kind in WORDINGS for turn in cases[kind]]
    marks = {kind: defaultdict(list) for kind in (*WORDINGS, "all")}

    def mark(case: Case, way: str, result: Result) -> None:
        for kind in case.kind, "all":
            marks[kind][way].append(100 * any(map(case.is_wanted, result.choices[:1])))

    for case, first, wording in turns:
        mark(case, "typed", assistant.ask(wording, Context().after(first)))
    aloud = turns[::spoken_every]
    clips = recorded([wording for *_, wording in aloud], snr_db=10, seed=seed)
    for clip, (case, first, _) in zip(track(clips, "Listening"), aloud, strict=True):
        request = Request.heard(remembered(assistant, clip), Context().after(first))
        mark(case, "spoken at 10 dB", assistant.interpreter(request))
    table = {
        kind: {
            c: v
            for way, hits in row.items()
            for c, v in ((way, fmean(hits)), (f"{way}, of", len(hits)))
        }
        for kind, row in marks.items()
    }
    print_table("Wanted item first, %", table)


def _music(assistant: Assistant, chance: random.Random) -> Iterator[Case]:
    items = [item for item in assistant.library.items() if (item.plain + item.artist).isascii()]
    chance.shuffle(items)
    tracks = [item for item in items if item.kind == "track"]
    namesakes = defaultdict(list)
    for track_ in tracks:
        namesakes[fold(track_.plain)].append(track_)
    for item in items:
        same, ask = namesakes.get(fold(item.plain), []), f"play {item.plain}"

        def is_it(choice: Choice, key: str = item.key) -> bool:
            return choice.key == key

        if item.kind == "album" and any(same_name(t.artist, item.artist) for t in same):
            yield Case("the album", f"{ask} by {item.artist}", "", is_it)
        if item.kind != "track":
            continue
        if len(same) > 1:
            yield Case("another artist", ask, item.artist, is_it)
        if len(same) == 2 and not assistant.library.named("album", item.plain):
            yield Case("the other one", ask, "", is_it)
        if "live" in item.versions:
            yield Case(
                "the live one",
                f"{ask} by {item.artist}",
                "",
                lambda c, f=is_it: f(c) and c.version == "live",
            )
        yield Case(
            "another song",
            f"play {chance.choice(tracks).plain}",
            f"{item.plain} by {item.artist}",
            is_it,
        )


def _calls(assistant: Assistant, seed: int) -> Iterator[Case]:
    Faker.seed(seed)
    people = list(
        dict.fromkeys((fake.first_name(), fake.last_name()) for fake in [Faker("en_US")] * 400)
    )
    cards = (
        f"BEGIN:VCARD\nVERSION:3.0\nN:{last};{first}\nFN:{first} {last}\n"
        f"TEL;TYPE=CELL:5550{number:03}\nTEL;TYPE=WORK:5551{number:03}\nEND:VCARD\n"
        for number, (first, last) in enumerate(people)
    )
    (book := assistant.home.root / "contacts.vcf").write_text("".join(cards))
    assistant.contacts.add([book])
    assistant.refresh()
    for number, (first, last) in enumerate(people):
        name, work = f"{first} {last}", f"5551{number:03}"
        yield Case(
            "another number", f"call {name}", "", lambda c, n=work: c.details.get("number") == n
        )
        if sum(other == first for other, _ in people) > 1:
            yield Case("another person", f"call {first}", name, lambda c, n=name: c.name == n)


if __name__ == "__main__":
    typer.run(main)
