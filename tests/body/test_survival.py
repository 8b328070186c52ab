"""Shields, preparing, deaths, and reflexes that get nowhere."""

import pytest

from minebrain.body import Body, Died, Reflex
from minebrain.reflexes import recover_items
from minebrain.world import Cause, Failure, Pos
from tests.body.scene import Scene

MINUTE = 1200


def at_night(inventory, difficulty="hard", **options):
    scene = Scene(inventory, difficulty=difficulty, **options)
    scene.set_time(15_000)
    return scene


def with_wood_and_iron(scene):
    for z in (-6, 0, 6):
        scene.tree(-8, z)
    scene.fill((3, 58, 3), (7, 58, 7), "iron_ore")
    scene.fill((3, 59, -7), (5, 59, -5), "coal_ore")


def made(scene, ending):
    return sum(count for item, count in scene.body.ledger.crafted.items() if item.endswith(ending))


def die(scene):
    with pytest.raises(Died):
        scene.idle(MINUTE)


@pytest.mark.parametrize("at", [(14, 64, 0), (-8, 64, 9), (0, 64, -5)])
def test_behind_a_shield_a_skeleton_is_killed_without_a_wound(at):
    scene = at_night({"stone_sword": 1, "shield": 1})
    scene.spawn("skeleton", at)
    scene.idle(600)
    assert not scene.mobs()
    assert not scene.body.recent.attackers


def test_a_creeper_that_cannot_be_left_is_met_with_the_shield():
    scene = at_night({"shield": 1})
    scene.idle(8)
    scene.fill((-1, 63, -1), (3, 66, 1), "bedrock")
    scene.fill((0, 64, 0), (2, 65, 0), "air")
    scene.spawn("creeper", (2, 64, 0))
    scene.idle(200)
    assert not scene.mobs()
    assert not scene.body.recent.attackers


def test_a_wounded_bot_puts_up_cover_against_arrows():
    scene = at_night({"dirt": 8}, "normal", safety={"reflexes": {"shelter": False, "arm": False}})
    scene.stage.set_vitals(health=11, food=10)
    scene.fill((6, 64, -9), (6, 64, 9), "oak_fence")
    scene.spawn("skeleton", (11, 64, 0))
    scene.body.wait_until(lambda: "took cover from a skeleton" in scene.body.notes, 400)
    assert "took cover from a skeleton" in scene.body.notes


@pytest.mark.parametrize(
    ("difficulty", "count", "gear"),
    [("normal", 1, set()), ("hard", 4, {"shield"}), ("hard", 6, {"shield", "iron_chestplate"}), ("easy", 6, set())],
)
def test_a_hunt_is_prepared_for_in_proportion(difficulty, count, gear):
    scene = Scene({"cooked_beef": 16}, difficulty=difficulty)
    with_wood_and_iron(scene)
    scene.fill((36, 70, -4), (44, 70, 4 + 14 * count), "stone")  # shade
    for n in range(count):
        scene.fill((39, 64, 14 * n - 1), (41, 64, 14 * n + 1), "stone")
        scene.fill((39, 65, 14 * n - 1), (41, 66, 14 * n + 1), "dirt")
        scene.fill((40, 64, 14 * n), (40, 65, 14 * n), "air")
        scene.spawn("skeleton", (40, 64, 14 * n))
    scene.body.on_poll = stop_when(lambda: scene.position[0] > 20)
    with pytest.raises(Reached):
        scene.act("kill_mob", mob="skeleton", count=count)
    assert set(scene.body.seen.worn.values()) == gear
    assert made(scene, "_sword") == 1


class Reached(Exception):
    pass


def stop_when(condition):
    def look():
        if condition():
            raise Reached

    return look


def test_a_hunt_at_dusk_makes_one_sword_and_spares_what_the_plan_needs():
    scene = at_night({"oak_planks": 12}, "normal")
    scene.reserve(items={"oak_planks"})
    scene.tree(-6, 0)
    scene.spawn("spider", (40, 64, 0))
    scene.act("kill_mob", mob="spider")
    assert made(scene, "_sword") == 1
    assert scene.has("oak_planks") >= 12


def test_the_bot_does_not_go_back_to_its_killer_and_arms_itself():
    scene = at_night({"diamond": 1}, "normal", safety={"reflexes": {"defend": False, "shelter": False, "arm": True}})
    scene.tree(-8, 0)
    scene.tree(150, 5)
    scene.teleport((200, 64, 0))
    scene.spawn("spider", (202, 64, 0))
    die(scene)
    scene.set_time(1000)
    recover_items(scene.body)
    assert any("the spider is still there" in note for note in scene.body.notes)
    assert scene.position[0] < 180
    assert made(scene, "_sword") == 1


