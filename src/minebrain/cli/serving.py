"""The commands that serve: the page, and MCP."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, redirect_stdout, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from minebrain.cli import options
from minebrain.cli.output import warn
from minebrain.errors import BadInput

if TYPE_CHECKING:
    from minebrain.api import Bot
    from minebrain.journal import Journal

USUAL_SPEED = 5
LAST_LOOK_SECONDS = 0.8  # for an open page to fetch how the run ended

Web = Annotated[bool, Option("--web", help="Serve a live page, and stay for the goals given there.")]
Port = Annotated[
    int | None, Option(metavar="N", min=0, max=65535, help="The page's port. Default: 8765, or any that is free.")
]
Speed = Annotated[
    float | None,
    Option(metavar="N", help=f"With --web, the simulator's speed; 1 is real time. Default: {USUAL_SPEED}."),
]
Show = Callable[["Bot", "Journal"], AbstractContextManager[None]]


def view(directory: options.RunDirectory, port: Port = None) -> None:
    """Serve the page of a run, finished or not, until Ctrl-C."""
    from minebrain.ui.web.reel import Reel
    from minebrain.ui.web.server import listen, serving

    reel = Reel(directory)
    reel.catch_up()
    with listen(port) as listener, serving(listener, reel) as address, suppress(KeyboardInterrupt):
        warn(f"The page is at {address}\nEnd with Ctrl-C.")
        while True:
            time.sleep(1)


def mcp(
    config: Annotated[str | None, Argument(metavar="[CONFIG.toml]", help="A config file.")] = None,
    server: options.Server = None,
    owner: Annotated[list[str] | None, Option(metavar="NAME", help="A player whose chat the bot obeys.")] = None,
    seed: options.Seed = None,
    have: options.Have = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    decide: options.DecideBy = None,
    max_calls: options.MaxCalls = None,
    run_dir: Annotated[Path | None, Option(metavar="DIR", help="For a journal. Default: none is written.")] = None,
) -> None:
    """Serve the bot to an MCP client, on standard input and output."""
    if find_spec("mcp") is None:
        raise BadInput('This needs the MCP SDK. In a clone of minebrain, run: pip install ".[mcp]"')
    from minebrain.api import config_for
    from minebrain.ui.mcp.host import Host
    from minebrain.ui.mcp.server import serve

    settings = options.world_settings(server, seed, have) | options.model_settings(model, base_url, decide, max_calls)
    settings["players.owners"] = owner or None
    with redirect_stdout(sys.stderr):  # an extension may print as it loads
        host = Host(config_for(Path(config) if config else None, settings), run_dir, warn)
    serve(host)


@contextmanager
def live_page(web: bool, port: int | None, speed: float | None) -> Iterator[Show]:
    """Check the page's flags and take its port before anything is written. Yields the means to show a run on it."""
    if not web:
        if port is not None or speed is not None:
            raise BadInput("--port and --speed belong to the page. Add --web.")
        yield lambda bot, journal: nullcontext()
        return
    if speed is not None and not speed >= 0.1:
        raise BadInput("--speed must be at least 0.1, where 1 is real time.")
    from minebrain.ui.web.pacing import Pacer
    from minebrain.ui.web.reel import Reel
    from minebrain.ui.web.server import listen, serving

    @contextmanager
    def show(bot: "Bot", journal: "Journal") -> Iterator[None]:
        assert journal.directory
        bot.inbox.attended = bot.inbox.watched = True
        if not bot.config.world.server:
            bot.between_polls.append(Pacer(journal, bot.inbox, speed or USUAL_SPEED))
        with serving(listener, Reel(journal.directory), bot.inbox) as address:
            warn(f"The page is at {address}\nThe bot stays for more goals. End the run on the page, or with Ctrl-C.")
            yield
            time.sleep(LAST_LOOK_SECONDS)

    with listen(port) as listener:
        yield show
