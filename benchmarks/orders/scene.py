"""A yard with one of everything, and what an order changed in it."""

from collections import Counter
from collections.abc import Mapping
from itertools import product

from minebrain.rules import load_rules
from minebrain.testing import Scene

RULES = load_rules()
OWNER, OWNER_AT, CHEST, DOOR, GATE, TABLE = "Alex", (3, 64, 3), (5, 64, 0), (0, 64, 9), (9, 64, 6), (-2, 64, -3)
HOME = (-6, 64, 4)
CARRIED = {
    "oak_log": 40, "cobblestone": 100, "stick": 16, "coal": 16, "raw_iron": 20, "iron_ingot": 40, "diamond": 5,
    "beef": 12, "porkchop": 4, "dirt": 64, "sand": 8, "furnace": 1, "diamond_pickaxe": 1, "iron_sword": 1,
}  # fmt: skip
STORED = {"oak_log": 50, "iron_ingot": 12}
FIELDS = {"wheat": (8, -8), "carrots": (14, -8)}
TREES = {"oak": -14, "birch": -20, "acacia": -26}
SEAMS = ("coal_ore", "iron_ore", "diamond_ore", "emerald_ore", "obsidian", "stone")
Cell = tuple[int, int, int]


class Yard:
    def __init__(self, order: str, extra: Mapping[str, int]) -> None:
        """Only what the order may be about is staged, so that a scene stays quick."""
        self.scene = scene = Scene(Counter(CARRIED) + Counter(extra))
        scene.add_player(OWNER, OWNER_AT)
        scene.set_block(CHEST, "chest")
        scene.stock(CHEST, STORED)
        scene.set_block(TABLE, "crafting_table")
        for (wood, x), z in product(TREES.items(), range(-18, 19, 6)):
            scene.tree(x, z, wood)
        for row, block in enumerate(SEAMS):
            scene.fill((-8, 64, -10 - 3 * row), (3, 64 + 2 * (block == "stone"), -10 - 3 * row), block)
        scene.fill((-8, 64, -25), (16, 66, -25), "stone")
        for crop, (x, z) in FIELDS.items():
            scene.fill((x, 63, z), (x + 3, 63, z + 4), "farmland")
            scene.fill((x + 4, 63, z), (x + 4, 63, z + 4), "water")
            for dx, dz in product(range(4), range(5)):
                scene.set_block((x + dx, 64, z + dz), crop, age=7)
        if any(word in order for word in ("the house", "inside", "the door", "ladder", "dirt hut")):
            self._house("dirt" if "dirt" in order else "oak_planks")
        scene.set_block(GATE, "oak_fence_gate", facing="east", open="close" in order)
        for x in range(4):
            scene.set_block((x, 64, 6), "short_grass")
        if "bridge" in order:
            scene.fill((20, 62, -40), (26, 63, 40), "water")
        if "cane" in order:
            scene.fill((7, 63, 10), (7, 63, 16), "water")
            scene.fill((6, 63, 10), (6, 63, 16), "sand")
            scene.fill((6, 64, 10), (6, 66, 16), "sugar_cane")
        for mob in ("cow", "pig", "chicken", "sheep"):
            for z in range(3 * (mob in order or (mob == "cow" and "food" in order))):
                scene.spawn(mob, (-6, 64, 2 * z - 4))
        if "zombie" in order or "monster" in order:
            scene.spawn("zombie", (-10, 64, 20))
        if "bed" in order or "sleep" in order:
            scene.set_time(13000 if "sleep" in order or "go to" in order else 1000)
        if "home" in order and not order.startswith(("this", "set")):
            scene.act("set_location", name="home", position=list(CHEST if "chest" in order else HOME))
        self.held_before, self.mobs_before = dict(scene.inventory()), Counter(kind for kind, _ in scene.mobs())

    def _house(self, block: str) -> None:
        self.scene.fill((-3, 64, 9), (3, 67, 15), block)
        self.scene.fill((-2, 64, 10), (2, 66, 14), "air")
        for y, half in ((64, "lower"), (65, "upper")):
            self.scene.set_block((DOOR[0], y, DOOR[2]), "oak_door", half=half, facing="north")

    def had(self, item: str) -> int:
        return RULES.count(self.held_before, item)

    def holds(self, item: str) -> int:
        return RULES.count(self.scene.inventory(), item)

    def gained(self, item: str) -> int:
        return self.holds(item) - self.had(item)

    def given(self, item: str) -> int:
        return RULES.count(self.scene.inventory(OWNER), item)

    def stored(self, item: str) -> int:
        return RULES.count(self.scene.contents(CHEST), item) - RULES.count(STORED, item)

    def killed(self, mob: str) -> int:
        return self.mobs_before[mob] - sum(kind == mob for kind, _ in self.scene.mobs())

    def standing(self, ending: str = "") -> list[Cell]:
        placed = {tuple(event["at"]): event["block"] for event in self.scene.events("block_placed")}
        return [at for at, block in placed.items() if block.endswith(ending) and self.scene.block(*at) == block]

    def broke(self, block: str) -> int:
        return sum(event["block"] == block for event in self.scene.events("block_broken"))

    def reads(self, **tracker: object) -> bool:
        """For what a scene shows in no other way: a worn piece, a saved place, a gate's state."""
        return self.scene.read(tracker).done


def indoors(at: Cell) -> bool:
    return -3 < at[0] < 3 and 9 < at[2] < 15
