"""How quick the page is on a journal of 100,000 events, in CPU time: `python benchmarks/page.py`.

The journal is made of simulator runs by the offline brain, repeated, each time moved to new ground.
"""

import json
import random
import statistics
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import minebrain
from minebrain.journal import FILE_NAME, read_events
from minebrain.ui.web.timeline import Timeline

EVENTS = 100_000
MOVES = 100


def write_long_journal(directory: Path) -> None:
    minebrain.run("craft an iron pickaxe", seed=3, run_dir=directory / "short")
    start, *story, _ = read_events(directory / "short")
    with (directory / FILE_NAME).open("w", encoding="utf-8") as file:
        print(json.dumps(start), file=file)
        for number, event in enumerate(islice(cycle(story), EVENTS - 1)):
            lap = number // len(story)
            moved = {
                key: [event[key][0] + lap % 25 * 40, event[key][1], event[key][2] + lap // 25 * 40]
                for key in ("at", "position")
                if key in event
            }
            print(json.dumps(event | moved | {"tick": event["tick"] + lap * story[-1]["tick"]}), file=file)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        write_long_journal(directory := Path(name))
        began, timeline = time.process_time(), Timeline(directory)
        timeline.catch_up()
        megabytes = (directory / FILE_NAME).stat().st_size / 1e6
        print(f"{len(timeline):,} events, {megabytes:.0f} MB: opened in {time.process_time() - began:.1f} s")
        times = []
        for count in random.Random(0).sample(range(EVENTS), MOVES):
            began = time.process_time()
            json.dumps(timeline.view(count).to_json())
            times.append((time.process_time() - began) * 1000)
        print(f"{MOVES} moves of the slider: median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms")


if __name__ == "__main__":
    main()
