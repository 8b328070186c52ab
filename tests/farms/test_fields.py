from itertools import product

import pytest

from minebrain.testing import Scene


def garden(**inventory):
    scene = Scene(inventory)
    scene.add_player("Sam", (2, 64, -2))
    return scene


def let_grow(scene, minutes):
    """Far quicker than `play`, since the bot does not look about meanwhile."""
    world = scene._world
    clock = world.player.level.clock
    end = clock.tick + minutes * 1200
    while clock.tick < end:
        clock.advance(end)
    world.universe.refresh()


def cells_of(scene, block, y=64):
    return [(x, y, z) for x, z in product(range(-30, 31), repeat=2) if scene.block(x, y, z) == block]


def is_wet(scene, at):
    return any(scene.block(at[0] + x, 63, at[2] + z) == "water" for x, z in product(range(-4, 5), repeat=2))


def test_a_field_lies_about_the_pond_and_has_a_name():
    scene = garden(carrot=30, stone_hoe=1)
    scene.set_block((-15, 63, 9), "water")
    said = scene.say("Sam", "set up a carrot field")
    plants = cells_of(scene, "carrots")
    assert len(plants) >= 24 and all(is_wet(scene, at) for at in plants), said
    scene.teleport((10, 64, 10))
    scene.say("Sam", "go to the field")
    assert scene.position[0] < -5


def test_a_water_hole_is_dug_and_filled_from_a_far_lake():
    scene = garden(wheat_seeds=48, iron_hoe=1, bucket=1)
    scene.fill((40, 63, 40), (43, 63, 43), "water")
    said = scene.say("Sam", "make a wheat farm here")
    plants = cells_of(scene, "wheat")
    assert len(plants) == 48 and all(is_wet(scene, at) for at in plants), said


@pytest.mark.parametrize("order", ["make a fenced carrot field", "make a carrot farm and put a fence around it"])
def test_the_fence_goes_round_the_new_field_and_not_an_older_one(order):
    scene = garden(potato=4, carrot=24, iron_hoe=1, birch_fence=40, birch_fence_gate=1)
    scene.say("Sam", "make a 2x2 potato patch")
    scene.set_block((-15, 63, 9), "water")
    said = scene.say("Sam", order)
    fence, plants = cells_of(scene, "birch_fence"), cells_of(scene, "carrots")
    assert len(plants) == 24 and len(cells_of(scene, "birch_fence_gate")) == 1, said
    assert all(min(f[i] for f in fence) < at[i] < max(f[i] for f in fence) for at in plants for i in (0, 2))


def test_a_field_with_no_water_is_said_to_be_dry():
    scene = garden(potato=6, iron_hoe=1)
    assert "no water" in scene.say("Sam", "make a 3x2 potato patch")[-1]
    assert len(cells_of(scene, "potatoes")) == 6


def test_a_second_field_keeps_clear_of_the_first():
    scene = garden(potato=24, beetroot_seeds=24, iron_hoe=1)
    scene.fill((8, 63, -12), (8, 63, 12), "water")
    scene.say("Sam", "make a potato farm")
    scene.say("Sam", "make a beetroot farm")
    assert len(cells_of(scene, "potatoes")) >= 15 and len(cells_of(scene, "beetroots")) >= 15


@pytest.mark.parametrize(("fruit", "drop"), [("melon", "melon_slice"), ("pumpkin", "pumpkin")])
def test_fruit_grows_beside_its_stems_and_the_harvest_leaves_them(fruit, drop):
    scene = garden(**{f"{fruit}_seeds": 8}, iron_hoe=1)
    scene.set_block((9, 63, 0), "water")
    scene.say("Sam", f"make a {fruit} farm")
    let_grow(scene, minutes=70)
    assert cells_of(scene, fruit) and cells_of(scene, f"attached_{fruit}_stem")
    said = scene.say("Sam", f"harvest the {fruit}s")
    assert scene.inventory().get(drop), said
    assert len(cells_of(scene, f"{fruit}_stem") + cells_of(scene, f"attached_{fruit}_stem")) == 8


