"""One trip for all that is wanted in the Nether, and home again, whatever happens on it."""

import math

import pytest

from minebrain import solve
from minebrain.body import Died
from minebrain.mechanics import MECHANICS
from minebrain.reflexes import recover_items
from minebrain.rules import load_rules
from minebrain.solver import Situation, find_route
from tests.portals.scene import FRAME, PACK, PortalScene


def at_home_with(scene, item, count):
    return scene.dimension == "overworld" and math.dist(scene.position, (0, 64, 0)) <= 8 and scene.has(item) >= count


def test_the_route_packs_first_and_goes_once():
    steps = solve({"daylight_detector": 1, "glowstone": 1, "netherrack": 5}).steps
    there = [index for index, step in enumerate(steps) if step.dimension == "the_nether"]
    assert there == list(range(there[0], there[-1] + 1))
    assert {"quartz", "glowstone_dust", "netherrack"} <= {steps[index].item for index in there}
    packed = {step.item for step in steps[: there[0]]}
    assert {"flint_and_steel", "obsidian", "golden_boots", "iron_chestplate", "cooked_beef", "cobblestone"} <= packed
    assert steps[-1].dimension == "overworld"


def test_what_the_overworld_has_is_never_fetched_from_the_nether():
    steps = solve({"gold_nugget": 9, "stick": 64, "leather": 30, "bone_meal": 9, "furnace": 1}).steps
    assert steps and {step.dimension for step in steps} == {"overworld"}


def test_once_it_goes_there_what_is_rare_at_home_comes_from_there_too():
    sources = {step.source for step in solve({"blaze_powder": 1, "magma_cream": 1, "gold_ingot": 4}).steps}
    assert "magma_cube" in sources and not sources & {"slime", "nether_gold_ore"}


def test_it_builds_a_portal_fetches_quartz_and_comes_home():
    scene = PortalScene(PACK | {"obsidian": 10})
    scene.quartz()
    said = scene.say("Ann", "get 3 quartz")
    assert at_home_with(scene, "quartz", 3), said
    assert len(scene.events("plan")) == 2  # the second adds the way back


def test_what_is_fetched_goes_into_the_chest_at_home():
    scene = PortalScene(PACK)
    scene.frame(), scene.quartz(), scene.put((-3, 64, 2), "chest")
    said = scene.say("Ann", "get 3 quartz and put them in the chest")
    assert scene.contents((-3, 64, 2)) == {"quartz": 3}, said
    assert all(event["ok"] for event in scene.events("action_ended"))


def test_after_a_death_there_it_goes_back_for_its_things_and_finishes():
    scene = PortalScene(PACK)
    scene.frame(), scene.quartz()
    scene.say_until("get 3 quartz", lambda: scene.has("quartz"))
    scene.world.player.die("a scripted fault")
    said = scene.finish()
    assert at_home_with(scene, "quartz", 3) and scene.has("diamond_pickaxe"), said


def test_if_its_things_are_gone_it_does_not_stay_there_with_nothing():
    scene = PortalScene(PACK)
    scene.frame(), scene.quartz()
    scene.say_until("get 3 quartz", lambda: scene.has("quartz"))
    scene.world.player.inventory.empty()
    scene.world.player.die("a scripted fault")
    with pytest.raises(Died):
        scene.body.wait(40)
    recover_items(scene.body)
    assert "went back" in scene.events("reflex")[-1]["message"]
    assert scene.body.seen.dimension == "overworld"


@pytest.mark.parametrize("dimension", ["overworld", "the_nether"])
@pytest.mark.parametrize("damage", ["put out", "a side", "all"])
def test_a_portal_that_breaks_while_it_is_away_does_not_strand_it(dimension, damage):
    scene = PortalScene(PACK | {"obsidian": 10 * (damage == "all")})
    scene.frame(), scene.quartz()
    scene.say_until("get 3 quartz", lambda: scene.has("quartz"))
    [frame] = scene.portals(dimension)
    for at in {"put out": frame.inside[:1], "a side": frame.rim[2:4], "all": frame.rim + frame.corners}[damage]:
        scene.level(dimension).set_block(at, "air")
    said = scene.finish()
    assert at_home_with(scene, "quartz", 3), said


def test_its_portal_is_mended_before_the_next_trip():
    scene = PortalScene(PACK | {"obsidian": 1})
    scene.frame(), scene.quartz()
    scene.say("Ann", "get 1 quartz")
    scene.level("overworld").set_block(FRAME.rim[4], "air")
    scene.say("Ann", "get 2 quartz")
    assert scene.is_lit(FRAME) and scene.has("quartz") == 3


def test_what_mending_takes_is_fetched_on_the_way_home():
    scene = PortalScene(PACK)
    scene.frame(), scene.quartz()
    scene.say_until("get 3 quartz", lambda: scene.has("quartz"))
    scene.stage.give("obsidian", 1), scene.stage.give("gold_ingot", 64)
    [frame] = scene.portals()
    for at in (*frame.corners, *frame.rim[2:4]):
        scene.level("the_nether").set_block(at, "air")
    scene.spawn("piglin", (14, 64, 14))
    said = scene.finish()
    assert at_home_with(scene, "quartz", 3) and scene.has("gold_ingot") < 64, said
    assert len(scene.events("plan")) == 3  # the first, the way back, and the bartering for it


def test_with_no_stone_at_home_it_names_what_the_trip_lacks():
    held = {"diamond_pickaxe": 1, "flint_and_steel": 1}
    situation = Situation(held, avoid=frozenset({"stone", "deepslate"}), mechanics=tuple(MECHANICS))
    reason = find_route(load_rules(), {"netherrack": 4}, situation).reason  # a furnace of blackstone would do
    assert reason.startswith("to get to the Nether I need a bucket,")


def test_stranded_it_says_what_it_lacks():
    scene = PortalScene()
    scene.frame()
    scene.say("Ann", "go to the nether")
    scene.level("the_nether").set_block(scene.portals()[0].corner, "air")
    assert "flint and steel" in scene.say("Ann", "come")[-1]
