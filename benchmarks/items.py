"""Every item of a suite from an empty inventory, with the offline brain: which have a route, and which are got.

    python benchmarks/items.py SUITE.jsonl                           # the routes, and the rest by what is missing
    python benchmarks/items.py SUITE.jsonl --out DIR                 # play them all; run it again to go on
    python benchmarks/items.py SUITE.jsonl --out DIR --sample 40 --only 'copper|coral'

With --roots, it plays just one item for each thing that is gathered, and for each kind of step.
"""

import argparse
import random
import re
from collections import defaultdict
from functools import partial
from pathlib import Path

from minebrain import Config, solve
from minebrain.bench.campaign import Campaign
from minebrain.bench.episode import Record
from minebrain.bench.pool import play_in_processes
from minebrain.bench.side import Side
from minebrain.bench.suite import Suite, load_suite
from minebrain.solver import Route


def leaves_the_overworld(route: Route) -> bool:
    return any(step.dimension != "overworld" for step in route.steps)


def print_groups(groups: dict[str, list[str]]) -> None:
    for cause, items in sorted(groups.items(), key=lambda group: (-len(group[1]), group[0])):
        print(f"{len(items):5}  {cause}  [{' '.join(items)}]")


def report_routes(routes: dict[str, Route]) -> None:
    possible = [route for route in routes.values() if route.possible]
    abroad = sum(map(leaves_the_overworld, possible))
    print(f"{len(possible) - abroad} of {len(routes)} have a route in the overworld, and {abroad} more by the Nether")
    causes, missing = defaultdict(list), defaultdict(list)
    for name, route in routes.items():
        if not route.possible:
            item, _, why = route.reason.partition("; ")[0].partition(": ")
            causes[why].append(name)
            missing[item].append(name)
    print("\nNo route, by the reason given:")
    print_groups(causes)
    print("\nWhat would unlock the most:")
    print_groups({item: names for item, names in missing.items() if len(names) > 1})


def one_for_each_root(routes: dict[str, Route]) -> list[str]:
    """The shortest routes that between them take every source and every kind of step."""
    seen: set[tuple[str, str | None]] = set()
    chosen = []
    for name in sorted(routes, key=lambda name: len(routes[name].steps)):
        if not (parts := {(step.kind, step.source) for step in routes[name].steps}) <= seen:
            seen |= parts
            chosen.append(name)
    return chosen


def failure_of(record: Record) -> str:
    """Alike for alike failures: without counts and places."""
    return re.sub(r"-?\d+", "N", f"{record['cause']}, at {record['last_action'] or 'the start'}")


def play(suite: Suite, seed: int, out: Path, jobs: int) -> None:
    campaign = Campaign(suite, [Side("default", Config())], range(seed, seed + 1), out)
    for record in campaign.play(partial(play_in_processes, jobs=jobs)):
        ending = f"{record['cause']}: {record['reason']}" if record["cause"] else "got"
        print(f"{record['id']}: {record['ticks'] / 1200:.0f} min, {record['deaths']} deaths, {ending}", flush=True)
    failures = defaultdict(list)
    for record in campaign.records:
        if record["cause"]:
            failures[failure_of(record)].append(record["id"])
    played = len(campaign.records)
    print(f"\n{played - sum(map(len, failures.values()))} of {played} with a route were got on seed {seed}")
    print_groups(failures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("suite")
    parser.add_argument("--out", type=Path, help="play, and keep the results and journals here")
    parser.add_argument("--seed", type=int, default=0, help="of the world, and of the sample")
    parser.add_argument("--sample", type=int, help="play only so many")
    parser.add_argument("--only", default="", help="a regular expression that a task's id must hold")
    parser.add_argument("--roots", action="store_true", help="one item for each source and kind of step")
    parser.add_argument("--nether", action="store_true", help="also play the routes by the Nether")
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    suite = load_suite(options.suite)
    routes = {name: solve(task.wanted) for name, task in suite.tasks.items() if re.search(options.only, name)}
    if not options.out:
        report_routes(routes)
        return
    routes = {
        name: route
        for name, route in routes.items()
        if route.possible and (options.nether or not leaves_the_overworld(route))
    }
    names = one_for_each_root(routes) if options.roots else list(routes)
    random.Random(options.seed).shuffle(names)  # so that a run that is cut short is a fair sample
    suite.tasks = {name: suite.tasks[name] for name in names[: options.sample]}
    play(suite, options.seed, options.out, options.jobs)


if __name__ == "__main__":
    main()
