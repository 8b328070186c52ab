"""Taking from the chests that a structure came with, where that is allowed."""

import math

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.protection import in_protected_area, may_loot
from minebrain.navigation.terrain import NavGrid
from minebrain.ownership.survey import BlockSurvey
from minebrain.rules.knowledge import MOBS, STATIONS, STRUCTURES
from minebrain.skills.searching.exploring import give_up_on
from minebrain.skills.searching.structures import search_structures
from minebrain.skills.storage.chests import open_chest
from minebrain.skills.surroundings import visible
from minebrain.skills.survival.sheltering import wall_in
from minebrain.skills.survival.threats import distance
from minebrain.skills.work import work_at
from minebrain.solver.route import NO_LOOTING
from minebrain.world import SIGHT, Cause, Container, Failure, Pos
from minebrain.world.chests import halves
from minebrain.world.cuboid import Cuboid

MAX_CHESTS = 60  # in one search
WATCHED_FROM = 24  # blocks, with a margin for a piglin that walks up
ABOUT = 3  # blocks about a chest in which a player's work shows it to be theirs


def loot(body: Body, kind: str, item: str, count: int) -> None:
    """Look into one chest after another, and take nothing but this."""
    if not may_loot(body):
        raise Failure(Cause.PROTECTED, f"{item} is found only in a {kind}: {NO_LOOTING}", item)
    before, memory = body.seen.carried.get(item, 0), body.memory

    def look() -> Pos | None:
        chests = (at for _, at in visible(body, (STATIONS.storage,), SIGHT) if at not in memory.unreachable)
        worth = (at for at in chests if item in memory.chests.get(halves(body.blocks.state_at, at)[0], (item,)))
        return next((at for at in worth if came_with(body, kind, at)), None)

    for _ in range(MAX_CHESTS):
        if (due := before + count - body.seen.carried.get(item, 0)) <= 0:
            return
        if STRUCTURES[kind].dimension != body.seen.dimension or not (at := search_structures(body, kind, look)):
            break
        make_room(body, item)
        try:
            _hide_by(body, at)
            open_chest(body, Container(at, take={item: due}))
        except Failure:
            note(memory.unreachable, at, STATIONS.storage)
    give_up_on(body, (kind,))
    raise Failure(Cause.NOT_FOUND, f"a long search found no {kind} with {item}. Do without", item)


def _hide_by(body: Body, chest: Pos) -> None:
    """Piglins set on whoever opens one in their sight, gold or no gold."""

    def is_watched() -> bool:
        return any(mob.kind in MOBS.appeased_by and distance(body, mob) <= WATCHED_FROM for mob in body.seen.entities)

    def is_beside(_: NavGrid, feet: Pos) -> bool:
        return feet.y == chest.y and math.dist(feet, chest) == 1

    def hide() -> None:
        if is_watched():
            wall_in(body, but=chest.offset(y=1))  # the lid needs room

    work_at(body, PathGoal(chest, goals.near(chest, 1).estimate, is_beside), hide)


def came_with(body: Body, kind: str, chest: Pos) -> bool:
    """It stands among the structure's own blocks, and nothing about it is a player's."""
    if chest in body.memory.placed or in_protected_area(body, chest):
        return False
    survey, facts = BlockSurvey.of_others(body), STRUCTURES[kind]
    about = [(at, survey[at]) for at in Cuboid(chest, chest).grown(ABOUT) if at not in body.memory.placed]
    built = [(at, matter.name) for at, matter in about if matter.crafted]
    own = (STATIONS.storage, facts.sure_sign, *facts.made_of, *facts.furnished_with)
    has_walls = any(
        body.blocks.name(at) in facts.made_of and survey.is_generated(at, body.blocks.name(at)) for at, _ in about
    )
    return has_walls and all(name in own for _, name in built)
