"""A bench's report as plain text, which reads the same in a terminal and in a file."""

from collections.abc import Iterator, Sequence

from rich.cells import cell_len

from minebrain.bench.figures import LEGEND, Figures, what_happened

FAILURES_SHOWN = 15  # of each cause


def report(figures: Figures) -> str:
    sections = [
        [figures.title, *figures.players()],
        [*_groups(figures), LEGEND],
        list(_models(figures)),
        list(_failures(figures)),
        figures.remarks(),
    ]
    return "\n\n".join("\n".join(lines) for lines in sections if lines)


def _groups(figures: Figures) -> Iterator[str]:
    names = 2 if figures.is_comparison else 1
    heading = [*("Group", "Config")[:names], *figures.rows[0].cells()]
    return _table(
        [heading, *([*(row.group, row.config)[:names], *row.cells().values()] for row in figures.rows)], names
    )


def _models(figures: Figures) -> Iterator[str]:
    if columns := list(figures.models.values()):
        heading = ["The model", *(name if figures.is_comparison else "" for name in figures.models)]
        yield from _table([heading, *([name, *(str(each[name]) for each in columns)] for name in columns[0])], 1)


def _failures(figures: Figures) -> Iterator[str]:
    for cause, records in figures.failures.items():
        yield f"Failed, {cause}: {len(records)}"
        for record in records[:FAILURES_SHOWN]:
            side = f", {record['config']}" if figures.is_comparison else ""
            run_dir = f" ({record['run_dir']})" if record["run_dir"] else ""
            yield f"  {record['id']}, seed {record['seed']}{side}: {what_happened(record)}{run_dir}"
        if len(records) > FAILURES_SHOWN:
            yield f"  and {len(records) - FAILURES_SHOWN} more, which --json and --html list"


def _table(rows: Sequence[Sequence[str]], names: int) -> Iterator[str]:
    """The first `names` columns are set to the left, and the figures to the right."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)]
        yield "  ".join(cell + gaps[n] if n < names else gaps[n] + cell for n, cell in enumerate(row)).rstrip()
