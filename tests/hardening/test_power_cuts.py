import pytest

from benchmarks import power_cuts


@pytest.mark.parametrize(
    ("job", "kills"),
    [(power_cuts.Sends, 5), (power_cuts.SettingChanges, 3), (power_cuts.Scans, 2)],
)
def test_nothing_acknowledged_is_lost_to_a_kill(job, kills, tmp_path):
    counts = power_cuts.survive(job, kills, tmp_path)
    assert (counts["Kills"], counts["Faults"]) == (kills, 0)
