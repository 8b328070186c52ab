"""What ten times the area, the items or the journal costs in CPU time and memory. Simulator, offline brain."""

import argparse
import multiprocessing
import tempfile
import time
from functools import partial
from pathlib import Path

from memory import peak_megabytes

import minebrain
from minebrain.api.recording import Recording
from minebrain.journal import View
from minebrain.testing import Scene

TOOLS = {"netherite_pickaxe": 2, "netherite_shovel": 2, "netherite_axe": 1, "iron_sword": 1, "cooked_beef": 64}


def timed(play):
    began, result = time.process_time(), play()
    assert result.completed, result.reason
    return time.process_time() - began, peak_megabytes()


def dig_out(area, seed):
    """The top layer of a lawn, so that every cell costs the same work."""
    Scene(TOOLS).run("dig out 2 63 2 to 3 63 3")  # loads the rules
    length = area // (width := 20 if area < 1000 else 40)
    return timed(lambda: Scene(TOOLS).run(f"dig out 2 63 2 to {width + 1} 63 {length + 1}"))


def gather(item, count, seed):
    minebrain.run(f"1 {item}", seed=seed + 100, have=TOOLS)  # loads the rules, but other terrain
    return timed(lambda: minebrain.run(f"{count} {item}", seed=seed, have=TOOLS))


def journal(events, seed):
    """Read and checked as `resume` does, and then viewed."""
    with tempfile.TemporaryDirectory() as name:
        minebrain.run("an iron pickaxe", seed=seed, run_dir=name)
        first, *middle, last = (path := Path(name, "journal.jsonl")).read_bytes().splitlines(keepends=True)
        with path.open("wb") as file:
            file.writelines([first, *(middle[n % len(middle)] for n in range(events - 2)), last])
        began = time.process_time()
        View.of(Recording(Path(name)).events)
        return time.process_time() - began, peak_megabytes()


JOBS = {
    "area": (dig_out, 200),
    "cobblestone": (partial(gather, "cobblestone"), 150),
    "logs": (partial(gather, "logs"), 60),
    "journal": (journal, 10_000),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("jobs", nargs="*", metavar="JOB", help=", ".join(JOBS))
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()

    # A process for each run, so that none finds terrain that another made, and its peak memory is its own.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for name in arguments.jobs or JOBS:
            job, size = JOBS[name]
            small, large = ([pool.apply(job, (n, seed)) for seed in range(arguments.seeds)] for n in (size, 10 * size))
            before, after = (sum(seconds for seconds, _ in runs) / len(runs) for runs in (small, large))
            print(
                f"{name}: {size:,} in {before:.2f} s, {10 * size:,} in {after:.2f} s: {after / before:.1f} times, "
                f"{max(megabytes for _, megabytes in large):.0f} MB",
                flush=True,
            )
