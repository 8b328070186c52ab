"""Orders as conditions, played by the offline brain and judged by the world."""

import json

import pytest

from minebrain import Config
from minebrain.bot.checkpoint import checkpoint, restore
from minebrain.planning.trackers import tracker_registry
from minebrain.testing import Scene

CHEST = (6, 64, -2)


def order(scene, kind, **fields):
    return scene.run("the order", done_when={"type": kind, **fields})


def portion(scene, of, **fields):
    return order(scene, "portion", of=[of], **fields)


def said(result):
    return result.goals[-1]["reason"]


def cells(low, high):
    return [
        (x, y, z)
        for x in range(low[0], high[0] + 1)
        for y in range(low[1], high[1] + 1)
        for z in range(low[2], high[2] + 1)
    ]


def count(scene, block, low=(-14, 60, -14), high=(18, 70, 18)):
    return sum(scene.block(*at) == block for at in cells(low, high))


def with_chest(inventory, **contents):
    scene = Scene(inventory)
    scene.set_block(CHEST, "chest")
    scene.stock(CHEST, contents)
    return scene


def door(scene, x, z):
    for y, half in ((64, "lower"), (65, "upper")):
        scene.set_block((x, y, z), "spruce_door", facing="east", half=half)


def with_house(inventory):
    scene = Scene(inventory)
    scene.fill((8, 64, 8), (14, 67, 13), "spruce_planks")
    scene.fill((9, 64, 9), (13, 66, 12), "air")
    door(scene, 8, 10)
    return scene


def with_field(inventory, crop="carrots", ripe=4):
    scene = Scene(inventory)
    scene.fill((4, 63, 4), (6, 63, 5), "farmland")
    scene.set_block((7, 63, 4), "water")
    for index, at in enumerate(cells((4, 64, 4), (6, 64, 5)) if crop else ()):
        scene.set_block(at, crop, age="7" if index < ripe else "1")
    return scene


def test_everything_except_goes_into_the_chest():
    scene = with_chest({"birch_log": 70, "flint": 1, "iron_axe": 1, "bread": 3})
    result = portion(scene, {"type": "container", "item": "#everything", "mode": "put"}, keep=["#tools", "#food"])
    assert scene.contents(CHEST) == {"birch_log": 70, "flint": 1}
    assert said(result) == "put 70 birch logs and 1 flint in the chest at 6 64 -2"


def test_half_of_a_chest_is_counted_after_a_look():
    scene = with_chest({}, coal=30, stick=2)
    portion(scene, {"type": "container", "item": "coal", "mode": "take"}, share="half")
    assert scene.inventory() == {"coal": 15}
    scene.stock(CHEST, {"coal": 3, "bone": 5})
    assert portion(scene, {"type": "container", "item": "#everything", "mode": "take"}).completed
    assert scene.inventory() == {"coal": 18, "bone": 5}


def test_all_of_nothing_is_said_and_nothing_is_fetched():
    scene = with_chest({})
    scene.tree(-5, 0)
    result = portion(scene, {"type": "container", "item": "#logs", "mode": "put"})
    assert (result.status, said(result), result.actions) == ("blocked", "I have no logs", 0)


def test_an_amount_in_a_sequence_is_counted_when_its_step_comes():
    scene = with_chest({"oak_log": 2})
    scene.tree(-5, 0)
    store = {"type": "portion", "of": [{"type": "container", "item": "#logs", "mode": "put"}]}
    assert order(scene, "sequence", of=[{"type": "collect", "item": "#logs", "count": 3}, store]).completed
    assert scene.contents(CHEST)["oak_log"] >= 5 and "oak_log" not in scene.inventory()


def test_what_is_worn_is_dropped_only_when_named():
    scene = Scene({"iron_boots": 1, "gravel": 80})
    scene.act("equip", item="iron_boots")
    assert said(portion(scene, {"type": "used", "item": "#everything", "how": "dropped"})) == "dropped 80 gravel"
    assert scene.inventory() == {"iron_boots": 1}
    assert portion(scene, {"type": "used", "item": "#armor", "how": "dropped"}).completed
    assert not scene.inventory()


