"""What ten times the work costs in CPU time: mining cobblestone in the simulator, and reading a journal."""

import argparse
import multiprocessing
import tempfile
import time
from pathlib import Path

import minebrain
from minebrain.journal import View, read_events


def mine(count, seed):
    minebrain.run("1 cobblestone", seed=seed - 1, have={"wooden_pickaxe": 1})  # loads the rules, but other terrain
    began = time.process_time()
    result = minebrain.run(f"{count} cobblestone", seed=seed)
    assert result.completed, result.reason
    return time.process_time() - began


def read(lines, folder):
    (folder / "journal.jsonl").write_bytes(b"".join(lines))
    began, view = time.process_time(), View()
    for event in read_events(folder):
        view.apply(event)
    return time.process_time() - began


def show(what, size, small, large):
    print(f"{what}: {size:,} in {small:.2f} s, {10 * size:,} in {large:.2f} s: {large / small:.1f} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=64)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--events", type=int, default=20_000)
    arguments = parser.parse_args()

    # A process for each run, so that none finds terrain that another made.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        counts, seeds = (arguments.count, 10 * arguments.count), range(arguments.seeds)
        times = [sum(pool.apply(mine, (count, seed)) for seed in seeds) / len(seeds) for count in counts]
    show("Cobblestone from empty (simulator, offline brain)", arguments.count, *times)

    with tempfile.TemporaryDirectory() as name:
        minebrain.run("an iron pickaxe", run_dir=name)
        first, *middle, last = Path(name, "journal.jsonl").read_bytes().splitlines(keepends=True)
        sizes = (arguments.events, 10 * arguments.events)
        journals = ([first, *(middle[n % len(middle)] for n in range(size - 2)), last] for size in sizes)
        show("Events of a journal", arguments.events, *(read(lines, Path(name)) for lines in journals))
