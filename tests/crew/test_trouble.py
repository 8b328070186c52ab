"""A member dies, is cut off or gets nowhere."""

import math
import random

import pytest

from minebrain import Config
from minebrain.api import Bot
from minebrain.body.inventory import best_weapon
from minebrain.journal import Journal
from minebrain.sim import Fault
from tests.crew.crews import by, grove, member, with_crew

WALL = {"type": "structure", "kind": "wall", "material": "oak_planks", "length": 1, "width": 12, "height": 3}
GOALS = {
    "logs": ("get 15 oak logs", lambda world: world.stage.inventory().get("oak_log", 0) >= 15),
    "chests": ("craft 4 chests", lambda world: world.stage.inventory().get("chest", 0) >= 4),
    "wall": ({"text": "a wall", "done_when": WALL}, lambda world: count(world, "oak_planks") == 36),
    "shelter": ("build a shelter out of oak planks", lambda world: count(world, "oak_planks") >= 20),
}


def count(world, block):
    return len(list(world.blocks.find([block], world.observe().cell, 100)))


def episode(seed):
    """Judged by the world, and not by what the crew says."""
    dice = random.Random(seed)
    goal, holds = GOALS[dice.choice(list(GOALS))]
    kinds, first = ("death", "disconnect", "ban"), dice.choice(["Ann", "Bob"])
    faults = [Fault(tick=dice.randrange(5, 450), kind=dice.choice(kinds), bot=first)]
    if (second := dice.choice(["Ann", "Bob", "minebrain", None])) is not None:
        faults.append(Fault(tick=dice.randrange(5, 900), kind=dice.choice(kinds[: 2 + (second[0] != "m")]), bot=second))
    world = grove(12, faults=faults)
    run = with_crew(goal, at=world, budget={"game_minutes": 5})
    assert run.result.completed, run.result.reason
    assert holds(world)
    return run


@pytest.mark.parametrize(
    "seed", [pytest.param(seed, marks=[pytest.mark.slow] * (seed not in (1, 2))) for seed in range(200)]
)
def test_the_work_is_done_whoever_drops_out(seed):
    episode(seed)


def test_the_share_of_a_banned_member_goes_to_the_others():
    run = with_crew("get 15 oak logs", at=grove(faults=[Fault(tick=150, kind="ban", bot="Ann")]))
    assert run.result.completed and run.result.inventory["oak_log"] >= 15
    assert by(run, "Ann", "assignment_ended")[0]["reason"] == "lost its connection"
    assert "Ann has left the crew" in by(run, "Ann", "notice")[-1]["message"]


def test_nobody_waits_for_a_member_that_is_shut_in():
    world = grove()
    world.universe.join("Ann", {"oak_log": 4}).stage.teleport((-5, 64, 0))
    world.stage.fill((-6, 63, -1), (-4, 66, 1), "bedrock")
    world.stage.fill((-5, 64, 0), (-5, 65, 0), "air")
    run = with_crew("get 15 oak logs", crew=[member("Ann"), "Bob"], at=world, budget={"game_minutes": 5})
    assert run.result.completed and run.result.inventory["oak_log"] >= 15


def test_a_member_that_has_the_goods_and_cannot_come_is_not_waited_for():
    world = grove(0)
    world.universe.join("Ann", {"oak_log": 4}).stage.teleport((-22, 64, 0))
    world.stage.fill((-23, 63, -1), (-21, 66, 1), "bedrock")
    world.stage.fill((-22, 64, 0), (-22, 65, 0), "air")
    run = with_crew("get 4 oak logs", crew=[member("Ann")], at=world, budget={"game_minutes": 4})
    assert run.result.status == "blocked" and "no oak logs could be found" in run.result.reason


def test_one_who_makes_room_in_a_shaft_does_not_dig_both_of_them_down():
    world = grove(inventory={"dirt": 16})
    world.stage.fill((0, 56, 0), (0, 63, 0), "air")
    world.stage.teleport((0, 56, 0))
    world.universe.join("Ann", {"stone_pickaxe": 1}).stage.teleport((0, 56, 0))
    run = with_crew("go to 9 64 3", crew=[member("Ann")], at=world, budget={"game_minutes": 1})
    assert run.result.completed and all(event["at"][1] >= 56 for event in run.events("block_broken"))


def test_no_sword_is_swung_at_a_mob_that_a_mate_stands_by():
    world = grove(0, inventory={"iron_sword": 1, "wooden_axe": 1})
    bot = Bot(Config(crew=[{"name": "Ann"}]), world=world)
    with bot.joined(Journal()):
        world.stage.spawn("zombie", (2, 64, 0))
        for ann, weapon in (((3, 64, 0), "wooden_axe"), ((-9, 64, 0), "iron_sword")):
            world.universe.clients["Ann"].stage.teleport(ann)
            assert best_weapon(bot.body) == weapon


def test_a_member_that_does_not_build_is_not_walled_in():
    world = grove(0, inventory={"cobblestone": 128, "oak_door": 1})
    world.universe.join("Ann").stage.teleport((6, 64, 0))
    hut = {"type": "structure", "kind": "shelter", "material": "cobblestone", "position": [6, 64, 0]}
    run = with_crew({"text": "a hut", "done_when": hut}, crew=[member("Ann", ["move"])], at=world)
    assert run.result.completed and math.dist(world.universe.clients["Ann"].player.cell, (6, 64, 0)) > 3


def test_a_member_steps_out_of_where_a_block_belongs():
    world = grove(0, inventory={"stone": 1})
    world.universe.join("Ann").stage.teleport((3, 64, 0))
    block = {"type": "block", "block": "stone", "position": [3, 64, 0]}
    run = with_crew({"text": "a stone", "done_when": block}, crew=["Ann"], at=world)
    assert run.result.completed and all(event["ok"] for event in run.events("action_ended"))
