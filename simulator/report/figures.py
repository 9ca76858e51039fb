"""The report's figures, as SVG. Those of a dry run say so within the picture."""

import io
from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from simulator.course import basic_path
from simulator.protocol import BASELINE
from simulator.report.catalogue import LABELS, SECTIONS
from simulator.report.results import Measured, Results
from simulator.statistics import Scores, interval

SIMULATED = "Simulated drivers: not evidence about people"
NAMES = {"paths", "task-times", *map(str.lower, SECTIONS)}

_WIDTH, _ACROSS = 10, 3  # inches, and panels
_CHARACTERS = 36  # that fit under a panel
_INK, _FAINT = "#1c2430", "#c3cad4"
_COLOURS = (  # Okabe and Ito's, which the colour-blind can tell apart; grey for the baseline
    "#7a8494", "#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#8c6d31", _INK,
)  # fmt: skip
_STYLE = {
    "font.size": 9.5, "axes.titlesize": 10.5, "axes.titlelocation": "left",
    "axes.spines.top": False, "axes.spines.right": False, "axes.edgecolor": "#7a8494",
    "axes.formatter.useoffset": False,
    "text.color": _INK, "text.parse_math": False, "svg.fonttype": "none", "svg.hashsalt": "commute",
    "font.family": ["sans-serif"], "font.sans-serif": ["Helvetica", "Arial", "DejaVu Sans"],
}  # fmt: skip


def figures(results: Results, scores: Scores) -> dict[str, str]:
    """Those of `NAMES` that there is data for."""
    with matplotlib.rc_context(_STYLE):  # type: ignore[arg-type]
        return {name: _svg(figure, results.simulated) for name, figure in _draw(results, scores)}


def _draw(results: Results, scores: Scores) -> Iterator[tuple[str, Figure]]:
    colours = dict(zip(results.groups, _COLOURS, strict=False))
    drives = {
        group: [m for m in results.steps if m.step.group == group and m.recording.log]
        for group in results.groups
    }
    if drives := {group: found for group, found in drives.items() if found}:
        yield "paths", _paths(results, drives, colours)
    for section, labels in SECTIONS.items():
        if names := [name for name in labels if name in scores]:
            figure, panels = _grid(len(names))
            for name, axes in zip(names, panels, strict=True):
                axes.set_title(LABELS[name])
                _distribution(axes, scores[name], colours, results.protocol.analysis.alpha)
            yield section.lower(), figure
    if results.tasks:
        yield "task-times", _task_times(results, colours)


