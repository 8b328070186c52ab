"""The bow, the rod, hives, and what animals give to a right click."""

import pytest

from minebrain.rules.knowledge import FISHING
from minebrain.world import Cause, Fish, Shoot, Slain, Use
from tests.contract.stages import at


def lying(stage):
    return {entity.stack.item: entity.stack.count for entity in stage.entities("item") if entity.stack}


def test_an_arrow_kills_a_far_chicken_and_is_spent(stage):
    stage.hold("bow")
    stage.spawn("chicken", at(7, 0, 0))
    [chicken] = stage.until(lambda: stage.entities("chicken"))
    assert stage.cause_of(Shoot(chicken.id)) == Cause.MISSING_ITEM
    stage.give("arrow", 2)
    stage.until(lambda: "arrow" in stage.seen.carried)
    stage.do(Shoot(chicken.id))
    assert stage.until(lambda: stage.events(Slain)) == [Slain(chicken.id, "chicken")]
    assert {stack.item: (stack.count, stack.uses_left) for stack in stage.seen.stacks} == {
        "bow": (1, 383),
        "arrow": (1, None),
    }
    assert stage.cause_of(Shoot(chicken.id)) == Cause.NOT_FOUND


def test_a_cast_brings_a_catch_and_wears_the_rod(stage):
    stage.fill(at(2, -1, -2), at(7, -1, 2), "water")
    stage.settle()
    assert stage.cause_of(Fish(at(3, -1, 0))) == Cause.MISSING_TOOL
    stage.hold("fishing_rod")
    assert stage.cause_of(Fish(at(-3, -1, 0))) == Cause.REFUSED
    assert stage.cause_of(Fish(at(7, -1, 0))) == Cause.OUT_OF_REACH
    stage.do(Fish(at(3, -1, 0)))
    stage.until(lambda: len(stage.seen.stacks) == 2)
    assert all(FISHING.chance_of(stack.item) for stack in stage.seen.stacks)
    assert 63 in [stack.uses_left for stack in stage.seen.stacks]


def test_a_full_hive_fills_a_bottle_and_gives_combs_to_shears(stage):
    for hive in (at(2, 1, 0), at(0, 1, 3)):
        stage.set_block(hive.offset(y=-1), "campfire")
        stage.set_block(hive, "bee_nest", honey_level=5)
    stage.hold("glass_bottle")
    stage.do(Use(at(2, 1, 0)))
    assert stage.seen.carried == {"honey_bottle": 1}
    assert stage.blocks.properties(at(2, 1, 0))["honey_level"] == "0"
    stage.hold("shears")
    stage.do(Use(at(0, 1, 3)))
    stage.until(lambda: lying(stage).get("honeycomb", 0) + stage.seen.carried.get("honeycomb", 0) == 3)


@pytest.mark.parametrize(
    ("item", "mob", "gives", "stays"),
    [("water_bucket", "cod", "cod_bucket", False), ("brush", "armadillo", "armadillo_scute", True)],
)
def test_an_animal_gives_to_a_right_click(stage, item, mob, gives, stays):
    stage.hold(item)
    stage.spawn(mob, at(2, 0, 0))
    [animal] = stage.until(lambda: stage.entities(mob))
    stage.do(Use(entity=animal.id))
    stage.until(lambda: gives in {**stage.seen.carried, **lying(stage)})
    assert bool(stage.entities(mob)) == stays


def test_powder_snow_is_scooped(stage):
    stage.set_block(at(2, -1, 0), "powder_snow")
    stage.hold("bucket")
    stage.do(Use(at(2, -1, 0)))
    assert (stage.seen.carried, stage.blocks.name(at(2, -1, 0))) == ({"powder_snow_bucket": 1}, "air")
