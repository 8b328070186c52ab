"""A second client, as the owner, runs the bot by chat."""

from contextlib import closing

import pytest

from minebrain.node_bridge import ServerWorld
from minebrain.world import Heard, Wait
from tests.bridge.support import finish, wait_until
from tests.wire.running import BOT, Running

pytestmark = pytest.mark.server


class Owner:
    def __init__(self, world):
        self.world = world
        self._lines = []

    def hears(self, words):
        def line():
            self._lines += [e.text for e in self.world.events() if isinstance(e, Heard) and e.player == BOT]
            return next((text for text in self._lines if words in text), None)

        return wait_until(self.world, line)

    def says(self, text, answer):
        self.world.say(text)
        return self.hears(answer)

    def waits(self, ticks):
        finish(self.world, Wait(ticks))


def test_the_owner_orders_logs_asks_stops_lets_it_go_on_and_receives_them(lawn, tmp_path):
    with (
        closing(ServerWorld(lawn.address, username="Owner")) as world,
        Running.on(lawn, tmp_path, "--owner", "Owner") as bot,
    ):
        owner = Owner(world)
        bot.until(lambda: bot.events("run_started"))
        owner.says("get me 4 oak logs", "OK: I will")
        bot.until(lambda: bot.events("action_started"))  # until then the answer is "I am planning"
        assert "/4" in owner.says("status", "Working on")

        bot.until(lambda: bot.events("block_broken"))
        owner.says("stop", "Stopped")
        bot.until(lambda: "put aside" in [event["message"] for event in bot.events("action_ended")])
        owner.waits(80)  # longer than a log takes
        *_, told, cut_off = bot.events("heard", "action_started", "action_ended", "block_broken")
        assert (told.get("text"), cut_off["type"]) == ("stop", "action_ended"), "not even the next log was finished"

        owner.says("go on", "Done:")
        assert lawn.inventory("Owner") == {"oak_log": 4}
        assert bot.process.poll() is None, "it waits for more work"

        world.whisper(BOT, "status")
        wait_until(world, lambda: [e for e in world.events() if isinstance(e, Heard) and e.whispered])
        [(_, command)] = [sent for sent in lawn.commands_sent if sent[0] == BOT]
        assert command.startswith("msg Owner ")


def test_the_queue_and_the_places_survive_a_restart(lawn, tmp_path):
    with closing(ServerWorld(lawn.address, username="Owner")) as world:
        owner = Owner(world)
        with Running.on(lawn, tmp_path / "first", "--owner", "Owner") as bot:
            bot.until(lambda: bot.events("run_started"))
            owner.says("this is home", "Done:")
            owner.says("get 1 oak log, then go home", "OK: I will")
            # The queue is stored just before each checkpoint.
            bot.until(lambda: any("2" in saved["pursuits"] for saved in bot.events("checkpoint")))
        with Running.on(lawn, tmp_path / "second", "--owner", "Owner") as bot:
            owner.hears("Done: got ")


def test_a_chest_is_kept_stocked_across_a_restart(lawn, tmp_path):
    chest = (4, 64, 4)
    lawn.command("setblock 4 64 4 chest")

    def is_stocked():
        return sum(lawn.contents(chest).values()) >= 2

    with closing(ServerWorld(lawn.address, username="Owner")) as world:
        owner = Owner(world)
        with Running.on(lawn, tmp_path / "first", "--owner", "Owner") as bot:
            bot.until(lambda: bot.events("run_started"))
            owner.says("keep the chest stocked with 2 logs", "OK: I will keep 2 logs")
            bot.until(is_stocked)
            owner.says("whats in the chest", "holds 2 oak logs")
        lawn.command("setblock 4 64 4 air")
        lawn.command("setblock 4 64 4 chest")
        assert not is_stocked()
        with Running.on(lawn, tmp_path / "second", "--owner", "Owner") as bot:
            bot.until(is_stocked)
            owner.says("stop stocking the chest", "Cancelled")


@pytest.mark.slow
def test_it_guards_its_owner(lawn, tmp_path):
    with (
        closing(ServerWorld(lawn.address, username="Owner")) as world,
        Running.on(lawn, tmp_path, "--owner", "Owner") as bot,
    ):
        bot.until(lambda: bot.events("run_started"))
        for command in (f"give {BOT} iron_sword 1", "time set 14000", "tp Owner -16 64 0"):
            lawn.command(command)
        Owner(world).says("guard me", "OK: I will guard you")
        lawn.command("summon zombie -26 64 6")
        bot.until(lambda: "stand_guard" in [event["action"]["action_type"] for event in bot.events("action_started")])
        bot.until(lambda: "killed 1 monster" in [event["message"] for event in bot.events("action_ended")])
