"""What both worlds and the bot must agree on about hives, fishing and arrows."""

import math
from itertools import product

from minebrain.rules.knowledge import ARCHERY, BLOCKS, FISHING, HIVES
from minebrain.world.collision import StateAt
from minebrain.world.geometry import EYE_HEIGHT, Pos, Vec
from minebrain.world.primitives import Cause, Failure
from minebrain.world.sightlines import Point, is_clear

_SURFACE = 0.9  # of still water, above its cell's floor


def is_smoked(state_at: StateAt, hive: Pos) -> bool:
    """Whether a campfire's smoke reaches it. Smoke passes one block that lies right on the fire."""

    def smokes(down: int) -> bool:
        state = state_at(hive.x, hive.y - down, hive.z)
        return state.block.name in HIVES.smoke and state.properties["lit"] == "true"

    for down in range(1, HIVES.smoke_rises + 1):
        if smokes(down):
            return True
        if state_at(hive.x, hive.y - down, hive.z).boxes:
            return smokes(down + 1)
    return False


def is_open_water(state_at: StateAt, at: Pos) -> bool:
    """Treasure is caught only where nothing but water and air lies in the five by four by five about the bobber."""
    for x, y, z in product(range(-2, 3), range(-1, 3), range(-2, 3)):
        state = state_at(at.x + x, at.y + y, at.z + z)
        if state.boxes or (state.fluid != FISHING.water if y <= 0 else state.block.name not in BLOCKS.airs):
            return False
    return True


def check_cast(state_at: StateAt, feet: Vec, held: str | None, at: Pos) -> Point:
    """The point of the surface to cast at."""
    eyes, point = (feet.x, feet.y + EYE_HEIGHT, feet.z), (at.x + 0.5, at.y + _SURFACE, at.z + 0.5)
    if held != FISHING.rod:
        raise Failure(Cause.MISSING_TOOL, f"the hand holds {held or 'nothing'}, and no {FISHING.rod}", FISHING.rod)
    if state_at(*at).block.name != FISHING.water or state_at(at.x, at.y + 1, at.z).block.name not in BLOCKS.airs:
        raise Failure(Cause.REFUSED, f"there is no surface of water at {at}", FISHING.water)
    if math.dist(feet, point) > FISHING.cast:
        raise Failure(Cause.OUT_OF_REACH, f"the water at {at} is over {FISHING.cast} blocks away", FISHING.water)
    if not is_clear(state_at, eyes, point):
        raise Failure(Cause.BLOCKED, f"a block hides the water at {at}", FISHING.water)
    return point


def check_bow(held: str | None, arrows: int, feet: Vec, mob: Vec) -> None:
    if held != ARCHERY.bow:
        raise Failure(Cause.MISSING_TOOL, f"the hand holds {held or 'nothing'}, and no {ARCHERY.bow}", ARCHERY.bow)
    if not arrows:
        raise Failure(Cause.MISSING_ITEM, f"there is no {ARCHERY.arrow} in the inventory", ARCHERY.arrow)
    if (distance := math.dist(feet, mob)) > ARCHERY.range:
        raise Failure(Cause.OUT_OF_REACH, f"it is {distance:.0f} blocks away, and the range is {ARCHERY.range}")


def off_line(start: Point, through: Point, point: Point) -> tuple[float, float]:
    """How far along a line of fire a point is, and how far beside it."""
    length = math.dist(start, through) or 1
    along = sum((p - s) * (t - s) for s, t, p in zip(start, through, point, strict=True)) / length
    return along, math.sqrt(max(math.dist(start, point) ** 2 - along**2, 0))
