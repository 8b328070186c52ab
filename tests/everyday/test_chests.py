"""Stocking chests and fetching from them."""

from minebrain.llm import ScriptedModel
from minebrain.world import Container, Pos
from tests.bridge.support import finish
from tests.play import have, lawn, plan_of, planning, play

THEIRS = Pos(3, 64, 0)


def inside(world, at):
    world.stage.teleport(at.offset(x=1))
    return finish(world, Container(at)).contents


def with_a_players_chest(contents, **inventory):
    world = lawn(inventory=contents)
    world.stage.set_block(THEIRS, "chest")
    finish(world, Container(THEIRS, put=contents))
    for item, count in inventory.items():
        world.stage.give(item, count)
    return world


def chests(played):
    return [Pos(*event["at"]) for event in played.events("block_placed") if event["block"] == "chest"]


def test_a_home_without_a_chest_gets_one_and_the_plan_says_so():
    world = lawn()
    played = play("go to -30 64 0, then this is home", "put 64 cobblestone in the home chest", at=world)
    assert played.result.status == "completed"
    assert "Craft 1 chest" in [task["title"] for task in played.events("plan")[1]["tasks"]]
    [chest] = chests(played)
    assert abs(chest.x + 30) < 10
    assert inside(world, chest) == {"cobblestone": 64}


def test_the_chest_that_stands_at_home_is_used_and_what_it_held_does_not_count():
    world = with_a_players_chest({"dirt": 10})
    played = play("put 5 dirt in the home chest", at=world)
    assert not chests(played)
    assert inside(world, THEIRS) == {"dirt": 15}


def test_a_chest_is_stocked_up_to_the_number():
    world = with_a_players_chest({"dirt": 10}, dirt=20)
    assert play("stock the chest with 12 dirt", at=world).result.inventory == {"dirt": 18}


def test_the_bot_does_not_stock_its_chest_out_of_itself():
    world = lawn(inventory={"chest": 1, "dirt": 8})
    played = play("put 8 dirt in a chest", "put 3 dirt in the chest", at=world)
    assert "take" not in [action.get("mode") for action in played.actions()]
    assert inside(world, chests(played)[0]) == {"dirt": 11}


def test_a_chest_that_the_goal_names_is_taken_from_for_that_goal_only():
    world = with_a_players_chest({"coal": 9, "dirt": 9})
    played = play("take 5 coal from the chest", "get 2 dirt", at=world)
    assert played.result.inventory == {"coal": 5, "dirt": 2}
    assert inside(world, THEIRS) == {"coal": 4, "dirt": 9}


def test_a_plan_cannot_allow_itself_a_players_chest():
    world = with_a_players_chest({"dirt": 9})
    theft = plan_of({"type": "container", "mode": "take", "item": "dirt", "count": 2}, have("dirt", 2))
    played = play("get 2 dirt", at=world, model=ScriptedModel(planning(theft)))
    assert any("not the bot's" in event["message"] for event in played.events("action_ended"))
    assert inside(world, THEIRS) == {"dirt": 9}


def test_a_chest_that_has_too_little_ends_the_goal_with_the_reason():
    result = play("take 5 coal from the chest", at=with_a_players_chest({"coal": 2})).result
    assert (result.status, result.inventory) == ("blocked", {"coal": 2})
    assert "no more coal" in result.reason


def test_a_place_that_was_never_saved_is_reported_before_any_work():
    played = play("put 5 dirt in the barn chest", at=lawn())
    assert 'no place is saved as "barn"' in played.result.reason
    assert not played.events("block_broken")
