"""Simulated drivers, from a protocol to its report."""

import csv
import re
from base64 import b64decode
from dataclasses import replace

import pytest
from typer.testing import CliRunner

from commute.model.errors import CommuteError
from simulator.dry_run.run import forget_drivers, simulate
from simulator.dry_run.unit import SimulatedUnit
from simulator.protocol import SHIPPED
from simulator.report.figures import SIMULATED
from simulator.report.page import write_report
from simulator.report.results import gather
from simulator.report.tidy import write_tables
from simulator.session import Session
from simulator.statistics import compare
from simulator.study import Study
from tests.simulator.studies import MANUAL, VOICE, study_in
from ui.cli import app


def results_of(study, assistant, drivers):
    for number in range(1, drivers + 1):
        simulate(study, f"S{number:02}", assistant)
    return gather(study, None)


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    extras = {"baselines": 1, "workload": True, "detection": {}, "driving": {"length_m": 1500}}
    study_in(folder, title="<b>A & B</b>", conditions=[VOICE, MANUAL], **extras)
    command = ["--home", str(folder / "home"), "study", "dry-run", str(folder), "--drivers", "4"]
    CliRunner().invoke(app, command, catch_exceptions=False)
    assert not (folder / "recordings").exists()
    return folder / "dry-run" / "report"


def test_a_driver_who_looks_away_steers_worse(report):
    found = {
        row["measure"]: float(row["ci_low"])
        for row in rows(report / "comparisons.csv")
        if (row["condition"], row["against"]) == ("manual", "voice")
    }
    assert min(found[name] for name in ("sdlp_m", "eyes_off_road_s", "task_time_s", "tlx")) > 0
    assert {"mdev_m", "adaptive_mdev_m", "hit_rate", "response_time_s"} <= found.keys()


def test_every_figure_and_every_row_says_that_the_drivers_are_simulated(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    pictures = [b64decode(text).decode() for text in re.findall(r'base64,([^"]+)"', page)]
    assert len(pictures) == len(list(report.glob("figures/*.svg"))) == 7
    assert all(SIMULATED in picture for picture in pictures)
    assert page.count("<table>") == page.count(f"<caption>{SIMULATED}")
    tables = list(report.glob("*.csv"))
    assert len(tables) == 6
    assert {row["simulated"] for table in tables for row in rows(table)} == {"TRUE"}


def test_the_page_stands_alone_and_a_title_stays_text(report):
    page = (report / "index.html").read_text(encoding="utf-8")
    assert not re.search(r'(src|href)="(?!data:)|<script|url\(', page)
    assert "&lt;b&gt;A &amp; B" in page


def test_identical_conditions_show_no_difference(tmp_path, assistant):
    """Once; `benchmarks.studies` counts how often over many seeds."""
    twins = [MANUAL, MANUAL | {"name": "twin"}]
    study = study_in(tmp_path, conditions=twins, workload=True, detection={})
    comparisons = compare(results_of(study, assistant, 8).scores(), 0.05)
    assert len(comparisons) > 8
    assert min(comparison.p_holm for comparison in comparisons) > 0.05


@pytest.mark.parametrize("path", sorted(SHIPPED.glob("*.toml")), ids=lambda path: path.stem)
def test_the_tasks_of_a_shipped_protocol_can_be_done_in_each_condition(tmp_path, assistant, path):
    study = Study.create(tmp_path, path.stem)
    driving = study.protocol.driving.model_copy(update={"duration_s": 100, "length_m": 1500})
    brief = study.protocol.model_copy(update={"practice_s": 0, "baselines": 0, "driving": driving})
    means = results_of(replace(study, protocol=brief), assistant, 1).means()
    assert [rates["S01"] > 0.7 for rates in means["completion_rate"].values()] == [True, True]


def test_occlusion_gives_open_time_and_its_ratio_to_the_task_time(tmp_path, assistant):
    conditions = [MANUAL, MANUAL | {"name": "occluded", "occluded": True}]
    standing = {"driving": {"task": "standing"}, "pacing": {"tasks_per_trial": 4}}
    study = study_in(tmp_path, conditions=conditions, **standing)
    results = results_of(study, assistant, 1)
    found = {
        name: groups.get("occluded", {}).get("S01") for name, groups in results.means().items()
    }
    assert (found["tasks"], found["completion_rate"]) == (4, 1)
    assert 0.5 <= found["shutter_open_s"] / found["task_time_s"] < 0.6
    open_s = results.means()["task_time_s"]["manual"]["S01"]
    assert found["occlusion_r"] == pytest.approx(found["shutter_open_s"] / open_s)
    assert "at least 3 participants" in write_report(study).read_text(encoding="utf-8")

    results.tasks[0]["sent"] = "=1+1"
    write_tables(tmp_path, results, [], [])
    assert rows(tmp_path / "tasks.csv")[0]["sent"] == "'=1+1"


def test_a_dry_run_is_the_same_each_time_and_never_clears_a_persons_drive(tmp_path, assistant):
    study = study_in(tmp_path, conditions=[MANUAL])
    first = results_of(study, assistant, 1).means()
    forget_drivers(study)
    assert not study.participants
    assert results_of(study, assistant, 1).means() == first

    with pytest.raises(CommuteError, match="holds simulated drivers"):
        study.check_ready_for_people()
    Session(study, "P01", SimulatedUnit(assistant), epoch_s=1.7e9).press("select")
    with pytest.raises(CommuteError, match="holds people's drives"):
        forget_drivers(study)
    assert study.participants == ["P01", "S01"]
