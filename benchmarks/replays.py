"""Play runs on normal difficulty, then replay them all in another process with another hash seed. Offline brain."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import minebrain

GOALS = ("craft an iron pickaxe", "get a diamond", "get 2 string", "build a simple wooden house", "cook 2 beef")
REPLAY = """
import sys, minebrain
events = [minebrain.replay(directory) for directory in sys.argv[1:]]
print(f"{len(events)} runs replayed identically, {sum(events):,} events in all")
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=50)
    with tempfile.TemporaryDirectory() as folder:
        directories = [Path(folder) / str(seed) for seed in range(parser.parse_args().runs)]
        for seed, directory in enumerate(directories):
            minebrain.run(GOALS[seed % len(GOALS)], seed=seed, run_dir=directory)
        hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
        command = [sys.executable, "-c", REPLAY, *directories]
        sys.exit(subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": hash_seed}).returncode)
