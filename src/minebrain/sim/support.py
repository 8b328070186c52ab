"""Which blocks must rest on or hang from another."""

from functools import cache

from minebrain.sim.farming import CROPS
from minebrain.sim.grid import Grid, State
from minebrain.world import AHEAD, Pos

SIDES = tuple(AHEAD.values())
STEPS: dict[str, Pos] = dict(AHEAD.items())

_DIRT = ("grass_block", "dirt", "coarse_dirt", "podzol", "rooted_dirt", "moss_block", "mud", "mycelium")
_SAND = ("sand", "red_sand")
_PLANTS = (
    "_sapling", "_tulip", "short_grass", "fern", "dandelion", "poppy", "cornflower", "oxeye_daisy", "azure_bluet",
    "allium", "blue_orchid", "lily_of_the_valley",
)  # fmt: skip
_ON_WALLS = ("ladder", "wall_torch")
_ON_FLOORS = ("torch", "_door", "_carpet", "_pressure_plate", "rail", "redstone_wire", "repeater", "comparator")
SWITCHES = ("lever", "_button")


@cache
def needs_support(name: str) -> bool:
    endings = (*_PLANTS, *CROPS, *_ON_WALLS, *_ON_FLOORS, *SWITCHES, "cactus", "sugar_cane", "dead_bush")
    return name.endswith(endings) and not name.startswith("potted_")


def is_supported(grid: Grid, at: Pos, name: str, state: State) -> bool:
    if not needs_support(name):
        return True
    x, y, z = at
    below = grid.block(x, y - 1, z)
    if name.endswith(_ON_WALLS) or state.get("face") == "wall":
        front = STEPS[state["facing"]]
        return grid.block(x - front.x, y, z - front.z).full_cube
    if state.get("face") == "ceiling":
        return grid.block(x, y + 1, z).full_cube
    if name in CROPS:
        return below.name == "farmland"
    if name.endswith(_PLANTS):
        return below.name in (*_DIRT, "farmland")
    if name == "dead_bush":
        return below.name in _DIRT + _SAND
    if name == "cactus":
        return below.name in (*_SAND, name) and not any(grid.block(x + s.x, y, z + s.z).solid for s in SIDES)
    if name == "sugar_cane":
        watered = any(grid.block(x + side.x, y - 1, z + side.z).name == "water" for side in SIDES)
        return below.name == name or (below.name in _DIRT + _SAND and watered)
    if state.get("half") == "upper":
        return below.name == name
    if name.endswith("_carpet"):
        return below.name != "air"
    if below.name.endswith("_leaves"):
        return False
    under = grid.state(x, y - 1, z)
    level_top = under.get("type") in ("top", "double") or under.get("half") == "top"
    return below.full_cube or level_top or (below.tall and name.endswith(("torch", "_pressure_plate")))


def second_cell(at: Pos, name: str, state: State) -> Pos | None:
    """Where the rest of a door or a bed belongs."""
    if name.endswith("_door"):
        return at.offset(y=1 if state["half"] == "lower" else -1)
    if name.endswith("_bed"):
        ahead, sign = STEPS[state["facing"]], 1 if state["part"] == "foot" else -1
        return at.offset(ahead.x * sign, 0, ahead.z * sign)
    return None


def other_half(grid: Grid, at: Pos) -> Pos | None:
    block = grid.block(*at)
    cell = None if block.full_cube else second_cell(at, block.name, grid.state(*at))
    return cell if cell is not None and grid.block(*cell) is block else None
