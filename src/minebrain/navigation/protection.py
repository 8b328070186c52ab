"""What the bot may break and hunt. `ownership` says what is someone's, and a `Permit` what an owner has allowed."""

import math
from itertools import product

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.body.refusals import server_forbids
from minebrain.navigation.terrain import NavGrid
from minebrain.ownership.finding import FRESH, Neighbourhood
from minebrain.ownership.pens import is_pond, is_walled_in, pen_about
from minebrain.ownership.survey import SIDES, BlockSurvey
from minebrain.ownership.trees import feet_of, is_grown, is_wild_leaf, joined_logs, touches_crafted
from minebrain.ownership.walls import adjoins_wall, is_path, is_wall
from minebrain.rules import Block
from minebrain.rules.knowledge import BLOCKS, FARMING, MOBS, PORTALS
from minebrain.solver.route import LOOTING
from minebrain.world import Entity, Observation, Pos
from minebrain.world.chests import halves

# Where the server has undone digs, and under the bot's own buildings. Barred from these, it could be walled in.
LAST_RESORT = 2000.0
PROTECTED_AREA = "it is in a protected area"
NOT_NATURAL = "it is not natural, so someone built it"
TOUCHES = "it touches something that someone built"
NO_TREE = "it is not part of a wild tree, so someone built it"
IN_BUILDING = "it is part of someone's building"
IN_WALL = "it is part of someone's wall"
IN_PATH = "it is part of someone's path"
IN_PEN = "it is in someone's pen"
SOMEONES = (NOT_NATURAL, TOUCHES, NO_TREE, IN_BUILDING, IN_WALL, IN_PATH, IN_PEN)
ROOT = "the plant grows again from it"
BREEDING_PAIR = 2
NEIGHBOURING = 24  # blocks
OUT_OF_RANGE = 32  # of a bow: an animal that stands still so far off is judged less often
BURIED = 24  # with rock this far above it, a block is in no free-standing wall
_ABOUT = [step for step in product((-1, 0, 1), repeat=2) if any(step)]


class Verdicts:
    """The blocks that are asked about between two polls share a survey."""

    per_dimension = True
    as_of: Observation | None = None
    survey: BlockSurvey
    claimed: Pos | None = None  # the last block that was found to be someone's

    def __init__(self) -> None:
        self.penned: dict[int, tuple[int, Pos, bool]] = {}  # by entity: when and where it was judged, and how


def in_protected_area(body: Body, at: Pos) -> bool:
    return any(area.dimension == body.seen.dimension and area.holds(at) for area in body.safety.protected)


def in_shared_area(body: Body, at: Pos) -> bool:
    is_inside = any(area.dimension == body.seen.dimension and area.holds(at) for area in body.safety.shared)
    return is_inside and not off_limits(body, at)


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
    """Why the block may not be broken even to get free. Some are broken only `on_request`: the bot's own, and roots."""
    block, at = terrain[cell].block, terrain.pos(cell)
    if block is None or (block.hardness is None and not (body.seen.creative and at in body.memory.placed)):
        return "it cannot be broken"
    if body.safety.protected and in_protected_area(body, at):
        return PROTECTED_AREA
    if (permits := body.reserved.permits) and any(permit.allows_block(at, block.name) for permit in permits):
        return None
    if body.safety.shared and block.name in FARMING.taken_whole and in_shared_area(body, at):
        return None
    if not on_request and block.name == PORTALS.frame and _frames_a_portal(body, at):
        return "it is part of a portal"
    if purpose := body.memory.purpose_of(at, block.name):
        return None if on_request or purpose == "scaffold" else "the bot put it there to stay"
    if (verdicts := body.scratch(Verdicts)).as_of is not (seen := body.seen):
        verdicts.as_of, verdicts.survey = seen, BlockSurvey.of_others(body)
    # What is itself being gathered is taken with Silk Touch, which provokes nothing.
    is_lifted_whole = block.name in BLOCKS.ownership.provoking and block.name in body.reserved.gathering
    if not (on_request or is_lifted_whole) and (harm := _harm(verdicts.survey, at, block.name)):
        return harm
    if body.safety.breaks == "anything" or block.name in BLOCKS.ownership.traps:
        return None
    if claim := _claim(body, verdicts.survey, at, block):
        verdicts.claimed = at
    return claim


