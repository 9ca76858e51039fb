"""`commute study`."""

import json
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(no_args_is_help=True, help="Make, run and report driving studies.")


@app.command()
def measure(
    log: Annotated[Path, typer.Argument(metavar="LOG.csv")],
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Measure any simulator's log: time_s, lateral_m, steering_deg, speed_mps, lead_speed_mps."""
    from simulator.measures import log as logs

    found = logs.measure(logs.read_log(log))
    if as_json:
        typer.echo(json.dumps({name: value and round(value, 6) for name, value in found.items()}))
        return
    for name, value in found.items():
        typer.echo(f"{name:28} {'not measurable' if value is None else f'{value:.4g}'}")
