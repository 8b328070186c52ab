"""Orders that meet trouble in mid-work, and must still end true."""

import pytest

from minebrain.bot.loop.attention import Halted
from minebrain.navigation.hands import put
from minebrain.planning.baseline import Baseline
from minebrain.planning.trackers import Collect
from minebrain.sim import ChatLine, Fault
from minebrain.skills.farms.growing import sow
from minebrain.skills.using import use_on_block
from minebrain.world import Pos
from tests.body.scene import Scene
from tests.crew.crews import by, grove, with_crew
from tests.play import play


def test_what_the_bot_eats_or_climbs_on_is_not_got():
    scene = Scene()
    began = Baseline.now(scene.body)
    scene.stage.give("beef", 2)
    scene.stage.give("oak_log", 5)
    scene.stage.set_vitals(food=16)
    scene.act("eat")
    put(scene.body, "oak_log", Pos(0, 64, 0), "scaffold")
    for order in (Collect(item="beef", count=2), Collect(item="oak_log", count=5)):
        assert not order.read(began.facts(scene.body)).done


def test_what_goes_into_something_else_meanwhile_is_not_got():
    scene = Scene({"iron_pickaxe": 1, "stick": 2, "crafting_table": 1})
    scene.add_player("Alex", (0, 64, 5))
    scene.fill((2, 64, -9), (20, 68, 9), "stone")
    scene.say("Alex", "mine 12 stone", minutes=0.1)
    for line in ("stop", "craft a stone axe", "go on"):
        said = scene.say("Alex", line)
    assert scene.has("stone_axe") and said[-1] == f"Done: got {scene.has('cobblestone')} cobblestone."


@pytest.mark.parametrize("bot", ["minebrain", "Ann"])
@pytest.mark.parametrize("tick", [20, 21])
def test_either_of_two_bots_rejoins_at_once(bot, tick):
    world = grove(0, faults=[Fault(tick=tick, kind="disconnect", bot=bot)])
    world.universe.clock.after(tick + 60, lambda: world.universe.clients[bot].connected or pytest.fail("still away"))
    assert with_crew("go to 40 0", crew=["Ann"], at=world).result.completed


def test_a_block_placed_as_the_connection_goes_is_known_as_the_bots_own():
    scene = Scene({"crafting_table": 1}, faults=[Fault(tick=3, kind="disconnect")])
    run = play("place a crafting table at 1 64 0", at=scene.world)
    assert "Lost the connection" in run.events("notice")[0]["message"]
    assert Pos(1, 64, 0) in run.bot.body.memory.placed


def test_a_plot_tilled_just_before_a_stop_is_known_as_the_bots_own():
    scene = Scene({"wooden_hoe": 1})

    def stop():
        if scene.block(1, 63, 0) == "farmland":
            raise Halted

    scene.body.on_poll = stop
    with pytest.raises(Halted):
        use_on_block(scene.body, "wooden_hoe", Pos(1, 63, 0))
    assert Pos(1, 63, 0) in scene.body.memory.placed


def test_a_field_is_not_tilled_from_a_cave_below_it():
    scene = Scene({"wooden_hoe": 1, "wheat_seeds": 1})
    scene.fill((0, 61, 0), (1, 62, 0), "air")
    scene.stage.teleport((0, 61, 0))
    sow(scene.body, "wheat_seeds", Pos(1, 63, 0))
    assert scene.block(1, 64, 0) == "wheat"


def test_the_lead_hunts_alone_where_it_is_to_cook_the_meat():
    world = grove(0, inventory={"furnace": 1, "coal": 1, "iron_sword": 1})
    for z in (-6, 6):
        world.stage.spawn("pig", (6, 64, z))
    run = with_crew("kill 2 pigs, then cook the porkchops", crew=["Ann"], at=world)
    assert run.result.completed and not by(run, "Ann", "assigned")
    assert run.result.inventory["cooked_porkchop"] >= 2


@pytest.mark.parametrize("tick", [5, 8])
def test_what_is_taken_from_a_chest_as_the_connection_goes_is_not_taken_twice(tick):
    scene = Scene(faults=[Fault(tick=tick, kind="disconnect")])
    scene.put((1, 64, 0), "chest")
    scene.stock((1, 64, 0), {"apple": 9})
    assert scene.run("take 6 apples from the chest").completed
    assert scene.events("notice") and scene.contents((1, 64, 0)) == {"apple": 3}


def test_the_way_back_to_lost_items_is_taken_up_again_after_a_lost_connection():
    scene = Scene({"diamond": 1}, faults=[Fault(tick=5, kind="death"), Fault(tick=60, kind="disconnect")])
    scene.stage.teleport((40, 64, 0))
    assert scene.run("go to 0 64 30").completed
    assert scene.stage.inventory() == {"diamond": 1}


@pytest.mark.parametrize("beside", [(7, 64, 0), (5, 64, 0), (6, 64, 1), (5, 64, -1)])
def test_a_gift_is_thrown_where_a_bystander_cannot_catch_it(beside):
    scene = Scene({"apple": 2})
    scene.add_player("Sam", beside)
    scene.add_player("Alex", (6, 64, 0))
    assert scene.run("give Alex 2 apples").completed
    assert scene.stage.inventory("Alex") == {"apple": 2}


def test_an_idle_lead_steps_away_from_whom_a_member_gives_something():
    world = grove(0, chat=[ChatLine(tick=1, player="Alex", text="Ann, give me 2 dirt")])
    world.stage.add_player("Alex", (0, 64, 0))
    world.universe.join("Ann", {"dirt": 2}).stage.teleport((9, 64, 0))
    with_crew(crew=["Ann"], at=world, players={"owners": ["Alex"]})
    assert (world.stage.inventory("Alex"), world.stage.inventory()) == ({"dirt": 2}, {})


def test_saplings_are_planted_above_the_mine():
    scene = Scene({"oak_sapling": 2, "iron_pickaxe": 1, "dirt": 16})
    scene.fill((0, 56, 0), (0, 57, 0), "air")
    scene.stage.teleport((0, 56, 0))
    assert scene.run("plant 2 saplings").completed
