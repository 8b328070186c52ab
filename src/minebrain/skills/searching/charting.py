"""What a search learns of the map as it goes: where each biome lies, and where the world ends."""

import math
from collections.abc import Collection
from itertools import product

from minebrain.body import Body
from minebrain.body.memory import note
from minebrain.rules import Rules
from minebrain.rules.knowledge import LANDSCAPE, SPAWNS
from minebrain.world import SIGHT, Pos

GRID = 32  # blocks between two samples
WORTH_GOING_BACK = 1200  # blocks, to a biome that was seen before
_SLIVER = 4  # samples
_SIDES = ((GRID, 0), (-GRID, 0), (0, GRID), (0, -GRID))

Column = tuple[int, int]


def biomes_of_blocks(rules: Rules, blocks: Collection[str]) -> tuple[str, ...]:
    """Where to look for any of them. Empty if one may be anywhere."""
    deposits = [deposit.biomes for deposit in rules.deposits if deposit.block in blocks]
    found = {biome for block in blocks for biome in LANDSCAPE.biomes_with(block)}.union(*deposits)
    return _telling(sorted(found)) if all(deposits) else ()


def biomes_of_mob(mob: str) -> tuple[str, ...]:
    return _telling(SPAWNS["overworld"].biomes_of(mob, (*LANDSCAPE.biomes, *LANDSCAPE.caves)))


def _telling(biomes: Collection[str]) -> tuple[str, ...]:
    return () if any(biome in LANDSCAPE.widespread for biome in biomes) else tuple(biomes)


class Chart:
    """Of one search, which sees `sight` blocks far and is after something in `biomes`, if any are named."""

    def __init__(self, body: Body, biomes: Collection[str], sight: int) -> None:
        self._body, self._wanted, self._sight = body, biomes, sight
        caves = [cave.levels for name, cave in LANDSCAPE.caves.items() if name in biomes]
        self._heights = [body.blocks.max_y - 1, *dict.fromkeys(levels[len(levels) // 2] for levels in caves)]
        self._temperatures = [biome.temperature for name, biome in LANDSCAPE.biomes.items() if name in biomes]
        self._land: dict[Column, str] = {}
        self._void: set[Column] = set()
        here, seen = body.seen.cell, body.memory.biomes
        self._leads = [
            at[::2] for at in seen if seen[at] in biomes and math.dist(at[::2], here[::2]) < WORTH_GOING_BACK
        ]
        self._lookouts: list[tuple[int, ...]] = []
        self.is_guided = bool(biomes)
        self.met = False  # whether one of the biomes has been reached

    def survey(self) -> None:
        body, here = self._body, self._body.seen.cell
        # A server's chunks may only be late, unless they are very near.
        surely_loaded = GRID if body.world.realtime else math.inf
        for column in product(*(range(-(-(n - SIGHT) // GRID) * GRID, n + SIGHT + 1, GRID) for n in here[::2])):
            x, z = column
            if (x, z) in self._land:
                continue
            for y in self._heights:
                if (biome := body.blocks.biome(at := Pos(x, y, z))) is None:
                    self._void.update([(x, z)] if math.dist(column, here[::2]) <= surely_loaded else [])
                    break
                self._void.discard((x, z))
                if (x, z) not in self._land or biome in LANDSCAPE.caves:
                    self._land.setdefault((x, z), biome)
                    note(body.memory.biomes, at, biome)
                if biome in self._wanted and not any(self._is_close(column, past) for past in self._lookouts):
                    self._leads.append((x, z))
        self._lookouts.append(here[::2])
        self.met |= any(self._is_close(lead, here[::2]) for lead in self._leads)
        self.strike_out(here[::2])

    def lead(self) -> tuple[int, ...] | None:
        """The nearest part of a wanted biome that has not had a close look."""
        here = self._body.seen.cell[::2]
        return min(self._leads, key=lambda lead: math.dist(lead, here), default=None)

    def is_lead(self, column: tuple[int, ...]) -> bool:
        return column in self._leads

    def strike_out(self, column: tuple[int, ...]) -> None:
        self._leads = [lead for lead in self._leads if not self._is_close(lead, column)]

    def is_known(self, x: int, z: int, side: int) -> bool:
        """Whether the biomes of a square have been seen, so that it holds no more leads."""
        if not self.is_guided or len(self._heights) > 1:
            return False
        span, seen, top = range(GRID - side // 2, side // 2, GRID), self._body.memory.biomes, self._heights[0]
        samples = [(x + dx, z + dz) for dx, dz in product(span, span)]
        new = [(x, z) for x, z in samples if Pos(x, top, z) not in seen and (x, z) not in self._void]
        if self._void:  # in a world that ends, only what adjoins known land can be more land
            return not any(Pos(x + dx, top, z + dz) in seen for x, z in new for dx, dz in _SIDES)
        return len(new) < _SLIVER

    def is_cut_off(self, x: int, z: int) -> bool:
        """Whether the world is known to end on the way there."""
        if not self._void:
            return False
        far = math.dist((x, z), self._body.seen.cell[::2])
        return any(self._towards(x, z, way) in self._void for way in range(GRID, round(far) + 1, GRID // 2))

    def wrong_way(self, x: int, z: int) -> float:
        """From 0 to about 1, by what is in sight that way: a sea to cross, or the wrong climate."""
        half = min(math.dist((x, z), self._body.seen.cell[::2]) / 2, SIGHT - GRID)
        biome = self._land.get(self._towards(x, z, half), "")
        at_sea = "ocean" in biome and not any("ocean" in wanted for wanted in self._wanted)
        if biome not in LANDSCAPE.biomes or not self._temperatures:
            return at_sea
        unlike = min(abs(LANDSCAPE.biomes[biome].temperature - wanted) for wanted in self._temperatures)
        return 0.3 * at_sea + 0.2 * min(unlike, 1)

    def _is_close(self, one: tuple[int, ...], other: tuple[int, ...]) -> bool:
        return math.dist(one, other) <= self._sight / 2

    def _towards(self, x: int, z: int, blocks: float) -> Column:
        """The sample that lies so far along the way."""
        here = self._body.seen.cell
        share = blocks / max(math.dist((x, z), here[::2]), 1)
        return round((here.x + (x - here.x) * share) / GRID) * GRID, round(
            (here.z + (z - here.z) * share) / GRID
        ) * GRID