def test_what_is_taken_off_stays_off():
    scene = Scene({"iron_helmet": 1})
    scene.act("equip", item="iron_helmet")
    off = {"type": "state", "not_wearing": "#armor"}
    assert order(scene, "all", of=[off, {"type": "waited", "seconds": 20}]).completed
    assert scene.read(off).done


def test_smelting_counts_the_input_and_finds_its_own_fuel():
    scene = Scene({"raw_copper": 5, "copper_ingot": 9, "furnace": 1, "copper_block": 1})
    scene.tree(-5, 0)
    result = portion(scene, {"type": "used", "item": "raw_copper", "how": "smelted"})
    assert said(result) == "smelted 5 raw copper into 5 copper ingots"
    assert (scene.inventory()["copper_ingot"], scene.inventory()["copper_block"]) == (14, 1)


def test_crafting_uses_the_named_input():
    scene = Scene({"oak_log": 30, "birch_log": 3})
    result = order(scene, "craft", item="#planks", count=8, using="birch_log")
    assert scene.inventory() == {"oak_log": 30, "birch_log": 1, "birch_planks": 8}
    assert said(result) == "crafted 2 birch logs into 8 birch planks"


def test_an_amount_that_fits_no_recipe_is_not_rounded_in_silence():
    scene = Scene({"gold_ingot": 20, "crafting_table": 1})
    result = order(scene, "used", item="gold_ingot", count=10, how="crafted", into="gold_block")
    assert result.status == "blocked" and "Ask for 9" in said(result)
    portion(scene, {"type": "used", "item": "gold_ingot", "how": "crafted", "into": "gold_block"})
    assert (scene.inventory()["gold_block"], scene.inventory()["gold_ingot"]) == (2, 2)


def test_a_full_bot_says_that_it_cannot_eat():
    scene = Scene({"bread": 2})
    assert "not hungry" in said(order(scene, "used", item="#food", how="eaten"))


def test_only_the_nearest_door_is_broken():
    scene = with_house({})
    door(scene, 3, 0)
    assert said(order(scene, "broken", block="door")) == "broke a door at 3 64 0"
    assert (scene.block(3, 65, 0), scene.block(8, 64, 10)) == ("air", "spruce_door")


def test_what_is_not_there_is_not_broken():
    result = order(Scene({"oak_log": 9}), "broken", block="crafting_table")
    assert (result.status, result.actions) == ("blocked", 0)
    assert said(result).startswith("I see no crafting tables")


def test_a_protected_area_stays_protected():
    scene = Scene({}, config=Config(safety={"protected": [{"corner": [2, 60, -1], "opposite": [4, 70, 1]}]}))
    door(scene, 3, 0)
    result = order(scene, "broken", block="door")
    assert scene.block(3, 64, 0) == "spruce_door"
    assert "protected area" in said(result) and "plans" not in said(result)


def test_furniture_goes_inside_and_leaves_the_door_free():
    scene = with_house({"red_bed": 1, "chest": 2, "furnace": 1})
    parts = [{"type": "placed", "item": item, "count": n, "where": "in house"} for item, n in scene.inventory().items()]
    assert order(scene, "all", of=parts).completed
    inside = [scene.block(*at) for at in cells((9, 64, 9), (13, 64, 12))]
    assert [inside.count(block) for block in ("red_bed", "chest", "furnace")] == [2, 2, 1]
    assert scene.block(9, 64, 10) == "air" and not scene.events("block_broken")


def test_torches_go_all_round_the_house():
    scene = with_house({"torch": 8})
    assert order(scene, "placed", item="torch", count=8, where="around house").completed
    spots = [event["at"] for event in scene.events("block_placed")]
    xs, zs = [at[0] for at in spots], [at[2] for at in spots]
    assert min(xs) < 8 and max(xs) > 14 and min(zs) < 8 and max(zs) > 13
    assert count(scene, "torch", (8, 64, 8), (14, 70, 13)) == 0


