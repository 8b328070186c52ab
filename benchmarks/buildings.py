"""Builds each blueprint file in the simulator with the offline brain, then compares the world with the file.

python -m benchmarks.buildings FOLDER|FILE... [--survival SEED] [--difficulty NAME] [--replace OLD=NEW]...
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from minebrain.api import Bot
from minebrain.building.files import SUFFIXES, load_blueprint
from minebrain.building.layout import Layout
from minebrain.building.missing import changes_in_words
from minebrain.config import Config
from minebrain.errors import BadInput
from minebrain.journal import Journal
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.sim import SimWorld


def differences(world, cells, replaced):
    """What the file has and the world has not, by the world's own blocks and states."""
    wrong = Counter()
    for at, piece in cells.items():
        found, names = world.blocks.state(at), world.rules.block_members(replaced.get(piece.block, piece.block))
        if piece.is_air:
            wrong[f"stray {found.block.name}"] += found.block.solid
        elif found.block.name == f"dead_{piece.block}":
            wrong["coral that died in the air"] += 1
        elif found.block.name not in (FARMING.soils if piece.block in FARMING.soils else names):
            wrong[piece.block] += 1
        elif turned := {key for key, value in piece.state if found.properties.get(key, value) != value}:
            kind = "one face of" if piece.block in BLOCKS.placing.clinging else "turned"
            wrong[f"{kind} {piece.block}"] += bool(turned)
    return +wrong


def build(path, seed=None, replace=None, difficulty="normal"):
    """With a seed, in survival from nothing. Without, in creative mode on the lawn."""
    creative, began = seed is None, time.process_time()
    world = SimWorld(seed or 0, flat=creative, creative=creative, difficulty=difficulty)
    config = Config(
        goals=[{"text": f'build "{path}"'}],
        world={"creative": creative},
        building={"missing": "replace", "replace": replace or {}},
    )
    bot = Bot(config, world=world)
    result = bot.run(Journal())
    spent, design = time.process_time() - began, bot.loop.agenda.goals[0].done_when
    print(f"{path.name}: {result.status}, {world.observe().tick / 1200:.0f} game minutes, {spent:.0f} CPU s")
    if result.status != "completed":
        print(f"  {result.reason}")
    if changes := changes_in_words(design.left_out or {}, design.replaced or {}):
        print(f"  said to be built {changes}")
    for site in bot.body.memory.sites.values():
        cells = Layout(load_blueprint(world.rules, path).blueprint, site).cells
        wrong, total = differences(world, cells, design.replaced or {}), sum(not p.is_air for p in cells.values())
        print(f"  {total:,} blocks; differences: {dict(wrong) or 'none'}", flush=True)
    return bot, world


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--survival", type=int, metavar="SEED")
    parser.add_argument("--difficulty", default="normal")
    parser.add_argument("--replace", action="append", default=[], metavar="OLD=NEW")
    given = parser.parse_args()
    files = [file for path in given.paths for file in ([path] if path.is_file() else sorted(path.rglob("*")))]
    for file in (file for file in files if file.suffix.lower() in SUFFIXES):
        try:
            build(file, given.survival, dict(pair.split("=") for pair in given.replace), given.difficulty)
        except BadInput as error:
            print(f"{file.name}: refused: {error}")


if __name__ == "__main__":
    main()
