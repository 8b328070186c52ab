"""Whole runs in the simulator, and scripted models to play them."""

import json
import re
from dataclasses import dataclass

from minebrain import Config, Result
from minebrain.api import Bot
from minebrain.journal import Journal
from minebrain.sim import ChatLine, Fault
from tests.body.scene import Scene


@dataclass
class Played:
    result: Result
    journal: Journal
    bot: Bot

    def events(self, kind):
        return [event for event in self.journal.events if event["type"] == kind]

    def actions(self):
        return [event["action"] for event in self.events("action_started")]

    def requests(self, name):
        return [event for event in self.events("model_call") if event["name"] == name]


def play(*goals, model=None, at=None, inbox=None, **settings):
    """A goal is its words or a whole [[goals]] entry. `at` is a staged world; `llm` holds the [model] settings."""
    settings["model"], answering = settings.pop("llm", {}), model
    config = Config(goals=[{"text": goal} if isinstance(goal, str) else goal for goal in goals], **settings)
    bot, journal = Bot(config, model=answering, world=at, inbox=inbox), Journal()
    return Played(bot.run(journal), journal, bot)


def lawn(trees=4, chat=(), faults=(), **world):
    """The flat world, with a row of oaks."""
    scene = Scene(chat=[ChatLine(**line) for line in chat], faults=[Fault(**f) for f in faults], **world)
    for x in range(8, 8 + 6 * trees, 6):
        scene.tree(x, 8)
    return scene.world


def have(item, count=1, kind="inventory"):
    return {"type": kind, "item": item, "count": count}


def plan_of(*trackers):
    tasks = [{"title": f"Task for {tracker.get('item', tracker['type'])}", "tracker": tracker} for tracker in trackers]
    return {"title": "The plan", "tasks": tasks}


def act(action_type, **arguments):
    return {"thinking": "", "action": {"action_type": action_type, **arguments}}


def suggested(prompt):
    """The reply of a model that does what the summary says would work."""
    return {"thinking": "", "action": json.loads(re.search(r"Would work now: (.*)", prompt)[1])}


def planning(*plans):
    """A script that gives these plans, the last for ever, and takes the suggested actions."""
    left = list(plans)

    def answer(request):
        if request.name == "plan":
            return left.pop(0) if len(left) > 1 else left[0]
        return suggested(request.changing)

    return answer


WOODEN_PICKAXE = [
    have("#logs", 3),
    have("#planks", 12),
    have("stick", 4),
    have("crafting_table"),
    have("wooden_pickaxe"),
]
STONE_PICKAXE = [*WOODEN_PICKAXE, have("cobblestone", 3), have("stone_pickaxe")]
