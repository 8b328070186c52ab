"""The biomes beyond the spawn, what is in the caves, villages, and what time does to leaves and dirt."""

import json
from collections import Counter
from itertools import product

import numpy as np
import pytest

from minebrain.rules import load_rules
from minebrain.rules.knowledge import FARMING, LANDSCAPE
from minebrain.sim import SimWorld
from minebrain.sim.grid import Grid
from minebrain.sim.mechanics.support import is_supported
from minebrain.sim.terrain import make_terrain
from minebrain.sim.terrain.land import NATIVE
from minebrain.world import Dig, Pos
from tests.reference import generated
from tests.sim.scenes import EAST, UNDER_EAST, do, everything, lawn, wait

RULES = load_rules()
REALM = sorted(product(range(-7, 8), repeat=2), key=lambda region: np.hypot(*region))
MINUTE = 1200


@pytest.fixture(scope="module")
def terrain():
    return make_terrain(0, RULES)


def first(terrain, name):
    block = RULES.blocks[name]
    wanted = np.frombuffer(RULES.states.mask([block]), bool)
    for key in (key for region in REALM for key in terrain.sections_with(block.id, *region)):
        if len(cells := np.argwhere(wanted[terrain.section(key)])):
            y, z, x = cells[0].tolist()
            return Pos(key[0] * 16 + x, key[1] * 16 + y, key[2] * 16 + z)
    return None


@pytest.mark.parametrize("seed", [1, 2])
def test_every_biome_with_a_province_is_within_a_walk_and_none_of_the_rare_ones_by_the_spawn(seed):
    terrain = make_terrain(seed, RULES)
    x, _, z = terrain.spawn

    def within(blocks):
        return {terrain.biome(x + dx, z + dz) for dx, dz in product(range(-blocks, blocks + 1, 32), repeat=2)}

    assert within(448) >= {name for name, biome in LANDSCAPE.biomes.items() if biome.levels}
    assert within(128) <= {*NATIVE, "deep_ocean"}


def test_what_the_rules_place_in_a_biome_is_found_there_and_rests_on_something(terrain):
    grid = Grid(terrain, RULES)
    for name in filter(LANDSCAPE.biomes_with, RULES.blocks):
        assert (at := first(terrain, name)), name
        assert is_supported(grid, at, name, grid.state(*at)), (name, at)
    for name in ("cocoa", "red_sand", "lily_pad", "sculk", "pointed_dripstone", "pink_petals"):
        x, y, z = first(terrain, name)
        assert terrain.biome(x, z, y) in LANDSCAPE.biomes_with(name), name


@pytest.mark.parametrize(
    "name", ["cocoa", "red_sand", "fire_coral", "blue_ice", "moss_block", "sculk", "bell", "calcite"]
)
def test_a_search_is_told_of_every_section_where_the_rarer_things_are(terrain, name):
    x, _, z = first(terrain, name)
    for y in range(-4, 8):
        key = (x >> 4, y, z >> 4)
        for block in {RULES.states.blocks[state] for state in np.unique(terrain.section(key)).tolist()}:
            assert block.id in terrain.palette, block.name
            assert key in terrain.sections_with(block.id, x >> 6, z >> 6), block.name


def test_a_geode_is_amethyst_in_calcite_in_basalt(terrain):
    x, y, z = first(terrain, "amethyst_cluster")
    row = terrain.section((x >> 4, y >> 4, z >> 4))[8, 8, :8].tolist()
    names = dict.fromkeys(
        RULES.states.blocks[state].name.replace("budding_amethyst", "amethyst_block") for state in row
    )
    assert [name for name in names if name in (*LANDSCAPE.geode.shells, "air")][-4:] == [*LANDSCAPE.geode.shells, "air"]


def test_a_village_has_beds_work_and_ripe_fields_for_its_villagers(terrain):
    bell = first(terrain, "bell")
    world = SimWorld(0, difficulty="peaceful")
    world.stage.teleport(bell.offset(x=1))
    wait(world, 60)

    def count(*names):
        return Counter(world.blocks.name(at) for at in world.blocks.find(names, bell, 30))

    assert sum(entity.kind == "villager" for entity in world.observe().entities) == 6
    assert (count("white_bed").total(), len(count(*LANDSCAPE.job_sites)), count("composter").total()) == (10, 5, 3)
    assert set(count(*FARMING.crops_by_block)) == set(FARMING.crops_by_block)
    assert {world.blocks.properties(at)["age"] for at in world.blocks.find(["carrots"], bell, 30)} == {"7"}


