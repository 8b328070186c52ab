from minebrain.world import Cause, Container, Dig, Place
from tests.contract.stages import at

ONE, OTHER = at(2, 0, 0), at(2, 0, 1)


def double_chest(stage):
    stage.hold("chest", 2)
    for half in (ONE, OTHER):
        stage.do(Place(half, half.offset(y=-1), looking="east"))


def test_a_chest_placed_beside_another_makes_one_of_54_slots_until_a_half_is_broken(stage):
    double_chest(stage)
    stage.give("wooden_hoe", 28)
    assert stage.do(Container(ONE, put={"wooden_hoe": 28})).contents == {"wooden_hoe": 28}
    assert stage.do(Container(OTHER)).contents == {"wooden_hoe": 28}
    stage.hold("diamond_axe")
    stage.do(Dig(OTHER))
    assert stage.do(Container(ONE)).contents == {"wooden_hoe": 27}
    assert stage.blocks.properties(ONE)["type"] == "single"


def test_a_block_or_a_cat_on_either_half_keeps_a_chest_shut(stage):
    double_chest(stage)
    stage.set_block(OTHER.offset(y=1), "stone")
    failure = stage.attempt(Container(ONE)).failure
    assert (failure.cause, failure.subject) == (Cause.BLOCKED, "stone")
    stage.set_block(OTHER.offset(y=1), "glass")
    stage.do(Container(ONE))
    stage.set_block(OTHER.offset(y=1), "air")
    stage.spawn("cat", OTHER.offset(y=1), tamed=True)
    failure = stage.attempt(Container(ONE)).failure
    assert (failure.cause, failure.subject) == (Cause.BLOCKED, "cat")
