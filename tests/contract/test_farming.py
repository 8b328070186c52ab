import math

from minebrain.world import Cause, Use
from tests.contract.stages import at


def test_a_cow_comes_to_wheat_in_the_hand(stage):
    stage.let_loose("cow", at(7, 0, 0))
    stage.hold("wheat")
    stage.until(lambda: any(math.dist(cow.position, stage.seen.position) < 3 for cow in stage.entities("cow")))


def test_two_fed_pigs_have_a_piglet_and_then_refuse_food(stage):
    stage.hold("carrot", 3)
    stage.let_loose("pig", at(2, 0, 0))
    stage.let_loose("pig", at(2, 0, 1))
    stage.until(lambda: len(stage.entities("pig")) == 2)
    parents = stage.entities("pig")
    for pig in parents:
        stage.do(Use(entity=pig.id))
    stage.until(lambda: [pig for pig in stage.entities("pig") if pig.baby])
    assert stage.cause_of(Use(entity=parents[0].id)) == Cause.REFUSED
    assert stage.seen.carried == {"carrot": 1}


def test_bone_meal_ripens_a_crop_and_is_not_spent_on_a_ripe_one(stage):
    stage.set_block(at(2, -1, 0), "farmland")
    stage.set_block(at(2, 0, 0), "wheat", age=6)
    stage.hold("bone_meal", 2)
    stage.do(Use(at(2, 0, 0)))
    assert stage.world.blocks.properties(at(2, 0, 0))["age"] == "7"
    assert stage.cause_of(Use(at(2, 0, 0))) == Cause.REFUSED
    assert stage.seen.carried == {"bone_meal": 1}


def test_a_composter_makes_bone_meal_of_its_seventh_layer(stage):
    stage.set_block(bin := at(2, 0, 0), "composter", level=6)
    stage.hold("dandelion", 30)
    while stage.world.blocks.properties(bin)["level"] == "6":
        stage.do(Use(bin))
    stage.until(lambda: stage.world.blocks.properties(bin)["level"] == "8")
    stage.do(Use(bin))
    assert stage.world.blocks.properties(bin)["level"] == "0"
    stage.until(lambda: "bone_meal" in stage.seen.carried or stage.entities("item"))