def test_a_chest_is_not_put_where_it_cannot_open():
    scene = Scene({"chest": 2})
    scene.fill((-2, 65, -2), (2, 65, 2), "oak_log")
    scene.set_block((0, 65, 0), "air")
    scene.set_block((2, 65, 0), "air")
    scene.act("place_block", item="chest")
    order(scene, "placed", item="chest")
    chests = [event["at"] for event in scene.events("block_placed") if event["block"] == "chest"]
    assert [scene.block(x, y + 1, z) for x, y, z in chests] == ["air", "air"]


def test_saplings_are_planted_apart():
    scene = Scene({"birch_sapling": 4})
    assert said(order(scene, "placed", item="#saplings", count=4)).startswith("planted 4 saplings between")
    spots = [event["at"] for event in scene.events("block_placed")]
    assert all(abs(a[0] - b[0]) + abs(a[2] - b[2]) >= 3 for a in spots for b in spots if a != b)


def test_seeds_fill_the_bare_plots_of_a_field():
    scene = with_field({"potato": 20}, crop=None)
    assert portion(scene, {"type": "placed", "item": "potato"}).completed
    assert (count(scene, "potatoes"), scene.inventory()) == (6, {"potato": 14})


def test_only_ripe_plants_are_harvested_and_all_are_replanted():
    scene = with_field({})
    result = portion(scene, {"type": "harvested"})
    assert said(result).startswith("harvested 4 carrots") and "replanted all" in said(result)
    assert count(scene, "carrots") == 6 and len(scene.events("block_broken")) == 4


def test_an_unripe_field_is_left():
    scene = with_field({}, ripe=0)
    assert "nothing is ripe" in said(portion(scene, {"type": "harvested", "item": "carrot"}))


def test_a_pit_is_dug_and_filled_again():
    scene = Scene({"iron_shovel": 1, "iron_pickaxe": 1, "bricks": 40})
    assert order(scene, "area", where="3 63 3 to 6 62 6").completed
    assert count(scene, "air", (3, 62, 3), (6, 63, 6)) == 32
    result = order(scene, "area", where="3 63 3 to 6 62 6", block="bricks")
    assert said(result) == "filled the box 3 62 3 to 6 63 6 with bricks"
    assert count(scene, "bricks") == count(scene, "bricks", (3, 62, 3), (6, 63, 6)) == 32


def test_a_house_is_pulled_down_and_its_neighbour_stands():
    scene = with_house({"diamond_axe": 1})
    scene.fill((17, 64, 8), (17, 65, 13), "spruce_planks")
    assert order(scene, "area", where="house").completed
    assert count(scene, "spruce_planks") == 12


def test_clear_ground_needs_no_work():
    assert said(order(Scene(), "area", where="3 64 3 to 6 66 6")).startswith("nothing had to be done")


def test_only_the_animals_in_the_pen_are_killed():
    scene = Scene({"iron_sword": 1})
    scene.fill((5, 64, 5), (10, 64, 10), "oak_fence")
    scene.fill((6, 64, 6), (9, 64, 9), "air")
    scene.set_block((7, 64, 5), "oak_fence_gate", facing="north")
    for at in ((7, 64, 7), (8, 64, 8), (-3, 64, 0)):
        scene.spawn("pig", at)
    assert said(portion(scene, {"type": "kill", "mob": "pig", "where": "in pen"})).startswith(
        "killed 2 pigs in the pen"
    )
    assert [at[0] < 5 or at[2] < 5 for _, at in scene.mobs()] == [True]


@pytest.mark.parametrize(
    ("where", "there"),
    [
        ("30 west", lambda x, y, z: (x, y, z) == (-30, 64, 0)),
        ("3 south", lambda x, y, z: z >= 2),
        ("200 -150", lambda x, y, z: (x, y, z) == (200, 64, -150)),
        ("y 59", lambda x, y, z: y == 59),
        ("in house", lambda x, y, z: 9 <= x <= 13 and 9 <= z <= 12 and y == 64),
    ],
)
def test_going_somewhere(where, there):
    scene = with_house({"iron_pickaxe": 1})
    assert order(scene, "location", where=where).completed
    assert there(*scene.position)


