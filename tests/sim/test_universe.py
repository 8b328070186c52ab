import pytest

from minebrain.errors import BadInput
from minebrain.sim import Fault, SimWorld, Universe
from minebrain.world import (
    Collected,
    Components,
    ConnectionLost,
    Container,
    Dig,
    Heard,
    Pos,
    Stack,
    Toss,
    Use,
    Wait,
    Walk,
)
from tests.sim.scenes import EAST, FEET, MIDNIGHT, UNDER_EAST, do, eastwards, entities, events, lawn, wait


@pytest.fixture
def pair():
    universe = Universe(flat=True)
    return universe.join("Ann", {"bread": 3}), universe.join("Bob")


def together(*jobs):
    """Each client does its primitive and then idles. Gives the tick at which each primitive ended."""
    for client, primitive in jobs:
        client.start(primitive)
    ended = {}
    while len(ended) < len(jobs):
        for client, _ in jobs:
            if (outcome := client.poll()) is not None:
                assert outcome.failure is None
                ended[client.username] = client.observe().tick
    return ended


def pass_time(ticks, *clients):
    together(*((client, Wait(ticks)) for client in clients))


def test_time_stands_still_until_every_client_has_polled(pair):
    ann, bob = pair
    ann.start(Wait(10))
    bob.start(Wait(50))
    assert [ann.poll() for _ in range(20)] == [None] * 20
    assert ann.waiting
    assert ann.observe().tick == 0
    assert bob.poll() is None
    assert bob.observe().tick == 10
    assert ann.poll().failure is None


def test_work_side_by_side_takes_each_as_long_as_alone(pair):
    ann, bob = pair
    bob.stage.teleport((0, 64, 5))
    walk = Walk(eastwards(30, Pos(0, 64, 5)))
    alone = {}
    for name, start, primitive in (("Ann", FEET, Dig(UNDER_EAST)), ("Bob", Pos(0, 64, 5), walk)):
        world = SimWorld(flat=True, username=name)
        world.stage.teleport(start)
        alone |= together((world, primitive))
    assert together((ann, Dig(UNDER_EAST)), (bob, walk)) == alone
    assert bob.blocks.name(UNDER_EAST) == "air"


def test_a_night_among_monsters_is_the_same_whoever_polls_first():
    def night(order):
        universe = Universe(4, difficulty="easy")
        clients = [universe.join(name) for name in ("Ann", "Bob", "Cy")]
        clients[0].stage.set_time(MIDNIGHT)
        clients[0].stage.spawn("zombie", clients[0].observe().cell)
        for _ in range(30):  # healed as they go, since a death would end a wait
            pass_time(50, *clients[::order])
            for client in clients:
                client.stage.set_vitals(health=20)
        return [(client.observe(), client.events()) for client in clients]

    first = night(1)
    assert any(told for _, told in first)
    assert night(-1) == first


def test_chat_reaches_the_others_but_commands_do_not(pair):
    ann, bob = pair
    ann.say("I have the logs")
    ann.say("/home")
    bob.stage.chat("Owner", "good")
    assert bob.events() == [Heard("Ann", "I have the logs"), Heard("Owner", "good")]
    assert ann.events() == [Heard("Owner", "good")]


def test_clients_see_each_other_and_hand_things_over(pair):
    ann, bob = pair
    assert [player.name for player in entities(ann, "player")] == ["Bob"]
    assert [player.name for player in entities(bob, "player")] == ["Ann"]
    assert ann.observe().cell != bob.observe().cell
    together((ann, Toss("bread", 2, bob.observe().position)), (bob, Wait(60)))
    assert bob.observe().inventory == {"bread": 2}
    assert events(ann, Collected) == [Collected(Stack("bread", 2), "Bob")]


def test_a_name_joins_once(pair):
    with pytest.raises(BadInput, match="Ann has already joined"):
        pair[0].universe.join("Ann")


