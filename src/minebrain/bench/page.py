"""A bench's report as one HTML file that needs nothing else: no script, and plots drawn in SVG."""

import os
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from minebrain.bench.episode import FORMAT
from minebrain.bench.figures import LEGEND, Figures, Row, what_happened
from minebrain.bench.results import write_file
from minebrain.ui.wording import game_time
from minebrain.world import TICKS_PER_SECOND

WIDTH, HEIGHT = 400, 170  # of a curve's frame
DIVISIONS = 4


@dataclass(frozen=True, slots=True)
class Plot:
    """The share of all episodes that were completed within each amount, with a curve for each side."""

    title: str
    labels: list[str]
    curves: list[str]  # SVG paths


def write_page(figures: Figures, path: Path) -> None:
    templates = Environment(
        loader=PackageLoader("minebrain.bench"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    totals = figures.rows[-len(figures.sides) :]
    page = templates.get_template("page.html").render(
        figures=figures,
        totals=totals,
        plots=[_plot(totals, "ticks"), _plot(totals, "actions")],
        what_happened=what_happened,
        link_to=lambda run_dir: _link(Path(run_dir), path),
        constants={"format": FORMAT, "legend": LEGEND, "width": WIDTH, "height": HEIGHT},
    )
    write_file(path, page.encode("utf-8", "replace"))


def _plot(totals: list[Row], field: str) -> Plot:
    is_time = field == "ticks"
    most = max((record[field] for row in totals for record in row.completed), default=0)
    step = _round_step(most / DIVISIONS, 15 * TICKS_PER_SECOND if is_time else 1)
    marks = range(0, step * DIVISIONS + 1, step)
    return Plot(
        f"Completed within {'a game time' if is_time else 'a number of actions'}",
        [game_time(mark) if is_time else f"{mark:,}" for mark in marks],
        [_curve(row, field, marks[-1]) for row in totals],
    )


def _round_step(least: float, unit: int) -> int:
    while unit < least:
        unit *= 2
    return unit


def _curve(row: Row, field: str, end: int) -> str:
    path, done = [f"M0 {HEIGHT}"], 0
    for x, count in sorted(Counter(round(record[field] / end * WIDTH) for record in row.completed).items()):
        done += count
        path.append(f"H{x}V{HEIGHT * (1 - done / len(row.records)):.1f}")
    return "".join([*path, f"H{WIDTH}"])


def _link(folder: Path, page: Path) -> str:
    """Relative where it can be, so that the page and the runs can move together."""
    try:
        return f"./{quote(os.fsencode(Path(os.path.relpath(folder, page.parent)).as_posix()))}/"
    except ValueError:  # on another drive
        return folder.absolute().as_uri()
