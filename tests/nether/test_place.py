"""The simulator's Nether."""

import json
from collections import Counter
from itertools import product

import numpy as np
import pytest

from minebrain.rules import load_rules
from minebrain.rules.knowledge import STRUCTURES
from minebrain.sim import SimWorld
from minebrain.sim.terrain import GENERATORS, SavedTerrain, make_terrain
from minebrain.sim.terrain.nether.cavern import BIOMES
from minebrain.world import Equip, Pos, Use
from tests.nether.scene import FEET, kinds, nether
from tests.reference import generated
from tests.saves.writing import SaveWriter

RULES = load_rules()
NO_REFLEXES = {"reflexes": dict.fromkeys(("defend", "escape", "shelter", "armor", "arm"), False)}


@pytest.fixture(scope="module")
def terrain():
    return make_terrain(1, RULES, "the_nether")


@pytest.fixture(scope="module")
def blocks(terrain):
    """Of 64 chunks far apart, indexed [chunk, y, z, x]."""
    columns = product(range(0, 72, 9), repeat=2)
    return np.stack([np.concatenate([terrain.section((x, y, z)) for y in range(8)]) for x, z in columns])


def heights_of(blocks, name):
    return np.nonzero(blocks == RULES.blocks[name].id)[1]


def test_it_has_five_biomes_between_bedrock_and_a_sea_of_lava(terrain, blocks):
    assert {terrain.biome(x, z) for x, z in product(range(0, 1152, 144), repeat=2)} == set(BIOMES)
    assert (blocks[:, (0, 127)] == RULES.blocks["bedrock"].id).all()
    assert 0.15 < (blocks[:, 31] == RULES.blocks["lava"].id).mean() < 0.45
    assert blocks[:, :32].all(), "there is no air under the sea's level"


def test_ancient_debris_is_rare_and_mostly_deep(blocks):
    heights = heights_of(blocks, "ancient_debris")
    assert 1.3 < len(heights) / len(blocks) < 2.1  # vanilla has about 1.7
    assert ((heights >= 7) & (heights <= 25)).mean() > 0.5


def test_the_same_seed_gives_the_same_land_in_any_order(terrain):
    keys = list(product(range(16, 22), range(2, 5), range(3)))
    again = GENERATORS["the_nether"](1, RULES)
    assert [terrain.section(key).tobytes() for key in keys] == [again.section(k).tobytes() for k in keys[::-1]][::-1]


@pytest.mark.parametrize("region", [(0, 0), (4, 1), (6, 3)])
def test_no_block_is_in_a_section_that_was_said_to_lack_it(terrain, region):
    for key in product(range(region[0] * 4, region[0] * 4 + 4), range(8), range(region[1] * 4, region[1] * 4 + 4)):
        for block in {RULES.states.blocks[state].id for state in np.unique(terrain.section(key))}:
            assert block in terrain.palette
            assert key in terrain.sections_with(block, *region), RULES.blocks_by_id[block].name


def test_two_structures_in_five_are_fortresses_each_with_spawners_and_wart(terrain):
    structures = [terrain._structure(x, z) for x, z in product(range(6), repeat=2)]
    assert 10 <= Counter(structure.kind for structure in structures)["fortress"] <= 26
    for structure in structures:
        assert structure.chests
        if structure.kind == "fortress":
            assert len(structure.spawners) == 2
            assert RULES.blocks["nether_wart"].id in structure.sections_with


def test_the_loot_of_structures_is_vanillas():
    tables = {"corridor": "nether_bridge", "other": "bastion_other", "treasure": "bastion_treasure"}
    for name, pools in (table for facts in STRUCTURES.values() for table in facts.loot.items()):
        theirs = json.loads(generated(f"data/minecraft/loot_table/chests/{tables[name]}.json").read_text())["pools"]
        for ours, pool in zip(pools, theirs, strict=True):
            weights = Counter()
            for entry in pool["entries"]:
                weights[entry.get("name", "air").removeprefix("minecraft:")] += entry.get("weight", 1)
            assert {item: entry[0] for item, entry in ours.entries.items()} == weights


def test_fire_burns_and_goes_on_burning():
    scene = nether(safety=NO_REFLEXES)
    scene.put(FEET, "fire")
    scene.idle(20)
    scene.teleport((5, 64, 5))
    assert scene.body.seen.burning
    assert scene.body.seen.health < 20


def test_poured_water_boils_away():
    scene = nether({"water_bucket": 1})
    scene.body.do(Equip("water_bucket"))
    scene.body.do(Use(Pos(1, 64, 0)))
    assert (scene.block(1, 64, 0), scene.inventory()) == ("air", {"bucket": 1})


def test_a_bed_explodes():
    scene = nether()
    scene.put((2, 64, 0), "red_bed")
    scene.world.start(Use(Pos(2, 64, 0)))
    while scene.world.poll() is None:
        pass
    assert [event.cause for event in scene.world.events() if hasattr(event, "cause")] == ["an exploding bed"]


def test_a_spawner_works_only_while_a_player_is_near():
    scene = nether(safety=NO_REFLEXES)
    scene.fill((18, 63, -2), (22, 63, 2), "nether_bricks")
    scene.put((20, 64, 0), "spawner")
    scene.idle(200)
    assert not scene.mobs()
    scene.teleport((6, 64, 0))
    scene.idle(55)
    assert set(kinds(scene)) == {"blaze"}


@pytest.mark.parametrize(("mob", "lingers"), [("blaze", "burning"), ("wither_skeleton", "withering"), ("ghast", None)])
def test_its_monsters_hurt(mob, lingers):
    scene = nether(safety=NO_REFLEXES)
    scene.spawn(mob, (6, 64, 0))
    assert scene.body.wait_until(lambda: scene.body.seen.health < 17, 1200)
    assert scene.body.seen.burning or lingers != "burning"
    if lingers:
        scene.teleport((200, 64, 0))
        scene.stage.set_vitals(health=10, food=10)
        scene.idle(100)
        assert scene.body.seen.health <= 8


@pytest.mark.parametrize("place", ["w/DIM-1", "w_nether/DIM-1"])
def test_a_saves_nether_is_read_and_goes_on_beyond_its_chunks(tmp_path, place):
    SaveWriter().write(tmp_path / "w")
    below = SaveWriter(layers=["air"])
    below.blocks |= {(3, 70, 3): "netherrack", (4, 71, 3): "gold_block"}
    below.write(tmp_path, place, level=False)
    world = SimWorld(terrains={"overworld": SavedTerrain(tmp_path / "w")})
    world.stage.teleport((3, 71, 3), "the_nether")
    assert list(world.blocks.find(["gold_block"], Pos(3, 71, 3), 20)) == [(4, 71, 3)]
    assert (world.blocks.name(Pos(3, 127, 3)), world.blocks.name(Pos(60, 127, 3))) == ("air", "bedrock")
