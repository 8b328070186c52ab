"""CPU time to resume a long simulator run by the offline brain: `python benchmarks/resume.py`.

It uses only the public API and the command, so with PYTHONPATH it measures another release.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import minebrain

GOALS = ["craft a diamond pickaxe", "build a house", "mine 600 cobblestone", "get 200 logs", "get 40 iron ingots"]


def timed(name, play):
    began, result = sum(os.times()[:4]), play()
    print(f"{name}: {sum(os.times()[:4]) - began:.1f} CPU s")
    return result


def main() -> None:
    config = minebrain.Config(goals=[{"text": text} for text in GOALS], world={"seed": 1})
    with tempfile.TemporaryDirectory() as name:
        run, copy = Path(name, "run"), Path(name, "copy")
        result = timed("run", lambda: minebrain.run(config, run_dir=run))
        sizes = (f"{file.name} {size / 1000:.0f} kB" for file in sorted(run.iterdir()) if (size := file.stat().st_size))
        print(f"  {result.status} in {result.ticks / 1200:.0f} game minutes;", ", ".join(sizes))
        shutil.copytree(run, copy)
        resumed = timed("resume", lambda: minebrain.resume(run))
        assert (resumed.status, resumed.ticks, resumed.inventory) == (result.status, result.ticks, result.inventory)
        command = [sys.executable, "-m", "minebrain", "resume", copy, "--json"]
        timed("the command, with Python's start", lambda: subprocess.run(command, check=True, capture_output=True))


if __name__ == "__main__":
    main()
