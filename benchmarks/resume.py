"""CPU time to resume a long simulator run by the offline brain: `python benchmarks/resume.py`.

It uses only the public API, so with PYTHONPATH it measures another release.
"""

import tempfile
import time
from pathlib import Path

import minebrain

GOALS = ["craft a diamond pickaxe", "build a house", "mine 600 cobblestone", "get 200 logs", "get 40 iron ingots"]


def main() -> None:
    config = minebrain.Config(goals=[{"text": text} for text in GOALS], world={"seed": 1})
    with tempfile.TemporaryDirectory() as directory:
        for name, play in {
            "run": lambda: minebrain.run(config, run_dir=directory),
            "resume": lambda: minebrain.resume(directory),
        }.items():
            began, result = time.process_time(), play()
            print(
                f"{name}: {result.status}, {result.ticks / 1200:.0f} game min, {time.process_time() - began:.1f} CPU s"
            )
        print(
            *(f"{file.name}: {file.stat().st_size / 1000:.0f} kB" for file in sorted(Path(directory).glob("*.jsonl")))
        )


if __name__ == "__main__":
    main()