def _grid(count: int) -> tuple[Figure, list[Axes]]:
    rows = -(-count // _ACROSS)
    figure = Figure((_WIDTH, 2.7 * rows + 0.3), layout="constrained")
    return figure, [figure.add_subplot(rows, _ACROSS, place + 1) for place in range(count)]


def _distribution(
    axes: Axes, groups: Mapping[str, Mapping[str, float]], colours: Mapping[str, str], alpha: float
) -> None:
    """A dot for each participant, joined across conditions, beside the mean and its interval."""
    everyone = sorted({who for values in groups.values() for who in values})
    nudges = np.linspace(-0.09, 0.09, len(everyone))
    table = np.array([[values.get(who, np.nan) for who in everyone] for values in groups.values()])
    places = np.arange(len(groups))[:, None] + nudges
    axes.plot(places, table, color=_FAINT, linewidth=0.6)
    for place, (group, values) in enumerate(groups.items()):
        colour, (mean, half) = colours[group], interval(values.values(), alpha)
        axes.plot(places[place], table[place], "o", color=colour, markersize=3.5, alpha=0.65)
        axes.errorbar(place + 0.24, mean, half, fmt="D", color=colour, markersize=5, capsize=3)
    if np.nanmin(table) == np.nanmax(table) and 0 <= np.nanmin(table) <= 1:
        axes.set_ylim(-0.05, 1.05)
    labels = [fill(group, max(9, _CHARACTERS // len(groups))) for group in groups]
    axes.set_xticks(range(len(groups)), labels, rotation=90 * (len(groups) > 4))
    axes.set_xlim(-0.45, len(groups) - 0.45)


def _paths(
    results: Results, drives: Mapping[str, Sequence[Measured]], colours: Mapping[str, str]
) -> Figure:
    driving = results.protocol.driving
    figure = Figure((_WIDTH, 3.3), layout="constrained")
    panels = figure.subplots(1, len(drives), sharey=True, squeeze=False)[0]
    for axes, (group, found) in zip(panels, drives.items(), strict=True):
        axes.set_title("driving alone" if group == BASELINE else group)
        if driving.task == "lane_change":
            _lane_changes(axes, results, found, colours[group])
        else:
            _lane_positions(axes, found, colours[group])
    across = "Towards the new lane (m)" if driving.task == "lane_change" else "Lateral position (m)"
    panels[0].set_ylabel(across)
    return figure


def _lane_changes(axes: Axes, results: Results, drives: Sequence[Measured], colour: str) -> None:
    """Every change by one lane, lined up on its sign and mirrored to go the same way."""
    driving = results.protocol.driving
    width, past = driving.lane_width_m, np.arange(-60.0, 81.0, 4)
    traces = [
        (np.interp(sign.distance_m + past, log["distance_m"], log["lateral_m"]) - before * width)
        * (sign.lane - before)
        for signs, log in ((m.recording.signs, m.recording.log) for m in drives)
        if log
        for before, sign in zip((0, *(s.lane for s in signs)), signs, strict=False)
        if abs(sign.lane - before) == 1
    ]
    for edge in (-width / 2, width / 2, 1.5 * width):
        axes.axhline(edge, color=_FAINT, linestyle=(0, (6, 6)), linewidth=1)
    if traces:
        _bundle(axes, past, np.array(traces), colour)
    path = basic_path(driving)
    corners = [past[0], -path.start_m, path.length_m - path.start_m, past[-1]]
    axes.plot(corners, [0, 0, width, width], color=_INK, linestyle=":", label="basic path")
    axes.set_xlabel("Distance past the sign (m)")
    axes.legend(loc="lower right", frameon=False)


def _lane_positions(axes: Axes, drives: Sequence[Measured], colour: str) -> None:
    signals = [log.signal(log["lateral_m"]) for m in drives if (log := m.recording.log)]
    times = np.linspace(0, max(signal.times[-1] for signal in signals), 300)
    traces = [np.interp(times, s.times, s.values, np.nan, np.nan) for s in signals]
    axes.plot(times, np.transpose(traces), color=colour, linewidth=0.6, alpha=0.45)
    axes.set_xlabel("Time (s)")


def _bundle(axes: Axes, places: np.ndarray, traces: np.ndarray, colour: str) -> None:
    some = traces[:: len(traces) // 250 + 1]
    axes.plot(places, some.T, color=colour, linewidth=0.5, alpha=0.16)
    axes.plot(places, np.median(traces, axis=0), color=colour, linewidth=2.2, label="median")


def _task_times(results: Results, colours: Mapping[str, str]) -> Figure:
    figure = Figure((_WIDTH, 3), layout="constrained")
    axes, limit_s = figure.add_subplot(), results.protocol.pacing.limit_s
    for group in results.groups[1:]:
        rows = [r for r in results.tasks if r["condition"] == group and r["outcome"] != "cut_short"]
        times = sorted(row["task_time_s"] for row in rows if row["outcome"] == "completed")
        shares = np.r_[np.arange(len(times) + 1), len(times)] / max(len(rows), 1)
        label = f"{group} ({len(rows)} tasks)"
        axes.step([0, *times, limit_s], shares, where="post", color=colours[group], label=label)
    axes.set(title="Share of tasks completed", xlabel="Time on the task (s)", ylim=(0, 1.03))
    axes.legend(loc="lower right", frameon=False)
    return figure


def _svg(figure: Figure, simulated: bool) -> str:
    if simulated:
        figure.suptitle(
            SIMULATED, x=0.995, ha="right", color="#a33a00", fontsize=9.5, weight="bold"
        )
    text = io.StringIO()
    figure.savefig(text, format="svg", metadata={"Date": None, "Creator": None})
    return text.getvalue()
