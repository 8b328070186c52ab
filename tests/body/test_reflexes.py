import pytest

from minebrain.body import Abort, Died
from minebrain.body.safety import ReflexSwitches
from minebrain.reflexes import recover_items
from minebrain.sim import Fault
from minebrain.world import Failure, Pos, Walk
from tests.body.scene import Scene


def without(reflex):
    return {"reflexes": {reflex: False}}


def in_lava(scene):
    scene.fill((-1, 63, -1), (1, 63, 1), "lava")
    scene.stage.teleport(Pos(0, 63, 0))


def beside_a_zombie(scene):
    scene.stage.set_time(15_000)
    scene.stage.spawn("zombie", Pos(3, 64, 0))


def hungry_with_bread(scene):
    scene.stage.give("bread", 3)
    scene.stage.set_vitals(food=8)


def hungry_beside_a_cow(scene):
    scene.stage.spawn("cow", Pos(6, 64, 0))
    scene.stage.set_vitals(food=8)


def carrying_a_helmet(scene):
    scene.stage.give("iron_helmet", 1)


def walking_into_a_wall(scene):
    scene.fill((1, 64, 0), (1, 66, 0), "stone")
    for _ in range(3):
        with pytest.raises(Failure):
            scene.body.do(Walk((Pos(1, 64, 0),)))


def badly_hurt_at_night(scene):
    scene.stage.set_time(22_000)
    scene.stage.set_vitals(health=4, food=15)


def unarmed_at_dusk(scene):
    scene.stage.clear()
    scene.tree(6, 0)
    scene.stage.set_time(12_500)


TROUBLES = {
    "shelter": badly_hurt_at_night,
    "arm": unarmed_at_dusk,
    "escape": in_lava,
    "defend": beside_a_zombie,
    "eat": hungry_with_bread,
    "forage": hungry_beside_a_cow,
    "armor": carrying_a_helmet,
    "unstick": walking_into_a_wall,
}


@pytest.mark.parametrize("reflex", sorted(set(ReflexSwitches.model_fields) - {"recover", "drink"}))  # tested apart
@pytest.mark.parametrize("on", [True, False])
def test_each_reflex_answers_its_trouble_unless_it_is_switched_off(reflex, on):
    scene = Scene({"iron_sword": 1}, safety={"reflexes": {reflex: on}})
    TROUBLES[reflex](scene)
    scene.idle(12)
    assert (reflex in scene.reflexes()) == on
    assert len(scene.body.notes) == len(scene.reflexes())


def test_the_bot_comes_up_for_air_from_under_a_roof():
    scene = Scene()
    scene.fill((-4, 60, -4), (4, 63, 4), "water")
    scene.fill((-2, 63, -2), (2, 63, 2), "glass")
    scene.stage.teleport(Pos(0, 60, 0))
    scene.idle(500)
    assert scene.body.seen.health == 20
    assert "escape" in scene.reflexes()


def test_the_bot_digs_itself_out_of_gravel():
    scene = Scene()
    scene.fill((0, 50, 0), (0, 53, 0), "gravel")
    scene.stage.teleport(Pos(0, 50, 0))
    scene.idle(300)
    assert scene.block(0, 51, 0) == "air"


@pytest.mark.parametrize("mob", ["zombie", "skeleton", "spider", "creeper"])
@pytest.mark.parametrize("weapon", ["stone_pickaxe", "stick"])
def test_a_monster_interrupts_the_work_but_costs_no_decision(mob, weapon):
    scene = Scene({weapon: 1})
    scene.stage.set_time(15_000)
    scene.tree(4, 0)
    scene.tree(4, 30)
    scene.stage.spawn(mob, Pos(-3, 64, 0))
    scene.act("mine_block", block="oak_log", count=4)
    assert scene.has("oak_log") >= 4
    assert "defend" in scene.reflexes()


def test_a_wounded_bot_flees():
    scene = Scene({"iron_sword": 1})
    beside_a_zombie(scene)
    scene.stage.set_vitals(health=4)
    scene.idle(8)
    assert scene.body.notes[0] == "fled from a zombie"


def test_a_monster_behind_a_wall_is_ignored():
    scene = Scene({"iron_sword": 1})
    scene.fill((2, 63, -2), (5, 67, 2), "stone")
    scene.fill((3, 64, 0), (3, 65, 0), "air")
    scene.stage.spawn("zombie", Pos(3, 64, 0))
    scene.idle(40)
    assert scene.body.seen.cell == Pos(0, 64, 0)
    assert not scene.reflexes()


def test_food_that_the_plan_needs_is_eaten_only_against_starving():
    scene = Scene({"bread": 5})
    scene.reserve(items={"bread"})
    scene.stage.set_vitals(food=12)
    scene.idle(8)
    assert scene.has("bread") == 5
    scene.stage.set_vitals(food=5)
    scene.idle(8)
    assert scene.has("bread") == 4


def test_the_best_armour_is_worn():
    scene = Scene({"leather_chestplate": 1, "diamond_chestplate": 1, "iron_chestplate": 1})
    scene.idle(20)
    assert scene.body.seen.worn == {"torso": "diamond_chestplate"}


@pytest.mark.parametrize("on", [True, False])
def test_after_a_death_the_items_are_fetched(on):
    scene = Scene(
        {"diamond": 3, "stick": 5}, faults=[Fault(tick=200, kind="death")], safety={"reflexes": {"recover": on}}
    )
    with pytest.raises(Died):
        scene.act("move", position=[100, 64, 0])
    recover_items(scene.body)
    assert scene.stage.inventory() == ({"diamond": 3, "stick": 5} if on else {})
    assert len(scene.events("death")) == 1


def test_items_lost_in_lava_are_not_gone_back_for():
    scene = Scene({"diamond": 3}, safety=without("escape"))
    scene.fill((20, 62, 0), (20, 63, 0), "lava")
    scene.stage.teleport(Pos(20, 62, 0))
    with pytest.raises(Died):
        scene.idle(400)
    recover_items(scene.body)
    assert scene.body.seen.cell == Pos(0, 64, 0)
    assert "lava" in scene.body.notes[-1]


def test_the_hook_stops_a_walk_midway():
    scene = Scene()

    def stop():
        if scene.body.seen.tick > 40:
            raise Abort

    scene.body.on_poll = stop
    with pytest.raises(Abort):
        scene.act("move", position=[60, 64, 0])
    scene.body.on_poll = lambda: None
    stopped_at = scene.body.seen.cell
    scene.idle(40)
    assert scene.body.seen.cell == stopped_at
    assert 0 < stopped_at.x < 60