def test_nobody_waits_for_a_client_that_is_cut_off_and_it_comes_back_as_it_was():
    ann = SimWorld(flat=True, username="Ann", inventory={"bread": 3}, faults=[Fault(tick=5, kind="disconnect")])
    bob = ann.universe.join("Bob")
    ann.start(Wait(100))
    ann.poll()
    assert wait(bob, 200).tick == 200
    assert not entities(bob, "player")
    bob.say("Ann?")
    with pytest.raises(ConnectionLost):
        ann.poll()
    ann.reconnect()
    assert (ann.observe().inventory, ann.events()) == ({"bread": 3}, [])
    assert [player.name for player in entities(bob, "player")] == ["Ann"]


def test_closing_a_client_frees_one_that_waits_for_it(pair):
    ann, bob = pair
    ann.start(Wait(10))
    assert ann.poll() is None
    bob.close()
    assert ann.poll().failure is None


def test_the_night_passes_only_when_all_sleep(pair):
    ann, bob = pair
    ann.stage.set_time(MIDNIGHT)
    beds = [client.observe().cell.offset(z=2) for client in pair]
    for bed in beds:
        ann.stage.set_block(bed, "red_bed")
    together((ann, Use(beds[0])), (bob, Wait(150)))
    assert ann.observe().day == 1
    together((ann, Wait(150)), (bob, Use(beds[1])))
    assert ann.observe().day == 2


def test_dimensions_share_time_and_chat_and_nothing_else(pair):
    ann, bob = pair
    blocks = bob.blocks
    ann.stage.set_block(EAST, "gold_block")
    ann.stage.spawn("cow", (3, 64, 3))
    assert blocks.name(EAST) == "gold_block"
    bob.stage.teleport(FEET, "the_nether")
    pass_time(40, ann, bob)
    assert (bob.observe().dimension, bob.observe().tick) == ("the_nether", ann.observe().tick)
    assert (blocks.name(EAST), bob.observe().entities) == ("air", ())
    assert [entity.kind for entity in ann.observe().entities] == ["cow"]
    ann.say("come home")
    assert bob.events() == [Heard("Ann", "come home")]


def test_a_death_in_another_dimension_leaves_the_items_there():
    world = lawn(bread=3)
    world.stage.spawn("zombie", (30, 64, 30))
    world.stage.teleport(FEET, "the_nether")
    world.stage.set_time(MIDNIGHT)
    wait(world, 200)  # the overworld goes on with nobody in it
    world.stage.set_vitals(health=0)
    assert (wait(world, 60).dimension, world.observe().inventory) == ("overworld", {})
    assert not entities(world, "item")
    world.stage.teleport((9, 64, 9), "the_nether")
    assert [entity.stack for entity in entities(world, "item")] == [Stack("bread", 3)]


def test_a_dimension_that_the_world_lacks_is_named():
    with pytest.raises(BadInput, match="no dimension 'the_end'"):
        SimWorld(1).stage.teleport(FEET, "the_end")


def test_an_enchanted_tool_stays_so_as_it_wears_and_is_dropped():
    world, lucky = lawn(), Components([("fortune", 3)])
    world.stage.give("iron_shovel", 1, lucky)
    do(world, Dig(UNDER_EAST))
    do(world, Toss("iron_shovel", 1))
    (stack,) = [entity.stack for entity in entities(world, "item") if entity.stack.item == "iron_shovel"]
    assert stack == Stack("iron_shovel", 1, 249, lucky)
    assert (stack.components.level("fortune"), stack.components.level("mending")) == (3, 0)


def test_a_named_item_does_not_top_up_plain_ones_in_a_full_chest():
    world = lawn(stick=26 * 64 + 1)
    world.stage.set_block(EAST, "chest")
    do(world, Container(EAST, put={"stick": 26 * 64 + 1}))
    world.stage.give("stick", 1, Components(name="Wand"))
    world.stage.give("stick", 2)
    assert do(world, Container(EAST, put={"stick": 3})).contents == {"stick": 26 * 64 + 3}
    assert world.observe().stacks == (Stack("stick", 1, None, Components(name="Wand")),)
