"""Putting things down in, by or around somewhere: furniture, torches and plants."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from minebrain.body import Body
from minebrain.body.refusals import server_forbids
from minebrain.navigation.protection import in_protected_area, objection
from minebrain.navigation.terrain import NavGrid
from minebrain.ownership import structure_at
from minebrain.rules.knowledge import BLOCKS, FARMING, STATIONS
from minebrain.skills.farms.growing import sow
from minebrain.skills.felling import Stump
from minebrain.skills.work import place_block, suits_a_chest
from minebrain.world import AHEAD, Cause, Facing, Failure, Pos
from minebrain.world.cuboid import Cuboid

Relation = Literal["at", "in", "by", "around", "near"]

TRIES = 6
MAX_DEAD_ENDS = 2  # the spots lie close together, and a search that finds no way is dear
ROOM = 7  # blocks about a box in which a spot is looked for
CLIMB = 3
TREE_GAP, TREE_HEIGHT = 3, 7


@dataclass(frozen=True, slots=True)
class Spot:
    at: Pos
    looking: Facing | None = None
    against: Pos | None = None


class Furnishing:
    """`enclosed` says that the box is the inside of a building or a pen."""

    def __init__(self, body: Body, box: Cuboid, relation: Relation, enclosed: bool) -> None:
        self._body, self._box, self._relation = body, box, relation
        self._within = relation in ("at", "in")
        self._walls = box.grown(1, CLIMB) if enclosed else box if box.volume > 1 else None
        self._inside = _room(body, box) if enclosed and self._within else None
        self._tried: set[Pos] = set()
        self.done: list[Pos] = []

    def put(self, item: str) -> Pos:
        body, block = self._body, self._body.rules.items[item].places or item
        failure, dead_ends = None, 0
        for _ in range(TRIES):
            # A zone that the server seemed to protect is tried last: its refusals may have been lag.
            spots = [spot for spot in self._spots(block) if not (failure and server_forbids(body.memory, spot.at))]
            if not spots:
                break
            spot = min(spots, key=lambda spot: (server_forbids(body.memory, spot.at), self._rank(spot, block)))
            self._tried.add(spot.at)
            try:
                if block in FARMING.sown:
                    sow(body, item, spot.at.offset(y=-1))
                else:
                    place_block(body, item, spot.at, looking=spot.looking, against=spot.against)
            except Failure as error:
                if error.cause in (Cause.MISSING_ITEM, Cause.MISSING_TOOL):
                    raise
                failure, dead_ends = error, dead_ends + (error.cause == Cause.NO_PATH)
                if dead_ends == MAX_DEAD_ENDS:
                    break
            else:
                if block in BLOCKS.respawn_points and spot.looking:
                    body.memory.enter_block(spot.at.offset(*AHEAD[spot.looking]), block, "kept")
                self.done.append(spot.at)
                return spot.at
        raise failure or Failure(Cause.NO_ROOM, f"there is no free spot there for the {item}. Name another place", item)

    def _spots(self, block: str) -> Iterator[Spot]:
        body = self._body
        taken = {entity.position.cell for entity in body.seen.entities if entity.kind != "item"}
        for at in self._inside or self._box.grown(0 if self._within else ROOM, 1 if self._within else CLIMB):
            if not self._is_free(at) or at in taken or at in self._tried or not self._suits(at, block):
                continue
            if not self._within and self._walls and at in self._walls:
                continue
            if block not in BLOCKS.respawn_points and block not in BLOCKS.placing.on_walls:
                yield Spot(at)
                continue
            for facing, step in AHEAD.items():
                there = body.blocks.at(beside := at.offset(*step))
                if block in BLOCKS.placing.on_walls:
                    if there and there.full_cube and there.name not in BLOCKS.clickable:
                        yield Spot(at, facing, beside)
                elif self._is_free(beside) and beside not in taken and self._suits(beside, block):
                    yield Spot(at, facing)

    def _is_free(self, at: Pos) -> bool:
        here = self._body.blocks.at(at)
        if not here or not here.replaceable or here.name in (*BLOCKS.liquids, *BLOCKS.watery):
            return False
        below = self._body.blocks.at(at.offset(y=-1))
        stands = below and (below.full_cube or below.name == FARMING.farmland) and below.name not in BLOCKS.clickable
        return bool(stands) and not in_protected_area(self._body, at)

    def _suits(self, at: Pos, block: str) -> bool:
        blocks, below = self._body.blocks, at.offset(y=-1)
        ground = blocks.name(below)
        if block in FARMING.sown:
            return ground == FARMING.farmland or (ground in FARMING.soils and self._may_till(below))
        if ground == FARMING.farmland or any(blocks.name(side) in BLOCKS.doors for side in at.neighbours()):
            return False
        if block in BLOCKS.support.plants and ground not in BLOCKS.support.dirts:
            return False
        if block in BLOCKS.support.by_water:
            wet = any(blocks.name(below.offset(*step)) in BLOCKS.watery for step in AHEAD.values())
            return wet and ground in (*BLOCKS.support.dirts, *BLOCKS.support.sands)
        if block in self._body.rules.members("#saplings"):
            if at == self._body.scratch(Stump).at:
                return True  # the leaves above it will decay
            crown = Cuboid(at.offset(-1, 0, -1), at.offset(1, TREE_HEIGHT, 1))
            apart = all(math.dist(at, other) >= TREE_GAP for other in self.done)
            apart = apart and (self._within or not self._is_by_a_building(at))
            return apart and all((there := blocks.at(cell)) and there.replaceable for cell in crown)
        if block in STATIONS.lidded:
            return suits_a_chest(self._body, at)
        above = blocks.at(at.offset(y=1))
        return block not in BLOCKS.doors or bool(above and above.replaceable)

    def _is_by_a_building(self, at: Pos) -> bool:
        """A tree's crown would grow into it."""
        about = map(self._body.blocks.at, Cuboid(at, at.offset(y=1)).grown(TREE_GAP, 0))
        return any(block and block.solid and not block.natural for block in about)

    def _may_till(self, soil: Pos) -> bool:
        body = self._body
        has_hoe = body.rules.count(body.seen.carried, "#hoes") > 0
        return has_hoe and objection(body, terrain := NavGrid(body.blocks, soil), terrain.cell(soil)) is None

    def _rank(self, spot: Spot, block: str) -> tuple[float, ...]:
        blocks, at = self._body.blocks, spot.at
        gap = self._box.gap(at) + abs(at.y - self._box.low.y)
        if block in FARMING.sown:
            soil = at.offset(y=-1)
            tilled = blocks.name(soil) == FARMING.farmland
            dry = not tilled and not any(blocks.find(BLOCKS.liquids[:1], soil, FARMING.water_reach))
            return not tilled, dry, math.dist(at, self.done[-1]) if self.done else gap, *at
        if at == self._body.scratch(Stump).at and block in self._body.rules.members("#saplings") and not gap:
            return (-1,)
        spacing = min((math.dist(at, other) for other in self.done), default=0)
        if self._relation == "around":
            return abs(round(gap - 0.1) - 2), -spacing, *at
        if self._inside:  # against a wall and far from the door, so that the room can still be walked
            cells = [at, at.offset(*AHEAD[spot.looking])] if spot.looking and not spot.against else [at]
            sides = [cell.offset(*step) for cell in cells for step in AHEAD.values()]
            door = next(blocks.find(blocks.rules.members("#doors"), at, ROOM * 2), at)
            lamp = block in BLOCKS.glowing
            return at.y, -spacing * lamp, -sum(side not in self._inside for side in sides), -math.dist(at, door), *at
        return gap < 1 and not self._within, gap, math.dist(at, self._body.seen.cell), *at


def _room(body: Body, box: Cuboid) -> frozenset[Pos] | None:
    """The inside itself, which need not be as square as its box."""
    floor = sorted(Cuboid(box.low, box.high._replace(y=box.low.y)), key=lambda at: math.dist(at, box.middle))
    found = (structure_at(body, at) for at in floor[: TRIES * 2])
    return next((each.inside for each in found if each and each.low in box.grown(1)), None)
