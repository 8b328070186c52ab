"""Build a bot from a goal or a config, and run it."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

from minebrain.api.bot import Bot
from minebrain.api.resuming import Resumption, replay
from minebrain.bot.result import Result
from minebrain.config import Config, load_config, overridden
from minebrain.config.loading import with_bots
from minebrain.journal import Journal
from minebrain.llm import Model

__all__ = ["Bot", "config_for", "replay", "resume", "run"]


def run(
    goal: str | Path | Config,
    *,
    seed: int | None = None,
    server: str | None = None,
    have: Mapping[str, int] | None = None,
    model: str | Model | None = None,
    base_url: str | None = None,
    decide: Literal["model", "auto", "rules"] | None = None,
    max_calls: int | None = None,
    run_dir: str | Path | None = None,
    bots: int | None = None,
) -> Result:
    """Play a goal, or the goals of a config, to the end. A journal is written only if `run_dir` is given.

    Raises BadInput for a goal or setting that cannot be used, and Unavailable when the server or the model cannot.
    """
    settings = {
        "world.seed": seed,
        "world.server": server,
        "world.inventory": have and dict(have),
        "model.name": model if isinstance(model, str) else None,
        "model.base_url": base_url,
        "model.decide": decide,
        "budget.calls": max_calls,
    }
    bot = Bot(with_bots(config_for(goal, settings), bots), model=None if isinstance(model, str) else model)
    with Journal(Path(run_dir) if run_dir else None) as journal:
        return bot.run(journal)


def resume(
    run_dir: str | Path,
    *,
    max_calls: int | None = None,
    max_tokens: int | None = None,
    max_money: float | None = None,
    more_minutes: float = 0,
) -> Result:
    """Go on with a run after any stop. What it has spent is carried over, so a spent limit has to be raised."""
    settings = {"budget.calls": max_calls, "budget.tokens": max_tokens, "budget.money": max_money}
    return Resumption(Path(run_dir), settings, lambda text: None, more_minutes).run()


def config_for(goal: str | Path | Config | None, settings: Mapping[str, Any]) -> Config:
    """A goal's words, a config file or a config, with settings such as {"world.seed": 7} put in."""
    if isinstance(goal, Config):
        return overridden(goal, settings)
    if isinstance(goal, Path) or (goal and goal.strip().lower().endswith(".toml")):
        return overridden(load_config(goal), settings)
    return overridden(Config(), {"goals": None if goal is None else [{"text": goal}], **settings})
