import pytest

from minebrain.world import Cause, Collected, Dig, Equip, Place, Stack, Use, Wait, Walk
from tests.contract.stages import ORIGIN, at


def test_blocks_are_found_nearest_first_even_when_buried(stage):
    stage.set_block(at(5, -4, 0), "emerald_ore")
    stage.set_block(at(-1, -3, 1), "emerald_ore")
    stage.settle()
    assert list(stage.blocks.find(["emerald_ore"], ORIGIN, 16)) == [at(-1, -3, 1), at(5, -4, 0)]
    assert list(stage.blocks.find(["sponge"], ORIGIN, 16)) == []


def test_there_is_nothing_far_away_or_below_the_world_and_air_above_it(stage):
    blocks = stage.blocks
    assert (blocks.min_y, blocks.max_y) == (-64, 319)
    assert blocks.at(at(5000, 0, 0)) is None
    assert blocks.biome(at(5000, 0, 0)) is None
    assert blocks.at(ORIGIN._replace(y=-65)) is None
    assert blocks.name(ORIGIN._replace(y=320)) == "air"
    assert blocks.biome(ORIGIN) == stage.seen.biome


def test_ore_takes_its_time_wears_the_pickaxe_and_drops(stage):
    stage.fill(at(1, 0, -1), at(2, 0, 1), "stone")  # a niche, so that the drop cannot bounce out of reach
    stage.set_block(at(1, 0, 0), "iron_ore")
    stage.hold("stone_pickaxe")
    began = stage.seen.tick
    stage.do(Dig(at(1, 0, 0)))
    assert stage.seen.tick - began >= 22
    assert stage.blocks.name(at(1, 0, 0)) == "air"
    assert Stack("stone_pickaxe", 1, 130) in stage.seen.stacks
    stage.do(Walk((at(1, 0, 0),)))
    [collected] = stage.until(lambda: stage.events(Collected))
    assert collected == Collected(Stack("raw_iron", 1))
    assert stage.seen.carried["raw_iron"] == 1


def test_ore_dug_with_too_weak_a_pickaxe_drops_nothing(stage):
    stage.set_block(at(1, 0, 0), "iron_ore")
    stage.hold("golden_pickaxe")
    stage.do(Dig(at(1, 0, 0)))
    stage.do(Wait(3))
    assert not stage.entities("item")
    assert stage.seen.carried == {"golden_pickaxe": 1}


def test_a_flower_breaks_at_once(stage):
    stage.set_block(at(2, -1, 0), "dirt")
    stage.set_block(at(2, 0, 0), "poppy")
    stage.do(Dig(at(2, 0, 0)))
    assert stage.blocks.name(at(2, 0, 0)) == "air"


def test_digging_straight_down_lands_the_bot_and_placing_at_its_feet_lifts_it(stage):
    stage.hold("diamond_pickaxe")
    for y in (-1, -2, -3):
        stage.do(Dig(at(0, y, 0)))
        assert stage.seen.position.y == pytest.approx(at(0, y, 0).y)
    stage.hold("dirt", 3)
    for y in (-3, -2, -1):
        stage.do(Place(at(0, y, 0), at(0, y - 1, 0)))
        assert stage.seen.position.y == pytest.approx(at(0, y + 1, 0).y)
    assert "dirt" not in stage.seen.carried


def test_gravel_falls_into_the_gap(stage):
    stage.fill(at(2, 0, 0), at(2, 1, 0), "gravel")
    stage.hold("diamond_shovel")
    stage.do(Dig(at(2, 0, 0)))
    stage.until(lambda: (stage.blocks.name(at(2, 0, 0)), stage.blocks.name(at(2, 1, 0))) == ("gravel", "air"))


def test_digs_that_cannot_work_say_why(stage):
    stage.set_block(at(1, 0, 0), "bedrock")
    assert stage.cause_of(Dig(at(7, -1, 0))) == Cause.OUT_OF_REACH
    assert stage.cause_of(Dig(at(0, -2, 0))) == Cause.BLOCKED
    assert stage.cause_of(Dig(at(1, 0, 0))) == Cause.REFUSED
    assert stage.cause_of(Dig(at(0, 0, 1))) == Cause.NOT_FOUND


