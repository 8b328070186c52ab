import pytest
from pydantic import ValidationError

from minebrain.errors import BadInput
from minebrain.sim import ChatLine, Fault, SimWorld
from minebrain.world import Cause, ConnectionLost, Death, Dig, Heard, Wait
from tests.sim.scenes import UNDER_EAST, cause, do, entities, events, lawn, wait


def troubled(**fault):
    return SimWorld(flat=True, inventory={"oak_log": 5, "birch_log": 5, "stick": 1}, faults=[Fault(tick=10, **fault)])


def test_a_death_ends_the_primitive():
    world = troubled(kind="death")
    assert cause(world, Wait(1000)) == Cause.REFUSED
    assert events(world, Death)
    assert world.observe().tick < 40


@pytest.mark.parametrize(("item", "count", "left"), [("oak_log", 2, 9), ("#logs", 7, 4), ("#logs", None, 1)])
def test_items_are_lost(item, count, left):
    assert sum(wait(troubled(kind="lose", item=item, count=count), 10).carried.values()) == left


def test_after_a_disconnect_every_call_fails_until_the_bot_is_back():
    world = troubled(kind="disconnect")
    for call in (
        lambda: wait(world, 20),
        world.observe,
        world.poll,
        world.events,
        world.cancel,
        lambda: world.say("hi"),
    ):
        with pytest.raises(ConnectionLost):
            call()
    world.reconnect()
    assert wait(world, 5).carried["stick"] == 1


def test_one_dig_is_ignored():
    world = troubled(kind="ignored_dig")
    assert cause(world, Dig(UNDER_EAST)) == Cause.UNDONE
    do(world, Dig(UNDER_EAST))


def test_other_troubles():
    assert wait(troubled(kind="hunger", count=15), 10).food == 5
    assert wait(troubled(kind="damage", count=15), 10).health == 5
    assert wait(troubled(kind="night"), 10).time_of_day == 13_200
    world = troubled(kind="mob", mob="skeleton", count=3)
    wait(world, 10)
    assert len(entities(world, "skeleton")) == 3


@pytest.mark.parametrize(
    "fault",
    [
        {"kind": "flood"},
        {"kind": "lose"},
        {"kind": "lose", "item": "dimond_pikaxe"},
        {"kind": "death", "item": "stick"},
        {"kind": "death", "when": 3},
        {"kind": "mob", "count": 5000},
    ],
)
def test_a_fault_that_makes_no_sense_is_refused(fault):
    with pytest.raises(ValidationError):
        Fault(tick=1, **fault)


@pytest.mark.parametrize(
    "settings",
    [
        {"difficulty": "nightmare"},
        {"inventory": {"dimond": 1}},
        {"inventory": {"stick": -1}},
        {"inventory": {"shears": 37}},
    ],
)
def test_a_world_that_cannot_be_is_refused(settings):
    with pytest.raises(BadInput):
        SimWorld(flat=True, **settings)


def test_players_stand_by_and_speak_their_lines():
    world = SimWorld(1, players=["Friend"], chat=[ChatLine(tick=20, player="Owner", text="get wood")])
    assert {player.name for player in entities(world, "player")} == {"Friend", "Owner"}
    assert world.script_pending
    world.start(Wait(500))
    world.poll()
    assert world.observe().tick <= 25
    assert (world.events(), world.script_pending) == ([Heard("Owner", "get wood")], 0)


def test_a_command_is_not_chat():
    world = lawn()
    for line in ("/kill", "hello"):
        world.say(line)
    assert world.said == ["hello"]


@pytest.mark.parametrize("lines", [["a" * 257], ["😀" * 129], ["one\ntwo"], ["§cred"], ["hi"] * 11])
def test_bad_chat_gets_the_bot_kicked(lines):
    world = lawn()
    with pytest.raises(ConnectionLost, match="kicked"):
        for line in lines:
            world.say(line)


def test_a_line_a_second_is_no_spam():
    world = lawn()
    for _ in range(30):
        world.say("a" * 256)
        wait(world, 20)
    assert len(world.said) == 30
