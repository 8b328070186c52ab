"""Flags that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

USUAL_SPEED = 5


class Decide(StrEnum):
    model = "model"
    auto = "auto"
    rules = "rules"


class MissingChoice(StrEnum):
    ask = "ask"
    leave_out = "leave_out"
    stand_in = "replace"


GoalOrConfig = Annotated[str, Argument(metavar="GOAL|CONFIG.toml", help="A goal in words, or a config file.")]
ConfigFile = Annotated[Path | None, Argument(metavar="CONFIG.toml", help="A config file.")]
RunDirectory = Annotated[Path, Argument(metavar="DIR", help="A run's directory.")]
Server = Annotated[
    str | None, Option(metavar="HOST[:PORT]", help='Play on a server, or "lan". Default: the simulator.')
]
Owners = Annotated[
    list[str] | None, Option(metavar="NAME", help="A player whose chat the bot obeys. Repeat it for more.")
]
Seed = Annotated[int | None, Option(metavar="N", help="The simulator's seed.")]
SaveFolder = Annotated[
    str | None, Option("--world", metavar="DIR", help="A Minecraft save for the simulator to play in. It is only read.")
]
Start = Annotated[str | None, Option(metavar="X,Y,Z", help="Where in the save the bot starts. Default: its spawn.")]
Have = Annotated[str | None, Option(metavar="ITEM=N,ITEM=N", help="What the bot starts with, in the simulator.")]
Bots = Annotated[int | None, Option(metavar="N", help="Play with a crew of so many bots.")]
Model = Annotated[str | None, Option(metavar="NAME", help="The model. Default: the offline brain.")]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible endpoint.")]
DecideBy = Annotated[
    Decide | None,
    Option(
        help="model: it picks every action. auto: the solver takes obvious steps. "
        "rules: it is asked only what code cannot do, which is cheapest."
    ),
]
Creative = Annotated[bool, Option("--creative", help="Creative mode in the simulator: fly, and gather nothing.")]
Missing = Annotated[MissingChoice | None, Option(help="What to do about a blueprint's blocks that cannot be had.")]
MaxCalls = Annotated[int | None, Option(metavar="N", min=0, help="The most requests to send to the model.")]
AsJson = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]
Web = Annotated[bool, Option("--web", help="Serve a live page, and stay for the goals given there.")]
Port = Annotated[
    int | None, Option(metavar="N", min=0, max=65535, help="The page's port. Default: 8765, or any that is free.")
]
Speed = Annotated[
    float | None,
    Option(metavar="N", help=f"With --web, the simulator's speed; 1 is real time. Default: {USUAL_SPEED}."),
]


def model_settings(model: str | None, base_url: str | None, decide: Decide | None, calls: int | None) -> dict[str, Any]:
    return {
        "model.name": model,
        "model.base_url": base_url,
        "model.decide": decide and decide.value,
        "budget.calls": calls,
    }


def save_settings(folder: str | None, start: str | None) -> dict[str, Any]:
    """A flag's path starts at the current folder, where a config's starts at its own."""
    from minebrain.text import path_from

    return {"world.save": folder and str(path_from(Path.cwd(), folder)), "world.start": start}


def world_settings(server: str | None, seed: int | None, have: str | None) -> dict[str, Any]:
    from minebrain.config import read_have

    return {"world.server": server, "world.seed": seed, "world.inventory": read_have(have) if have else None}
