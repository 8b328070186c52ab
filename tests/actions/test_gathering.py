import pytest

from minebrain.skills.surroundings import situation_of
from minebrain.world import Cause, Pos
from tests.body.scene import Scene


def test_logs_of_any_wood_are_felled_and_picked_up():
    scene = Scene()
    scene.tree(8, 0, "birch")
    scene.tree(-12, 5, "spruce")
    assert "5 birch_log" in scene.act("mine_block", block="#logs", count=7)
    assert (scene.has("birch_log"), scene.has("spruce_log")) == (5, 5), "a tree is felled whole"


def test_asking_for_cobblestone_mines_buried_stone():
    scene = Scene({"wooden_pickaxe": 1})
    scene.act("mine_block", block="cobblestone", count=12)
    assert scene.has("cobblestone") >= 12


def test_ore_is_taken_in_deepslate_too():
    scene = Scene({"stone_pickaxe": 1})
    scene.put((6, 50, 3), "deepslate_iron_ore")
    scene.act("mine_block", block="iron_ore")
    assert scene.has("raw_iron") == 1


def test_a_pickaxe_that_is_too_weak_is_named_with_its_mend():
    scene = Scene({"wooden_pickaxe": 1})
    scene.put((2, 64, 0), "iron_ore")
    failure = scene.fails("mine_block", block="iron_ore")
    assert failure.cause == Cause.MISSING_TOOL
    assert "needs stone_pickaxe or better; you have only wooden_pickaxe" in str(failure)
    assert scene.block(2, 64, 0) == "iron_ore"


def test_with_an_item_the_count_is_of_that_drop():
    scene = Scene()
    scene.fill((2, 63, -6), (14, 63, 6), "gravel")
    scene.act("mine_block", block="gravel", item="flint", count=2)
    assert scene.has("flint") >= 2


def test_a_block_that_never_drops_the_item_is_refused():
    assert "never diamond" in str(Scene().fails("mine_block", block="sand", item="diamond"))


def test_leaves_are_sheared_when_leaves_are_wanted():
    scene = Scene({"shears": 1})
    scene.tree(5, 0)
    scene.act("mine_block", block="oak_leaves", item="oak_leaves", count=3)
    assert scene.has("oak_leaves") >= 3


@pytest.mark.parametrize("bed", [61, 60, 59])
def test_clay_is_dug_from_under_a_pond(bed):
    scene = Scene()
    scene.fill((2, bed + 1, -8), (14, 63, 8), "water")
    scene.fill((7, bed, -1), (9, bed, 1), "clay")
    scene.act("mine_block", block="clay", item="clay_ball", count=8)
    assert scene.has("clay_ball") >= 8


def test_a_tree_out_of_sight_is_searched_for():
    scene = Scene()
    for x, z in ((300, 0), (-300, 0), (0, 300), (0, -300)):
        scene.tree(x, z)
    scene.act("mine_block", block="oak_log", count=2)
    assert scene.has("oak_log") >= 2


def test_a_search_in_vain_says_how_much_was_got_and_steers_the_solver_away():
    scene = Scene(difficulty="peaceful")
    scene.tree(5, 0)
    failure = scene.fails("mine_block", block="oak_log", count=9)
    assert failure.cause == Cause.NOT_FOUND
    assert "got only 5 of 9" in str(failure)
    assert "oak_log" in situation_of(scene.body).avoid


def test_a_full_inventory_loses_only_rubble_that_the_plan_does_not_need():
    scene = Scene({"cobblestone": 64 * 30, "dirt": 64, "diamond": 64 * 5})
    scene.reserve(items={"cobblestone"})
    scene.tree(5, 0)
    scene.act("mine_block", block="oak_log", count=2)
    assert [scene.has(item) for item in ("oak_log", "cobblestone", "diamond", "dirt")] == [5, 64 * 30, 64 * 5, 0]


