"""A model reads the goals of `everyday` that the grammar cannot, and the rules do the rest: about one request a goal.

python -m benchmarks.reading MODEL BASE_URL
"""

import argparse
from collections import Counter
from itertools import zip_longest

from minebrain import Config
from minebrain.api import Bot
from minebrain.api.factory import open_endpoint
from minebrain.bench.orders import play_order, staged_world
from minebrain.bench.suite import load_suite
from minebrain.journal import Journal
from minebrain.llm.faults import OutOfBudget


class OnlyReading:
    """Any other prompt would push the reader's out of a small server's cache, which takes minutes to refill."""

    def __init__(self, endpoint):
        self.endpoint = endpoint

    def __getattr__(self, name):
        return getattr(self.endpoint, name)

    def send(self, request):
        if request.name != "goal":
            raise OutOfBudget(f"The rules needed the model for more than reading: {request.name}.")
        return self.endpoint.send(request)


def hard_tasks():
    """One that cannot be done after every three that can, so that any number of them is a fair sample."""
    tasks = load_suite("everyday").tasks.values()
    can, cannot = ([task for task in tasks if task.group == group] for group in ("in other words", "cannot be done"))
    return [task for four in zip_longest(can[0::3], can[1::3], can[2::3], cannot) for task in four if task]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("base_url")
    parser.add_argument("--goals", type=int, default=30)
    parser.add_argument("--calls", type=int, default=2, help="for each goal")
    options, outcomes = parser.parse_args(), Counter()
    model = {"name": options.model, "base_url": options.base_url, "decide": "rules", "temperature": 0}
    for task in hard_tasks()[: options.goals]:
        config = Config(
            goals=[{"text": task.order.say[-1]}],
            world={"inventory": task.inventory},
            model=model | {"timeout": 3000, "max_tokens": 200},
            prompt={"size": "compact"},
            budget={"calls": options.calls, "game_minutes": 3},
        )
        world, journal = staged_world(task.order, config), Journal()
        bot = Bot(config, world=world, model=OnlyReading(open_endpoint(config.model)))
        result, outcome = play_order(task.order.model_copy(update={"say": []}), bot, world, journal)
        outcomes[outcome.value] += 1
        replies = [event.get("reply") for event in journal.events if event["type"] == "model_call"]
        print(f"{outcome.value}: {task.id} | {result.reason} | {replies}", flush=True)
    print(dict(outcomes))
