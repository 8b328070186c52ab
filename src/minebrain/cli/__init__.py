"""Arguments in, exit status out. Commands import what they need when they run, so that `--help` is quick."""

import io
import os
import signal
import sys
from typing import Annotated, NoReturn

import typer

from minebrain.cli import benching, inspecting, playing, serving
from minebrain.cli.output import warn
from minebrain.errors import MinebrainError

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)
for command in (
    playing.run,
    playing.resume,
    playing.replay,
    serving.view,
    serving.mcp,
    inspecting.plan,
    inspecting.picture,
    inspecting.prompt,
    inspecting.schema,
    inspecting.doctor,
    benching.bench,
):
    app.command()(command)


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"minebrain {version('minebrain')}")
        raise typer.Exit


@app.callback()
def _minebrain(
    version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
) -> None:
    """The brain of a Minecraft bot: the model decides, and the game's rules check.

    Exit status: 0 every goal reached, 1 a goal not reached, 2 bad input, 3 server or model unusable, 130 Ctrl-C.
    """


def _on_sigterm(*_: object) -> NoReturn:
    raise KeyboardInterrupt("Stopped by SIGTERM.")


def main() -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console shows "?" for what it cannot print
    signal.signal(signal.SIGTERM, _on_sigterm)
    try:
        app(prog_name="minebrain")
    except MinebrainError as error:
        warn(str(error))
        sys.exit(error.exit_status)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(0)