def test_a_full_inventory_without_rubble_says_so():
    scene = Scene({"diamond": 64 * 36})
    scene.tree(5, 0)
    assert scene.fails("mine_block", block="oak_log").cause == Cause.NO_ROOM


def test_the_last_uses_of_the_needed_pickaxe_are_saved_for_the_ore():
    scene = Scene({"golden_pickaxe": 1})
    scene.put((0, 20, 0), "coal_ore")
    scene.act("mine_block", block="coal_ore")
    assert scene.has("coal") == 1


def test_mine_at_breaks_that_very_block():
    scene = Scene({"stone_pickaxe": 1})
    scene.fill((9, 64, 0), (9, 64, 2), "coal_ore")
    assert "1 coal" in scene.act("mine_at", position=[9, 64, 2])
    assert scene.snapshot((9, 64, 0), (9, 64, 2)) == ["coal_ore", "coal_ore", "air"]


@pytest.mark.parametrize("position", [[3, 70, 0], [0, 9000, 0], [0, -64, 0]])
def test_mine_at_refuses_air_the_void_and_bedrock(position):
    scene = Scene()
    scene.fails("mine_at", position=position)
    assert not scene.broken()


def test_a_shaft_and_a_tunnel_are_dug_as_asked():
    scene = Scene({"iron_pickaxe": 1})
    scene.act("tunnel", direction="down", length=10)
    scene.act("tunnel", direction="east", length=6)
    assert scene.body.seen.cell == Pos(6, 54, 0)
    assert set(scene.snapshot((0, 54, 0), (6, 55, 0))) == {"air"}
    scene.act("tunnel", direction="up", length=4)
    assert scene.body.seen.cell == Pos(6, 58, 0)


def test_a_tunnel_seals_the_lava_that_it_meets():
    scene = Scene({"iron_pickaxe": 1})
    scene.put((5, 54, 0), "lava")
    scene.act("tunnel", direction="down", length=10)
    scene.act("tunnel", direction="east")
    assert set(scene.snapshot((0, 54, 0), (8, 55, 0))) == {"air"}
    assert scene.body.seen.health == 20


def test_cows_are_chased_killed_and_looted():
    scene = Scene({"stone_sword": 1})
    for x in (8, -10, 30):
        scene.stage.spawn("cow", Pos(x, 64, 4))
    scene.act("kill_mob", mob="cow", count=2)
    assert scene.body.ledger.kills == {"cow": 2}
    assert scene.has("beef") >= 2


def test_a_hunt_for_an_item_goes_on_until_it_is_held():
    scene = Scene()
    for x in range(6):
        scene.stage.spawn("sheep", Pos(5 + x, 64, 4))
    scene.act("kill_mob", mob="sheep", item="#wool", count=3)
    assert scene.body.rules.count(scene.stage.inventory(), "#wool") == 3


def test_there_are_no_monsters_to_hunt_on_peaceful():
    assert "peaceful" in str(Scene(difficulty="peaceful").fails("kill_mob", mob="zombie"))


def test_a_monster_hunt_begins_with_a_sword_and_waits_for_the_night():
    scene = Scene()
    scene.tree(6, 0)
    scene.stage.set_time(9000)

    def nightfall():
        if scene.body.seen.time_of_day > 13_000:
            scene.body.on_poll = lambda: None
            scene.stage.spawn("zombie", scene.body.seen.cell._replace(x=scene.body.seen.cell.x + 20, y=64))

    scene.body.on_poll = nightfall
    scene.act("kill_mob", mob="zombie")
    assert scene.body.ledger.kills["zombie"] == 1
    assert scene.has("stone_sword") == 1


def test_a_dying_pickaxe_is_renewed_underground():
    scene = Scene({"golden_pickaxe": 1, "crafting_table": 1, "oak_planks": 2})
    scene.fill((0, 40, 0), (0, 41, 0), "air")
    scene.stage.teleport(Pos(0, 40, 0))
    scene.act("mine_block", block="stone", count=40)
    assert scene.has("stone_pickaxe") == 1
