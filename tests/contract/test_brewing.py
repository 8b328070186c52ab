import pytest

from minebrain.rules.potions import WATER_BOTTLE
from minebrain.world import Brew, Components, Eat, Equip, Smith, Wait
from minebrain.world.stations.brewing import bottles_among
from tests.contract.stages import at

STATION = at(2, 0, 0)


def potions(stage):
    return sorted(bottle.potion for bottle in bottles_among(stage.seen.stacks).elements())


def test_a_smithing_table_upgrades_the_copy_that_is_named(stage):
    stage.set_block(STATION, "smithing_table")
    for item in ("netherite_upgrade_smithing_template", "netherite_ingot", "diamond_pickaxe"):
        stage.give(item, 1)
    stage.give_worn("diamond_pickaxe", 1500, Components((("fortune", 2),)))
    stage.settle()
    stage.do(Smith(STATION, next(stack for stack in stage.seen.stacks if stack.uses_left == 1500), "netherite_pickaxe"))
    tools = {(stack.item, stack.uses_left, stack.components.level("fortune")) for stack in stage.seen.stacks}
    assert tools == {("diamond_pickaxe", 1561, 0), ("netherite_pickaxe", 1970, 2)}


def test_the_potion_that_is_named_is_drunk(stage):
    for potion in ("water", "fire_resistance", "poison"):
        stage.give("potion", 1, Components(potion=potion))
    stage.do(Equip("potion", potion="fire_resistance"))
    stage.do(Eat())
    stage.until(lambda: "fire_resistance" in stage.seen.effects)
    assert potions(stage) == ["poison", "water"] and stage.seen.carried["glass_bottle"] == 1


@pytest.mark.slow
def test_a_stand_brews_in_twenty_seconds(stage):
    stage.set_block(STATION, "brewing_stand")
    for potion in ("poison", "water", "water"):
        stage.give("potion", 1, Components(potion=potion))
    for item in ("nether_wart", "blaze_powder"):
        stage.give(item, 2)
    assert stage.do(Brew(STATION, (WATER_BOTTLE,) * 2, "nether_wart", fuel=True)).slots["ingredient"] == (
        "nether_wart",
        1,
    )
    stage.do(Wait(300))
    assert "ingredient" in stage.do(Brew(STATION)).slots
    stage.do(Wait(140))
    assert stage.do(Brew(STATION, take=True)).slots == {}
    assert potions(stage) == ["awkward", "awkward", "poison"]
    assert stage.seen.carried == {"potion": 3, "nether_wart": 1, "blaze_powder": 1}
