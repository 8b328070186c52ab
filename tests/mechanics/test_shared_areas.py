"""In a shared area the bot helps itself, and elsewhere it does not."""

import pytest

from minebrain.config import Config
from minebrain.sim import SimWorld
from minebrain.testing import Scene
from minebrain.world import Pos
from tests.crew.crews import member, with_crew
from tests.play import have, play

AREA = {"corner": [5, 60, -10], "opposite": [60, 70, 10]}
SMOKER = Pos(50, 64, 0)


def field(**safety):
    scene = Scene(config=Config(safety=safety, budget={"game_minutes": 0.5}))
    for x, age in ((-3, 7), (6, 3), (9, 7)):
        scene.fill((x, 63, 0), (x, 63, 3), "farmland")
        for z in range(4):
            scene.set_block((x, 64, z), "carrots", age=age)
    return scene


def kitchen(**inventory):
    world = SimWorld(flat=True, inventory=inventory)
    world.stage.set_block(SMOKER, "smoker")
    world.stage.set_block(SMOKER.offset(z=2), "furnace")
    world.stage.fuel(SMOKER, "coal", 10)
    return world


def test_only_ripe_plants_inside_it_are_taken_and_they_are_sown_again():
    scene = field(shared=[AREA])
    assert scene.run("get 3 carrots").completed
    assert {event["at"][0] for event in scene.events("block_broken")} == {9}
    assert [scene.block(9, 64, z) for z in range(4)] == ["carrots"] * 4


def test_a_protected_area_beats_it():
    scene = field(shared=[AREA], protected=[AREA])
    assert not scene.run("get 3 carrots").completed
    assert not scene.events("block_broken")


def test_a_far_smoker_is_used_and_its_fuel_put_back():
    world = kitchen(beef=2, coal=1)
    assert play("get 2 cooked beef", at=world, safety={"shared": [AREA]}).result.completed
    assert world.player.level.furnaces[SMOKER].slots == {"fuel": ("coal", 10)}


@pytest.mark.parametrize("shared", [[], [AREA]])
@pytest.mark.parametrize(
    ("station", "order", "held"),
    [
        ("furnace", "cook the beef", {"beef": 1, "coal": 1}),
        (
            "brewing_stand",
            "brew a potion of swiftness",
            {"glass_bottle": 1, "nether_wart": 1, "sugar": 1, "blaze_powder": 1},
        ),
    ],
)
def test_it_uses_a_players_station_if_that_is_shared_and_else_says_how_to_share_it(station, order, held, shared):
    scene = Scene(held if shared else held | {station: 1}, config=Config(safety={"shared": shared}))
    scene.set_block((8, 64, 0), station)
    scene.set_block((-3, 63, 0), "water")
    scene.add_player("Ann", (2, 64, 2))
    said = scene.say("Ann", order)
    assert said[-1].startswith("Done") and scene.block(8, 64, 0) == station
    hints = [line for line in said if "at 8 64 0 alone" in line and "safety.shared" in line]
    assert len(hints) == len(scene.events("block_placed")) == (not shared)


def test_it_says_how_to_allow_a_players_ripe_field_before_it_sets_out_for_seeds():
    scene = Scene()
    scene.add_player("Ann", (2, 64, 2))
    scene.fill((8, 63, 0), (8, 63, 2), "farmland")
    for z in range(3):
        scene.set_block((8, 64, z), "wheat", age=7)
    scene.tree(-5, 0)
    [hint] = [line for line in scene.say("Ann", "make a bread", minutes=0.1) if "leaving the field at 8 64 0" in line]
    assert scene.say("Ann", hint.split('"')[1])[-1].startswith("Done") and scene.inventory()["wheat"] == 3


def test_with_nothing_to_burn_it_takes_no_more_coal_than_it_needs():
    world = kitchen(beef=2)
    assert play("get 2 cooked beef", at=world, safety={"shared": [AREA]}).result.inventory == {"cooked_beef": 2}
    assert world.player.level.furnaces[SMOKER].slots == {"fuel": ("coal", 9)}


def test_a_hungry_mate_does_not_eat_what_it_brings():
    world = SimWorld(flat=True)
    ann = world.universe.join("Ann", {"cooked_beef": 1})
    ann.stage.teleport((60, 64, 0))
    world.universe.clock.after(40, lambda: ann.stage.set_vitals(food=8))
    goal = {"text": "beef", "done_when": have("cooked_beef")}
    assert with_crew(goal, crew=[member("Ann")], at=world, budget={"game_minutes": 1}).result.completed
