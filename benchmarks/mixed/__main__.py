"""Mixed orders, crews and random faults beside somebody's build: the offline brain, in the simulator.

Exits 1 on a crash, a hang, a false `completed` or a harmed build.

python -m benchmarks.mixed --episodes 10000 --jobs 2 --out mixed.jsonl
python -m benchmarks.mixed --replay 17 --journal runs/17
"""

import argparse
import gc
import json
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

from benchmarks.mixed.episode import VERDICTS, Episode, play
from minebrain.journal import Journal

OUTCOMES = ("completed", "kept", "cancelled", "put off", "blocked", "unfinished", "not accepted")
TOLD = ("heard", "said", "goal", "action_started", "action_ended", "reflex", "death", "notice", "assigned")


def recorded(out: Path | None) -> dict[int, dict]:
    """A line that was cut short is played again."""
    records = {}
    for line in out.read_text().splitlines() if out and out.exists() else ():
        with suppress(ValueError):
            record = json.loads(line)
            records[record["seed"]] = record
    return records


def warm_up():
    """Load the rules and the grammar once, and keep the collector from going through them again."""
    play(0)
    gc.freeze()


def play_all(seeds: range, jobs: int, out: Path | None) -> list[dict]:
    records = recorded(out)
    if left := [seed for seed in seeds if seed not in records]:
        warm_up()
    with ExitStack() as stack:
        file = out and stack.enter_context(out.open("a", buffering=1))
        if file and file.tell() and not out.read_bytes().endswith(b"\n"):
            file.write("\n")
        if jobs > 1:
            stack.callback((pool := ProcessPoolExecutor(jobs)).shutdown, cancel_futures=True)
        for record in pool.map(play, left, chunksize=20) if jobs > 1 else map(play, left):
            records[record["seed"]] = record
            if file:
                print(json.dumps(record), file=file)
            if record["found"]:
                print(f"seed {record['seed']}: {record['found']}", file=sys.stderr, flush=True)
    return [records[seed] for seed in seeds]


def report(records: list[dict]) -> None:
    cpu, hours = sum(record["cpu"] for record in records), sum(record["ticks"] for record in records) / 72_000
    print(f"{len(records)} episodes (simulator, offline brain): {hours:.1f} game hours in {cpu:.0f} CPU seconds")
    for aspect in ("land", "build", "bots", "given", "steering", "faults"):
        counts = Counter(str(record[aspect]).lower() for record in records)
        print(f"{aspect}: {', '.join(f'{value} {count}' for value, count in sorted(counts.items()))}")
    orders = [order for record in records for order in record["orders"]]
    print(f"\n{'':10}" + "".join(f"{outcome:>13}" for outcome in OUTCOMES))
    for kind in [*sorted({order["kind"] for order in orders}), "all"]:
        counts = Counter(order["outcome"] for order in orders if kind in (order["kind"], "all"))
        print(f"{kind:10}" + "".join(f"{counts[outcome]:13}" for outcome in OUTCOMES))
    print(
        f"\nBuilds damaged by a creeper or a monster, not by the bot: {sum(bool(each['blown_up']) for each in records)}"
    )
    for verdict in VERDICTS:
        seeds = [record["seed"] for record in records if verdict in record["found"]]
        print(f"{verdict}: {len(seeds)}", *seeds[:20])


def replay(seed: int, folder: Path | None) -> dict:
    def tell(event):
        if event["type"] in TOLD:
            shown = ("title", "state", "reason") if event["type"] == "goal" else event.keys() - {"thinking", "by"}
            print(event["tick"], *(value for key, value in event.items() if key in {"type", "bot", *shown} - {"tick"}))

    episode = Episode(seed)
    for fault in sorted(episode.faults, key=lambda fault: fault.tick):
        print("fault:", fault.model_dump(exclude_none=True))
    with Journal(folder) as journal:
        journal.subscribe(tell)
        return episode.play(journal)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--first-seed", type=int, default=0)
    parser.add_argument("--episodes", type=int, default=1000)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument(
        "--out", type=Path, help="a file with a line for each episode; those in it are not played again"
    )
    parser.add_argument("--replay", type=int, metavar="SEED", help="play one episode, and print what happens")
    parser.add_argument("--journal", type=Path, metavar="DIR", help="where --replay writes its journal")
    arguments = parser.parse_args()
    if min(arguments.episodes, arguments.jobs) < 1:
        parser.error("--episodes and --jobs must be at least 1")
    if arguments.replay is not None:
        records = [replay(arguments.replay, arguments.journal)]
        print(json.dumps(records[0]))
    else:
        seeds = range(arguments.first_seed, arguments.first_seed + arguments.episodes)
        report(records := play_all(seeds, arguments.jobs, arguments.out))
    return any(record["found"] for record in records)


if __name__ == "__main__":
    sys.exit(main())
