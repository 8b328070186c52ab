"""Telling a superflat world, in which a search for what is not in sight would never end."""

from collections import Counter
from dataclasses import dataclass
from itertools import product

from minebrain.navigation.terrain import surface_height
from minebrain.rules.knowledge import BLOCKS
from minebrain.text import listed
from minebrain.world import Blocks, Pos

WALK = 400  # blocks: such a world is the same everywhere, but for its villages
SAME_EVERYWHERE = "this world is flat and the same everywhere"
_OFFSETS = (-48, -24, 0, 24, 48)
_LEAST_ALIKE = 5
_STRAY_STONES = 8  # in one column: more are no building, so the rest need not be looked at


@dataclass(slots=True)
class FlatSearch:
    per_dimension = True
    walked: bool = False


def is_superflat(blocks: Blocks, here: Pos) -> bool:
    """Whether the lowest sections about are level layers. Generated land has rough bedrock there, and ores."""
    if blocks.dimension != "overworld":
        return False
    keys = [(here.x + dx >> 4, blocks.min_y >> 4, here.z + dz >> 4) for dx, dz in product(_OFFSETS, _OFFSETS)]
    loaded = level = 0
    for section in (section for section in map(blocks.section, keys) if section is not None):
        loaded, level = loaded + 1, level + bool(section[0].all() and (section[:3] == section[:3, :1, :1]).all())
        if loaded - level > _LEAST_ALIKE or (loaded > 1 and not level):
            return False
    return level >= _LEAST_ALIKE


def barrenness(blocks: Blocks, here: Pos) -> str | None:
    """The words for a superflat world with no stone; None in any other."""
    layers = _stoneless_layers(blocks, here)
    return f"this is a superflat world of {listed(layers)}, with no stone" if layers else None


def _stoneless_layers(blocks: Blocks, here: Pos) -> tuple[str, ...]:
    """The layers from the bottom up, if most columns about are the very same and have no stone; or else none."""
    columns: Counter[tuple[str, ...]] = Counter()
    for dx, dz in product(_OFFSETS, _OFFSETS):
        x, z = here.x + dx, here.z + dz
        if blocks.at(Pos(x, blocks.min_y, z)):
            cells = (Pos(x, y, z) for y in range(blocks.min_y, surface_height(blocks, x, z)))
            column = tuple(blocks.name(cell) or "" for cell in cells)
            if column.count(blocks.facts.rock) > _STRAY_STONES:
                return ()
            columns[column] += 1
    column, alike = next(iter(columns.most_common(1)), ((), 0))
    if alike < max(_LEAST_ALIKE, columns.total() / 2) or blocks.facts.rock in column:
        return ()
    return tuple(name for name in dict.fromkeys(column) if name not in BLOCKS.airs)
