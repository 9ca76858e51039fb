"""Names of places, spoken at 10 dB after a carrier phrase; and names that the map lacks.

python -m benchmarks.places.names DATA
"""

import argparse
from pathlib import Path

import numpy as np
from faker import Faker

from benchmarks.measuring import print_table
from benchmarks.places.script import everything, is_sayable
from benchmarks.places.setting import assistant_in, request

CARRIERS = (
    "take me to {}", "navigate to {}", "where is {}", "find {}", "directions to {}",
    "how far is it to {}", "is {} open", "drive to {} please",
)  # fmt: skip
SEEDS = {"tuning": 1, "testing": 2}
ABSENT = 30


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", choices=SEEDS, default="testing")
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--faults", action="store_true", help="list what went wrong")
    options = parser.parse_args()

    assistant = assistant_in(options.data)
    venues = everything(assistant.places.guide.atlas, "venue")
    names = sorted({place.name for place in venues if is_sayable(place.name)})
    np.random.default_rng(0).shuffle(names)
    present = names[SEEDS[options.part] :: len(SEEDS)][: options.count]
    (fake := Faker("en_US")).seed_instance(SEEDS[options.part])
    absent = [f"{fake.last_name()} {fake.word().capitalize()}" for _ in range(ABSENT)]

    def ask(some: list[str], spoken: bool) -> list:
        texts = (CARRIERS[n % len(CARRIERS)].format(name) for n, name in enumerate(some))
        return [assistant.interpreter(request(assistant, text, spoken=spoken)) for text in texts]

    rows = {}
    for title, spoken in ("typed", False), ("spoken at 10 dB", True):
        results, marks = ask(present, spoken), []
        for name, result in zip(present, results, strict=True):
            found = [c.name for c in result.choices if result.decision != "reject"]
            is_first = found[:1] == [name]
            acts = result.decision == "act"
            marks.append((is_first, name in found, acts, acts and not is_first))
            if options.faults and not is_first:
                print(f"{name} | {result.heard} | {result.intent} {result.decision} {found}")
        decisions = [result.decision for result in ask(absent, spoken)]
        shares = *np.mean(marks, axis=0), *(decisions.count(d) / ABSENT for d in ("reject", "act"))
        columns = (
            "first",
            "in the four",
            "acted on",
            "wrongly",
            "absent: refused",
            "absent: acted on",
        )
        rows[title] = {f"{c}, %": 100 * share for c, share in zip(columns, shares, strict=True)}
    print_table(f"{len(present)} names, and {ABSENT} absent", rows)


if __name__ == "__main__":
    main()
