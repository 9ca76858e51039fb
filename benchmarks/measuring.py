"""What the benchmarks share: the measuring set, a home that holds a catalogue, and tables."""

from collections.abc import Mapping
from pathlib import Path

from benchmarks.marking import read_lines
from commute import Assistant
from commute.store.caches import shared_cache

CONDITIONS = {"quiet": 25, "road": 10, "storm": 0}  # speech-to-noise ratios, in dB
WORK = shared_cache() / "benchmarks"


def assistant_for(catalogue: Path, model: str = "standard", name: str = "") -> Assistant:
    """The home is kept between runs, so that its index is built once."""
    home = WORK / (name or catalogue.stem)
    home.mkdir(parents=True, exist_ok=True)
    (home / "settings.toml").write_text(f'[speech]\nmodel = "{model}"\n')
    assistant = Assistant(home)
    assistant.library.add([catalogue])
    return assistant


def spoken_requests(data: Path) -> list[dict]:
    folder = data / "music/spoken"
    return [row | {"audio": folder / row["audio"]} for row in read_lines(folder / "requests.jsonl")]


def print_table(title: str, rows: Mapping[str, Mapping[str, float]], decimals: int = 1) -> None:
    """In Markdown, as the docs have it."""
    columns = list(dict.fromkeys(column for row in rows.values() for column in row))
    print(f"\n| {title} | {' | '.join(columns)} |\n|{'---|' * (len(columns) + 1)}")
    for name, row in rows.items():
        cells = (f"{row[column]:.{decimals}f}" if column in row else "" for column in columns)
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
