"""The simulator's speed over a suite: one process, offline brain, normal difficulty, world generation included.

Episodes on one seed share the land that was generated for it.
Where the package `crafter` is installed, its steps a second in the same run are the baseline. It also renders.
"""

import argparse
import random
import time
from importlib.util import find_spec

from minebrain import Config
from minebrain.bench.budget import SharedBudget
from minebrain.bench.episode import Episode, play
from minebrain.bench.side import Side
from minebrain.bench.suite import load_suite
from minebrain.world import TICKS_PER_SECOND


def measure_suite(name, seeds):
    side, costs, ticks, completed = Side("default", Config()), {}, 0, 0
    budget = SharedBudget(side.config.budget)
    for seed in seeds:  # as a bench does: seed by seed
        for task in load_suite(name).tasks.values():
            began = time.process_time()
            record = play(Episode(side, task, seed), budget.answer)
            costs[f"{task.id} (seed {seed})"] = time.process_time() - began
            ticks += record["ticks"]
            completed += record["status"] == "completed"
            if record["status"] != "completed":
                print(f"{task.id} (seed {seed}): {record['reason']}")
    cpu, game = sum(costs.values()), ticks / TICKS_PER_SECOND
    print(f"Simulator, offline brain: {completed} of {len(costs)} episodes completed")
    print(f"{game:,.0f} game seconds in {cpu:.1f} CPU seconds: {game / cpu:,.0f} game seconds a CPU second")
    print("Dearest:", ", ".join(f"{key} {costs[key]:.1f} s" for key in sorted(costs, key=costs.get, reverse=True)[:5]))


def measure_crafter(steps):
    import crafter

    env, chance = crafter.Env(seed=0), random.Random(0)
    stepping, is_over, began = 0.0, True, time.process_time()
    for _ in range(steps):
        if is_over:
            env.reset()
        before = time.process_time()
        is_over = env.step(chance.randrange(env.action_space.n))[2]
        stepping += time.process_time() - before
    whole = time.process_time() - began
    print(f"Crafter: {steps / whole:,.0f} steps a CPU second with world generation, {steps / stepping:,.0f} without")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", default="tech-tree")
    parser.add_argument("--seeds", type=int, default=1)
    parser.add_argument("--crafter-steps", type=int, default=2000)
    arguments = parser.parse_args()
    measure_suite(arguments.suite, range(arguments.seeds))
    if find_spec("crafter"):
        measure_crafter(arguments.crafter_steps)
    else:
        print("Crafter: not installed (pip install crafter)")
