"""From the words to a building that an inspector accepts."""

import statistics
from itertools import product

import pytest

import minebrain
from minebrain.body import Memory
from minebrain.navigation import goals
from minebrain.navigation.protection import bears_a_building
from minebrain.navigation.trips import go_to
from minebrain.sim import Fault
from minebrain.world import AHEAD, Pos
from tests.building.inspector import find_room, way_out
from tests.building.yard import CABIN, TIMBER, Yard

HOUSE = "build a simple wooden house"


@pytest.mark.parametrize("seed", [0, 4, 8])
def test_a_wooden_house_from_nothing(seed):
    yard = Yard(None, flat=False, seed=seed)
    yard.completes(HOUSE)
    yard.check_house(least_floor=9)
    titles = [task["title"].lower() for task in yard.events("plan")[0]["tasks"]]
    order = [next(n for n, title in enumerate(titles) if word in title) for word in ("log", "planks", "door", "build")]
    assert order == sorted(order)


@pytest.mark.slow
def test_a_wooden_house_on_twenty_seeds():
    minutes = []
    for seed in range(100, 120):
        yard = Yard(None, flat=False, seed=seed)
        minutes.append(yard.completes(HOUSE).ticks / 1200)
        yard.check_house(least_floor=9)
    print(f"20 of 20 houses; game minutes: median {statistics.median(minutes):.1f}, most {max(minutes):.1f}")


def test_the_inspector_refuses_a_hole_in_the_roof_and_a_blocked_door():
    yard = Yard()
    yard.completes(HOUSE)
    door, _ = yard.check_house()
    yard.fill(door.offset(-9, 0, -9), door.offset(9, 2, -9), "stone")
    yard.fill(door.offset(-9, 0, 9), door.offset(9, 2, 9), "stone")
    yard.fill(door.offset(-9, 0, -9), door.offset(-9, 2, 9), "stone")
    yard.fill(door.offset(9, 0, -9), door.offset(9, 2, 9), "stone")
    with pytest.raises(AssertionError, match="leads nowhere"):
        yard.check_house()
    yard.stage.set_block(sorted(yard.standing("_slab"))[2], "air")
    with pytest.raises(AssertionError, match="closed room"):
        find_room(yard.journal.events, yard.world.blocks.name)


def test_the_inspector_swims_from_a_house_on_an_island_and_climbs_out_of_a_pit():
    yard = Yard({**TIMBER, "dirt": 8})
    yard.completes(HOUSE)
    door, _ = find_room(yard.journal.events, yard.world.blocks.name)
    for x, z in product(range(-12, 13), repeat=2):
        if max(abs(x), abs(z)) > 7:
            yard.stage.set_block(door.offset(x, -1, z), "water")
    yard.fill(pit := door.offset(6, -2, 6), pit.offset(y=1), "air")
    yard.stage.teleport((pit.x + 0.5, pit.y, pit.z + 0.5))
    yard.check_house()


