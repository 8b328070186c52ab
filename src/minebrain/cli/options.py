"""Flags that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option


class Decide(StrEnum):
    model = "model"
    auto = "auto"


GoalOrConfig = Annotated[str, Argument(metavar="GOAL|CONFIG.toml", help="A goal in words, or a config file.")]
RunDirectory = Annotated[Path, Argument(metavar="DIR", help="A run's directory.")]
Server = Annotated[
    str | None, Option(metavar="HOST[:PORT]", help='Play on a server, or "lan". Default: the simulator.')
]
Seed = Annotated[int | None, Option(metavar="N", help="The simulator's seed.")]
Have = Annotated[str | None, Option(metavar="ITEM=N,ITEM=N", help="What the bot starts with.")]
Model = Annotated[str | None, Option(metavar="NAME", help="The model. Default: the offline brain.")]
BaseUrl = Annotated[str | None, Option(metavar="URL", help="An OpenAI-compatible endpoint.")]
DecideBy = Annotated[Decide | None, Option(help="model: it picks every action. auto: the solver takes obvious steps.")]
MaxCalls = Annotated[int | None, Option(metavar="N", min=0, help="The most requests to send to the model.")]
AsJson = Annotated[bool, Option("--json", help="Print only JSON on standard output.")]


def model_settings(model: str | None, base_url: str | None, decide: Decide | None, calls: int | None) -> dict[str, Any]:
    return {
        "model.name": model,
        "model.base_url": base_url,
        "model.decide": decide and decide.value,
        "budget.calls": calls,
    }


def world_settings(server: str | None, seed: int | None, have: str | None) -> dict[str, Any]:
    from minebrain.config import read_have

    return {"world.server": server, "world.seed": seed, "world.inventory": have and read_have(have)}
