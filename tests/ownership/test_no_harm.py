import pytest

from minebrain.body.reservations import Permit
from minebrain.ownership import structure_at, structure_near
from minebrain.world import Cause, Pos
from tests.body.scene import Scene
from tests.ownership.builds import Build

EVERYWHERE = {"protected": [{"corner": [-20, 0, -20], "opposite": [20, 100, 20]}]}


def ring(scene, a, b, block):
    scene.fill(a, b, block)
    scene.fill((a[0] + 1, a[1], a[2] + 1), (b[0] - 1, b[1], b[2] - 1), "air")


def paddock(scene, animal=None):
    ring(scene, (4, 64, -3), (10, 64, 3), "birch_fence")
    scene.put((10, 64, 1), "birch_fence_gate", facing="east")
    return [scene.stage.spawn(animal, Pos(6 + n, 64, 0)) for n in range(2 if animal else 0)]


def door(scene, x, y, z):
    for up, half in enumerate(("lower", "upper")):
        scene.put((x, y + up, z), "spruce_door", half=half, facing="east")


def said(scene):
    return " ".join(event["text"] for event in scene.events("said"))


@pytest.mark.parametrize("seed", [*range(10), 335])
def test_a_generated_build_is_not_changed(seed):
    assert Build(seed).harm() == []


def test_a_home_dug_into_a_hill_is_entered_by_its_door():
    scene = Scene({"iron_pickaxe": 1})
    scene.fill((3, 64, -9), (19, 72, 9), "stone")
    scene.fill((6, 64, -2), (18, 66, 2), "air")
    door(scene, 19, 64, 0)
    scene.act("move", position=[7, 64, 0])
    assert scene.position[0] in (6, 7, 8) and not scene.broken()


def test_a_short_stretch_of_a_pens_wall_and_the_ground_under_a_block_in_it_are_left():
    scene = Scene({"iron_pickaxe": 1, "furnace": 1})
    ring(scene, (7, 64, 0), (11, 65, 7), "stone")
    scene.put((10, 64, 7), "oak_fence_gate", facing="north")
    scene.put((10, 65, 7), "air")
    scene.act("place_block", item="furnace", position=[9, 64, 3])
    for at in ([8, 65, 7], [8, 64, 7], [9, 63, 3]):
        assert "someone's pen" in str(scene.fails("mine_at", position=at))


def test_a_building_is_not_sited_on_or_against_a_house_of_natural_blocks():
    scene = Scene({"cobblestone": 24})
    scene.fill((-7, 64, -7), (7, 66, 7), "andesite")
    scene.fill((-6, 64, -6), (6, 65, 6), "air")
    door(scene, 7, 64, 0)
    scene.stage.teleport((0, 67, 0))
    assert scene.run("build a cobblestone wall 4 long and 2 high").completed
    assert all(max(abs(event["at"][0]), abs(event["at"][2])) > 8 for event in scene.events("block_placed"))


def test_a_cave_and_an_overhang_are_nobodys():
    scene = Scene({"iron_pickaxe": 1})
    scene.fill((3, 64, -9), (19, 70, 9), "andesite")
    scene.fill((3, 64, -2), (10, 67, 2), "air")
    for at in ([6, 64, 3], [4, 68, 0], [11, 65, 0]):
        assert "broke" in scene.act("mine_at", position=at)


def test_water_under_ice_is_no_room():
    scene = Scene()
    scene.fill((3, 59, -9), (21, 62, 9), "water")
    scene.fill((3, 63, -9), (21, 63, 9), "ice")
    for x, z in ((9, 0), (15, 0), (12, 3)):  # the roots of icebergs
        scene.fill((x, 59, z), (x, 62, z), "packed_ice")
    assert structure_at(scene.body, Pos(12, 61, 0)) is None


def test_a_hill_is_walked_round_rather_than_tunnelled():
    scene = Scene({"diamond_pickaxe": 1})
    scene.fill((3, 64, -25), (9, 70, 25), "stone")
    scene.act("move", position=[13, 64, 0])
    assert not scene.broken()


def test_a_ridge_with_no_way_round_is_tunnelled():
    scene = Scene({"diamond_pickaxe": 1})
    scene.fill((-12, 64, -12), (12, 80, 12), "stone")
    scene.fill((-4, 64, -4), (4, 80, 4), "air")
    scene.act("move", position=[16, 64, 0])
    assert scene.position[0] >= 14


