from collections import Counter
from itertools import product

import numpy as np
import pytest

from minebrain.rules import load_rules
from minebrain.sim import SimWorld
from minebrain.sim.terrain import MIN_Y, SEA_LEVEL, make_terrain
from minebrain.sim.terrain.land import NATIVE
from minebrain.world import SIGHT, Pos

RULES = load_rules()
COMMON_BLOCKS = """oak_log birch_log spruce_log oak_leaves birch_leaves spruce_leaves dirt grass_block sand gravel clay
stone granite diorite andesite deepslate tuff sandstone obsidian coal_ore iron_ore copper_ore gold_ore redstone_ore
lapis_ore diamond_ore sugar_cane cactus pumpkin dandelion poppy cornflower short_grass water lava bedrock"""


def ids(*names):
    return [RULES.blocks[name].id for name in names]


@pytest.fixture(scope="module")
def chunks():
    terrain = make_terrain(3, RULES)
    return np.stack([terrain.chunk(x * 3, z * 3) for x, z in product(range(-6, 6), repeat=2)])


@pytest.mark.parametrize("metal", ["coal", "iron", "copper", "gold", "redstone", "lapis", "diamond"])
def test_ore_lies_at_the_heights_and_about_the_rates_in_the_rules(chunks, metal):
    ore = f"{metal}_ore"
    deposits = [deposit for deposit in RULES.deposits if deposit.block == ore and not deposit.biomes]
    levels = range(MIN_Y, 48)  # all of it underground
    expected = np.array([sum(deposit.blocks_per_chunk(y) for deposit in deposits) for y in levels])
    found = np.isin(chunks[:, : len(levels)], ids(*RULES.variants(ore))).sum(axis=(0, 2, 3)) / len(chunks)
    # The rules count a vein at its nominal size. As in vanilla, small ones come out smaller and large ones larger.
    assert 0.45 < found.sum() / expected.sum() < 1.4
    assert np.average(levels, weights=found) == pytest.approx(np.average(levels, weights=expected), abs=5)
    anywhere = [sum(each.blocks_per_chunk(y) for each in RULES.deposits if each.block == ore) for y in levels]
    assert not found[np.convolve(anywhere, np.ones(9), "same") == 0].any()


def test_the_ground_is_layered_and_has_caves(chunks):
    assert (chunks[:, 0] == ids("bedrock")).all()
    assert not (chunks[:, :-MIN_Y] == ids("stone")).any()
    assert not (chunks[:, 8 - MIN_Y :] == ids("deepslate")).any()
    assert not (chunks[:, SEA_LEVEL + 1 - MIN_Y :] == ids("water")).any()
    assert 0.03 < (chunks[:, 10:100] == 0).mean() < 0.12


def test_no_sea_hangs_over_air(chunks):
    water, air = chunks[:, 20:] == ids("water"), chunks[:, 20:] == 0
    assert water.any()
    assert not (water[:, 1:] & air[:, :-1]).any()
    assert not (water[..., 1:] & air[..., :-1]).any()


@pytest.mark.parametrize("seed", [0, 1, -7, 2**70])
def test_every_common_block_is_within_a_thousand_blocks(seed):
    terrain, missing = make_terrain(seed, RULES), COMMON_BLOCKS.split()
    for region in sorted(product(range(-15, 16), repeat=2), key=lambda region: np.hypot(*region)):
        missing = [
            name
            for name in missing
            if not any((terrain.section(key) == ids(name)).any() for key in terrain.sections_with(*ids(name), *region))
        ]
        if not missing:
            break
    assert not missing


@pytest.mark.parametrize("seed", range(3))
def test_every_lowland_biome_is_within_a_thousand_blocks(seed):
    terrain = make_terrain(seed, RULES)
    met = {
        terrain.biome(x + step, z + step)
        for x, z in product(range(-896, 896, 128), repeat=2)
        for step in range(0, 64, 4)
    }
    assert met >= set(NATIVE) - {"windswept_hills"}


@pytest.mark.parametrize(("seed", "region"), [(0, (0, 0)), (1, (1, 0)), (1, (-3, -7)), (4, (-1, -1)), (5, (90, -40))])
def test_a_search_is_told_of_every_section_that_holds_the_block(seed, region):
    terrain = make_terrain(seed, RULES)
    for x, y, z in product(range(4), range(-4, 12), range(4)):
        key = (region[0] * 4 + x, y, region[1] * 4 + z)
        for block in {RULES.states.blocks[state].id for state in np.unique(terrain.section(key)).tolist()}:
            assert block in terrain.palette
            assert key in terrain.sections_with(block, *region), RULES.blocks_by_id[block].name


def test_a_search_for_what_is_not_there_names_no_section():
    world = SimWorld(0)
    assert not list(world.blocks.sections_with(ids("oak_planks", "netherrack"), world.observe().cell, SIGHT))


def test_the_bot_begins_on_grass_among_herds_and_not_always_among_oaks():
    oakless, animals = 0, Counter()
    for seed in range(25):
        world = SimWorld(seed, difficulty="peaceful")
        feet = world.observe().cell
        assert [world.blocks.name(feet.offset(y=up)) for up in (-1, 0, 1)] == ["grass_block", "air", "air"]
        oakless += next(world.blocks.find(["oak_log"], feet, SIGHT), None) is None
        animals.update(entity.kind for entity in world.observe().entities)
    assert 0 < oakless < 12
    assert {kind for kind, _ in animals.most_common(4)} == {"cow", "pig", "sheep", "chicken"}
    assert 30 < animals.total() / 25 < 85  # four in a tenth of the 200 chunks in sight, where they are grass


def test_only_what_is_in_sight_is_loaded_and_changes_outlast_a_journey():
    world = SimWorld(0)
    home, far = world.observe().cell, Pos(3000, 60, 0)
    world.stage.set_block(home.offset(y=-3), "gold_block")
    herd = {entity.id for entity in world.observe().entities}
    assert (world.blocks.at(far), world.blocks.biome(far), world.blocks.at(Pos(0, -65, 0))) == (None, None, None)
    world.stage.teleport(Pos(3000, make_terrain(0, RULES).height(3000, 0) + 1, 0))
    assert world.blocks.at(far) is not None
    assert world.blocks.at(home) is None
    world.stage.teleport(home)
    assert list(world.blocks.find(["gold_block"], home, SIGHT)) == [home.offset(y=-3)]
    assert {entity.id for entity in world.observe().entities} == herd


def test_what_is_dug_in_one_world_is_whole_in_the_next_of_that_seed():
    first = SimWorld(seed=2)
    ground = first.observe().cell.offset(y=-1)
    first.stage.set_block(ground, "gold_block")
    assert SimWorld(seed=2).blocks.name(ground) == "grass_block"
