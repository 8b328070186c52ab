"""The peak memory of a fresh process that plays one episode: a diamond pickaxe, and a long trip. Offline brain."""

import argparse
import math
import multiprocessing
import sys

import minebrain
from minebrain.api import Bot


def peak_megabytes():
    if sys.platform == "win32":
        import psutil

        return psutil.Process().memory_info().peak_wset / 1e6
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def play(goal, seed):
    bot = Bot(minebrain.Config(world={"seed": seed}, goals=[goal]))
    result = bot.run()
    x, _, z = bot.body.seen.cell
    print(f"{goal['text']}: {peak_megabytes():.0f} MB, {result.status}, {math.hypot(x, z):,.0f} blocks from the origin")
    if not result.completed:
        print(f"  {result.reason}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--blocks", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    far_away = {"type": "location", "position": [arguments.blocks, 70, 0], "within": 32}
    print("Simulator, offline brain", flush=True)
    for goal in ({"text": "a diamond pickaxe"}, {"text": f"{arguments.blocks:,} blocks east", "done_when": far_away}):
        process = multiprocessing.get_context("spawn").Process(target=play, args=(goal, arguments.seed))
        process.start()
        process.join()