def _frames_a_portal(body: Body, at: Pos) -> bool:
    return any(at in known.frame.box for known in body.memory.portals.values())


def is_settled(body: Body, at: Pos) -> bool:
    """Whether someone has built close to the cell."""
    claimed = body.scratch(Verdicts).claimed
    if claimed and math.dist(claimed, at) <= NEIGHBOURING:
        return True
    homes, fences = Neighbourhood.of(body).signs(BlockSurvey.of_others(body), at)
    return any(math.dist(sign, at) <= NEIGHBOURING for sign in (*homes, *fences))


def reluctance(body: Body, terrain: NavGrid, cell: int) -> float:
    """The ticks that a path is charged for breaking the block, beyond the work."""
    if not (body.memory.undone or body.memory.grounds):
        return 0
    at = terrain.pos(cell)
    return LAST_RESORT * (server_forbids(body.memory, at) or bears_a_building(body, at))


def bears_a_building(body: Body, at: Pos) -> bool:
    if at in body.memory.placed:  # scaffolding may stand there
        return False
    boxes = body.memory.grounds.items()
    return any(a.x <= at.x <= b.x and a.z <= at.z <= b.z and a.y <= at.y <= b.y for a, b in boxes)


def _harm(survey: BlockSurvey, at: Pos, name: str) -> str | None:
    """What breaking the block would cost, whoever owns it."""
    kinds = BLOCKS.ownership
    if name in kinds.stalks:
        return None if survey[at.x, at.y - 1, at.z].name == name else ROOT
    return ROOT if survey[at.x, at.y + 1, at.z].name in kinds.rooted else kinds.provoking.get(name)


def _claim(body: Body, survey: BlockSurvey, at: Pos, block: Block) -> str | None:
    """Why the block is someone's."""
    matter = survey[at]
    wild = block.is_natural_in(survey.blocks.dimension) or survey.is_generated(at, block.name)
    if not wild or (matter.leaves and not is_wild_leaf(survey, at)):
        return NOT_NATURAL
    if touches_crafted(survey, at):
        return TOUCHES
    if matter.leaves:
        return None
    if matter.log:
        return None if body.memory.trunks.get(at) == block.name or _is_wild_tree(body, survey, at) else NO_TREE
    around = Neighbourhood.of(body)
    if matter.solid and around.building_with(survey, at):
        return IN_BUILDING
    if matter.masonry and not survey[at.x, at.y + BURIED, at.z].solid:
        if not survey.is_exposed(at):
            return IN_WALL if is_wall(survey, (at.x, at.y + 1, at.z)) else None
        if adjoins_wall(survey, at):
            return IN_WALL
        if around.hut_with(survey, at):
            return IN_BUILDING
        if is_path(survey, at):
            return IN_PATH
    if _is_fenced_in(around, survey, at.offset(y=matter.solid)) or (matter.solid and _lines_a_pen(around, survey, at)):
        return IN_PEN
    return None


def _lines_a_pen(around: Neighbourhood, survey: BlockSurvey, at: Pos) -> bool:
    """As the ground under something that stands in it, or as a stretch of its wall that is too short to tell."""
    if not any(around.signs(survey, at)):
        return False
    for (dx, dz), rise in product(_ABOUT, (1, 0, -1)[not survey[at.offset(y=1)].solid :]):
        feet = at.offset(dx, rise, dz)
        stands = not survey[feet].solid and survey[feet].was_open and survey[feet.offset(y=-1)].solid
        if stands and (pen := around.pen(survey, feet)) and (pen.entrances or rise == 1):
            return True
    return False


def _is_fenced_in(around: Neighbourhood, survey: BlockSurvey, feet: Pos) -> bool:
    return not survey[feet].solid and any(around.signs(survey, feet)) and around.pen(survey, feet) is not None


