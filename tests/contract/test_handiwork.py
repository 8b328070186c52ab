from minebrain.world import Cause, Cut, Furnace, Use, Wait
from tests.contract.stages import at

BLOCK = at(2, 0, 0)


def test_a_stonecutter_makes_what_is_chosen_and_keeps_nothing(stage):
    stage.give("stone", 5)
    assert stage.cause_of(Cut(at(1, -1, 0), "stone", "stone_slab")) == Cause.MISSING_STATION
    stage.set_block(BLOCK, "stonecutter")
    assert stage.cause_of(Cut(BLOCK, "stone", "cobblestone_slab")) == Cause.REFUSED
    assert stage.cause_of(Cut(BLOCK, "stone", "stone_slab", 6)) == Cause.MISSING_ITEM
    stage.do(Cut(BLOCK, "stone", "stone_slab", 3))
    assert stage.seen.carried == {"stone": 2, "stone_slab": 6}


def test_a_smoker_cooks_in_half_the_time(stage):
    stage.set_block(BLOCK, "smoker")
    stage.give("beef", 1)
    stage.give("coal", 1)
    stage.do(Furnace(BLOCK, input=("beef", 1), fuel=("coal", 1)))
    stage.do(Wait(105))
    stage.do(Furnace(BLOCK, take=("output",)))
    assert stage.seen.carried == {"cooked_beef": 1}


def test_one_who_sneaks_waxes_and_scrapes_a_copper_trapdoor(stage):
    stage.set_block(BLOCK, "weathered_copper_trapdoor")
    stage.hold("honeycomb")
    stage.do(Use(BLOCK, sneaking=True))
    names = [stage.world.blocks.name(BLOCK)]
    stage.hold("iron_axe")
    for _ in range(2):
        stage.do(Use(BLOCK, sneaking=True))
        names.append(stage.world.blocks.name(BLOCK))
    assert names == [f"{kind}_copper_trapdoor" for kind in ("waxed_weathered", "weathered", "exposed")]
    assert (stage.world.blocks.properties(BLOCK)["open"], stage.seen.carried) == ("false", {"iron_axe": 1})


def test_a_bottle_of_water_makes_mud(stage):
    stage.set_block(pond := at(0, -1, 1), "water")
    stage.set_block(BLOCK, "dirt")
    stage.hold("glass_bottle")
    stage.do(Use(pond))
    assert (stage.seen.carried, stage.world.blocks.name(pond)) == ({"potion": 1}, "water")
    stage.do(Use(BLOCK))
    assert (stage.seen.carried, stage.world.blocks.name(BLOCK)) == ({"glass_bottle": 1}, "mud")


def test_a_map_is_drawn_in_the_hand(stage):
    stage.hold("map")
    stage.do(Use())
    assert stage.seen.carried == {"filled_map": 1}
