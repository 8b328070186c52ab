import pytest

from minebrain.world import Cause, Collected, Dig, Equip, Place, Pos, Stack, Walk
from tests.sim.scenes import EAST, FEET, UNDER_EAST, cause, do, entities, events, everything, lawn, ticks, wait


@pytest.mark.parametrize(
    ("block", "tool", "duration", "drops"),
    [
        ("oak_log", None, 60, {"oak_log": 1}),
        ("stone", None, 150, {}),
        ("stone", "wooden_pickaxe", 23, {"cobblestone": 1}),
        ("iron_ore", "wooden_pickaxe", 150, {}),
        ("iron_ore", "stone_pickaxe", 23, {"raw_iron": 1}),
    ],
)
def test_a_dig_takes_vanilla_s_time_and_needs_the_right_tool(block, tool, duration, drops):
    world = lawn(tool)
    world.stage.set_block(EAST, block)
    assert ticks(world, Dig(EAST)) == duration
    assert {entity.stack.item: entity.stack.count for entity in entities(world, "item")} == drops


def test_there_is_a_pause_between_digs():
    world = lawn()
    assert [ticks(world, Dig(at)) for at in (UNDER_EAST, UNDER_EAST.offset(x=1))] == [18, 23]


def test_digging_under_water_is_five_times_slower():
    world = lawn()
    world.stage.fill(FEET, FEET.offset(y=1), "water")
    assert ticks(world, Dig(UNDER_EAST)) == 90


@pytest.mark.parametrize(
    ("at", "why"),
    [
        ((6, 63, 0), Cause.OUT_OF_REACH),
        ((1, 62, 0), Cause.BLOCKED),
        ((0, 66, 0), Cause.NOT_FOUND),
        ((0, 64, 1), Cause.REFUSED),
        ((-1, 63, 0), Cause.UNDONE),
    ],
)
def test_what_cannot_be_dug_stays(at, why):
    world = lawn()
    world.stage.set_block((0, 64, 1), "bedrock")
    world.stage.protect((-1, 0, 0), (-5, 99, 0))
    before = world.blocks.name(Pos(*at))
    assert cause(world, Dig(Pos(*at))) == why
    assert world.blocks.name(Pos(*at)) == before


def test_a_buried_bot_can_dig_the_block_that_its_head_is_in():
    world = lawn()
    world.stage.set_block((0, 51, 0), "gravel")
    world.stage.teleport((0, 50, 0))
    do(world, Dig(Pos(0, 51, 0)))
    assert world.blocks.name(Pos(0, 51, 0)) == "air"


def test_a_tool_wears_out_and_the_most_worn_is_held_first():
    world = lawn("golden_pickaxe", golden_pickaxe=2)
    for _ in range(32):
        do(world, Equip("golden_pickaxe"))
        world.stage.set_block(EAST.offset(x=2), "stone")
        do(world, Dig(EAST.offset(x=2)))
    assert [stack for stack in world.observe().stacks if stack.uses_left] == [Stack("golden_pickaxe", 1, 32)]


def test_a_drop_must_be_fetched_and_lasts_five_minutes():
    world = lawn()
    for at in (Pos(4, 63, 0), Pos(-4, 63, 0)):
        do(world, Dig(at))
    assert wait(world, 40).carried == {}
    do(world, Walk((EAST, Pos(2, 64, 0), Pos(3, 64, 0), Pos(4, 63, 0))))
    assert events(world, Collected) == [Collected(Stack("dirt", 1))]
    assert len(wait(world, 5800).entities) == 1
    assert wait(world, 200).entities == ()


def test_a_drop_cannot_be_picked_up_at_once_or_with_no_room():
    world = lawn(cobblestone=35 * 64, dirt=63)
    for carried in (63, 64):
        do(world, Dig(world.observe().cell.offset(y=-1)))
        assert world.observe().carried["dirt"] == carried
        assert wait(world, 10).carried["dirt"] == 64
    assert len(entities(world, "item")) == 1


