"""The commands that play: run, resume and replay."""

import os
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from minebrain.cli import options, serving
from minebrain.cli.output import print_json, warn
from minebrain.errors import BadInput

if TYPE_CHECKING:
    from minebrain.api import Bot
    from minebrain.bot.inbox import Inbox
    from minebrain.bot.result import Result
    from minebrain.journal import Event, Journal


def run(
    goal: Annotated[
        str | None,
        Argument(
            metavar="[GOAL|CONFIG.toml]", help="A goal in words, or a config file. With neither, talk to the bot."
        ),
    ] = None,
    server: options.Server = None,
    owner: Annotated[list[str] | None, Option(metavar="NAME", help="A player whose chat the bot obeys.")] = None,
    seed: options.Seed = None,
    have: options.Have = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    decide: options.DecideBy = None,
    max_calls: options.MaxCalls = None,
    run_dir: Annotated[Path | None, Option(metavar="DIR", help="For the journal. Default: a new one in runs/.")] = None,
    as_json: options.AsJson = False,
    web: serving.Web = False,
    port: serving.Port = None,
    speed: serving.Speed = None,
) -> None:
    """Play a goal, in the simulator or on a server."""
    from minebrain.api import Bot, config_for
    from minebrain.bot.inbox import Inbox
    from minebrain.journal import Journal

    settings = options.world_settings(server, seed, have) | options.model_settings(model, base_url, decide, max_calls)
    config = config_for(goal, settings | {"players.owners": owner or None})
    talking = not (web or config.goals or config.world.chat or config.world.server)
    inbox = Inbox(attended=talking or web)
    bot = Bot(config, inbox=inbox, notify=warn)
    if talking:
        warn('Talk to the bot: try "get 10 oak logs" or "help". End with Ctrl-D (Ctrl-Z on Windows).')
    if talking or _is_at_keyboard():
        threading.Thread(target=_pass_on_typing, args=(inbox,), daemon=True).start()
    with serving.live_page(web, port, speed) as show, Journal(run_dir or _new_run_directory()) as journal:
        _watch(bot, journal, lambda: bot.run(journal), as_json, show, plain=talking)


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
    web: serving.Web = False,
    port: serving.Port = None,
    speed: serving.Speed = None,
) -> None:
    """Go on with a run after any stop. What it has spent is carried over."""
    from minebrain.api.resuming import Resumption

    settings = options.model_settings(model, base_url, None, max_calls)
    settings |= {"budget.tokens": max_tokens, "budget.money": max_money, "world.server": server}
    with serving.live_page(web, port, speed) as show:
        run = Resumption(directory, settings, warn, more_minutes or 0)
        _watch(run.bot, run.journal, run.run, as_json, show, run.history)


def replay(
    directory: options.RunDirectory,
    run_extensions: Annotated[bool, Option("--run-extensions", help="Load the Python files that the run did.")] = False,
) -> None:
    """Play a simulator run again with no model, and check that it is the same."""
    from minebrain import api

    print(f"The same: all {api.replay(directory, run_extensions=run_extensions):,} events came again.")


def _watch(
    bot: "Bot",
    journal: "Journal",
    play: "Callable[[], Result]",
    as_json: bool,
    show: serving.Show,
    history: "Sequence[Event]" = (),
    plain: bool = False,
) -> None:
    """A conversation is shown in `plain` lines, since a live view would draw over what is typed."""
    try:
        with show(bot, journal), ExitStack() as stack:
            if not as_json:
                from minebrain.ui.terminal import TerminalView

                stack.enter_context(TerminalView(journal, sys.stdout, history, plain))
            result = play()
    finally:
        if as_json and bot.result:
            print_json(bot.result.to_json())
    raise Exit(0 if result.completed else 1)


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


def _is_at_keyboard() -> bool:
    """A job in the background would be suspended for reading the terminal."""
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    try:
        return sys.platform == "win32" or os.getpgrp() == os.tcgetpgrp(sys.stdin.fileno())
    except OSError:  # the terminal is another session's
        return False


def _pass_on_typing(inbox: "Inbox") -> None:
    # Unbuffered, since a thread that waits inside a buffered reader can abort Python at exit.
    with suppress(OSError), open(0, "rb", buffering=0, closefd=False) as keyboard:
        while line := keyboard.readline(4096):
            inbox.send(line.decode(sys.stdin.encoding, "replace").lstrip("\ufeff"))
    inbox.leave()
