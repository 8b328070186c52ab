import pytest

from minebrain.testing import Scene
from tests.farms.test_fields import let_grow

GATE = (-4, 64, 7)


def farmyard(mob=None, head=0, side=7, **inventory):
    scene = Scene(inventory)
    scene.add_player("Sam", (2, 64, -2))
    scene.fill((-6, 64, 7), (-5 + side, 64, 8 + side), "spruce_fence")
    scene.fill((-5, 64, 8), (-6 + side, 64, 7 + side), "air")
    scene.set_block(GATE, "spruce_fence_gate", facing="south")
    for n in range(head):
        scene.spawn(mob, (-5 + n, 64, 11))
    return scene


def inside(scene, mob, side=7):
    return sum(kind == mob and -6 < x < -5 + side and 7 < z < 8 + side for kind, (x, _, z) in scene.mobs())


@pytest.mark.parametrize(
    ("mob", "food", "order", "side"),
    [
        ("pig", "potato", "lure 3 pigs into the pen", 7),
        ("chicken", "wheat_seeds", "put the chickens in the pen", 3),
        ("sheep", "wheat", "round up the sheep", 12),
    ],
)
def test_animals_are_led_in_from_all_sides_and_stay(mob, food, order, side):
    scene = farmyard(side=side, **{food: 1})
    for at in ((18, 64, -9), (-20, 64, 3), (0, 64, 27)):
        scene.spawn(mob, at)
    said = scene.say("Sam", order, minutes=10)
    scene.play(minutes=2)
    assert inside(scene, mob, side) == 3, said
    assert scene.inventory() == {food: 1} and not scene.events("block_broken")


def test_two_to_the_pen_are_two_more():
    scene = farmyard("cow", 2, wheat=1)
    for z in (-14, -16):
        scene.spawn("cow", (0, 64, z))
    said = scene.say("Sam", "bring 2 cows to the pen")
    assert inside(scene, "cow") == 4, said


def test_each_pair_breeds_then_rests_and_the_young_grow_up():
    scene = farmyard("sheep", 5, wheat=20, shears=1)
    said = scene.say("Sam", "breed the sheep")
    assert (inside(scene, "sheep"), scene.inventory()["wheat"]) == (7, 16), said
    assert "five minutes" in " ".join(scene.say("Sam", "breed the sheep"))
    assert "sheared 5" in scene.say("Sam", "shear the sheep")[-1]
    let_grow(scene, minutes=21)
    assert "sheared 7" in scene.say("Sam", "shear all the sheep")[-1]
    assert sum(count for item, count in scene.inventory().items() if item.endswith("_wool")) >= 12


def test_each_animal_is_fed_once():
    scene = farmyard("pig", 3, carrot=9)
    said = scene.say("Sam", "feed the pigs")
    assert scene.inventory()["carrot"] == 6, said


def test_the_animals_are_each_kind_in_the_pen():
    scene = farmyard("pig", 2, carrot=5, wheat=5)
    scene.spawn("cow", (0, 64, 13))
    said = scene.say("Sam", "feed the animals")
    assert scene.inventory() == {"carrot": 3, "wheat": 4}, said


def test_a_pen_that_is_kept_stocked_is_filled_again():
    scene = farmyard("cow", 2, wheat=1)
    scene.spawn("cow", (0, 64, -14))
    scene.say("Sam", "keep 2 cows in the pen")
    assert inside(scene, "cow") == 2
    scene.say("Sam", "kill 1 cow in the pen")
    scene.play(minutes=2)
    assert (inside(scene, "cow"), len(scene.mobs())) == (2, 2)


def test_one_cow_is_too_few_to_breed():
    scene = farmyard("cow", 1, wheat=4)
    assert "two grown cows" in " ".join(scene.say("Sam", "breed the cows"))
    assert scene.inventory() == {"wheat": 4}


@pytest.mark.parametrize("order", ["cull the cows", "get 40 beef from the pen"])
def test_meat_is_taken_only_while_a_pair_remains(order):
    scene = farmyard("cow", 5, iron_sword=1)
    said = scene.say("Sam", order)
    assert inside(scene, "cow") == 2 and scene.inventory()["beef"] >= 3, said
    assert "breeding" in " ".join(said)


def test_the_bots_own_pen_gives_meat_unasked_but_keeps_its_pair():
    scene = farmyard("cow", 4, iron_sword=1, oak_fence_gate=1)
    scene.set_block(GATE, "air")
    scene.act("place_block", item="oak_fence_gate", position=list(GATE))
    scene.say("Sam", "get 30 beef", minutes=3)
    assert inside(scene, "cow") == 2


def test_a_model_leads_and_breeds_with_the_use_action():
    scene = farmyard(wheat=2)
    for z in (-8, -10):
        scene.spawn("cow", (0, 64, z))
    scene.act("use", item="wheat", mob="cow", count=2, to="lead", where="in pen")
    assert scene.act("use", item="wheat", mob="cow", to="breed", where="in pen") == "bred 1 cow"
    assert inside(scene, "cow") == 3
