"""Writes the report: the tables, the figures, and a page that needs neither beside it."""

from base64 import b64encode
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from simulator.report.catalogue import LABELS, SECTIONS
from simulator.report.criteria import verdicts
from simulator.report.figures import NAMES, SIMULATED, figures
from simulator.report.results import gather
from simulator.report.tidy import write_tables
from simulator.statistics import FEWEST_PAIRS, compare
from simulator.study import Study, private_folder

_TEMPLATE = Path(__file__).with_name("page.html")


def write_report(study: Study, models: Path | None = None) -> Path:
    results, analysis = gather(study, models), study.protocol.analysis
    scores = results.scores()
    comparisons, criteria = compare(scores, analysis.alpha), verdicts(scores, analysis)
    pictures = figures(results, scores)

    folder = private_folder(study.root / "report")
    write_tables(folder, results, comparisons, criteria)
    for name in NAMES - pictures.keys():  # which an earlier report may have had the data for
        (folder / "figures" / f"{name}.svg").unlink(missing_ok=True)
    for name, svg in pictures.items():
        (private_folder(folder / "figures") / f"{name}.svg").write_text(svg, encoding="utf-8")

    templates = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    templates.filters |= {"number": _number, "p": _p, "address": _address}
    page = templates.from_string(_TEMPLATE.read_text(encoding="utf-8")).render(
        results=results,
        protocol=study.protocol,
        alpha=analysis.alpha,
        comparisons=comparisons,
        criteria=criteria,
        pictures=pictures,
        sections=SECTIONS,
        labels=LABELS,
        caution=SIMULATED,
        fewest=FEWEST_PAIRS,
    )
    (folder / "index.html").write_text(page, encoding="utf-8")
    return folder / "index.html"


def _number(value: float | None) -> str:
    if value is None:
        return "–"
    places = 1 if abs(value) >= 10 else 2 if abs(value) >= 1 else 5 if 0 < abs(value) < 0.001 else 3
    return f"{value:z.{places}f}".replace("-", "−")


def _p(value: float) -> str:
    return "< 0.001" if value < 0.001 else f"{value:.3f}"


def _address(svg: str) -> str:
    return f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
