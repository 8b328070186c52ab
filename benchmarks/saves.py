"""A diamond pickaxe and a house from seeded starts in a Minecraft save. Simulator, offline brain, normal difficulty.

python -m benchmarks.saves DIR
"""

import argparse
import hashlib
import random
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import islice
from pathlib import Path

import psutil

from minebrain import Config
from minebrain.api import Bot
from minebrain.journal import Journal
from minebrain.sim.terrain import SavedTerrain
from minebrain.world import Failure, Pos
from tests.building.inspector import check_house

GOALS = {"pickaxe": "get a diamond pickaxe", "house": "build a simple wooden house"}


def checksum(folder):
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return [(path, hashlib.sha256(path.read_bytes()).digest()) for path in files]


def starts(terrain, columns, seed):
    """Dry ground anywhere in the finished chunks."""
    dice = random.Random(seed)
    while True:
        x, z = (chunk * 16 + dice.randrange(16) for chunk in dice.choice(columns))
        feet = Pos(x, terrain.height(x, z) + 1, z)
        state = terrain.section((x >> 4, feet.y >> 4, z >> 4))[feet.y & 15, z & 15, x & 15]
        if not terrain.rules.states.by_id[state].fluid:
            yield feet


def play(folder, start, seed, goal):
    """The game minutes that it took, or None; judged by the world."""
    world = {"save": str(folder), "start": start, "seed": seed}
    bot, journal = Bot(Config(world=world, budget={"game_minutes": 60}, goals=[{"text": GOALS[goal]}])), Journal()
    result = bot.run(journal)
    fault = None if result.completed else result.reason
    if not fault and goal == "house":
        try:
            bot.body.world.reconnect()
            check_house(journal.events, bot.body.world)
        except (AssertionError, Failure) as error:
            fault = f"The inspection failed: {error}"
    elif not fault and "diamond_pickaxe" not in bot.body.world.stage.inventory():
        fault = "The bot holds no diamond pickaxe."
    print(f"  {goal} from {start}: {result.ticks / 1200:.1f} min, {result.deaths} deaths. {fault or ''}", flush=True)
    return None if fault else result.ticks / 1200


def first_action(folder):
    """Seconds from starting the command: on the clock, and of CPU."""
    with tempfile.TemporaryDirectory() as run:
        command = [sys.executable, "-m", "minebrain", "run", GOALS["pickaxe"], "--world", folder, "--run-dir", run]
        began = time.monotonic()
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True) as process:
            next(line for line in process.stdout if " > " in line)
            seconds = time.monotonic() - began, sum(psutil.Process(process.pid).cpu_times()[:2])
            process.kill()
    return seconds


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--starts", type=int, default=10, help="0 only loads the save")
    parser.add_argument("--seed", type=int, default=0, help="picks the starts")
    parser.add_argument("--goal", choices=GOALS, help="only this one")
    arguments = parser.parse_args()
    folder = arguments.folder.absolute()
    before = checksum(folder)
    print("The first action began after {:.1f} s, with {:.1f} s of CPU.".format(*first_action(folder)))
    terrain = SavedTerrain(folder)
    columns = sorted(terrain.save.finished_columns())
    print(f"Rules of {terrain.rules.version}, {len(columns)} chunks, unknown blocks: {sorted(terrain.unknown)}.")
    places = list(islice(starts(terrain, columns, arguments.seed), arguments.starts))
    for goal in [goal for goal in GOALS if places and arguments.goal in (None, goal)]:
        times = [time for seed, start in enumerate(places) if (time := play(folder, start, seed, goal))]
        print(f"{goal}: {len(times)} of {len(places)}, median {statistics.median(times or [0]):.1f} game minutes.")
    print("The save's bytes are unchanged." if checksum(folder) == before else "THE SAVE WAS CHANGED.")