def woods(*trees):
    """The first plan for a house among so many trees of each kind, by a log cabin."""
    yard = Yard({}, difficulty="peaceful")
    kinds = [wood for wood, count in trees for _ in range(count)]
    for index, wood in enumerate(kinds):
        yard.stage.tree((8 + index % 5 * 7, 64, 8 + index // 5 * 7), wood)
    yard.fill((-30, 64, -30), (-20, 66, -30), "oak_log")
    yard.fill((-30, 64, -30), (-30, 66, -20), "oak_log")
    yard.run(HOUSE, budget={"game_minutes": 0.01})
    tasks = yard.events("plan")[0]["tasks"]
    return [task["title"].split()[-1] for task in tasks if task["title"].startswith("Mine") and "log" in task["title"]]


def test_where_trees_are_few_every_felling_takes_any_wood():
    assert woods(("oak", 2), ("birch", 3), ("spruce", 2)) == ["logs", "logs"]  # for the axe, and for the house
    assert woods(("oak", 1), ("birch", 15))[-1] == "birch_log"


def test_a_tall_house_needs_scaffolding_and_none_is_left():
    yard = Yard({**TIMBER, "dirt": 30, "torch": 8})
    yard.completes("build a 7x7 house 6 high")
    assert any(event["block"] == "dirt" for event in yard.events("block_placed"))
    assert not yard.standing("dirt")
    yard.check_house(least_floor=25)
    for at in yard.standing("_stairs"):  # each rises towards the ridge
        ahead = AHEAD[yard.world.blocks.properties(at)["facing"]]
        assert yard.block(*at.offset(ahead.x, 1, ahead.z)).endswith(("_stairs", "_slab"))


@pytest.mark.parametrize(
    ("goal", "block", "count"),
    [
        ("build a cobblestone wall 10 long", "cobblestone", 30),
        ("build a 7x5 stone house", "cobblestone_stairs", 42),
        ("build a tower 10 high", "ladder", 10),
        ("build a 5x6 pen", "_fence", 17),
    ],
)
def test_the_other_buildings(goal, block, count):
    yard = Yard({"oak_log": 32, "cobblestone": 256, "dirt": 32})
    yard.completes(goal)
    assert len(yard.standing(block)) == count
    assert not yard.standing("dirt")


def test_the_example_config_builds_a_cabin_and_a_pen():
    result = minebrain.run(CABIN.parents[1] / "building.toml")
    assert [goal["state"] for goal in result.goals] == ["completed", "completed"]


def test_a_bridge_finds_the_river():
    yard = Yard()
    yard.fill((10, 60, -60), (17, 63, 60), "water")
    yard.completes("build a bridge")
    deck = yard.standing("_planks")
    assert len(deck) == 36 and min(deck).x < 10 and max(deck).x > 17


def test_a_house_at_a_position_on_a_steep_slope_has_a_way_to_its_door():
    yard = Yard({**TIMBER, "stone_shovel": 1})
    for step in range(12):
        yard.fill((4 + step, 64 + step, -30), (40, 64 + step, 30), "dirt")
    yard.completes("build a house at 9 69 0")
    _, floor = yard.check_house(least_floor=9)
    assert Pos(9, 69, 0) in floor
    assert all(yard.block(x, y, z) != "air" for x in range(7, 12) for y in range(64, 69) for z in range(-2, 3))


def test_the_site_keeps_clear_of_water_of_others_blocks_and_of_protected_areas():
    yard = Yard()
    yard.fill((-12, 63, -12), (-1, 63, 12), "water")
    lamps = [Pos(x, 64, z) for x in range(2, 14, 4) for z in range(-12, 0, 4)]
    for at in lamps:
        yard.stage.set_block(at, "torch")
    yard.completes(HOUSE, safety={"protected": [{"corner": [0, 0, 1], "opposite": [12, 99, 12]}]})
    yard.check_house()
    for at in yard.standing().keys() - yard.standing("crafting_table").keys():
        assert not (-12 <= at.x <= -1 and -12 <= at.z <= 12 and at.y < 65)
        assert not (0 <= at.x <= 12 and 1 <= at.z <= 12)
        assert not set(at.neighbours()) & set(lamps)
    assert all(yard.block(*at) == "torch" for at in lamps)


@pytest.mark.parametrize(
    ("there", "position", "reason"),
    [
        ("bricks", "10 64 0", "built by someone"),
        ("torch", "10 64 0", "built by someone"),
        ("oak_planks", "12 64 0", "built by someone"),
        ("water", "10 64 0", "water"),
        ("air", "10 90 0", "nowhere|air"),
    ],
)
def test_a_position_that_will_not_do_is_left_as_it_is(there, position, reason):
    yard = Yard()
    yard.fill((10, 64, 0), (10, 64, 0), there)
    result = yard.run(f"build a shelter at {position}")
    assert result.status == "blocked" and any(word in result.reason for word in reason.split("|"))
    assert not yard.standing("_planks") and yard.block(10, 64, 0) == there


def test_the_bot_builds_elsewhere_where_the_server_undoes_its_work():
    yard = Yard({"oak_planks": 64, "oak_door": 1})
    yard.stage.protect(Pos(-16, -64, -16), Pos(16, 319, 16))
    yard.completes("build a shelter")
    yard.check_house()


@pytest.mark.parametrize("fault", [{"kind": "lose", "item": "#planks"}, {"kind": "disconnect"}, {"kind": "death"}])
def test_the_work_goes_on_at_the_same_site_after_trouble(fault):
    calm = Yard(None, flat=False, seed=2)
    calm.completes(HOUSE)
    midway = calm.events("block_placed")[40]["tick"]
    yard = Yard(None, flat=False, seed=2, faults=[Fault(tick=midway, **fault)])
    yard.completes(HOUSE)
    assert sum(event["action"]["action_type"] == "build" for event in yard.events("action_started")) > 1
    assert yard.check_house() == calm.check_house()


@pytest.mark.parametrize("goals", [["build a shelter", "build a shelter"], ["build a shelter, then build a shelter"]])
def test_a_finished_building_does_not_count_for_the_next(goals):
    yard = Yard()
    yard.completes(*goals)
    assert len(yard.standing("_door")) == 2


def test_the_bot_takes_no_wood_or_ground_from_its_house():
    yard = Yard(None, flat=False, seed=1)
    yard.completes(HOUSE, "get 12 more logs", "get 30 more dirt", "get 3 cobblestone")
    built = next(event["tick"] for event in yard.events("action_ended") if event["message"].startswith("built"))
    door, floor = find_room(yard.journal.events, yard.world.blocks.name, least_floor=9)
    assert way_out(door, yard.world.blocks.name)
    later = [Pos(*event["at"]) for event in yard.events("block_broken") if event["tick"] > built]
    middle = floor[4]
    assert not [at for at in later if max(abs(at.x - middle.x), abs(at.z - middle.z)) <= 2 and abs(at.y - middle.y) < 4]


def test_sites_are_saved_with_the_memory():
    yard = Yard()
    yard.completes("build a shelter")
    memory = yard.bot.body.memory
    restored = Memory.from_json(memory.to_json())
    assert restored.sites == memory.sites and restored.grounds == memory.grounds != {}


def test_the_example_cabin_has_its_beams_lying():
    yard = Yard({**TIMBER, "dirt": 16})
    yard.completes(f"build {CABIN}")
    yard.check_house(least_floor=11)
    axes = [yard.world.blocks.properties(at)["axis"] for at in yard.standing("_log")]
    assert axes.count("y") == 12 and len(axes) == 20


FURNISHED = """minebrain blueprint 1
P = oak_planks
B = red_bed[facing=east]
S = oak_stairs[facing=west,half=top]
t = wall_torch[facing=south]
C = chest[facing=south]
layer
PPPP?????
BB.C?????
layer
PPPP?????
.t..?????
layer
????????S
?????????
"""


@pytest.mark.parametrize("narrow", [False, True])
def test_beds_torches_and_lone_blocks_are_placed_as_drawn(tmp_path, narrow):
    (path := tmp_path / "nook.blueprint").write_text(FURNISHED)
    yard = Yard({"oak_planks": 8, "red_bed": 1, "oak_stairs": 1, "torch": 1, "chest": 1, "dirt": 8})
    if narrow:  # a narrow strip of level ground, on which the building must be turned
        yard.fill((3, 64, -9), (9, 66, 9), "stone")
        yard.fill((-9, 64, -9), (-3, 66, 9), "stone")
    yard.completes(f"build {path} at 0 64 0")
    state = {name: (at, yard.world.blocks.properties(at)) for at, name in yard.standing().items()}
    (foot, bed), (chest_at, chest), (lone, stairs) = state["red_bed"], state["chest"], state["oak_stairs"]
    along = AHEAD[bed["facing"]]
    assert chest_at == foot.offset(3 * along.x, 0, 3 * along.z) and bool(along.z) == narrow
    assert AHEAD[stairs["facing"]] == (-along.x, 0, -along.z) and stairs["half"] == "top" and lone.y == 66
    assert chest["facing"] == state["wall_torch"][1]["facing"] and "dirt" not in state


def test_a_closed_box_is_finished_from_outside(tmp_path):
    ring, lid = "layer\nPPPPPP\n" + "P....P\n" * 4 + "PPPPPP\n", "layer\n" + "PPPPPP\n" * 6
    (path := tmp_path / "box.txt").write_text("minebrain blueprint 1\nP = oak_planks\n" + ring * 3 + lid)
    yard = Yard({"oak_planks": 96})
    yard.completes(f"build {path} at 0 64 0")
    x, _, z = yard.world.observe().cell
    assert len(yard.standing("_planks")) == 96 and not (-3 <= x <= 2 and -3 <= z <= 2)


def test_the_ground_by_a_house_is_dug_only_to_get_out_from_under_it():
    yard = Yard()
    yard.completes(HOUSE)
    body, (low, high) = yard.bot.body, next(iter(yard.bot.body.memory.grounds.items()))
    body.on_poll = lambda: None
    go_to(body, goals.near(high.offset(4, -2, 0)))
    dug = [Pos(*event["at"]) for event in yard.events("block_broken") if event["at"][1] < 64]
    assert dug and not any(bears_a_building(body, at) for at in dug)

    hollow = low.offset(2, 0, 2)
    yard.fill(hollow.offset(-3, -1, -3), hollow.offset(3, -1, 3), "bedrock")
    yard.fill(hollow, hollow.offset(y=1), "air")
    yard.stage.teleport(hollow)
    house = yard.standing("_planks")
    go_to(body, goals.near(Pos(low.x - 6, 64, low.z - 6)))
    assert yard.standing("_planks") == house


def test_a_cow_that_dozes_on_the_wall_is_waited_for():
    yard = Yard()

    def doze(event):
        if event["type"] == "block_placed" and len(yard.events("block_placed")) == 1:
            cow = yard.stage.spawn("cow", Pos(*event["at"]).offset(y=1))
            yard.world.player.level.creatures[cow].wake(2400)

    yard.journal.subscribe(doze)
    assert yard.completes("build a wall").ticks > 2400