def test_the_biomes_are_the_games_and_as_warm():
    for name, biome in LANDSCAPE.biomes.items():
        facts = json.loads(generated(f"data/minecraft/worldgen/biome/{name}.json").read_text())
        assert biome.temperature == facts["temperature"], name
        features = " ".join(feature for step in facts["features"] for feature in step)
        telling = {"melon": "melon", "bamboo": "bamboo", "cactus": "cactus", "lily_pad": "waterlily", "kelp": "kelp"}
        for block, word in (telling | {"sweet_berry_bush": "berry", "sunflower": "sunflower"}).items():
            assert (name in LANDSCAPE.biomes_with(block)) == (word in features), (name, block)


def crown(world, log, away=1, **state):
    world.stage.set_block(log, "oak_log")
    cells = [log.offset(x * away, 1, z * away) for x, z in product(range(3), repeat=2)]
    for cell in cells:
        world.stage.set_block(cell, "oak_leaves", **state)
    return cells


def test_leaves_decay_once_no_log_is_within_six_steps():
    world = lawn()
    wild, held = crown(world, EAST), crown(world, Pos(-2, 64, 0), away=-1)
    world.stage.set_block(Pos(-4, 66, -2), "oak_log")
    do(world, Dig(EAST))
    do(world, Dig(Pos(-2, 64, 0)))
    assert {world.blocks.name(cell) for cell in wild} == {"oak_leaves"}
    wait(world, 9 * MINUTE)
    assert {world.blocks.name(cell) for cell in wild} == {"air"}
    assert {world.blocks.name(cell) for cell in held} == {"oak_leaves"}


def test_leaves_that_a_player_placed_stay():
    world = lawn()
    hedge = crown(world, EAST, persistent="true")
    do(world, Dig(EAST))
    wait(world, 9 * MINUTE)
    assert {world.blocks.name(cell) for cell in hedge} == {"oak_leaves"}


def test_grass_spreads_to_bare_dirt_under_the_sky_only():
    world, covered = lawn(), Pos(5, 63, 5)
    world.stage.set_block(covered.offset(y=1), "stone")
    world.stage.set_block(covered, "dirt")
    do(world, Dig(UNDER_EAST))
    assert world.blocks.name(UNDER_EAST.offset(y=-1)) == "dirt"
    wait(world, 9 * MINUTE)
    assert [world.blocks.name(at) for at in (UNDER_EAST.offset(y=-1), covered)] == ["grass_block", "dirt"]


def test_seagrass_leaves_water_and_is_not_washed_away():
    world = lawn("shears")
    pond = [UNDER_EAST.offset(x=x) for x in range(3)]
    for cell, name in zip(pond, ("seagrass", "seagrass", "water"), strict=True):
        world.stage.set_block(cell, name)
    do(world, Dig(pond[0]))
    wait(world, 40)
    assert [world.blocks.name(cell) for cell in pond] == ["water", "seagrass", "water"]
    assert everything(world)["seagrass"] == 1


@pytest.mark.parametrize(("plant", "height"), [("cactus", 3), ("bamboo", 14)])
def test_a_stalk_grows_to_its_height_and_no_more(plant, height):
    world = lawn(difficulty="peaceful")
    world.stage.set_block((4, 63, 0), "sand")
    world.stage.set_block((4, 64, 0), plant)
    wait(world, 100 * MINUTE)
    assert [world.blocks.name(Pos(4, 64 + up, 0)) for up in range(height + 1)] == [*[plant] * height, "air"]


def test_kelp_that_is_cut_comes_down_and_grows_again_to_the_surface():
    world = lawn(difficulty="peaceful")
    stalk = [Pos(1, y, 0) for y in range(61, 64)]
    for cell, name in zip(stalk, ("kelp_plant", "kelp_plant", "kelp"), strict=True):
        world.stage.set_block(cell, name)
    world.stage.set_block((0, 63, 0), "water")
    wait(world, 20)
    do(world, Dig(stalk[1]))
    wait(world, 20)
    assert ([world.blocks.name(cell) for cell in stalk], everything(world)["kelp"]) == (["kelp", "water", "water"], 2)
    world.stage.teleport(Pos(5, 64, 0))
    wait(world, 50 * MINUTE)
    assert [world.blocks.name(cell) for cell in stalk] == ["kelp_plant", "kelp_plant", "kelp"]


def test_berries_ripen_in_about_six_minutes_a_stage():
    world = lawn(difficulty="peaceful")
    bushes = [Pos(x, 64, 5) for x in range(20)]
    world.stage.fill(bushes[0], bushes[-1], "sweet_berry_bush", age=1)
    for minutes, ripe in ((3, range(3)), (40, [20])):
        wait(world, minutes * MINUTE)
        assert sum(world.blocks.properties(bush)["age"] == "3" for bush in bushes) in ripe
