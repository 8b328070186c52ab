"""The solver's speed in CPU time, and Plancraft's own planner on the same cases.

    pip install --no-deps plancraft && pip install loguru networkx pillow
    python benchmarks/solver.py [CASES.jsonl]

A case is a line of {"item": ..., "inventory": {...}}. Without cases, only whole routes are timed.
"""

import json
import statistics
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from minebrain import solve
from minebrain.mechanics import MECHANICS
from minebrain.rules import load_rules
from minebrain.solver import Situation, find_route
from minebrain.text import read_text

REPEATS = 51


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def median_milliseconds(work: Callable[[], object]) -> float:
    return statistics.median(milliseconds(work) for _ in range(REPEATS))


def time_routes() -> None:
    print(f"loading the rules: {milliseconds(load_rules):.0f} ms")
    print(f"the first route: {milliseconds(partial(solve, {'diamond_pickaxe': 1})):.0f} ms")
    views = [Situation(near={"oak_log": 5 + step, "stone": 4}, mechanics=MECHANICS) for step in range(REPEATS)]
    moving = [milliseconds(partial(find_route, load_rules(), {"diamond_pickaxe": 1}, view)) for view in views]
    print(f"diamond_pickaxe, in new surroundings each time: {statistics.median(moving):.2f} ms")
    for item in ("stick", "chest", "cobblestone", "iron_pickaxe", "diamond_pickaxe"):
        one, many = (median_milliseconds(partial(solve, {item: count})) for count in (1, 100_000))
        print(f"{item} from nothing: {one:.2f} ms for 1, {many:.2f} ms for 100,000")
    one, many = (
        median_milliseconds(partial(solve, {"wooden_pickaxe": count}, {"oak_log": 200_000}, crafting_only=True))
        for count in (1, 100_000)
    )
    print(f"wooden_pickaxe from logs: {one:.2f} ms for 1, {many:.2f} ms for 100,000")


def time_cases(path: Path) -> None:
    try:
        from plancraft.environment.planner import optimal_planner
    except ImportError as error:
        sys.exit(f"{error}\n\n{__doc__}")
    ours, theirs, skipped = [], [], 0
    for case in map(json.loads, read_text(path).splitlines()):
        item, inventory = case["item"], case["inventory"]
        try:
            theirs.append(milliseconds(partial(optimal_planner, item, dict(inventory))))
        except Exception:  # Plancraft plays 1.16, and has no error of its own for a name that it does not know
            skipped += 1
            continue
        ours.append(milliseconds(partial(solve, {item: 1}, inventory, crafting_only=True)))
    print(f"{len(ours)} cases; {skipped} left out because Plancraft's planner raised an error")
    for name, times in (("minebrain", ours), ("plancraft", theirs)):
        print(f"{name}: {sum(times):.0f} ms in all, median {statistics.median(times):.2f}, slowest {max(times):.0f}")
    print(f"minebrain takes {sum(ours) / sum(theirs):.1%} of Plancraft's time")


if __name__ == "__main__":
    time_routes()
    for argument in sys.argv[1:]:
        time_cases(Path(argument))
