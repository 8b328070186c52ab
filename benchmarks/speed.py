"""CPU time against an earlier release in the same run. Simulator, offline brain, from an empty inventory.

The two take turns, an episode at a time, so that a busy machine slows both alike. Each job has processes of its own.
"""

import argparse
import json
import subprocess
import sys
import time
from contextlib import ExitStack

from memory import peak_megabytes

from minebrain import Config
from minebrain.api import Bot

FAR_AWAY = {"type": "location", "position": [50_000, 70, 0], "within": 32}
HOUSE = {"type": "structure", "kind": "house", "width": 30, "length": 30}
GOALS = {
    "house": (1, {"text": "a 30x30 house", "done_when": HOUSE}),
    "trip": (0, {"text": "50,000 east", "done_when": FAR_AWAY}),
    "absent": (0, {"text": "kill a guardian"}),  # the simulator has none
}
GIVEN_UP = 2  # minutes on the clock


def configs_of(job, seeds):
    if job in GOALS:
        seed, goal = GOALS[job]
        return [{"world": {"seed": seed}, "goals": [goal], "budget": {"wall_minutes": GIVEN_UP}}]
    from minebrain.bench.suite import load_suite

    tasks = list(load_suite(job).tasks.values())
    return [
        {
            "world": {"seed": seed},
            "goals": [{"text": task.id, "done_when": task.done_when(["minebrain"])}],
            "budget": {"game_minutes": task.max_minutes},
        }
        for seed, task in ([(seed, task) for seed in range(seeds) for task in tasks] or enumerate(tasks))
    ]


def serve():
    """It uses only what every release has."""
    for line in sys.stdin:
        config, began = Config(**json.loads(line)), time.process_time()
        result = Bot(config).run()
        figures = time.process_time() - began, result.ticks / 20, result.completed, peak_megabytes()
        print(json.dumps(figures), flush=True)


def compare(job, configs, pythons):
    with ExitStack() as stack:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        sides = [stack.enter_context(subprocess.Popen([python, __file__, "--serve"], **pipes)) for python in pythons]
        episodes = [[] for _ in sides]
        for config in configs:
            for side, played in zip(sides, episodes, strict=True):
                print(json.dumps(config), file=side.stdin, flush=True)
                played.append(json.loads(side.stdout.readline()))
    for name, played in zip(("now", "the release"), episodes, strict=False):
        cpu, game, completed, megabytes = zip(*played, strict=True)
        print(
            f"{job}, {name}: {sum(completed)} of {len(played)} completed; {sum(game) / 60:,.0f} game minutes in "
            f"{sum(cpu):.1f} CPU s, or {sum(game) / sum(cpu):,.0f} game s a CPU s; {max(megabytes):.0f} MB",
            flush=True,
        )


if __name__ == "__main__" and sys.argv[1:] == ["--serve"]:
    serve()
elif __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="+", help=f"{', '.join(GOALS)}, or a suite")
    parser.add_argument("--release", help="the python of an environment that has the release installed")
    parser.add_argument("--seeds", type=int, default=1, help="for a suite; with 0, each episode has a seed of its own")
    arguments = parser.parse_args()
    for job in arguments.jobs:
        compare(job, configs_of(job, arguments.seeds), [sys.executable, *filter(None, [arguments.release])])
