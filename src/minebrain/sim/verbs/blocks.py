"""Digging and placing."""

from minebrain.rules import Block, Rules
from minebrain.rules.enchanting.experience import points_for_block
from minebrain.rules.enchanting.gear import EFFICIENCY, SILK_TOUCH
from minebrain.rules.knowledge import BLOCKS, STATIONS
from minebrain.sim.grid import State
from minebrain.sim.level import Level
from minebrain.sim.mechanics import chests, support
from minebrain.sim.player import Player
from minebrain.sim.terrain import MAX_Y, MIN_Y
from minebrain.sim.verbs.common import CLICK, Doing, block_in_reach, check_seen, check_unprotected
from minebrain.world import Cause, Dig, Failure, Place, Pos, Vec, preconditions

_PAUSE = 5  # after a dig that was not instant, before the next can begin
_JUMP = 9
_OPPOSITE = {"north": "south", "south": "north", "west": "east", "east": "west"}


def dig(player: Player, primitive: Dig) -> Doing:
    level, at, held = player.level, primitive.at, player.inventory.held
    block = _diggable(player, at)
    check_seen(player, at)
    if player.creative:
        if held and held.endswith("_sword"):
            raise Failure(Cause.REFUSED, "a sword breaks nothing in creative mode", held)
        yield _PAUSE
        check_unprotected(player, at)
        level.break_block(at, yields=False)
        return None
    efficiency = player.inventory.held_components.level(EFFICIENCY)
    ticks = level.rules.dig_ticks(
        block.name, held, submerged=player.submerged, airborne=not player.on_ground, efficiency=efficiency
    )
    yield max(player.dig_ready - level.clock.tick, 0) + max(ticks, 1)
    if _diggable(player, at) is not block:
        raise Failure(Cause.NOT_FOUND, f"the {block.name} at {at} is gone", block.name)
    if ticks:
        player.dig_ready = level.clock.tick + _PAUSE
    check_unprotected(player, at)
    if player.ignored_digs:
        player.ignored_digs -= 1
        raise Failure(Cause.UNDONE, f"the server put the {block.name} at {at} back", block.name)
    held, components = player.inventory.held, player.inventory.held_components
    tool = level.rules.items[held].tool if held else None
    if tool is not None and (block.hardness or tool.kind == "shears"):
        player.inventory.wear_held(2 if tool.kind == "sword" else 1)
    player.vitals.exert(0.005)
    level.break_block(at, held, components=components)
    if level.rules.can_harvest(block.name, held) and not components.level(SILK_TOUCH):
        player.experience.earn(points_for_block(block.name))
    return None


def _diggable(player: Player, at: Pos) -> Block:
    preconditions.check_dig(block := block_in_reach(player, at), at, player.creative)
    return block


def place(player: Player, primitive: Place) -> Doing:
    level, grid, at, against = player.level, player.level.grid, primitive.at, primitive.against
    block = preconditions.block_to_place(level.rules, player.inventory.held)
    preconditions.check_against(primitive, block, block_in_reach(player, against))
    name, face = block.name, Pos(at.x - against.x, at.y - against.y, at.z - against.z)
    *kind, shape = name.split("_")
    if (
        name in BLOCKS.placing.also_on_walls
        and not face.y
        and (hung := "_".join([*kind, "wall", shape])) in level.rules.blocks
    ):
        name = hung
    state = _state_for(level.rules, name, face, primitive.looking or _direction(player.position, at), primitive.upper)
    if state.get("waterlogged") == "true" and grid.block_state(*at).fluid != "water":  # as coral is by default
        state = {**state, "waterlogged": "false"}
    cells = {at: state}
    if (second := support.second_cell(at, name, state)) is not None:
        cells[second] = {**state, **({"half": "upper"} if "half" in state else {"part": "head"})}
    solid = level.rules.blocks[name].solid
    jumps = solid and not player.flying and at == player.cell and second is None and not level.rules.blocks[name].tall
    if jumps and not grid.passable(at.x, at.y + 2, at.z):
        raise Failure(Cause.BLOCKED, "there is no room to jump", name)
    for cell in cells:
        _check_free(level, cell, name, player if jumps else None)
    if not support.is_supported(grid, at, name, state) or (name == "ladder" and face.y):
        raise Failure(Cause.REFUSED, f"{name} cannot stay at {at}", name)
    preconditions.check_sight_to_place(grid.block_state, player.position, primitive)
    player.occupy(_JUMP if jumps else CLICK)
    check_unprotected(player, at)
    player.spend_held()
    for cell, cell_state in cells.items():
        level.set_block(cell, name, cell_state)
    if name in STATIONS.lidded and not preconditions.sneaks_to_place(block, grid.block(*against)):
        chests.join(grid, at)
    if jumps:
        player.vitals.exert(0.05)
        player.move_to(Vec(player.position.x, at.y + 1, player.position.z))
    yield 0
    return None


def _check_free(level: Level, at: Pos, name: str, jumper: Player | None) -> None:
    there, solid = level.grid.block(*at), level.rules.blocks[name].solid
    if not MIN_Y <= at.y <= MAX_Y:
        raise Failure(Cause.REFUSED, f"{at} is outside the world", name)
    preconditions.check_free(level.grid.block_state(*at), at)
    if there.name in BLOCKS.liquids and not solid and name not in BLOCKS.climbable:
        raise Failure(Cause.BLOCKED, f"there is {there.name} at {at}", there.name)
    if solid:
        for player in level.players:
            if player is not jumper and _overlaps(player.position, 0.6, 1.8, at):
                raise Failure(Cause.BLOCKED, f"{player.name} is standing at {at}", "player")
        for creature in level.creatures.values():
            if abs(creature.cell.x - at.x) < 2 and _overlaps(creature.position, creature.width, creature.height, at):
                raise Failure(Cause.BLOCKED, f"a {creature.kind} is standing at {at}", creature.kind)


def _overlaps(feet: Vec, width: float, height: float, cell: Pos) -> bool:
    beside = max(abs(feet.x - cell.x - 0.5), abs(feet.z - cell.z - 0.5))
    return beside < (1 + width) / 2 and cell.y - height < feet.y < cell.y + 1


def _direction(start: Vec, at: Pos) -> str:
    dx, dz = at.x + 0.5 - start.x, at.z + 0.5 - start.z
    return ("east" if dx > 0 else "west") if abs(dx) > abs(dz) else ("south" if dz > 0 else "north")


def _state_for(rules: Rules, name: str, face: Pos, looking: str, upper: bool) -> State:
    """`face` points out of the clicked block."""
    state = dict(rules.states.of(rules.blocks[name]).properties)
    outwards = next((facing for facing, step in support.STEPS.items() if step == face), None)
    top = face.y < 0 or (not face.y and upper)
    if "facing" in state:
        state["facing"] = looking if name in BLOCKS.placing.as_looked else _OPPOSITE[looking]
        if outwards and name in BLOCKS.placing.outwards:
            state["facing"] = outwards
    if "axis" in state:
        state["axis"] = "x" if face.x else "y" if face.y else "z"
    if "face" in state:
        state["face"] = "wall" if outwards else "ceiling" if top else "floor"
    if "hanging" in state and name in BLOCKS.placing.hanging:
        state["hanging"] = "true" if face.y < 0 else "false"
    if name in BLOCKS.placing.clinging:
        state[_OPPOSITE[outwards] if outwards else "up" if face.y < 0 else "down"] = "true"
    if "persistent" in state:
        state["persistent"] = "true"
    for key in ("half", "type"):
        if top and state.get(key) == "bottom":
            state[key] = "top"
    return state
