"""Leading animals into a pen with their food in hand, and shutting the gate behind them."""

import math
from collections.abc import Iterable
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.navigation import goals
from minebrain.navigation.following import DoorsToRestore
from minebrain.navigation.protection import kept
from minebrain.navigation.trips import Trip, go_to
from minebrain.ownership import BuiltStructure
from minebrain.ownership.pens import pen_about
from minebrain.ownership.survey import BlockSurvey
from minebrain.rules.knowledge import FARMING
from minebrain.skills.seeking import find_mob, go_to_entity
from minebrain.skills.using import use_on_block
from minebrain.skills.work import bring_into_sight
from minebrain.world import AHEAD, Blocks, Cause, Entity, Failure, Pos, Use
from minebrain.world.cuboid import Cuboid

AT_HEEL, FOLLOWING = 4.5, 9  # blocks. An animal loses interest at ten
STRIDE = 3  # steps between two looks back
PATIENCE = 160  # ticks for one that lags
MAX_ROUNDS = 6  # in a row that brought none in
MAX_STRIDES = 400
DETOUR = 24  # blocks to the next animal, for it to come along on the same round
PROBES = 12


def pen_in(blocks: Blocks, box: Cuboid) -> BuiltStructure | None:
    """The pen whose inside the box is about."""
    survey = BlockSurvey(blocks)
    cells = sorted(box, key=lambda at: math.dist(at, box.middle))
    feet = [at for at in cells if not survey[at].solid and survey[at.offset(y=-1)].solid][:PROBES]
    return next(filter(None, (pen_about(survey, at) for at in feet)), None)


def penned(mobs: Iterable[Entity], kind: str, pen: BuiltStructure) -> list[Entity]:
    return [mob for mob in mobs if mob.kind == kind and _is_in(pen, mob.position.cell)]


def _is_in(pen: BuiltStructure, at: Pos) -> bool:
    span = pen.columns.get((at.x, at.z))
    return span is not None and span[0] - 1 <= at.y <= span[1] + 1


def open_gates(blocks: Blocks, pen: BuiltStructure) -> list[Pos]:
    return sorted(gate for gate in pen.entrances if blocks.properties(gate).get("open") == "true")


def put_food_away(body: Body) -> None:
    """Or else the animals follow the bot out of the gate."""
    if any(body.seen.held in foods for foods in FARMING.feeds.values()):
        foods = {item for foods in FARMING.feeds.values() for item in foods}
        hold(body, next((item for item in body.seen.carried if item not in foods), None))


def leave_pen(body: Body, pen: BuiltStructure) -> None:
    """By the nearest gate, and with all of them shut."""
    put_food_away(body)
    if _is_in(pen, body.seen.cell) and pen.entrances:
        go_to(body, goals.near(_doorstep(body, pen, body.seen.cell)[1]))
    for gate in open_gates(body.blocks, pen):
        body.scratch(DoorsToRestore).pop(gate, None)
        use_on_block(body, None, gate)


def _doorstep(body: Body, pen: BuiltStructure, near: Pos) -> tuple[Pos, Pos]:
    """A gate, and the ground just outside it."""
    survey = BlockSurvey(body.blocks)
    for gate in sorted(pen.entrances, key=lambda at: math.dist(at, near)):
        for step in AHEAD.values():
            if _is_in(pen, gate.offset(-step.x, 0, -step.z)) and not _is_in(pen, outside := gate.offset(*step)):
                for feet in (outside, outside.offset(y=-1), outside.offset(y=1)):
                    if not survey[feet].solid and survey[feet.offset(y=-1)].solid:
                        return gate, feet
    raise Failure(Cause.BLOCKED, "the pen has no gate that an animal could walk through. Put a fence gate in it")


class Drove:
    """Until `count` more of the kind are in the pen. Pets, and animals in other pens, stay where they are."""

    def __init__(self, body: Body, kind: str, food: str, pen: BuiltStructure, count: int) -> None:
        self.body, self.kind, self.food, self.pen, self.count = body, kind, food, pen, count
        self._before = len(penned(body.seen.entities, kind, pen))
        self._lost: set[int] = set()

    @property
    def got(self) -> int:
        return len(penned(self.body.seen.entities, self.kind, self.pen)) - self._before

    def run(self) -> None:
        body, misses = self.body, 0
        _doorstep(body, self.pen, body.seen.cell)
        while (got := self.got) < self.count:
            if misses >= MAX_ROUNDS:
                raise Failure(Cause.NO_PATH, f"no {self.kind} would follow into the pen. Clear the way to its gate")
            first = find_mob(body, self.kind, self._is_stray)
            try:
                self._bring(first, self.count - got)
            except Failure as failure:
                if failure.cause == Cause.MISSING_ITEM:
                    raise
                self._lost.add(first.id)
            bring_into_sight(body, self.pen.low)
            leave_pen(body, self.pen)
            misses = 0 if self.got > got else misses + 1
        leave_pen(body, self.pen)

    def _is_stray(self, mob: Entity) -> bool:
        free = not (mob.tamed or mob.id in self._lost or _is_in(self.pen, mob.position.cell))
        return mob.kind == self.kind and free and not kept(self.body, mob)

    def _bring(self, first: Entity, wanted: int) -> None:
        body, herd = self.body, {first.id}
        go_to_entity(body, first, STRIDE)
        for mob in list(filter(self._is_stray, body.seen.entities)):
            if len(herd) < wanted and mob.id not in herd and self._gap(mob) <= DETOUR:
                with suppress(Failure):
                    self._lead(herd, goals.near(mob.position.cell, STRIDE))
                    herd.add(mob.id)
        gate, outside = _doorstep(body, self.pen, body.seen.cell)
        self._lead(herd, goals.near(outside))
        if gate not in open_gates(body.blocks, self.pen):
            body.do(Use(gate))  # with the food still in hand
        # They stop short of the bot, so it goes as far in as they will still follow.
        within = [at for at in sorted(self.pen.inside) if math.dist(at, gate) <= FOLLOWING - STRIDE]
        self._lead(herd, goals.near(max(within, key=lambda at: math.dist(at, gate))))
        body.wait_until(lambda: all(_is_in(self.pen, mob.position.cell) for mob in self._of(herd)), PATIENCE, every=5)

    def _lead(self, herd: set[int], goal: goals.PathGoal) -> None:
        """A few steps at a time. One that stays behind is fetched once, and then left."""
        body, trip, fetched = self.body, Trip(self.body, goal), set[int]()
        for _ in range(MAX_STRIDES):
            hold(body, self.food)
            body.wait_until(lambda: all(self._gap(mob) <= AT_HEEL for mob in self._of(herd)), PATIENCE, every=5)
            for mob in (mob for mob in self._of(herd) if self._gap(mob) > AT_HEEL):
                if mob.id in fetched:
                    herd.remove(mob.id)
                else:
                    fetched.add(mob.id)
                    go_to_entity(body, mob, STRIDE)
                    trip = Trip(body, goal)
            if not self._of(herd):
                break
            with body.errand():
                if not trip.advance(steps=STRIDE):
                    return
        raise Failure(Cause.NO_PATH, f"the {self.kind} did not follow. Clear the way to the pen")

    def _of(self, herd: set[int]) -> list[Entity]:
        return [mob for mob in self.body.seen.entities if mob.id in herd]

    def _gap(self, mob: Entity) -> float:
        return math.dist(mob.position, self.body.seen.position)
