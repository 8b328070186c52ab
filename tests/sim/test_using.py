import pytest

from minebrain.world import Cause, Death, Dig, Equip, Place, Pos, Use
from tests.sim.scenes import EAST, FEET, MIDNIGHT, UNDER_EAST, cause, do, entities, events, everything, lawn, wait


def test_poured_water_spreads_seven_blocks_and_drains_when_taken_back():
    world = lawn("water_bucket")
    do(world, Use(EAST))
    wait(world, 60)
    assert [world.blocks.name(EAST.offset(x=x)) for x in (7, 8)] == ["water", "air"]
    assert cause(world, Use(EAST.offset(x=1))) == Cause.REFUSED
    do(world, Use(EAST))
    assert wait(world, 100).carried == {"water_bucket": 1}
    assert not list(world.blocks.find(["water"], FEET, 16))


def test_water_turns_a_lava_source_to_obsidian():
    world = lawn("water_bucket")
    world.stage.set_block((3, 63, 0), "lava")
    do(world, Use(EAST))
    wait(world, 20)
    assert world.blocks.name(Pos(3, 63, 0)) == "obsidian"


def test_lava_flows_into_a_dug_cell_and_burns_the_drop():
    world = lawn()
    world.stage.set_block((4, 63, 0), "lava")
    do(world, Dig(Pos(3, 63, 0)))
    wait(world, 25)
    assert world.blocks.name(Pos(3, 63, 0)) == "air"
    wait(world, 10)
    assert (world.blocks.name(Pos(3, 63, 0)), everything(world)) == ("lava", {})


def test_a_sheep_is_shorn_once_and_a_cow_gives_milk():
    world = lawn("shears", bucket=1)
    sheep, cow = world.stage.spawn("sheep", EAST), world.stage.spawn("cow", (0, 64, 1))
    wool = entities(world, "sheep")[0].wool
    do(world, Use(entity=sheep))
    assert cause(world, Use(entity=sheep)) == Cause.REFUSED
    do(world, Equip("bucket"))
    do(world, Use(entity=cow))
    assert set(everything(world)) == {"shears", "milk_bucket", wool}


def test_a_lever_flips_and_an_iron_door_does_not():
    world = lawn()
    world.stage.set_block(EAST, "lever")
    world.stage.set_block((0, 64, 1), "iron_door")
    do(world, Use(EAST))
    assert world.blocks.properties(EAST)["powered"] == "true"
    assert cause(world, Use(Pos(0, 64, 1))) == Cause.REFUSED


def test_wheat_is_sown_on_farmland_and_yields_only_when_ripe():
    world = lawn("wheat_seeds", wheat_seeds=2, wooden_hoe=1, bone_meal=9)
    assert cause(world, Place(EAST, UNDER_EAST)) == Cause.REFUSED
    do(world, Equip("wooden_hoe"))
    do(world, Use(UNDER_EAST))
    do(world, Equip("wheat_seeds"))
    do(world, Place(EAST, UNDER_EAST))
    do(world, Dig(EAST))
    assert (everything(world)["wheat_seeds"], everything(world).get("wheat")) == (2, None)
    do(world, Place(EAST, UNDER_EAST))
    do(world, Equip("bone_meal"))
    while cause(world, Use(EAST)) is None:
        pass
    do(world, Dig(EAST))
    assert everything(world)["wheat"] == 1
    assert 5 <= everything(world)["bone_meal"] <= 7


@pytest.mark.parametrize(("beside", "odds"), [("water", 1 / 5), ("dirt", 1 / 11)])
def test_a_row_of_wheat_grows_at_vanilla_s_rate(beside, odds):
    world = lawn()
    world.stage.fill((-60, 63, 3), (60, 63, 3), beside)
    world.stage.fill((-60, 63, 2), (60, 63, 2), "farmland", moisture=7 if beside == "water" else 0)
    world.stage.fill((-60, 64, 2), (60, 64, 2), "wheat")
    wait(world, 20_000)
    ages = [int(world.blocks.properties(Pos(x, 64, 2))["age"]) for x in range(-60, 61)]
    assert sum(ages) / len(ages) == pytest.approx(20_000 * 3 / 4096 * odds, rel=0.2)


def test_a_bed_passes_a_quiet_night_and_sets_the_spawn():
    world, bed = lawn("red_bed"), Pos(41, 64, 0)
    world.stage.teleport(bed.offset(x=-1))
    do(world, Place(bed, bed.offset(y=-1), "east"))
    assert cause(world, Use(bed)) == Cause.REFUSED
    world.stage.set_time(MIDNIGHT)
    do(world, Use(bed))
    assert wait(world, 80).sleeping
    morning = wait(world, 20)
    assert (morning.sleeping, morning.day, morning.time_of_day < 20) == (False, 2, True)

    world.stage.set_time(MIDNIGHT)
    world.stage.spawn("zombie", bed.offset(x=7))
    assert cause(world, Use(bed)) == Cause.REFUSED
    world.stage.set_vitals(health=0)
    assert events(world, Death)
    assert world.observe().cell in bed.neighbours()
