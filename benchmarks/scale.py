"""The CPU time of a 30 by 30 house and of a 50,000-block trip, from an empty inventory. Simulator, offline brain.

It also runs with release 0.1 on PYTHONPATH. Play one job a process, for its peak memory to be its own.
"""

import argparse
import time

from memory import peak_megabytes

import minebrain
from minebrain.api import Bot

FAR_AWAY = {"type": "location", "position": [50_000, 70, 0], "within": 32}
HOUSE = {"type": "structure", "kind": "house", "width": 30, "length": 30}
JOBS = {"house": {"text": "a 30x30 house", "done_when": HOUSE}, "trip": {"text": "50,000 east", "done_when": FAR_AWAY}}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=JOBS)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    began = time.process_time()
    result = Bot(minebrain.Config(world={"seed": arguments.seed}, goals=[JOBS[arguments.job]])).run()
    print(f"Simulator, offline brain: {result.status}. {result.reason}")
    print(f"{time.process_time() - began:.1f} CPU seconds, {peak_megabytes():.0f} MB")
    print(f"{result.ticks / 1200:.0f} game minutes, {result.deaths} deaths")