def test_cane_is_planted_on_the_bank_and_cut_above_its_root():
    scene = garden(sugar_cane=5)
    scene.fill((8, 63, -6), (9, 63, 6), "water")
    said = scene.say("Sam", "make a sugar cane farm")
    roots = cells_of(scene, "sugar_cane")
    assert len(roots) == 5, said
    let_grow(scene, minutes=60)
    assert not cells_of(scene, "sugar_cane", y=67)
    said = scene.say("Sam", "harvest the sugar cane")
    assert scene.inventory().get("sugar_cane", 0) >= 8 and cells_of(scene, "sugar_cane") == roots, said


def test_a_pumpkin_with_no_stem_is_no_part_of_the_harvest():
    scene = garden()
    scene.set_block((5, 63, 0), "farmland")
    scene.set_block((5, 64, 0), "carrots", age=7)
    scene.set_block((6, 64, 0), "pumpkin")
    scene.say("Sam", "harvest the field")
    assert "carrot" in scene.inventory() and scene.block(6, 64, 0) == "pumpkin"


def test_bone_meal_is_used_until_the_crop_is_ripe_and_no_longer():
    scene = garden(bone=10)
    for x in (5, 6, 7):
        scene.set_block((x, 63, 0), "farmland")
        scene.set_block((x, 64, 0), "potatoes")
    said = scene.say("Sam", "bonemeal the potatoes")
    assert 18 <= scene.inventory()["bone_meal"] <= 24, said
    assert "harvested 3" in scene.say("Sam", "harvest the potatoes")[-1]


def test_without_bone_meal_the_bot_says_so():
    scene = garden()
    scene.set_block((5, 63, 0), "farmland")
    scene.set_block((5, 64, 0), "wheat")
    assert "no bone meal" in " ".join(scene.say("Sam", "fertilize the field"))


def test_planted_saplings_all_have_room_to_become_trees():
    scene = garden(birch_sapling=4, bone_meal=64)
    scene.say("Sam", "plant 4 birch trees")
    saplings = cells_of(scene, "birch_sapling")
    said = scene.say("Sam", "use bone meal on the saplings")
    assert len(saplings) == 4 and cells_of(scene, "birch_log") == saplings, said


@pytest.mark.parametrize("fenced", [False, True])
def test_wild_flowers_are_composted_to_hasten_a_crop_but_not_those_by_a_home(fenced):
    scene = garden(wheat_seeds=4, iron_hoe=1, composter=1)
    scene.set_block((5, 63, 0), "water")
    scene.fill((-12, 64, -5), (-4, 64, 5), "poppy")
    if fenced:
        scene.fill((-13, 64, -5), (-13, 64, 5), "oak_fence")
    scene.say("Sam", "grow 2 wheat", minutes=4)
    assert (scene.inventory().get("wheat", 0), len(cells_of(scene, "poppy")) == 99) == (0 if fenced else 2, fenced)


def test_a_few_seeds_are_sown_when_no_grass_is_in_sight():
    scene = garden(wheat_seeds=8, iron_hoe=1)
    scene.set_block((5, 63, 0), "water")
    scene.say("Sam", "grow 20 wheat", minutes=1)
    assert len(cells_of(scene, "wheat")) == 8


def test_saplings_keep_clear_of_a_wall():
    scene = garden(oak_sapling=3)
    scene.fill((4, 64, -9), (4, 66, 9), "bricks")
    scene.say("Sam", "plant 3 saplings")
    assert [abs(x - 4) > 3 for x, _, _ in cells_of(scene, "oak_sapling")] == [True] * 3


def test_a_sapling_grows_by_itself():
    scene = garden()
    scene.set_block((9, 64, 9), "oak_sapling")
    let_grow(scene, minutes=120)
    assert scene.block(9, 64, 9) == "oak_log"


def test_a_bot_that_is_stopped_by_its_dry_water_hole_digs_no_second_one():
    scene = Scene({"iron_hoe": 1, "wheat_seeds": 24, "water_bucket": 1})
    scene.add_player("Alex", (0, 64, 2))
    scene.say("Alex", "plant a 5x5 wheat field", minutes=0.001)
    while not scene.events("block_broken"):
        scene.play(minutes=0.001)
    scene.say("Alex", "stop")
    assert "water_bucket" in scene.inventory()
    scene.say("Alex", "go on")
    assert (len(scene.events("block_broken")), len(scene.events("block_placed"))) == (1, 24)
