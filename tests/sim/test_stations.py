from minebrain.world import Cause, Collected, Container, Craft, Dig, Equip, Furnace, Pos, Stack, Toss, Vec
from tests.sim.scenes import EAST, cause, do, events, everything, lawn, wait

PICKAXE = (("oak_planks", "birch_planks", "oak_planks"), (None, "stick", None), (None, "stick", None))


def test_a_pickaxe_needs_its_ingredients_and_a_table_in_reach():
    world = lawn(oak_planks=2, birch_planks=1, stick=2)
    for at in (EAST, Pos(9, 64, 0)):
        world.stage.set_block(at, "crafting_table")
    assert cause(world, Craft(PICKAXE)) == Cause.MISSING_STATION
    assert cause(world, Craft(PICKAXE, table=Pos(0, 64, 1))) == Cause.MISSING_STATION
    assert cause(world, Craft(PICKAXE, table=Pos(9, 64, 0))) == Cause.OUT_OF_REACH
    assert cause(world, Craft(PICKAXE, 2, EAST)) == Cause.MISSING_ITEM
    assert cause(world, Craft((("stick", "stick"),))) == Cause.REFUSED
    do(world, Craft(PICKAXE, table=EAST))
    assert world.observe().stacks == (Stack("wooden_pickaxe", 1, 59),)


def test_a_craft_with_no_room_for_its_result_uses_nothing():
    world = lawn(dirt=35 * 64, oak_log=2)
    assert cause(world, Craft((("oak_log",),))) == Cause.NO_ROOM
    assert everything(world) == {"dirt": 35 * 64, "oak_log": 2}


def test_furnaces_work_side_by_side_as_long_as_their_fuel_lasts():
    world, west = lawn(raw_iron=12, coal=1, oak_planks=1, dirt=1), Pos(-1, 64, 0)
    for at in (EAST, west):
        world.stage.set_block(at, "furnace")
    assert cause(world, Furnace(EAST, fuel=("dirt", 1))) == Cause.REFUSED
    do(world, Furnace(EAST, ("raw_iron", 9), ("coal", 1)))
    do(world, Furnace(west, ("raw_iron", 3), ("oak_planks", 1)))
    wait(world, 400)
    assert do(world, Furnace(EAST)).slots == {"input": ("raw_iron", 7), "output": ("iron_ingot", 2)}
    assert [world.blocks.properties(at)["lit"] for at in (EAST, west)] == ["true", "false"]
    wait(world, 3000)
    assert do(world, Furnace(EAST, take=("output",))).slots == {"input": ("raw_iron", 1)}
    assert do(world, Furnace(west, take=("input", "output"))).slots == {}
    assert world.observe().carried == {"iron_ingot": 9, "raw_iron": 2, "dirt": 1}


def test_a_chest_holds_27_stacks_and_spills_them():
    world = lawn(dirt=30 * 64)
    world.stage.set_block(EAST, "chest")
    assert do(world, Container(EAST, put={"dirt": 30 * 64})).contents == {"dirt": 27 * 64}
    assert do(world, Container(EAST, take={"dirt": 10, "diamond": 1})).contents == {"dirt": 27 * 64 - 10}
    do(world, Dig(EAST))
    assert everything(world) == {"dirt": 30 * 64, "chest": 1}


def test_a_chest_under_a_block_stays_shut():
    world = lawn()
    world.stage.set_block(EAST, "chest")
    world.stage.set_block(EAST.offset(y=1), "stone")
    assert cause(world, Container(EAST)) == Cause.BLOCKED


def test_a_player_picks_up_what_is_tossed_after_two_seconds():
    world = lawn(torch=20)
    world.stage.add_player("Owner", (3, 64, 0))
    assert cause(world, Toss("torch", 21)) == Cause.MISSING_ITEM
    do(world, Toss("torch", 16, Vec(3.5, 64, 0.5)))
    wait(world, 30)
    assert world.stage.inventory("Owner") == {}
    wait(world, 10)
    assert events(world, Collected) == [Collected(Stack("torch", 16), "Owner")]
    assert (world.stage.inventory("Owner"), world.stage.inventory()) == ({"torch": 16}, {"torch": 4})


def test_armour_goes_on_its_own_part_of_the_body():
    world = lawn(iron_helmet=1)
    assert cause(world, Equip("iron_helmet", "feet")) == Cause.REFUSED
    do(world, Equip("iron_helmet", "head"))
    assert (world.observe().worn, world.observe().carried) == ({"head": "iron_helmet"}, {})
    do(world, Equip(None, "head"))
    assert (world.observe().worn, world.observe().carried) == ({}, {"iron_helmet": 1})
