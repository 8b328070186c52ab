"""The offline brain in trouble, in the simulator. Exits 1 on a crash, a hang or a false `completed`.

death    an iron pickaxe, with a death at a random tick before the undisturbed run of that seed ends
exposed  an iron pickaxe, seeing only blocks that are open to air
"""

import argparse
import random
import sys
from pathlib import Path

from minebrain import Config
from minebrain.bench.budget import SharedBudget
from minebrain.bench.episode import Episode, FailureCause
from minebrain.bench.figures import grouped, what_happened
from minebrain.bench.pool import play_in_processes
from minebrain.bench.side import Side
from minebrain.bench.task import SuiteTask
from minebrain.llm import Limits
from minebrain.ui.wording import game_time

IRON = SuiteTask("iron_pickaxe", {"iron_pickaxe": 1}, max_minutes=60)
HANG_MINUTES = 5  # on the clock
NEVER = {FailureCause.CRASH, FailureCause.CLOCK_TIME, FailureCause.DENIED}


def episode(task, seed, run_dir=None, **settings):
    return Episode(Side("default", Config(budget={"wall_minutes": HANG_MINUTES}, **settings)), task, seed, run_dir)


def play(episodes, jobs):
    return sorted(play_in_processes(episodes, SharedBudget(Limits()), jobs), key=lambda record: record["seed"])


def with_a_death(seeds, jobs):
    for calm in play([episode(IRON, seed) for seed in seeds], jobs):
        tick = random.Random(calm["seed"]).randrange(max(calm["ticks"], 1))
        yield IRON, calm["seed"], {"world": {"faults": [{"tick": tick, "kind": "death"}]}}


def with_exposed_sight(seeds, jobs):
    return ((IRON, seed, {"safety": {"sight": "exposed"}}) for seed in seeds)


TRIALS = {"death": (with_a_death, 20), "exposed": (with_exposed_sight, 10)}


def show(trial, records):
    completed = sorted(record["ticks"] for record in records if record["status"] == "completed")
    middle = f", median {game_time(completed[len(completed) // 2])}" if completed else ""
    died = sum(record["deaths"] > 0 for record in records)
    print(f"{trial} (simulator, offline brain): {len(completed)} of {len(records)} completed{middle}; died in {died}")
    for cause, failed in grouped((record for record in records if record["cause"]), "cause").items():
        print(f"{cause}: {len(failed)}")
        for record in failed:
            print(f"  {record['id']}, seed {record['seed']}: {what_happened(record)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("trial", choices=TRIALS)
    parser.add_argument("--episodes", type=int, help="default: 20 and 10")
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--out", type=Path, help="a folder for the journals")
    arguments = parser.parse_args()
    trial, count = TRIALS[arguments.trial]
    seeds = range(arguments.first_seed, arguments.first_seed + (arguments.episodes or count))
    episodes = [
        episode(task, seed, arguments.out and arguments.out / f"{arguments.trial}-{seed}", **settings)
        for task, seed, settings in trial(seeds, arguments.jobs)
    ]
    records = play(episodes, arguments.jobs)
    show(arguments.trial, records)
    broken = sum(record["cause"] in NEVER for record in records)
    print(f"Crashes, hangs and false completions: {broken}")
    sys.exit(broken > 0)
