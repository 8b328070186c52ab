"""How `minebrain bench --jobs` scales, by the clock and with start-up included. Run it on a quiet machine."""

import argparse
import json
import os
import subprocess
import sys
import time


def bench(suite, seeds, jobs):
    command = [sys.executable, "-m", "minebrain", "bench", suite, "--seeds", str(seeds), "--jobs", str(jobs), "--json"]
    began = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.PIPE, text=True, env=os.environ | {"MINEBRAIN_MODEL": ""})
    seconds = time.perf_counter() - began
    if done.returncode > 1:
        sys.exit(done.returncode)
    return seconds, sorted(json.dumps(json.loads(line) | {"wall_s": 0}) for line in done.stdout.splitlines())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", nargs="?", default="tech-tree")
    parser.add_argument("--seeds", type=int, default=5)
    parser.add_argument("--jobs", type=int, default=2)
    arguments = parser.parse_args()
    alone, expected = bench(arguments.suite, arguments.seeds, 1)
    together, found = bench(arguments.suite, arguments.seeds, arguments.jobs)
    print(f"Simulator, offline brain: {len(expected)} episodes on {os.cpu_count()} cores")
    print(f"1 job {alone:.1f} s, {arguments.jobs} jobs {together:.1f} s: {alone / together:.2f} times as fast")
    print("The results are identical." if found == expected else "The results DIFFER.")
    sys.exit(found != expected)
