"""The cavern, its ores, its growth and its structures, put together a section at a time."""

import random
from collections.abc import Collection, Sequence
from functools import cached_property, lru_cache
from itertools import count, product

import numpy as np

from minebrain.rules import Rules
from minebrain.rules.knowledge import STRUCTURES
from minebrain.saves import Animal, StoredItem
from minebrain.sim.terrain.base import LAYERS, REGION, Terrain
from minebrain.sim.terrain.caves import touching
from minebrain.sim.terrain.nether import bastion, fortress
from minebrain.sim.terrain.nether.cavern import BIOMES, LAVA_LEVEL, ROOF, SOILS, Cavern, biomes
from minebrain.sim.terrain.nether.growth import GROWTH_BLOCKS, Growth
from minebrain.sim.terrain.nether.masonry import Masonry
from minebrain.sim.terrain.noise import Noise, rolls
from minebrain.sim.terrain.ores import Deposits, Veins
from minebrain.world import Pos, Section, SectionKey

_BUILDERS = {
    "fortress": (fortress.build_fortress, fortress.HEIGHTS),
    "bastion_remnant": (bastion.build_bastion, bastion.HEIGHTS),
}
_SPACING = STRUCTURES["fortress"].spacing
_SEPARATION = 64
_REACH = max(fortress.REACH, bastion.REACH)
_TOP_LAYER = ROOF >> 4
_UP = np.arange(16, dtype=np.int16)[:, None, None]
_BEDROCK = rolls(4096, 2).reshape(16, 16, 16) % 5 >= _UP  # it thins out over five blocks
_DEPTHS = np.array(list(SOILS.values()))
_ALL_ROCK = np.full((REGION, REGION), ROOF)


class _NetherRegion:
    def __init__(self, cavern: Cavern, rules: Rules, deposits: Deposits, key: tuple[int, ...]) -> None:
        self.cavern, self._rules, self._deposits, self._key = cavern, rules, deposits, key

    @cached_property
    def veins(self) -> Veins:
        return Veins(self._deposits, _ALL_ROCK, self.cavern.biome, self._key)

    @cached_property
    def growth(self) -> Growth:
        return Growth(self.cavern, self._rules)


