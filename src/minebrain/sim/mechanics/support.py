"""Which blocks must rest on or hang from another."""

from functools import cache

from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.sim.grid import Grid, State
from minebrain.world import AHEAD, Pos

SIDES = tuple(AHEAD.values())
STEPS: dict[str, Pos] = dict(AHEAD.items())

_KINDS = BLOCKS.support


@cache
def needs_support(name: str) -> bool:
    if name in BLOCKS.placing.tall_plants or name in BLOCKS.placing.clinging:
        return True
    kinds = (
        _KINDS.plants,
        FARMING.sown,
        _KINDS.on_walls,
        _KINDS.on_floors,
        BLOCKS.switches,
        _KINDS.on_beds,
        _KINDS.on_logs,
    )
    return any(name in kind for kind in kinds) or name in (*BLOCKS.ownership.stalks, "dead_bush")


def is_supported(grid: Grid, at: Pos, name: str, state: State) -> bool:
    if not needs_support(name):
        return True
    x, y, z = at
    below = grid.block(x, y - 1, z)
    if name in _KINDS.on_walls or state.get("face") == "wall":
        front = STEPS[state["facing"]]
        return grid.block(x - front.x, y, z - front.z).full_cube
    if state.get("face") == "ceiling":
        return grid.block(x, y + 1, z).full_cube
    if name in FARMING.sown:
        return below.name == FARMING.farmland
    if name in _KINDS.on_beds:
        return below.full_cube or below.name in _KINDS.on_beds
    if name in _KINDS.on_logs:
        return grid.block(*at.offset(*STEPS[state["facing"]])).name == _KINDS.on_logs[name]
    if name in BLOCKS.placing.clinging:
        sides = {**STEPS, "up": Pos(0, 1, 0), "down": Pos(0, -1, 0)}
        faces = [side for side in sides if state.get(side) == "true" and (side != "down" or name != "vine")]
        hangs = (
            name == "vine"
            and grid.block(x, y + 1, z).name == name
            and any(grid.state(x, y + 1, z)[f] == "true" for f in faces)
        )
        return hangs or any(grid.block(*at.offset(*sides[side])).full_cube for side in faces)
    if name in _KINDS.plants or (name in BLOCKS.placing.tall_plants and state["half"] == "lower"):
        return below.name in (*_KINDS.dirts, FARMING.farmland)
    if name == "dead_bush":
        return below.name in _KINDS.dirts + _KINDS.sands or below.name.endswith("terracotta")
    if name == "bamboo":
        return below.name in (*_KINDS.dirts, *_KINDS.sands, "gravel", name)
    if name == "cactus":
        return below.name in (*_KINDS.sands, name) and not any(grid.block(x + s.x, y, z + s.z).solid for s in SIDES)
    if name == "sugar_cane":
        watered = any(grid.block(x + side.x, y - 1, z + side.z).name == "water" for side in SIDES)
        return below.name == name or (below.name in _KINDS.dirts + _KINDS.sands and watered)
    if state.get("half") == "upper":
        return below.name == name
    if name.endswith("_carpet"):
        return below.name not in BLOCKS.airs
    if below.name.endswith("_leaves"):
        return False
    under = grid.state(x, y - 1, z)
    level_top = under.get("type") in ("top", "double") or under.get("half") == "top"
    return below.full_cube or level_top or (below.tall and name in _KINDS.on_posts)


def second_cell(at: Pos, name: str, state: State) -> Pos | None:
    """Where the rest of a door, a tall plant or a bed belongs."""
    if name.endswith("_door") or name in BLOCKS.placing.tall_plants:
        return at.offset(y=1 if state["half"] == "lower" else -1)
    if name.endswith("_bed"):
        ahead, sign = STEPS[state["facing"]], 1 if state["part"] == "foot" else -1
        return at.offset(ahead.x * sign, 0, ahead.z * sign)
    return None


def other_half(grid: Grid, at: Pos) -> Pos | None:
    block = grid.block(*at)
    cell = None if block.full_cube else second_cell(at, block.name, grid.state(*at))
    return cell if cell is not None and grid.block(*cell) is block else None
