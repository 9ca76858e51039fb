"""How often a report finds a difference between two conditions that are the same.

python -m benchmarks.studies [FIRST_SEED] [STUDIES]
"""

import sys
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.measuring import print_table
from commute.store.home import Home
from simulator.cabin import furnish
from simulator.dry_run.run import forget_drivers, simulate
from simulator.report.results import gather
from simulator.statistics import compare
from simulator.study import Study

DRIVERS = 8


def main(first_seed: int = 1, studies: int = 100) -> None:
    alarms = tests = raw = 0
    with TemporaryDirectory() as folder:
        study = Study.create(Path(folder), "voice-vs-manual")
        assistant = furnish(study, Path(folder, "unit"), Home.at(Path(folder, "home")))
        manual, driving = study.protocol.conditions[0], study.protocol.driving
        twins = {
            "conditions": (manual, manual.model_copy(update={"name": "twin"})),
            "driving": driving.model_copy(update={"length_m": 1200}),
            "practice_s": 0,
            "baselines": 0,
        }
        for seed in range(first_seed, first_seed + studies):
            study = replace(
                study, protocol=study.protocol.model_copy(update=twins | {"seed": seed})
            )
            forget_drivers(study)
            for number in range(1, DRIVERS + 1):
                simulate(study, f"S{number:02}", assistant)
            found = compare(gather(study, None).scores(), 0.05)
            alarms += any(comparison.p_holm < 0.05 for comparison in found)
            raw += sum(comparison.p < 0.05 for comparison in found)
            tests += len(found)
    rows = {
        "Reports, after correction": {"Of": studies, "With a difference": alarms},
        "Single tests, before correction": {"Of": tests, "With a difference": raw},
    }
    print_table("Identical conditions", rows, decimals=0)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