class Nether(Terrain):
    def __init__(self, seed: int, rules: Rules) -> None:
        self._seed, self.rules = ~seed, rules  # so that it is no echo of the overworld
        kinds = [kind for kind in rules.deposits if kind.biomes.intersection(BIOMES)]
        self._noise, self._deposits = Noise(self._seed), Deposits(rules, kinds, BIOMES)
        self._region = lru_cache(maxsize=100)(self._make_region)
        self._structure = lru_cache(maxsize=32)(self._make_structure)
        self._structures_in = lru_cache(maxsize=256)(self._find_structures)
        self._holding = lru_cache(maxsize=2048)(self._find_sections)
        self._soils = np.array([self._id(name) for name in SOILS], np.uint16)
        self._natural = {*map(self._id, (*SOILS, *GROWTH_BLOCKS, "air", "bedrock")), *self._deposits.ids}
        self.palette = frozenset([*self._natural, *map(self._id, fortress.FORTRESS_BLOCKS + bastion.BASTION_BLOCKS)])

    @cached_property
    def spawn(self) -> Pos:
        """Bare, open ground, in the nearest region that has plenty."""
        for ring in count():
            for region_x, region_z in product(range(-ring, ring + 1), repeat=2):
                cavern = self._region(region_x, region_z).cavern
                places = np.argwhere((cavern.headroom > 8) & ~cavern.covered_by("magma_block"))
                for z, x in places[len(places) // 2 :].tolist() if len(places) > REGION * REGION // 2 else ():
                    feet = Pos(region_x * REGION + x, cavern.floor.item(z, x) + 1, region_z * REGION + z)
                    column = self.chunk(feet.x >> 4, feet.z >> 4)[feet.y - LAYERS.start * 16 - 1 :, z & 15, x & 15]
                    if column[0] != self._id("magma_block") and not column[1:4].any():
                        return feet
        raise AssertionError("the rings never end")

    def height(self, x: int, z: int) -> int:
        return int(self._region(x >> 6, z >> 6).cavern.floor.item(z & 63, x & 63))

    def biome(self, x: int, z: int, y: int | None = None) -> str:
        return BIOMES[self._region(x >> 6, z >> 6).cavern.biome.item(z & 63, x & 63)]

    def cave_in(self, x: int, layer: int, z: int) -> int | None:
        column = self.section((x >> 4, layer, z >> 4))[:, z & 15, x & 15].tolist()
        return layer * 16 + column.index(0) if 0 in column and layer <= _TOP_LAYER else None

    def section(self, key: SectionKey) -> Section:
        x, y, z = key
        if not 0 <= y <= _TOP_LAYER:
            return np.full((16, 16, 16), 0 if y > 0 else self._id("bedrock"), np.uint16)
        region, up = self._region(x >> 2, z >> 2), _UP + y * 16
        cavern, window = region.cavern, np.s_[(z & 3) * 16 : (z & 3) * 16 + 16, (x & 3) * 16 : (x & 3) * 16 + 16]
        depth = cavern.floor[window] - up
        ledge = (up >= cavern.ledge_foot[window]) & (up <= cavern.ledge[window])
        hollow = (depth < 0) & (up < cavern.ceiling[window]) & ~ledge
        blocks = np.full((16, 16, 16), self._id("netherrack"), np.uint16)
        if not hollow.all():
            region.veins.lay(blocks.reshape(-1), x, y, z, touching(hollow & (up > LAVA_LEVEL)))
            soil = cavern.soil[window]
            blocks = np.where((depth >= 0) & (depth < _DEPTHS[soil]), self._soils[soil], blocks)
        blocks[hollow] = self._id("lava") if y * 16 <= LAVA_LEVEL else 0  # the sea ends with a section
        if y in (0, _TOP_LAYER):
            blocks[_BEDROCK[::-1] if y else _BEDROCK] = self._id("bedrock")
        if y * 16 > LAVA_LEVEL and hollow.any():
            region.growth.lay(blocks.reshape(-1), y * 16 + (z & 3) * 4 + (x & 3))
        for structure in self._structures_in(x >> 2, z >> 2):
            structure.lay(blocks, key)
        return blocks

    def sections_with(self, block: int, region_x: int, region_z: int) -> Sequence[SectionKey]:
        return self._holding(block, region_x, region_z)

    def animals(self, region_x: int, region_z: int) -> list[Animal]:
        dwellers = (mob for structure in self._structures_in(region_x, region_z) for mob in structure.dwellers)
        return [mob for mob in dwellers if _lies_in(mob.at, region_x, region_z)]

    def containers(self, region_x: int, region_z: int) -> dict[Pos, list[StoredItem]]:
        chests = (chest for structure in self._structures_in(region_x, region_z) for chest in structure.chests.items())
        return {at: items for at, items in chests if _lies_in(at, region_x, region_z)}

    def built(self, names: Collection[str], region_x: int, region_z: int) -> list[Pos]:
        structures = self._structures_in(region_x, region_z) if "spawner" in names else ()
        return [at for structure in structures for at in structure.spawners if _lies_in(at, region_x, region_z)]

    def _find_sections(self, block: int, region_x: int, region_z: int) -> list[SectionKey]:
        keys = {
            key
            for structure in self._structures_in(region_x, region_z)
            for key in structure.sections_with.get(block, ())
            if (key[0] >> 2, key[2] >> 2) == (region_x, region_z)
        }
        slots = self._natural_slots(block, self._region(region_x, region_z)) if block in self._natural else ()
        return sorted(keys | {(region_x * 4 + (at & 3), at >> 4, region_z * 4 + (at >> 2 & 3)) for at in slots})

    def _natural_slots(self, block: int, region: _NetherRegion) -> list[int]:
        """Each as `(layer * 4 + z) * 4 + x`."""
        name, cavern = self.rules.blocks_by_id[block].name, region.cavern
        if name in ("air", "netherrack", "bedrock"):
            return list(range(16 * (len(LAYERS) + LAYERS.start if name == "air" else _TOP_LAYER + 1)))
        slots = region.growth.slots_with(block) if name in GROWTH_BLOCKS else []
        if block in self._deposits.ids:
            slots += (region.veins.slots_with(block) + LAYERS.start * 16).tolist()
        if name in SOILS:
            z, x = np.nonzero(cavern.covered_by(name) | ((cavern.floor < LAVA_LEVEL) & (name == "lava")))
            for y in (cavern.floor[z, x], cavern.floor[z, x] - SOILS[name] + 1):
                slots += np.unique((y >> 4) * 16 + (z >> 4) * 4 + (x >> 4)).tolist()
        return slots

    def _make_region(self, x: int, z: int) -> _NetherRegion:
        return _NetherRegion(Cavern(self._noise, self._seed, x, z), self.rules, self._deposits, (self._seed, x, z))

    def _find_structures(self, region_x: int, region_z: int) -> list[Masonry]:
        """Those that may reach into the region."""
        across, along = (
            range((region * REGION - _REACH) // _SPACING, ((region + 1) * REGION + _REACH) // _SPACING + 1)
            for region in (region_x, region_z)
        )
        return [self._structure(x, z) for x, z in product(across, along)]

    def _make_structure(self, square_x: int, square_z: int) -> Masonry:
        dice = random.Random(f"{self._seed} structure {square_x} {square_z}")
        x, z = (square * _SPACING + dice.randrange(0, _SPACING - _SEPARATION, 16) for square in (square_x, square_z))
        biome = BIOMES[biomes(self._noise, x >> 6, z >> 6).item(z & 63, x & 63)]
        kinds = [kind for kind in _BUILDERS if biome not in STRUCTURES[kind].not_in]
        (kind,) = dice.choices(kinds, [STRUCTURES[kind].weight for kind in kinds])
        build, heights = _BUILDERS[kind]
        masonry = Masonry(kind, Pos(x, dice.randint(*heights), z), self.rules, dice)
        build(masonry)
        return masonry

    def _id(self, name: str) -> int:
        return self.rules.blocks[name].id


def _lies_in(at: Pos, region_x: int, region_z: int) -> bool:
    return (at.x // REGION, at.z // REGION) == (region_x, region_z)
