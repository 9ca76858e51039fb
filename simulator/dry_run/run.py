"""Takes one simulated driver through a study, by the same session as a person."""

import shutil
from itertools import count
from random import Random

from commute.model.errors import CommuteError
from commute.runtime.assistant import Assistant
from simulator.dry_run.driver import Driver
from simulator.dry_run.motorist import TICK_S
from simulator.dry_run.unit import SimulatedUnit
from simulator.recording import EVENTS, Recording
from simulator.session import Session
from simulator.study import Study, private_folder
from simulator.vehicle import Controls
from simulator.workload import NOTCH


def simulate(study: Study, who: str, assistant: Assistant) -> None:
    """Leaves their recordings, and their glances as an eye tracker would have saved them."""
    unit = SimulatedUnit(assistant)
    session = Session(study, who, unit, epoch_s=None)
    clock = (tick * TICK_S for tick in count(1))
    glances: list[tuple[float, bool]] = []
    strain, now = 0.0, 0.0
    while step := session.step:
        session.advance(now := next(clock), Controls())
        session.press("select")
        driver = Driver(study.protocol, who, step, unit)
        while drive := session.drive:
            controls = driver.tick(session, drive.tasks.task if drive.tasks else None)
            if not glances or glances[-1][1] != driver.looking_away:
                glances.append((now, driver.looking_away))
            session.advance(now := next(clock), controls)
            strain = (driver.away_s + 0.5 * driver.busy_s) / driver.driven_s
        _rate(session, strain, Random(step.seed))
    if study.protocol.driving.task != "standing":
        _write_glances(study, who, glances, now)


def forget_drivers(study: Study) -> None:
    """Clear an earlier dry run away. A person's recording is never deleted."""
    files = study.recordings.glob(f"*/*/{EVENTS}")
    begun = [Recording(path.parent) for path in files if path.stat().st_size]
    if not all(recording.start["simulated"] for recording in begun):
        raise CommuteError(f"{study.root} holds people's drives. Use `commute study dry-run`.")
    for who in {recording.folder.parent.name for recording in begun}:
        shutil.rmtree(study.recordings / who)
        study.glances(who).unlink(missing_ok=True)


def _rate(session: Session, strain: float, chance: Random) -> None:
    """Workload goes by the share of the last drive for which the driver was occupied."""
    outlook = Random(session.participant).gauss(15, 8)
    while form := session.form:
        notches = round((outlook + 60 * strain + chance.gauss(0, 10) - form.rating) / NOTCH)
        for _ in range(abs(notches)):
            session.press("up" if notches > 0 else "down")
        session.press("select")


def _write_glances(study: Study, who: str, glances: list[tuple[float, bool]], end: float) -> None:
    ends = [*(start for start, _ in glances[1:]), end]
    rows = (
        f"{start:.2f},{until - start:.2f},{'screen' if away else 'road'}\n"
        for (start, away), until in zip(glances, ends, strict=True)
    )
    private_folder(study.glances(who).parent)
    study.glances(who).write_text("time_s,duration_s,target\n" + "".join(rows), encoding="utf-8")