def test_killed_on_a_hard_night_the_bot_sits_out_the_rest_and_says_so():
    scene = at_night({}, safety={"reflexes": {"defend": False, "arm": False}})
    scene.teleport((200, 64, 0))
    scene.stage.set_vitals(health=1)
    scene.spawn("zombie", (201, 64, 0))
    die(scene)
    scene.idle(40)
    assert scene.body.notes[-1] == "was killed in the night, and hid in a hole until morning"
    assert scene.world.said == ["I am hiding until my wounds heal or the night ends."]


def test_the_bot_does_not_go_back_to_where_it_drowned():
    scene = Scene({"diamond": 1})
    scene.fill((27, 57, -3), (33, 63, 3), "obsidian")
    scene.fill((28, 58, -2), (32, 62, 2), "water")
    scene.teleport((30, 60, 0))
    die(scene)
    recover_items(scene.body)
    assert "drowned there" in scene.body.notes[-1]


def test_a_monster_that_cannot_be_got_at_holds_up_the_work_for_under_a_minute():
    scene = at_night({"iron_sword": 1}, "normal")
    scene.fill((3, 63, -1), (5, 66, 1), "bedrock")
    scene.fill((4, 64, 0), (4, 65, 0), "air")
    scene.set_block((3, 65, 0), "iron_bars")
    scene.spawn("zombie", (4, 64, 0))
    scene.idle(MINUTE)
    before = len(scene.events("reflex"))
    scene.idle(MINUTE)
    assert len(scene.events("reflex")) == before


@pytest.mark.parametrize("ticks", [0, 15])
def test_a_reflex_that_keeps_failing_gives_way_within_a_minute(ticks):
    scene, turned = Scene(), []

    def run(body):
        body.wait(ticks) if ticks else None
        raise Failure(Cause.BLOCKED, "no luck")

    def instead(body):
        turned.append(body.seen.tick)
        return "tried something else"

    reflex = Reflex("eat", lambda body, seen: not turned, run, "eating", rest=30, instead=instead)
    scene.body = Body(scene.world, scene.journal, reflexes=[reflex])
    scene.idle(2 * MINUTE)
    assert len(turned) == 1
    assert turned[0] <= MINUTE


@pytest.mark.parametrize("inventory", [{"water_bucket": 1}, {"water_bucket": 1, "dirt": 4}, {"bucket": 1}])
def test_obsidian_on_lava_is_mined_under_water_that_is_taken_back(inventory):
    scene = Scene({"diamond_pickaxe": 1, **inventory})
    scene.fill((-9, 61, 3), (-5, 62, 6), "lava")
    scene.fill((-9, 63, 3), (-5, 63, 6), "obsidian")
    scene.fill((12, 63, 0), (14, 63, 2), "water")
    scene.act("mine_block", block="obsidian", count=10)
    assert (scene.has("obsidian"), scene.has("water_bucket"), scene.body.seen.health) == (10, 1, 20)
    scene.idle(100)
    assert "water" not in scene.snapshot((-12, 61, 0), (-2, 65, 9))


def test_without_water_obsidian_on_lava_is_left_and_the_reason_is_given():
    scene = Scene({"diamond_pickaxe": 1})
    scene.fill((4, 62, 0), (6, 62, 2), "lava")
    scene.fill((4, 63, 0), (6, 63, 2), "obsidian")
    assert "lies on lava" in str(scene.fails("mine_block", block="obsidian"))
    assert not scene.broken()


@pytest.mark.parametrize(
    ("item", "advice"), [("iron_ingot", "Smelt raw_iron"), ("gold_ingot", "Smelt raw_gold"), ("diamond", "Mine d")]
)
def test_what_a_table_only_repacks_is_traced_to_its_source(item, advice):
    assert advice in str(Scene({"crafting_table": 1}).fails("craft", item=item))


def test_a_goal_that_fails_on_a_shut_chest_names_the_block_on_it():
    scene = Scene({"coal": 5})
    scene.put(Pos(4, 64, 0), "chest")
    scene.put(Pos(4, 65, 0), "oak_planks")
    result = scene.run("put 5 coal in the chest at 4 64 0")
    assert not result.completed
    assert "oak planks" in result.reason
