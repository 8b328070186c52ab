"""minebrain: the brain of a Minecraft bot. This is its whole public API; every other name may change.

Names load on first use, so that importing the package costs nothing.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from minebrain.errors import BadInput, MinebrainError, Unavailable

if TYPE_CHECKING:
    from minebrain.actions.base import Action, Guide
    from minebrain.actions.extending import ActionFailed, run_action
    from minebrain.api import replay, resume, run
    from minebrain.body import Body
    from minebrain.bot.result import Result
    from minebrain.config import Config, load_config
    from minebrain.llm import ScriptedModel
    from minebrain.mechanics import Mechanic
    from minebrain.mechanics.solving import solve
    from minebrain.planning.tracker import Demand, Facts, Reading, Tracker
    from minebrain.rules.fields import BlockName, ItemName, MobName
    from minebrain.solver import Needs, Route, Step, Way
    from minebrain.world import Pos

__all__ = [
    "Action", "ActionFailed", "BadInput", "BlockName", "Body", "Config", "Demand", "Facts", "Guide", "ItemName",
    "Mechanic", "MinebrainError", "MobName", "Needs", "Pos", "Reading", "Result", "Route", "ScriptedModel", "Step",
    "Tracker", "Unavailable", "Way", "load_config", "replay", "resume", "run", "run_action", "solve",
]  # fmt: skip

_HOMES = {
    "actions.base": ("Action", "Guide"),
    "actions.extending": ("ActionFailed", "run_action"),
    "api": ("replay", "resume", "run"),
    "body": ("Body",),
    "bot.result": ("Result",),
    "config": ("Config", "load_config"),
    "llm": ("ScriptedModel",),
    "mechanics": ("Mechanic",),
    "mechanics.solving": ("solve",),
    "planning.tracker": ("Demand", "Facts", "Reading", "Tracker"),
    "rules.fields": ("BlockName", "ItemName", "MobName"),
    "solver": ("Needs", "Route", "Step", "Way"),
    "world": ("Pos",),
}


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"minebrain.{home}"), name)
    raise AttributeError(f"module 'minebrain' has no attribute '{name}'")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
