"""Looking for what is out of sight: by its biome, from memory, and not for long where the world lacks it."""

import math

import pytest

import minebrain
from minebrain import Config
from minebrain.body.memory import Memory
from minebrain.rules import load_rules
from minebrain.sim import Fault
from minebrain.skills.searching.charting import biomes_of_blocks
from minebrain.world import Cause, Pos
from tests.body.scene import Scene
from tests.play import lawn, play
from tests.saves.writing import SaveWriter

MINUTE = 1200


@pytest.mark.parametrize(
    ("blocks", "some", "none"),
    [
        (["cocoa"], {"jungle"}, {"desert", "taiga"}),
        (["emerald_ore", "deepslate_emerald_ore"], {"meadow", "grove"}, {"jungle"}),
        (["clay"], {"river", "lush_caves"}, {"desert"}),
        (["azalea_leaves"], {"lush_caves"}, {"deep_dark"}),
    ],
)
def test_the_rules_say_where_to_look(blocks, some, none):
    biomes = set(biomes_of_blocks(load_rules(), blocks))
    assert (some - biomes, none & biomes) == (set(), set())


@pytest.mark.parametrize("blocks", [["oak_log"], ["gold_ore"], ["jungle_log", "birch_log"], ["pumpkin"]])
def test_what_may_be_anywhere_has_no_biome(blocks):
    assert biomes_of_blocks(load_rules(), blocks) == ()


def test_it_goes_straight_to_a_biome_that_it_remembers_and_remembers_more():
    scene = Scene(flat=False, seed=0, difficulty="peaceful")
    terrain, start = scene.stage._bot.level.grid.terrain, scene.body.seen.cell
    grid = [(x, z) for x in range(-416, 480, 32) for z in range(-416, 480, 32)]
    x, z = min((at for at in grid if terrain.biome(*at) == "cherry_grove"), key=lambda at: math.dist(at, start[::2]))
    scene.body.memory.biomes[Pos(x, 318, z)] = "cherry_grove"
    scene.act("mine_block", block="cherry_log", count=1)
    assert scene.has("cherry_log")
    assert scene.body.seen.tick < math.dist((x, z), start[::2]) * 6 + MINUTE
    assert len(set(Memory.from_json(scene.body.memory.to_json()).biomes.values())) > 4


@pytest.mark.parametrize("goal", ["get 1 jungle_log", "find a mesa"])
def test_on_a_flat_world_a_search_soon_ends_and_says_why(goal):
    result = play(goal, at=lawn(trees=0)).result
    assert (result.status, "flat and the same everywhere" in result.reason) == ("blocked", True)
    assert result.ticks < 3 * MINUTE


def test_a_hunt_for_what_the_land_lacks_is_one_long_search_and_not_nine():
    result = minebrain.run(Config(goals=[{"text": "kill an allay"}], world={"difficulty": "peaceful"}))
    assert (result.status, "found no allay" in result.reason) == ("blocked", True)
    assert 10 * MINUTE < result.ticks < 30 * MINUTE


def test_in_a_save_that_ends_the_search_ends_too_and_names_the_biome(tmp_path):
    folder = SaveWriter(radius=2).write(tmp_path)
    result = minebrain.run(Config(world={"save": str(folder)}, goals=[{"text": "get 1 cactus"}]))
    assert "this world ends close by, and I found no desert" in result.reason
    assert result.ticks < MINUTE


def test_under_coral_it_stands_on_the_bed_to_dig():
    scene = Scene({"wooden_pickaxe": 1}, difficulty="peaceful")
    scene.fill((3, 60, -4), (11, 63, 4), "water")
    scene.fill((7, 60, 0), (7, 61, 0), "brain_coral_block")
    scene.put((7, 62, 0), "brain_coral")
    scene.act("mine_block", block="brain_coral_block", count=1)
    assert (scene.has("dead_brain_coral_block"), scene.body.seen.tick < MINUTE) == (1, True)


def test_a_tool_that_is_lost_on_the_way_is_named_as_the_cause():
    scene = Scene({"stone_pickaxe": 1}, faults=[Fault(tick=100, kind="lose", item="stone_pickaxe")])
    assert scene.fails("mine_block", block="calcite", count=1).cause == Cause.MISSING_TOOL