def test_a_cancelled_dig_leaves_the_block(stage):
    stage.set_block(at(1, 0, 0), "dirt")
    stage.settle()
    stage.world.start(Dig(at(1, 0, 0)))
    stage.world.cancel()
    stage.do(Wait(20))
    assert stage.blocks.name(at(1, 0, 0)) == "dirt"


def test_a_protected_place_can_be_neither_dug_nor_built_on(stage):
    stage.teleport(at(-7, 0, -6))
    stage.protect(at(-8, -1, -8), at(-8, 0, -8))
    stage.hold("diamond_pickaxe")
    assert stage.cause_of(Dig(at(-8, -1, -8))) == Cause.UNDONE
    assert stage.blocks.name(at(-8, -1, -8)) == "stone"
    stage.hold("dirt")
    assert stage.cause_of(Place(at(-8, 0, -8), at(-8, -1, -8))) == Cause.UNDONE
    assert stage.seen.carried["dirt"] == 1


def test_a_block_is_placed_against_a_table_without_opening_it(stage):
    stage.set_block(at(2, 0, 0), "crafting_table")
    stage.hold("cobblestone", 2)
    stage.do(Place(at(1, 0, 0), at(2, 0, 0)))
    assert stage.blocks.name(at(1, 0, 0)) == "cobblestone"
    assert stage.seen.carried == {"cobblestone": 1}


def test_stairs_and_doors_turn_the_way_that_the_bot_looks(stage):
    stage.set_block(at(2, 0, 0), "stone")
    stage.hold("oak_stairs")
    stage.do(Place(at(1, 0, 0), at(2, 0, 0), looking="south", upper=True))
    assert {"facing": "south", "half": "top"}.items() <= stage.blocks.properties(at(1, 0, 0)).items()
    stage.hold("oak_door")
    stage.do(Place(at(0, 0, 2), at(0, -1, 2), looking="west"))
    assert {"facing": "west", "half": "upper"}.items() <= stage.blocks.properties(at(0, 1, 2)).items()


def test_placings_that_cannot_work_say_why(stage):
    assert stage.cause_of(Place(at(1, 0, 0), at(1, -1, 0))) == Cause.MISSING_ITEM
    stage.hold("dirt")
    assert stage.cause_of(Place(at(7, 0, 0), at(7, -1, 0))) == Cause.OUT_OF_REACH
    assert stage.cause_of(Place(at(1, -1, 0), at(2, -1, 0))) == Cause.BLOCKED
    assert stage.cause_of(Place(at(1, 2, 0), at(1, 1, 0))) == Cause.REFUSED
    assert stage.seen.carried == {"dirt": 1}


def test_a_bucket_is_filled_and_poured(stage):
    stage.set_block(at(1, -1, 0), "water")
    stage.set_block(at(0, -1, 1), "air")
    stage.hold("bucket")
    stage.do(Use(at(1, -1, 0)))
    assert (stage.seen.held, stage.blocks.name(at(1, -1, 0))) == ("water_bucket", "air")
    stage.do(Use(at(0, -1, 1)))
    assert (stage.seen.held, stage.blocks.name(at(0, -1, 1))) == ("bucket", "water")


def test_earth_is_tilled_and_sown(stage):
    stage.set_block(at(1, -1, 0), "dirt")
    stage.hold("wooden_hoe")
    stage.do(Use(at(1, -1, 0)))
    assert stage.blocks.name(at(1, -1, 0)) == "farmland"
    stage.hold("wheat_seeds")
    stage.do(Place(at(1, 0, 0), at(1, -1, 0)))
    assert stage.blocks.name(at(1, 0, 0)) == "wheat"


def test_a_night_in_bed_ends_in_the_morning(stage):
    stage.hold("red_bed")
    stage.do(Place(at(1, 0, 0), at(1, -1, 0), looking="east"))
    stage.do(Equip(None))
    stage.set_time(14000)
    stage.until(lambda: stage.seen.time_of_day >= 14000)
    stage.do(Use(at(1, 0, 0)))
    assert stage.seen.sleeping
    stage.until(lambda: stage.seen.time_of_day < 1000 and not stage.seen.sleeping)
