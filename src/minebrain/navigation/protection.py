"""What the bot leaves alone. A client cannot see who placed a block, so it judges by kind and surroundings."""

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.body.refusals import server_forbids
from minebrain.navigation.terrain import AROUND, EAST, SOUTH, UP, NavGrid
from minebrain.rules.knowledge import MOBS
from minebrain.world import Entity, Pos

MAX_TREE = 200  # logs looked at in search of a tree's leaves
_BRANCHING = tuple(y * UP + z * SOUTH + x * EAST for y in (1, 0, -1) for z in (0, 1, -1) for x in (0, 1, -1))


def in_protected_area(body: Body, at: Pos) -> bool:
    return any(area.holds(at) for area in body.safety.protected)


def off_limits(body: Body, at: Pos) -> bool:
    """Whether the settings or the server allow no work here."""
    return in_protected_area(body, at) or server_forbids(body.memory, at)


def objection(body: Body, terrain: NavGrid, cell: int) -> str | None:
    """Why the bot should not choose this block to break."""
    if body.memory.grounds and bears_a_building(body, terrain.pos(cell)):
        return "one of the bot's buildings rests on it"
    if body.memory.undone and server_forbids(body.memory, terrain.pos(cell)):
        return "the server protects it"
    return prohibition(body, terrain, cell)


def prohibition(body: Body, terrain: NavGrid, cell: int, *, on_request: bool = False) -> str | None:
    """Why the block may not be broken even to get free. What the bot has built is broken only `on_request`."""
    voxel, at = terrain[cell], terrain.pos(cell)
    if (block := voxel.block) is None or block.hardness is None:
        return "it cannot be broken"
    if body.safety.protected and in_protected_area(body, at):
        return "it is in a protected area"
    if purpose := body.memory.purpose_of(at, block.name):
        return None if on_request or purpose == "scaffold" else "the bot put it there to stay"
    if body.safety.breaks == "anything":
        return None
    foreign = block.dimension != body.seen.dimension
    if not block.natural or foreign or (block.name.endswith("_leaves") and not _is_wild_leaf(terrain, cell)):
        return "it is not natural, so someone built it"
    if _touches_building(body, terrain, cell):
        return "it touches something that someone built"
    if block.name.endswith("_log") and not _is_tree(body, terrain, cell, block.name):
        return "it is not part of a tree, so someone built it"
    return None


def bears_a_building(body: Body, at: Pos) -> bool:
    if at in body.memory.placed:  # scaffolding may stand there
        return False
    boxes = body.memory.grounds.items()
    return any(a.x <= at.x <= b.x and a.z <= at.z <= b.z and a.y <= at.y <= b.y for a, b in boxes)


def _touches_building(body: Body, terrain: NavGrid, cell: int) -> bool:
    for side in AROUND:
        beside = terrain[cell + side]
        if beside.crafted and beside.block and not body.memory.purpose_of(terrain.pos(cell + side), beside.block.name):
            return True
    return False


def _is_wild_leaf(terrain: NavGrid, cell: int) -> bool:
    block = terrain[cell].block
    if block is None or not block.name.endswith("_leaves"):
        return False
    return terrain.blocks.properties(terrain.pos(cell)).get("persistent") != "true"


def _is_tree(body: Body, terrain: NavGrid, start: int, name: str) -> bool:
    """Whether the logs joined to this one carry wild leaves and touch nothing built."""
    if body.memory.trunks.get(terrain.pos(start)) == name:
        return True
    kind = terrain[start]
    logs, leafy = [start], False
    for log in logs:
        if _touches_building(body, terrain, log):
            return False
        leafy = leafy or _is_wild_leaf(terrain, log + UP)
        if len(logs) < MAX_TREE:
            logs += [log + step for step in _BRANCHING if terrain[log + step] is kind and log + step not in logs]
    if leafy:
        for log in logs:
            note(body.memory.trunks, terrain.pos(log), name)
    return leafy


def spared(entity: Entity) -> str | None:
    """Why the entity may not be attacked."""
    if entity.kind in MOBS.never_attacked:
        return f"the bot never attacks a {entity.kind}"
    if entity.tamed or entity.name:
        return f"the {entity.kind} is {'tamed' if entity.tamed else 'named'}, so it is someone's"
    return None


def may_take_from(body: Body, at: Pos) -> bool:
    return at in body.memory.allowed_chests or list(at) in body.safety.chests
