"""The first simulator made other land from a seed, so its run goes on in a new world of that seed."""

from collections import Counter
from typing import Any

from minebrain.api.bot import Bot
from minebrain.api.recording import Recording, latest_goals
from minebrain.bot.checkpoint import restore
from minebrain.config import Config, overridden
from minebrain.journal import Event
from minebrain.planning.schedule import GameTime
from minebrain.rules import Rules, load_rules
from minebrain.world import SLOTS

WORN = 5  # armour, and the other hand


def config_for_new_world(record: Recording) -> Config:
    """With what the bot held, and the scripted events and the goals that were still to come."""
    last = record.last("state", "run_ended")
    held = last.get("result", last).get("inventory", record.config.world.inventory)
    settings = {"world.inventory": packed(held, load_rules()), **script_to_come(record)}
    queued = len(latest_goals(record.events)) - len(latest_goals(record.events[: record.began]))
    settings["goals"] = [goal.model_dump() for goal in record.config.goals[queued:]]
    return overridden(record.config, settings, environment=False)


def script_to_come(record: Recording) -> dict[str, Any]:
    """The settings of the scripted faults and chat, for a world that begins where the run stopped."""
    played = record.events[-1]["tick"] - record.start["tick"]
    return {
        f"world.{name}": [
            each.model_dump() | {"tick": each.tick - played}
            for each in getattr(record.config.world, name)
            if each.tick > played
        ]
        for name in ("faults", "chat")
    }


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


def packed(held: dict[str, int], rules: Rules) -> dict[str, int]:
    """Worn armour starts in the slots. If they are full, what the bot has most of makes room."""
    items, left = rules.items, Counter(held)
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
