"""The command that measures: bench."""

import sys
from collections.abc import Iterator
from contextlib import closing
from enum import StrEnum
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option

from minebrain.cli import options
from minebrain.cli.output import print_json, warn
from minebrain.errors import BadInput, MinebrainError

if TYPE_CHECKING:
    from minebrain.bench.campaign import Campaign, Runner
    from minebrain.bench.episode import Record
    from minebrain.bench.side import Side

MAX_JOBS = 60 if sys.platform == "win32" else 256  # Windows waits on few handles at once


class Difficulty(StrEnum):
    peaceful = "peaceful"
    easy = "easy"
    normal = "normal"
    hard = "hard"


def bench(
    suite: Annotated[str, Argument(metavar="SUITE", help='JSON Lines, a Mindcraft task file, or "tech-tree".')],
    seeds: Annotated[int, Option(metavar="N", min=1, max=1_000_000, help="How many seeds for each task.")] = 1,
    first_seed: Annotated[int | None, Option(metavar="N", help="Default: the config's seed, or 0.")] = None,
    jobs: Annotated[int, Option(metavar="N", min=1, max=MAX_JOBS, help="How many processes play.")] = 1,
    cluster: Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask scheduler's workers.")] = None,
    config: Annotated[Path | None, Option(metavar="FILE", help="Settings for the world, model and prompt.")] = None,
    compare: Annotated[Path | None, Option(metavar="FILE", help="A second config, played on the same seeds.")] = None,
    difficulty: Annotated[Difficulty | None, Option(help="Default: normal.")] = None,
    world: options.SaveFolder = None,
    start: options.Start = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    decide: options.DecideBy = None,
    max_calls: Annotated[int | None, Option(metavar="N", min=0, help="The most requests in the whole bench.")] = None,
    out: Annotated[Path | None, Option(metavar="DIR", help="Keep results and journals, and go on from them.")] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a report with plots.")] = None,
    as_json: options.AsJson = False,
) -> None:
    """Play a suite of goals over many seeds in the simulator, and report by group."""
    from minebrain.bench.campaign import Campaign
    from minebrain.bench.figures import Figures
    from minebrain.bench.report import report
    from minebrain.bench.suite import load_suite

    settings = options.model_settings(model, base_url, decide, max_calls) | options.save_settings(world, start)
    settings["world.difficulty"] = difficulty and difficulty.value
    sides = _sides([config, compare] if compare else [config], settings)
    first = sides[0].config.world.seed if first_seed is None else first_seed
    campaign = Campaign(load_suite(suite), sides, range(first, first + seeds), out)
    runner = _runner(jobs, cluster)
    if html and (html.is_dir() or not (html.parent.is_dir() or html.parent == out)):
        raise BadInput(f"--html: cannot write {html}. Name a file in a folder that exists.")
    warn("\n".join(campaign.suite.notes))
    _play(campaign, runner, as_json)
    if missing := len(campaign.episodes) - len(campaign.records):
        warn(
            f"{out} is from {campaign.other_version}, so this version cannot add the {missing:,} episodes that it "
            "lacks. To play them, name another folder with --out."
        )
    figures = Figures(campaign)
    if not as_json:
        print(report(figures))
    if html:
        from minebrain.bench.page import write_page

        write_page(figures, html)
    raise Exit(1 if figures.failures or missing else 0)


def _sides(files: list[Path | None], settings: dict[str, Any]) -> "list[Side]":
    from minebrain.api import config_for
    from minebrain.bench.side import Side
    from minebrain.text import one_line

    names = [one_line(file.stem) if file else "default" for file in files]
    if len(set(names)) < len(names):
        names = [f"{name} ({letter})" for name, letter in zip(names, "ab", strict=True)]
    # Absolute, since a cluster's workers start in other folders.
    sides = [
        Side(name, config_for(file and file.absolute(), settings)) for name, file in zip(names, files, strict=True)
    ]
    for side in sides:
        if side.config.goals:
            warn(f"{side.config.place_of('goals')}Ignored the goals: a bench plays those of its suite.")
    return sides


def _runner(jobs: int, address: str | None) -> "Runner":
    if address is None:
        from minebrain.bench.pool import play_in_processes

        return partial(play_in_processes, jobs=jobs)
    if jobs > 1:
        raise BadInput("A cluster plays on all of its workers. Leave out --jobs.")
    if not find_spec("distributed"):
        raise BadInput('--cluster needs Dask. Install it with: pip install "minebrain[cluster]"')
    from minebrain.bench.cluster import play_on_cluster

    return partial(play_on_cluster, address=address)


def _play(campaign: "Campaign", runner: "Runner", as_json: bool) -> None:
    try:
        with closing(campaign.play(runner)) as records:
            for record in records if as_json or not sys.stderr.isatty() else _with_progress(campaign, records):
                if as_json:
                    print_json(record)
    except (KeyboardInterrupt, MinebrainError):
        if done := len(campaign.records):
            mend = "Run the same command to go on." if campaign.out else "With --out DIR, a bench can go on later."
            warn(f"Stopped after {done:,} of {len(campaign.episodes):,} episodes. {mend}")
        raise


def _with_progress(campaign: "Campaign", records: "Iterator[Record]") -> "Iterator[Record]":
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    from minebrain.text import listed, one_line

    label = TextColumn("{task.description}", markup=False)
    columns = (label, BarColumn(), MofNCompleteColumn(), "{task.fields[failed]} failed", TimeRemainingColumn())
    brains = one_line(listed(dict.fromkeys(side.brain for side in campaign.sides)), 60)
    failed = 0
    with Progress(*columns, console=Console(stderr=True), transient=True, refresh_per_second=4) as progress:
        bar = progress.add_task(f"{brains}, simulator", total=len(campaign.episodes), failed=failed)
        for record in records:
            failed += record["status"] != "completed"
            progress.update(bar, advance=1, failed=failed)
            yield record
