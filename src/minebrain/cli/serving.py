"""The commands that serve: the page, and MCP."""

import sys
import time
from contextlib import redirect_stdout, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

from typer import Option

from minebrain.cli import options
from minebrain.cli.output import warn
from minebrain.errors import BadInput


def view(directory: options.RunDirectory, port: options.Port = None) -> None:
    """Serve the page of a run, finished or not, until Ctrl-C."""
    from minebrain.ui.web.server import listen, serving
    from minebrain.ui.web.timeline import Timeline

    timeline = Timeline(directory)
    timeline.catch_up()
    with listen(port) as listener, serving(listener, timeline) as address, suppress(KeyboardInterrupt):
        warn(f"The page is at {address}\nEnd with Ctrl-C.")
        while True:
            time.sleep(1)


def mcp(
    config: options.ConfigFile = None,
    server: options.Server = None,
    owner: options.Owners = None,
    seed: options.Seed = None,
    world: options.SaveFolder = None,
    start: options.Start = None,
    have: options.Have = None,
    model: options.Model = None,
    base_url: options.BaseUrl = None,
    decide: options.DecideBy = None,
    max_calls: options.MaxCalls = None,
    run_dir: Annotated[Path | None, Option(metavar="DIR", help="For a journal. Default: none is written.")] = None,
) -> None:
    """Serve the bot to an MCP client, on standard input and output."""
    if find_spec("mcp") is None:
        raise BadInput('This needs the MCP SDK. Install it with: pip install "minebrain[mcp]"')
    from minebrain.api import config_for
    from minebrain.ui.mcp.host import BotThread
    from minebrain.ui.mcp.server import serve

    settings = options.world_settings(server, seed, have) | options.model_settings(model, base_url, decide, max_calls)
    settings |= options.save_settings(world, start)
    settings["players.owners"] = owner or None
    with redirect_stdout(sys.stderr):  # an extension may print as it loads
        host = BotThread(config_for(config, settings), run_dir, warn)
    serve(host)
