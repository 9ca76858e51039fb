"""The acceptance tests that are modelled on NHTSA's visual-manual guidelines of 2013."""

from dataclasses import dataclass

from simulator.protocol import Analysis
from simulator.statistics import Scores


@dataclass(frozen=True)
class Verdict:
    condition: str
    measure: str
    limit: float
    within: int  # participants at or under the limit
    n: int
    met: bool


def verdicts(scores: Scores, analysis: Analysis) -> list[Verdict]:
    limits = {
        "mean_glance_s": analysis.long_glance_s,
        "long_glance_share": analysis.long_glance_share,
        "eyes_off_road_s": analysis.eyes_off_road_s,
        "shutter_open_s": analysis.shutter_open_s,
    }
    found = []
    for measure, limit in limits.items():
        for condition, values in scores.get(measure, {}).items():
            within = sum(round(value, 4) <= limit for value in values.values())
            met = within / len(values) >= analysis.passing_share
            found.append(Verdict(condition, measure, limit, within, len(values), met))
    return found
