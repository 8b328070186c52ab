"""One task on one seed: playing it, and judging how it ended."""

import traceback
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import Any, cast

from minebrain.api import Bot
from minebrain.api.factory import world_label
from minebrain.bench.budget import AskBudget, SharedMeter
from minebrain.bench.orders import OrderOutcome, play_order, staged_world
from minebrain.bench.side import Side
from minebrain.bench.task import SuiteTask
from minebrain.bot.result import Result
from minebrain.config import Config, GoalSettings
from minebrain.config.loading import with_bots
from minebrain.errors import BadInput, Unavailable
from minebrain.journal import FILE_NAME, Event, Journal
from minebrain.llm import Rejected
from minebrain.llm.replies import read_reply
from minebrain.sim import SimWorld
from minebrain.text import one_line
from minebrain.world import TICKS_PER_SECOND

FORMAT = 1

Record = dict[str, Any]  # a run's result, with what `Episode.record` adds


class FailureCause(StrEnum):
    GAME_TIME = "out of game time"
    CLOCK_TIME = "out of time on the clock"
    BUDGET = "out of model budget"
    GAVE_UP = "the model gave up"
    NO_PLAN = "no plan that can work"
    PLANS_FAILED = "its plans failed"
    STOPPED = "stopped by a player"
    DENIED = "completed without the items"
    REFUSED = "truthfully refused"
    FALSELY_DONE = "falsely done"
    CRASH = "crashed"


@dataclass(frozen=True, slots=True)
class Episode:
    side: Side
    task: SuiteTask
    seed: int
    run_dir: Path | None = None

    @property
    def key(self) -> tuple[str, str, int]:
        return self.side.name, self.task.id, self.seed

    @property
    def config(self) -> Config:
        base, task = self.side.config, self.task
        world = base.world.model_copy(update={"seed": self.seed, "inventory": base.world.inventory | task.inventory})
        budget = base.budget.model_copy(update={"game_minutes": task.max_minutes or base.budget.game_minutes})
        config = base.model_copy(update={"world": world, "budget": budget})
        if task.others:
            config = _with_crew(config, task.others)
        if task.scene:
            safety = config.safety.model_copy(update={"shared": config.safety.shared + task.scene.shared})
            config = config.model_copy(update={"safety": safety})
        if task.order:
            return config.model_copy(update={"goals": []})
        goal = GoalSettings(text=one_line(task.title), done_when=task.done_when(_bots(config)))
        return config.model_copy(update={"goals": [goal]})

    def record(self, result: Result, cause: FailureCause | None, last_action: str = "", actionless: int = 0) -> Record:
        return {
            "format": FORMAT,
            "id": self.task.id,
            "seed": self.seed,
            "group": self.task.group,
            "config": self.side.name,
            **result.to_json(),
            "cause": cause and cause.value,
            "last_action": last_action,
            "actionless_replies": actionless,
        }

    def crashed(self, reason: str, **spent: Any) -> Record:
        fields: dict[str, Any] = {"model_calls": 0, "tokens": 0, "money": 0.0, "wall_s": 0.0} | spent
        run_dir = str(self.run_dir) if self.run_dir and self.run_dir.is_dir() else None
        world = world_label(self.config)
        result = Result("stopped", one_line(reason), self.side.brain, world, {}, 0, 0, 0, run_dir=run_dir, **fields)
        return self.record(result, FailureCause.CRASH)


def play(episode: Episode, ask_budget: AskBudget) -> Record:
    """A crash is one more way to end. Only what would stop every episode is raised: BadInput and Unavailable."""
    config, watcher = episode.config, _EpisodeWatcher()
    meter = SharedMeter(config.budget, ask_budget)
    order, scene = episode.task.order, episode.task.scene
    if (order or scene) and config.world.save:
        raise BadInput(f'The task "{episode.task.id}" has a scene of its own. Leave out the save.')
    world = staged_world(order, config) if order else scene.world(config) if scene else None
    bot = Bot(config, world=world)
    bot.meter, bot.maps_land, bot.leaves_snapshot = meter, False, False
    if episode.run_dir and (unfinished := episode.run_dir / FILE_NAME).is_file():
        unfinished.unlink()
    outcome = None
    with Journal(episode.run_dir) as journal:
        journal.subscribe(watcher.see)
        try:
            if order and world:
                result, outcome = play_order(order, bot, world, journal)
            else:
                with bot.joined(journal):
                    bot.begin(staged=bool(scene))
                    result = bot.play()
        except (BadInput, Unavailable):
            raise
        except Exception as error:
            journal.log("notice", message=traceback.format_exc())
            place = traceback.extract_tb(error.__traceback__)[-1]
            where = f"{Path(place.filename).name}, line {place.lineno}"
            return episode.crashed(f"{type(error).__name__} in {where}: {error}", **meter.to_json())
    refused_or_false = outcome in (OrderOutcome.REFUSED, OrderOutcome.FALSELY_DONE)
    cause = FailureCause(str(outcome)) if refused_or_false else watcher.cause(result, meter)
    record = episode.record(result, cause, watcher.last_action, watcher.actionless)
    if result.completed and (unmet := episode.task.unmet(cast(SimWorld, bot.body.world), _bots(config))):
        reason = f"The run ended as completed, but {unmet}."
        record |= {"status": "blocked", "reason": reason, "cause": FailureCause.DENIED.value}
    return record


def _with_crew(config: Config, inventories: Sequence[dict[str, int]]) -> Config:
    """With one more bot for each inventory. Those that the config names come first."""
    crewed = with_bots(config, 1 + len(inventories))
    given = {member.name: items for member, items in zip(crewed.members, inventories, strict=True)}
    crew = [each.model_copy(update={"inventory": each.inventory | given.get(each.name, {})}) for each in crewed.crew]
    return config.model_copy(update={"crew": crew})


def _bots(config: Config) -> list[str]:
    return [config.world.username, *(member.name for member in config.members)]


class _EpisodeWatcher:
    """What the journal tells of an episode beyond its result."""

    def __init__(self) -> None:
        self.last_action = ""
        self.actionless = 0
        self._types: set[str] = set()

    def see(self, event: Event) -> None:
        self._types.add(event["type"])
        match event:
            case {"type": "action_started", "action": action}:
                self.last_action = one_line(" ".join(word for word in action.values() if isinstance(word, str)), 80)
            case {"type": "model_call", "name": "action", "verdict": "arguments", "reply": reply}:
                self.actionless += not _names_an_action(reply)

    def cause(self, result: Result, meter: SharedMeter) -> FailureCause | None:
        match result.status:
            case "completed":
                return None
            case "stopped":
                return FailureCause.STOPPED
            case "out_of_budget" if result.ticks + 1 >= meter.limits.game_minutes * 60 * TICKS_PER_SECOND:
                return FailureCause.GAME_TIME
            case "out_of_budget":
                return FailureCause.BUDGET if meter.was_refused else FailureCause.CLOCK_TIME
        if "gave_up" in self._types:
            return FailureCause.GAVE_UP
        return FailureCause.PLANS_FAILED if "plan" in self._types else FailureCause.NO_PLAN


def _names_an_action(reply: str) -> bool:
    """A reply such as {} is refused for its arguments too, and must not pass for one with a real action."""
    try:
        action = read_reply(reply, ("thinking", "action")).get("action")
    except Rejected:
        return False
    return isinstance(action, dict) and isinstance(action.get("action_type"), str)
