"""An older simulator's world cannot be got back, so its run goes on in a new world of the same seed."""

from collections import Counter
from typing import Any

from minebrain.api.bot import Bot
from minebrain.api.recording import Recording, latest_goals
from minebrain.bot.checkpoint import restore
from minebrain.config import Config, overridden
from minebrain.journal import Event
from minebrain.planning.schedule import GameTime
from minebrain.rules import load_rules
from minebrain.world import SLOTS

WORN = 5  # armour, and the other hand


def config_for_new_world(record: Recording) -> Config:
    """With what the bot held, and the scripted events and the goals that were still to come."""
    world, played = record.config.world, record.events[-1]["tick"] - record.start["tick"]
    last = record.last("state", "run_ended")
    settings: dict[str, Any] = {"world.inventory": _packed(last.get("result", last).get("inventory", world.inventory))}
    for name in ("faults", "chat"):
        to_come = (each for each in getattr(world, name) if each.tick > played)
        settings[f"world.{name}"] = [each.model_dump() | {"tick": each.tick - played} for each in to_come]
    queued = len(latest_goals(record.events)) - len(latest_goals(record.earlier))
    settings["goals"] = [goal.model_dump() for goal in record.config.goals[queued:]]
    return overridden(record.config, settings, environment=False)


def begin(bot: Bot, earlier: list[Event]) -> None:
    """Begin a simulator run with what is left of its earlier worlds, if it had any."""
    for event in earlier:
        bot.totals.add(event)
    goals = [_on_the_new_calendar(goal, earlier) for goal in latest_goals(earlier)]
    restore(bot.loop, goals, {}, bot.repertoire.trackers)
    bot.begin()
    if goals:
        bot.journal.log("notice", message=notice(bot.config))
        for goal in bot.loop.agenda.open:
            bot.loop.agenda.note(goal)


def notice(config: Config) -> str:
    return (
        f"An older simulator began this run, so it goes on in a new world of seed {config.world.seed}, with its open "
        "goals, inventory and budgets. What was built or stored stays behind, and counted work starts again."
    )


def _packed(held: dict[str, int]) -> dict[str, int]:
    """Worn armour starts in the slots. If they are full, what the bot has most of makes room."""
    items, left = load_rules().items, Counter(held)
    slots = sum(-(-count // items[item].stack_size) for item, count in held.items())
    for _ in range(min(slots - SLOTS, WORN)):
        [(item, count)] = left.most_common(1)
        left[item] -= count % items[item].stack_size or items[item].stack_size
    return dict(left)


def _on_the_new_calendar(goal: Event, earlier: list[Event]) -> Event:
    """The day on which the run stopped is the new world's first."""
    state = next((event for event in reversed(earlier) if event["type"] == "state"), None)
    if not (state and goal["when"]):
        return goal
    today = GameTime.at(state["day"], state["time_of_day"]).day
    return goal | {"when": goal["when"] | {"day": max(goal["when"]["day"] - today, 0) + 1}}