def test_a_gravel_path_is_no_gravel_pit():
    scene = Scene()
    scene.fill((2, 63, -10), (3, 63, 10), "gravel")
    scene.fill((-12, 63, -2), (-8, 63, 2), "gravel")
    scene.act("mine_block", block="gravel", count=2)
    assert set(scene.snapshot((2, 63, -10), (3, 63, 10))) == {"gravel"}
    assert "someone's path" in said(scene) and '"break 2 63 0"' in said(scene)


@pytest.mark.parametrize("block", ["infested_stone", "bee_nest", "sculk_shrieker"])
def test_what_would_stir_up_mobs_is_not_dug_on_the_way(block):
    scene = Scene({"iron_pickaxe": 1})
    scene.put((0, 62, 0), block)
    scene.act("move", position=[0, 57, 0])
    assert scene.block(0, 62, 0) == block


def test_a_permit_lifts_the_protection_from_just_what_it_names():
    scene = Scene()
    scene.fill((2, 64, 0), (2, 64, 2), "oak_planks")
    scene.put((2, 65, 0), "white_wool")
    scene.reserve(permits=[Permit(boxes=((Pos(2, 65, 1), Pos(2, 64, 0)),), blocks=frozenset(["oak_planks"]))])
    scene.act("mine_at", position=[2, 64, 1])
    for at in ([2, 64, 2], [2, 65, 0]):
        assert scene.fails("mine_at", position=at).cause == Cause.PROTECTED
    scene.reserve()
    assert scene.fails("mine_at", position=[2, 64, 0]).cause == Cause.PROTECTED


def test_no_permit_opens_a_protected_area_to_digging():
    scene = Scene(safety=EVERYWHERE)
    scene.reserve(permits=[Permit(cells=frozenset([Pos(2, 63, 0)]))])
    assert scene.fails("mine_at", position=[2, 63, 0]).cause == Cause.PROTECTED


@pytest.mark.parametrize("safety", [None, EVERYWHERE])
def test_the_wild_pig_is_hunted_and_the_kept_ones_are_spoken_of(safety):
    scene = Scene({"iron_sword": 1}, safety=safety)
    pigs = [scene.stage.spawn("pig", Pos(3, 64, 0))] if safety else paddock(scene, "pig")
    scene.stage.spawn("pig", Pos(-38, 64, 0))
    scene.act("kill_mob", mob="pig")
    assert len(scene.mobs()) == len(pigs) and all(x > -20 for _, (x, _, _) in scene.mobs())
    assert "I am leaving the pig" in said(scene)


def test_an_owner_who_names_penned_animals_gets_them_killed():
    scene = Scene({"iron_sword": 1})
    paddock(scene, "pig")
    scene.add_player("Kim", (0, 64, 3))
    scene.say("Kim", "kill 1 pig", minutes=2)
    assert len(scene.mobs()) == 1 and not scene.broken()


def test_what_the_bot_says_would_allow_it_does():
    scene = Scene()
    scene.fill((3, 64, -3), (3, 65, 3), "birch_log")
    scene.tree(-20, 0, "birch")
    scene.add_player("Kim", (0, 64, 3))
    notice = next(line for line in scene.say("Kim", "get 2 birch logs", minutes=2) if "leaving" in line)
    scene.say("Kim", notice.split('"')[1], minutes=2)
    assert scene.snapshot((3, 64, -3), (3, 65, 3)).count("air") == 1


def test_a_building_a_pen_and_a_field_are_found_whole():
    scene = Scene()
    scene.hut(-10, 0)
    paddock(scene)
    scene.fill((0, 63, 8), (4, 63, 10), "farmland")
    scene.fill((2, 63, 8), (2, 63, 10), "water")
    found = {kind: structure_near(scene.body, Pos(0, 64, 0), kind) for kind in ("building", "pen", "field")}
    assert {kind: (each.low, each.high, set(each.entrances)) for kind, each in found.items()} == {
        "building": ((-11, 64, -1), (-9, 66, 1), {(-8, 64, 0)}),
        "pen": ((5, 64, -2), (9, 64, 2), {(10, 64, 1)}),
        "field": ((0, 64, 8), (4, 64, 10), set()),
    }
    assert [structure_at(scene.body, Pos(*at)).kind for at in ((-10, 64, 0), (7, 64, 0), (1, 64, 9))] == list(found)
    assert structure_at(scene.body, Pos(0, 64, 0)) is None


def test_a_pasture_too_large_to_trace_is_still_someones():
    scene = Scene()
    ring(scene, (-45, 64, -45), (45, 64, 45), "oak_fence")
    assert not structure_at(scene.body, Pos(0, 64, 0)).whole
