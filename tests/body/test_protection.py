import pytest

from minebrain.sim import Fault
from minebrain.skills.stations import pack_up
from minebrain.skills.surroundings import situation_of
from minebrain.world import Cause, Pos
from tests.body.scene import Scene


def test_a_stone_pickaxe_is_made_beside_a_hut_that_stays_whole():
    scene = Scene()
    scene.hut(4, 0)
    scene.tree(-20, 0)
    before = scene.snapshot((2, 62, -2), (6, 68, 2))
    scene.act("mine_block", block="#logs", count=3)
    for item, count in (("#planks", 12), ("stick", 4), ("crafting_table", 1), ("wooden_pickaxe", 1)):
        scene.act("craft", item=item, count=count)
    scene.act("move", position=[4, 64, 0])
    scene.act("mine_block", block="cobblestone", count=3)
    scene.act("craft", item="stone_pickaxe")
    pack_up(scene.body)
    assert scene.has("stone_pickaxe") == 1
    assert scene.snapshot((2, 62, -2), (6, 68, 2)) == before


@pytest.mark.parametrize("leaves", [None, "true"])
def test_a_log_wall_is_no_tree_even_under_a_hedge(leaves):
    scene = Scene()
    scene.fill((3, 64, -2), (3, 66, 2), "oak_log")
    if leaves:
        scene.put((3, 67, 0), "oak_leaves", persistent=leaves)
    scene.tree(-30, 0)
    scene.act("mine_block", block="oak_log", count=3)
    assert set(scene.snapshot((3, 64, -2), (3, 66, 2))) == {"oak_log"}


def test_a_tree_that_carries_a_tree_house_is_spared():
    scene = Scene()
    scene.tree(4, 0)
    scene.put((5, 66, 0), "oak_planks")
    assert scene.fails("mine_at", position=[4, 64, 0]).cause == Cause.PROTECTED


def test_stone_that_touches_something_built_is_spared():
    scene = Scene({"stone_pickaxe": 1})
    scene.put((2, 64, 0), "stone")
    scene.put((2, 65, 0), "torch")
    assert "touches something" in str(scene.fails("mine_at", position=[2, 64, 0]))


def test_built_blocks_are_broken_only_when_the_conduct_allows_anything():
    careful, free = Scene(), Scene(safety={"breaks": "anything"})
    for scene in (careful, free):
        scene.put((2, 64, 0), "oak_planks")
    assert careful.fails("mine_at", position=[2, 64, 0]).cause == Cause.PROTECTED
    assert "1 oak_planks" in free.act("mine_at", position=[2, 64, 0])


def test_the_bot_breaks_its_own_block_on_request():
    scene = Scene({"oak_planks": 1})
    scene.act("place_block", item="oak_planks", position=[2, 64, 0])
    scene.act("mine_at", position=[2, 64, 0])
    assert scene.has("oak_planks") == 1


def test_nothing_is_broken_or_placed_in_a_protected_area():
    scene = Scene({"dirt": 1}, safety={"protected": [{"corner": [10, 100, 10], "opposite": [-10, 0, -10]}]})
    scene.tree(4, 0)
    scene.tree(30, 0)
    assert scene.fails("place_block", item="dirt", position=[1, 64, 0]).cause == Cause.PROTECTED
    scene.act("mine_block", block="oak_log", count=2)
    assert scene.block(4, 64, 0) == "oak_log"


def test_under_spawn_protection_the_bot_works_elsewhere():
    scene = Scene({"wooden_pickaxe": 1})
    scene.stage.protect(Pos(-16, -64, -16), Pos(16, 319, 16))
    scene.act("mine_block", block="stone", count=3)
    assert scene.has("cobblestone") >= 3
    assert scene.body.memory.undone


def test_one_ignored_dig_is_simply_repeated():
    scene = Scene(faults=[Fault(tick=0, kind="ignored_dig")])
    scene.tree(3, 0)
    scene.act("mine_block", block="oak_log", count=2)
    assert scene.broken() == ["oak_log"] * 5
    assert not scene.body.memory.undone


def test_with_exposed_sight_buried_ore_is_passed_over():
    scene = Scene({"stone_pickaxe": 1}, safety={"sight": "exposed"})
    scene.put((1, 61, 1), "coal_ore")
    scene.put((12, 63, 0), "coal_ore")
    scene.act("mine_block", block="coal_ore")
    assert scene.block(1, 61, 1) == "coal_ore"


def test_with_exposed_sight_the_bot_branch_mines_at_the_right_height():
    scene = Scene({"stone_pickaxe": 3}, safety={"sight": "exposed"})
    height = scene.body.rules.best_height("iron_ore")
    scene.fill((30, height - 4, -20), (30, height + 4, 20), "iron_ore")
    scene.act("mine_block", block="iron_ore")
    assert abs(scene.body.seen.cell.y - height) <= 4


@pytest.mark.parametrize("allowed", [[], [[3, 64, 0]]])
def test_only_an_allowed_chest_is_taken_from(allowed):
    scene = Scene({"coal": 4}, safety={"chests": allowed})
    scene.put((3, 64, 0), "chest")
    scene.act("use_chest", mode="put", item="coal", count=4, position=[3, 64, 0])
    assert situation_of(scene.body).stored == ({"coal": 4} if allowed else {})
    if allowed:
        scene.act("use_chest", mode="take", item="coal", count=4)
    else:
        assert scene.fails("use_chest", mode="take", item="coal", position=[3, 64, 0]).cause == Cause.PROTECTED
    assert scene.has("coal") == (4 if allowed else 0)


def test_named_and_tamed_animals_and_villagers_are_never_attacked():
    scene = Scene()
    pets = [scene.stage.spawn("cow", Pos(2, 64, 0), name="Daisy"), scene.stage.spawn("cow", Pos(0, 64, 2), tamed=True)]
    scene.stage.spawn("cow", Pos(20, 64, 0))
    scene.act("kill_mob", mob="cow")
    assert all(scene.body.entity(pet) for pet in pets)
    assert scene.fails("kill_mob", mob="villager").cause == Cause.PROTECTED