def test_placing_needs_a_block_to_click_a_free_cell_and_a_block_in_hand():
    world = lawn("dirt")
    world.stage.spawn("cow", (0, 64, 2))
    assert cause(world, Place(Pos(0, 64, 2), Pos(0, 63, 2))) == Cause.BLOCKED
    assert cause(world, Place(EAST.offset(y=1), EAST)) == Cause.REFUSED
    assert cause(world, Place(UNDER_EAST, UNDER_EAST.offset(x=1))) == Cause.BLOCKED
    assert cause(world, Place(Pos(7, 64, 0), Pos(7, 63, 0))) == Cause.OUT_OF_REACH
    do(world, Place(EAST, UNDER_EAST))
    assert world.blocks.name(EAST) == "dirt"
    assert cause(world, Place(EAST.offset(y=1), EAST)) == Cause.MISSING_ITEM


def test_it_pillars_up_until_the_ceiling():
    world = lawn("dirt", dirt=5)
    world.stage.set_block((0, 67, 0), "stone")
    do(world, Place(FEET, FEET.offset(y=-1)))
    assert world.observe().cell == FEET.offset(y=1)
    assert cause(world, Place(FEET.offset(y=1), FEET)) == Cause.BLOCKED


@pytest.mark.parametrize(
    ("item", "block", "state"),
    [
        ("oak_log", "oak_log", {"axis": "x"}),
        ("oak_leaves", "oak_leaves", {"persistent": "true"}),
        ("oak_stairs", "oak_stairs", {"facing": "south", "half": "top"}),
        ("oak_slab", "oak_slab", {"type": "top"}),
        ("torch", "wall_torch", {"facing": "west"}),
        ("ladder", "ladder", {"facing": "west"}),
        ("furnace", "furnace", {"facing": "north", "lit": "false"}),
    ],
)
def test_a_block_is_turned_as_it_was_clicked(item, block, state):
    world = lawn(item)
    world.stage.set_block(EAST.offset(x=1), "stone")
    do(world, Place(EAST, EAST.offset(x=1), looking="south", upper=True))
    assert world.blocks.name(EAST) == block
    assert state.items() <= world.blocks.properties(EAST).items()


@pytest.mark.parametrize(("item", "second"), [("oak_door", Pos(1, 65, 0)), ("red_bed", Pos(2, 64, 0))])
def test_doors_and_beds_take_two_cells_and_drop_once(item, second):
    world = lawn(item)
    world.stage.set_block(second, "stone")
    assert cause(world, Place(EAST, UNDER_EAST, "east")) == Cause.BLOCKED
    world.stage.set_block(second, "air")
    do(world, Place(EAST, UNDER_EAST, "east"))
    assert world.blocks.name(second) == item
    do(world, Dig(second))
    wait(world, 5)
    assert (world.blocks.name(EAST), everything(world)) == ("air", {item: 1})


def test_what_stands_on_a_block_comes_down_with_it():
    world = lawn()
    world.stage.set_block(UNDER_EAST.offset(x=1), "water")
    world.stage.fill(EAST, EAST.offset(y=2), "sugar_cane")
    do(world, Dig(EAST))
    wait(world, 5)
    assert everything(world) == {"sugar_cane": 3}


def test_gravel_falls_into_the_gap_and_breaks_on_a_torch():
    world = lawn()
    world.stage.set_block(EAST, "torch")
    for x in (1, -1):
        world.stage.set_block((x, 65, 0), "dirt")
        world.stage.fill((x, 66, 0), (x, 68, 0), "gravel")
        do(world, Dig(Pos(x, 65, 0)))
    wait(world, 40)
    assert sorted(world.blocks.find(["gravel"], FEET, 9)) == [(-1, 64, 0), (-1, 65, 0), (-1, 66, 0)]
    assert everything(world)["gravel"] == 3