def test_a_place_that_is_unknown_is_named():
    result = order(Scene({"chest": 1}), "placed", item="chest", where="by lighthouse")
    assert said(result) == 'I know no place called "lighthouse". Stand there and say "call this lighthouse"'


def test_one_of_what_is_held_is_handed_over_and_none_is_made():
    scene = Scene({"stone_sword": 2})
    scene.add_player("Kim", (4, 64, 4))
    portion(scene, {"type": "delivered", "player": "Kim", "item": "#swords"}, share="one")
    assert scene.inventory("Kim") == scene.inventory() == {"stone_sword": 1}


def test_a_box_of_many_single_blocks_is_one_goal():
    scene = Scene({"iron_shovel": 1})
    pit = cells((2, 63, 2), (6, 63, 6))
    assert order(
        scene, "all", of=[{"type": "block", "block": "air", "position": at} for at in map(list, pit)]
    ).completed
    assert {scene.block(*at) for at in pit} == {"air"}


def test_furniture_goes_into_the_house_that_is_built_with_it():
    scene = with_house({"birch_planks": 200, "birch_log": 20, "crafting_table": 1, "red_bed": 1})
    house = {"type": "structure", "kind": "house", "material": "birch_planks", "position": [-12, 64, 0]}
    assert order(scene, "all", of=[house, {"type": "placed", "item": "red_bed", "where": "in house"}]).completed
    assert count(scene, "red_bed", (-13, 64, -1), (-11, 64, 1)) == 2


def test_a_ladder_finds_a_wall_and_cane_a_bank():
    scene = Scene({"ladder": 1, "sugar_cane": 1})
    scene.fill((5, 64, -1), (5, 66, 1), "stone")
    scene.set_block((-5, 63, 0), "water")
    assert order(scene, "all", of=[{"type": "placed", "item": item} for item in scene.inventory()]).completed
    assert (scene.block(4, 64, 0), scene.block(-4, 64, 0)) == ("ladder", "sugar_cane")


@pytest.mark.parametrize("kind", ["sequence", "all"])
def test_what_one_step_brings_is_not_gathered_for_the_next(kind):
    scene = with_chest({}, cookie=9)
    scene.add_player("Kim", (-4, 64, 4))
    take = {"type": "container", "item": "cookie", "count": 4, "mode": "take"}
    result = order(scene, kind, of=[take, {"type": "delivered", "player": "Kim", "item": "cookie", "count": 4}])
    assert (result.actions, scene.inventory("Kim")) == (2, {"cookie": 4})


def test_a_harvest_is_baked_without_a_new_field():
    scene = with_field({"crafting_table": 1}, crop="wheat", ripe=6)
    harvest = {"type": "portion", "of": [{"type": "harvested"}]}
    result = order(scene, "sequence", of=[harvest, {"type": "craft", "item": "bread", "count": 2}])
    assert (result.actions, scene.inventory()["bread"]) == (2, 2)


def test_a_counted_order_goes_on_from_a_checkpoint_with_the_same_count():
    scene = Scene({"raw_gold": 6, "furnace": 1, "coal": 4})
    scene.add_player("Kim", (4, 64, 4))
    scene.say("Kim", "smelt all the raw gold", minutes=0.5)
    loop = scene._companion.loop
    goals, saved = [goal.to_json() for goal in loop.agenda.goals], json.loads(json.dumps(checkpoint(loop)))
    scene.teleport(scene.position)
    scene._world.stage.give("raw_gold", 5)
    loop.agenda.goals.clear()
    loop.agenda.managers.clear()
    restore(loop, goals, saved, tracker_registry())
    scene.play(minutes=4)
    assert (scene.inventory()["gold_ingot"], scene.inventory()["raw_gold"]) == (6, 5)


def test_its_own_block_is_broken_and_the_spot_named():
    scene = Scene({"hay_block": 1})
    scene.act("place_block", item="hay_block", position=[2, 64, 1])
    assert said(order(scene, "broken", block="hay_block")) == "broke a hay block at 2 64 1"
