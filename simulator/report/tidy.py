"""CSV for R or pandas: one observation a row, and an empty cell for what is unknown."""

import csv
from collections.abc import Iterable, Sequence
from dataclasses import asdict
from pathlib import Path

from simulator.measures.tasks import Row
from simulator.report.criteria import Verdict
from simulator.report.results import Results
from simulator.statistics import Comparison


def write_tables(
    folder: Path, results: Results, comparisons: Sequence[Comparison], verdicts: Sequence[Verdict]
) -> None:
    tables: dict[str, Iterable[Row]] = {
        "steps": (
            step.names | {"kind": step.step.kind, "measure": name, "value": value}
            for step in results.steps
            for name, value in step.measures.items()
            if value is not None
        ),
        "participants": (
            {"participant": who, "condition": condition, "measure": name, "value": value}
            for name, groups in results.means().items()
            for condition, values in groups.items()
            for who, value in values.items()
        ),
        "tasks": results.tasks,
        "responses": results.responses,
        "comparisons": map(asdict, comparisons),
        "criteria": map(asdict, verdicts),
    }
    for name, rows in tables.items():
        _write(folder / f"{name}.csv", [row | {"simulated": results.simulated} for row in rows])


def _write(path: Path, rows: Sequence[Row]) -> None:
    path.unlink(missing_ok=True)
    if rows:
        with path.open("w", encoding="utf-8", newline="") as file:
            writer = csv.writer(file)
            writer.writerow(rows[0])
            writer.writerows(map(_cell, row.values()) for row in rows)


def _cell(value: object) -> object:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"  # or a spreadsheet would take it for a formula
    return value
