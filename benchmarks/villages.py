"""Whether goals and trips in and about the villages of a save change a building. Simulator, offline brain.

python -m benchmarks.villages SAVE --bell X Y Z

The save is taken to be flat, so that all that stands on its ground is a building, a field or a path.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from minebrain import Config
from minebrain.sim import SimWorld
from minebrain.sim.terrain import SavedTerrain
from minebrain.testing import Scene
from minebrain.world import Pos

GOALS = (
    "get 8 logs", "get 12 cobblestone", "get 20 sandstone", "get 16 dirt", "get 6 wheat", "get food", "craft a bed",
    "craft a wooden pickaxe", "get 6 oak planks", "get 4 white terracotta", "get 3 cactus", "get 2 hay blocks",
)  # fmt: skip
KIT = {"iron_pickaxe": 1, "iron_axe": 1, "dirt": 16}
RADIUS = 64
GROUND = ("grass_block", "dirt")


def is_floor(block) -> bool:
    return block.solid and not block.tall


class Village(Scene):
    def __init__(self, save: Path, bell: Pos) -> None:
        terrain = SavedTerrain(save, None)
        world = SimWorld(terrains={"overworld": terrain}, inventory=KIT, difficulty="peaceful")
        self._set_up(world, Config(budget={"game_minutes": 1}))
        self.teleport(bell.offset(y=1))
        self.saved = SavedTerrain(save, None)
        blocks = world.blocks
        marks = [
            name for name in world.rules.blocks if name.endswith(("_bed", "_door", "_gate")) or name == "dirt_path"
        ]
        beside = (at.offset(*step) for at in blocks.find(marks, bell, RADIUS) for step in ((0, 1, 0), (1, 0, 0)))
        self.spots = [at for at in beside if blocks.name(at) == blocks.name(at.offset(y=1)) == "air"]
        self.spots = [at for at in self.spots if at.y <= bell.y + 1 and is_floor(blocks.at(at.offset(y=-1)))]
        self.indoors = [at for at in self.spots if blocks.name(at.offset(y=-1)) not in ("dirt_path", *GROUND)]
        self.fields, self.ground = list(blocks.find(["farmland"], bell, RADIUS)), min(at.y for at in self.spots) - 1

    def was(self, x: int, y: int, z: int):
        section = self.saved.section((x >> 4, y >> 4, z >> 4))
        return self._world.rules.states.blocks[section[y & 15, z & 15, x & 15]]

    def harm(self) -> list[tuple[str, Pos]]:
        """What was broken or trampled, but for open ground, wild plants and trees."""
        grid = self._world.player.level.grid
        dug = [Pos(*event["at"]) for event in self.events("block_broken")]
        trampled = [at for at in self.fields if grid.block(*at).name != "farmland"]
        return [(self.was(*at).name, at) for at in dug + trampled if self._was_built(at)]

    def _was_built(self, at: Pos) -> bool:
        block, above = self.was(*at), [self.was(at.x, at.y + up, at.z) for up in range(1, 14)]
        if not block.natural:
            return True
        cover = [over.name for over in above if over.solid and not over.name.endswith(("_leaves", "_log", *GROUND))]
        if block.name.endswith("_log"):
            return bool(cover) or not any(over.name.endswith("_leaves") for over in above)
        if block.name in GROUND:
            return bool(cover) and at.y >= self.ground
        return block.full_cube and not block.name.endswith("_leaves")


def main(save: Path, bells: list[Pos], episodes: int) -> None:
    tally = Counter[str]()
    for seed in range(episodes):
        dice, village = random.Random(seed), Village(save, bells[seed % len(bells)])
        start, end = dice.sample([dice.choice(village.indoors), dice.choice(village.spots)], 2)
        village.teleport(start)
        kind = "trips" if seed // 2 % 2 else "goals"
        goal = "go to {} {} {}".format(*end) if kind == "trips" else GOALS[seed // 4 % len(GOALS)]
        result, harm = village.run(goal), village.harm()
        tally.update({kind: 1, f"{kind} completed": int(result.completed), "episodes with harm": int(bool(harm))})
        if harm or (kind == "trips" and not result.completed):
            print(f"seed {seed}: from {start}, {goal}: {result.status}; changed {harm[:4]}", flush=True)
    print(", ".join(f"{count} {what}" for what, count in sorted(tally.items())))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("save", type=Path)
    parser.add_argument("--bell", nargs=3, type=int, action="append", required=True, metavar=("X", "Y", "Z"))
    parser.add_argument("--episodes", type=int, default=50)
    arguments = parser.parse_args()
    main(arguments.save, [Pos(*bell) for bell in arguments.bell], arguments.episodes)