def _is_wild_tree(body: Body, survey: BlockSurvey, start: Pos) -> bool:
    if start in (around := Neighbourhood.of(body)).timber:
        return False
    logs = joined_logs(survey, start)
    if not is_grown(survey, logs) or any(_is_post(around, survey, foot) for foot in feet_of(survey, logs)):
        around.timber.update(logs)
        return False
    for log in logs:
        note(body.memory.trunks, log, str(survey[log].name))
    return True


def _is_post(around: Neighbourhood, survey: BlockSurvey, foot: Pos) -> bool:
    """A corner post under a neighbour's leaves has the shape of a tree. One that grows in a pen is spared with it."""
    beside = [foot.offset(x, 0, z) for x, z in SIDES]
    if any(is_wall(survey, cell) or _is_fenced_in(around, survey, cell) for cell in beside):
        return True
    walled = any(survey[cell].masonry and survey[cell.offset(y=1)].masonry for cell in beside)
    return walled and bool(around.building_with(survey, foot) or around.hut_with(survey, foot))


def spared(entity: Entity) -> str | None:
    """Why the entity may not be attacked, whatever the order."""
    if entity.kind in MOBS.never_attacked:
        return f"the bot never attacks a {entity.kind}"
    if entity.tamed or entity.name:
        return f"the {entity.kind} is {'tamed' if entity.tamed else 'named'}, so it is someone's"
    return None


def kept(body: Body, animal: Entity) -> str | None:
    """Why the animal is someone's livestock."""
    mob, at = body.rules.mobs.get(animal.kind), animal.position.cell
    if mob is None or mob.hostile:
        return None
    if in_protected_area(body, at):
        return PROTECTED_AREA
    known, now = body.scratch(Verdicts).penned, body.seen.tick
    then, where, verdict = known.get(animal.id, (-math.inf, None, False))
    out_of_range = at == where and math.dist(at, body.seen.cell) > OUT_OF_RANGE
    if now - then >= (10 * FRESH if out_of_range else FRESH):
        survey = BlockSurvey(body.blocks)
        likely = any(Neighbourhood.of(body).signs(BlockSurvey.of_others(body), at)) or is_walled_in(
            survey, at, NEIGHBOURING
        )
        stocked = animal.kind in MOBS.swimming and is_settled(body, at) and is_pond(survey, at)
        verdict = stocked or (likely and pen_about(survey, at) is not None)
        note(known, animal.id, (now, at, verdict), limit=200)
    return IN_PEN if verdict else None


def is_fair_game(body: Body, mob: Entity) -> bool:
    """Whether the mob may be hunted."""
    if spared(mob):
        return False
    named = any(permit.allows_mob(mob) for permit in body.reserved.permits)
    return named or not (mob.kind in body.memory.spared or (kept(body, mob) and not _is_own_surplus(body, mob)))


def surplus(flock: list[Entity]) -> list[Entity]:
    """The grown animals beyond a breeding pair. Which two stay does not change as they move about."""
    grown = sorted((mob for mob in flock if not mob.baby), key=lambda mob: (not spared(mob), mob.id))
    return [mob for mob in grown[BREEDING_PAIR:] if not spared(mob)]


def _is_own_surplus(body: Body, mob: Entity) -> bool:
    """In a pen whose gate the bot set."""
    at = mob.position.cell
    if in_protected_area(body, at) or not body.memory.placed:
        return False
    pen = Neighbourhood.of(body).pen(BlockSurvey(body.blocks), at)
    if pen is None or body.memory.placed.keys().isdisjoint(pen.entrances):
        return False
    return mob in surplus([m for m in body.seen.entities if m.kind == mob.kind and m.position.cell in pen.inside])


def may_loot(body: Body) -> bool:
    return body.safety.loot or LOOTING in body.memory.of("overworld").allowed


def may_take_from(body: Body, at: Pos) -> bool:
    cells = halves(body.blocks.state_at, at)
    listed = body.safety.chests_in(body.seen.dimension)
    return any(half in body.memory.allowed_chests or half in listed for half in cells)
