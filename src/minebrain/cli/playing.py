"""The commands that play: run, resume and replay."""

import sys
import time
from pathlib import Path
from typing import Annotated

from typer import Argument, Option, confirm

from minebrain.cli import options
from minebrain.cli.output import warn
from minebrain.cli.watching import live_page, watch
from minebrain.errors import BadInput


def run(
    goal: Annotated[
        str | None,
        Argument(metavar="GOAL|CONFIG.toml", help="A goal in words, or a config file. With neither, talk to the bot."),
    ] = None,
    server: options.Server = None,
    owner: options.Owners = None,
    seed: options.Seed = None,
    world: options.SaveFolder = None,
    start: options.Start = None,
    have: options.Have = None,
    bots: options.Bots = None,
    creative: options.Creative = False,
    missing: options.Missing = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    decide: options.DecideBy = None,
    max_calls: options.MaxCalls = None,
    run_dir: Annotated[Path | None, Option(metavar="DIR", help="For the journal. Default: a new one in runs/.")] = None,
    as_json: options.AsJson = False,
    web: options.Web = False,
    port: options.Port = None,
    speed: options.Speed = None,
) -> None:
    """Play a goal, in the simulator or on a server."""
    from minebrain.api import Bot, config_for
    from minebrain.bot.inbox import Inbox
    from minebrain.building.missing import MissingBlocks
    from minebrain.config.loading import with_bots
    from minebrain.journal import Journal

    settings = options.world_settings(server, seed, have) | options.model_settings(model, base_url, decide, max_calls)
    settings |= options.save_settings(world, start)
    settings |= {"players.owners": owner or None, "world.creative": creative or None}
    config = with_bots(config_for(goal, settings | {"building.missing": missing and missing.value}), bots)
    talking = not (web or config.goals or config.world.chat or config.world.server)
    try:
        bot = Bot(config, inbox=Inbox(attended=talking or web), notify=warn)
    except MissingBlocks as lack:
        if not (sys.stdin.isatty() and confirm(f"{lack.problem} Build it {lack.offer}?", err=True)):
            raise
        bot = Bot(config_for(config, {"building.missing": "replace"}), inbox=Inbox(attended=web), notify=warn)
    if talking:
        warn('Talk to the bot: try "get 10 oak logs" or "help". End with Ctrl-D (Ctrl-Z on Windows).')
    with live_page(web, port, speed) as show, Journal(run_dir or _new_run_directory()) as journal:
        watch(bot, journal, lambda: bot.run(journal), as_json, show, talking=talking)


def resume(
    directory: options.RunDirectory,
    server: Annotated[str | None, Option(metavar="HOST[:PORT]", help="The server's address, if it has moved.")] = None,
    model: Annotated[str | None, Option(metavar="NAME", help="Another model, for a run that had one.")] = None,
    base_url: options.BaseUrl = None,
    max_calls: options.MaxCalls = None,
    max_tokens: Annotated[int | None, Option(metavar="N", min=0, help="A new limit on tokens.")] = None,
    max_money: Annotated[float | None, Option(metavar="N", min=0, help="A new limit on money.")] = None,
    more_minutes: Annotated[float | None, Option(metavar="N", min=0, help="Add to both limits on time.")] = None,
    as_json: options.AsJson = False,
    web: options.Web = False,
    port: options.Port = None,
    speed: options.Speed = None,
) -> None:
    """Go on with a run after any stop. What it has spent is carried over."""
    from minebrain.api.resuming import Resumption

    settings = options.model_settings(model, base_url, None, max_calls)
    settings |= {"budget.tokens": max_tokens, "budget.money": max_money, "world.server": server}
    with live_page(web, port, speed) as show:
        resumed = Resumption(directory, settings, warn, more_minutes or 0)
        if as_json and resumed.notice:  # the terminal's view would show it
            warn(resumed.notice)
        watch(resumed.bot, resumed.journal, resumed.run, as_json, show, resumed.history)


def replay(
    directory: options.RunDirectory,
    run_extensions: Annotated[bool, Option("--run-extensions", help="Load the Python files that the run did.")] = False,
) -> None:
    """Play a simulator run again with no model, and check that it is the same."""
    from minebrain import api

    print(f"The same: all {api.replay(directory, run_extensions=run_extensions):,} events came again.")


def _new_run_directory() -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S")
    for number in range(1, 10_000):
        directory = Path("runs") / (stamp if number == 1 else f"{stamp}-{number}")
        try:
            directory.mkdir(parents=True)
        except FileExistsError:
            continue
        except OSError:
            break
        return directory
    raise BadInput("Cannot make a directory under runs/ here. Name another with --run-dir.")
