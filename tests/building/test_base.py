"""A base: buildings at home with names, work on them, and the chests."""

import json
import math

import pytest

from minebrain.body import Memory
from minebrain.testing import Scene
from minebrain.world.cuboid import Cuboid

TIMBER = {"spruce_planks": 256, "spruce_log": 32, "crafting_table": 1, "torch": 8, "dirt": 16}
CHEST = (5, 64, 0)


def lawn(**inventory):
    scene = Scene(inventory)
    scene.add_player("Alex", (3, 64, 3))
    return scene


def say(scene, text, minutes=30):
    return " ".join(scene.say("Alex", text, minutes=minutes))


def standing(scene, ending=""):
    placed = {tuple(event["at"]): event["block"] for event in scene.events("block_placed")}
    return {at: name for at, name in placed.items() if name.endswith(ending) and scene.block(*at) == name}


def indoors(scene, at):
    return any(scene.block(at[0], at[1] + up, at[2]) != "air" for up in range(1, 9))


def test_a_house_ordered_far_away_stands_at_home_lit_furnished_and_in_one_wood():
    scene = lawn(**TIMBER, birch_planks=20, birch_log=2, chest=1, glass_pane=3)
    say(scene, "this is home")
    scene.teleport((-150, 64, 80))
    say(scene, "build a cabin with glass windows and a chest")
    [chest], torches = standing(scene, "chest"), standing(scene, "torch")
    assert torches
    assert all(indoors(scene, at) and math.dist(at, (0, 64, 0)) < 10 for at in (chest, *torches))
    assert len(standing(scene, "glass_pane")) == 3
    assert not [name for name in standing(scene).values() if name.startswith("birch")]
    remembered = Memory.from_json(json.loads(json.dumps(scene._body.memory.to_json())))
    assert remembered.buildings == scene._body.memory.buildings


def test_where_no_sheep_live_the_bed_is_asked_for_and_not_sought(monkeypatch):
    scene = lawn(**TIMBER, chest=2, furnace=1)
    monkeypatch.setattr(type(scene._body.blocks), "biome", lambda blocks, at: "snowy_plains")
    say(scene, "build a house")
    assert "only the bed is missing" in say(scene, "furnish the house", minutes=2)
    assert len(standing(scene, "chest")) == 2
    scene._world.stage.give("white_wool", 3)
    assert "Done" in say(scene, "furnish it", minutes=2)
    assert all(indoors(scene, at) for at in standing(scene, "_bed")) and standing(scene, "_bed")


def test_a_house_is_extended_and_repaired_about_what_its_owner_put_in_it():
    scene = lawn(**TIMBER)
    say(scene, "build a house at 20 64 0")
    scene.set_block((21, 64, 1), "barrel")
    floor = sum(at[1] == 63 for at in standing(scene))
    say(scene, "make it bigger")
    assert sum(at[1] == 63 for at in standing(scene)) == floor + 12
    whole = standing(scene, "")
    swapped, *holes = sorted(at for at, name in whole.items() if at[1] == 65 and name == "spruce_planks")[:4]
    scene.set_block(swapped, "glass")
    for at in holes:
        scene.set_block(at, "air")
    say(scene, "fix the house")
    assert standing(scene).keys() == whole.keys() - {swapped}
    assert (scene.block(21, 64, 1), scene.block(*swapped)) == ("barrel", "glass")


def test_pens_get_names_and_room_between_them():
    scene = lawn(**TIMBER)
    say(scene, "build a pig pen here")
    say(scene, "build a chicken coop next to the pig pen")
    pen, coop = (Cuboid(*scene._body.memory.plots[name]) for name in ("pig pen", "chicken coop"))
    assert 3 <= min(map(pen.gap, coop)) <= 6
    scene.teleport((70, 64, 70))
    say(scene, "go to the chicken coop")
    assert coop.gap(scene.position) <= 3


def test_the_bed_is_brought_indoors():
    scene = lawn(**TIMBER, red_bed=1)
    say(scene, "build a shelter at 12 64 0")
    say(scene, "place the bed here")
    scene.set_time(12_600)
    say(scene, "sleep")
    [bed] = standing(scene, "_bed")
    assert indoors(scene, bed)


@pytest.mark.parametrize(
    ("order", "answer"),
    [
        ("build a house with a cellar", '"a cellar"'),
        ("build a house with cobblestone", "no furniture"),
        ("repair the house", "only what I built"),
        ("sort the chests", "no chest"),
    ],
)
def test_what_cannot_be_done_is_refused_by_name(order, answer):
    scene = lawn(**TIMBER)
    assert answer in say(scene, order)
    assert not standing(scene)


def test_a_full_chest_gets_another_beside_it():
    scene = lawn(cobblestone=100, birch_planks=8, crafting_table=1)
    scene.set_block(CHEST, "chest")
    scene.stock(CHEST, {"sand": 26 * 64})
    say(scene, "put the cobblestone in the chest")
    [added] = standing(scene, "chest")
    assert math.dist(added, CHEST) <= 2
    assert "cobblestone" not in scene.inventory()
    assert scene.contents(added)["cobblestone"] >= 36


def test_what_an_owner_had_stored_is_spent_only_with_leave():
    scene = lawn(chest=1, iron_ingot=5, crafting_table=1)
    say(scene, "place a chest")
    say(scene, "store the iron ingots")
    [chest] = standing(scene, "chest")
    say(scene, "make shears", minutes=0.2)
    assert scene.contents(chest) == {"iron_ingot": 5}
    say(scene, "stop")
    say(scene, "make a bucket using the iron in the chest", minutes=1)
    assert scene.inventory().get("bucket") == 1


def test_a_count_is_not_taken_from_memory():
    scene = lawn(coal=20)
    scene.set_block(CHEST, "chest")
    say(scene, "put 10 coal in the chest")
    scene.stock(CHEST, {"coal": 1})
    say(scene, "stock the chest with 8 coal")
    assert scene.contents(CHEST) == {"coal": 8}


def test_sorted_chests_hold_a_kind_each_and_nothing_is_lost():
    scene, other = lawn(bread=2), (5, 64, 4)
    for at in (CHEST, other):
        scene.set_block(at, "chest")
        scene.stock(at, {"bread": 3, "carrot": 70, "andesite": 100})
    say(scene, "organize the chests")
    assert sorted(map(scene.contents, (CHEST, other)), key=len) == [{"andesite": 200}, {"bread": 6, "carrot": 140}]
    assert scene.inventory() == {"bread": 2}


def test_far_from_its_chest_the_bot_goes_back_or_asks():
    scene = lawn(sand=10, chest=1)
    scene.set_block(CHEST, "chest")
    say(scene, "put 1 sand in the chest")
    for x in (300, 1500):
        scene.teleport((x, 64, 0))
        scene.add_player("Alex", (x, 64, 3))
        said = say(scene, "put 2 sand in the chest")
    assert "blocks away" in said
    assert scene.contents(CHEST) == {"sand": 3}
    assert not standing(scene, "chest")
