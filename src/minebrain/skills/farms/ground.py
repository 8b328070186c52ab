"""Choosing the ground for a field. A crop grows fastest in rows, with wet farmland all about it."""

import math
from dataclasses import dataclass
from itertools import islice, product

from minebrain.body import Body
from minebrain.navigation.protection import objection
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.rules.knowledge import FARMING
from minebrain.world import SIGHT, Pos

FIELD_RANGE = 256  # blocks to a field of the bot's that is worth going back to
MAX_COVER = 2  # blocks of earth that are dug off a bank, to bring it down to the water
OPEN_SKY = 24
BANK = 10  # blocks of shore, either way, that one field may lie along
MAX_EXAMINED = 40_000
MAX_SHORES = 120
_ABOUT = [(x, 0, z) for x, z in product((-1, 0, 1), repeat=2) if x or z]


@dataclass(frozen=True, slots=True)
class Field:
    plots: list[Pos]  # of soil, to be sown
    fallow: list[Pos]  # between the rows, to be tilled only


def shores_about(body: Body, centre: Pos, radius: int) -> list[Pos]:
    """Open water beside land, the nearest first, and only one block in three by three."""
    terrain = NavGrid(body.blocks, centre)
    shores: dict[Pos, Pos] = {}
    for at in islice(body.blocks.find(("water",), centre, radius), MAX_EXAMINED):
        cell, square = terrain.cell(at), Pos(at.x // 3, at.y, at.z // 3)
        if square in shores or terrain[cell + UP].water or not any(terrain[cell + side].floor for side in SIDES):
            continue
        if _is_under_sky(terrain, cell + UP):
            shores[square] = at
            if len(shores) >= MAX_SHORES:
                break
    return list(shores.values())


def wet_field(body: Body, size: int, least: int, radius: int = SIGHT) -> Field | None:
    """On the nearest bank with room for `size` plots, or else the roomiest that has `least`."""
    terrain, shores = NavGrid(body.blocks, body.seen.cell), shores_about(body, body.seen.cell, radius)
    known: dict[Pos, int | None] = {}
    best = Field([], [])
    for middle in shores[::3]:
        waters = [at for at in shores if at.y == middle.y and math.dist(at, middle) <= BANK]
        watered = {near for at in waters for near in square_about(at, FARMING.water_reach)}
        known |= {at: cover_of(body, terrain, at) for at in watered - known.keys()}
        field = _in_rows({at: cover for at in sorted(watered) if (cover := known[at]) is not None}, middle, size)
        if len(field.plots) == size:
            return field
        best = max(best, field, key=lambda field: len(field.plots))
    return best if len(best.plots) >= least else None


def dry_field(body: Body, size: int) -> Field | None:
    """About the bot. Nothing lies fallow, since dry farmland with no crop turns back to dirt."""
    terrain = NavGrid(body.blocks, here := body.seen.cell)
    about = (near for rise in range(-4, 3) for near in square_about(here.offset(y=rise), BANK))
    plots = _in_rows({at: 0 for at in about if cover_of(body, terrain, at) == 0}, here, size).plots
    return Field(plots, []) if plots else None


def square_about(at: Pos, radius: int) -> list[Pos]:
    return [at.offset(x, 0, z) for x, z in product(range(-radius, radius + 1), repeat=2)]


def _is_under_sky(terrain: NavGrid, cell: int) -> bool:
    return all((voxel := terrain[cell + up * UP]).free and not voxel.water for up in range(OPEN_SKY))


def cover_of(body: Body, terrain: NavGrid, at: Pos) -> int | None:
    """How many blocks must come off before this one can be tilled, or None if it never can."""
    cell = terrain.cell(at)
    for cover in range(MAX_COVER + 1):
        block, above = terrain[cell].block, terrain[cell + UP]
        if block is None or block.name not in FARMING.soils or objection(body, terrain, cell):
            return None
        if cover and terrain.danger(cell):
            return None
        if above.free:
            return cover if not above.crafted and _is_under_sky(terrain, cell + UP) else None
        cell += UP
    return None


def _in_rows(soil: dict[Pos, int], middle: Pos, size: int) -> Field:
    """The best of the four ways to lay every other row."""

    def worth(at: Pos) -> float:
        about = [soil.get(at.offset(*step)) for step in _ABOUT]
        return 10 + sum(0 if cover is None else 1 - cover / 4 for cover in about) - soil[at] - math.dist(at, middle) / 4

    worths = {at: worth(at) for at in soil}
    ranked = sorted(soil, key=lambda at: -worths[at])
    layouts = [[at for at in ranked if at[axis] % 2 == odd][:size] for axis in (0, 2) for odd in (0, 1)]
    plots = max(layouts, key=lambda plots: (len(plots), sum(map(worths.__getitem__, plots))))
    served: dict[Pos, int] = {}
    for near in (at.offset(*step) for at in plots for step in _ABOUT):
        if near in soil and near not in plots:
            served[near] = served.get(near, 0) + 1
    return Field(plots, sorted(served, key=lambda at: -served[at]))
