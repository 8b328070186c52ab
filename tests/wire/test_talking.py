"""A second client, as the owner, runs the bot by chat."""

from contextlib import closing

import pytest

from minebrain.node_bridge import ServerWorld
from minebrain.world import TICKS_PER_SECOND, Heard
from tests.bridge.support import wait_until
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

        return wait_until(self.world, line, ticks=200 * TICKS_PER_SECOND)

    def says(self, text, answer):
        self.world.say(text)
        return self.hears(answer)

    def waits(self, ticks):
        end = self.world.observe().tick + ticks
        wait_until(self.world, lambda: self.world.observe().tick >= end)


def test_the_owner_orders_logs_asks_stops_lets_it_go_on_and_receives_them(lawn, tmp_path):
    with (
        closing(ServerWorld(lawn.address, username="Owner")) as world,
        Running.on(lawn, tmp_path, "--owner", "Owner") as bot,
    ):
        owner = Owner(world)
        wait_until(world, lambda: bot.events("run_started"), ticks=2400)
        owner.says("get me 4 oak logs", "Added")
        assert "/4" in owner.says("status", "Working on")

        wait_until(world, lambda: bot.events("block_broken"), ticks=1200)
        owner.waits(20)  # a log takes three seconds, so this is in the middle of the next
        owner.says("stop", "Stopped")
        told, [cut_off] = bot.events("heard")[-1], wait_until(world, lambda: bot.events("action_ended"))
        assert cut_off["tick"] - told["tick"] <= TICKS_PER_SECOND
        broken = len(bot.events("block_broken"))
        owner.waits(80)
        assert len(bot.events("block_broken")) == broken

        owner.says("go on", "Done:")
        assert lawn.inventory("Owner") == {"oak_log": 4}
        assert bot.process.poll() is None, "it waits for more work"


def test_the_queue_and_the_places_survive_a_restart(lawn, tmp_path):
    with closing(ServerWorld(lawn.address, username="Owner")) as world:
        owner = Owner(world)
        with Running.on(lawn, tmp_path / "first", "--owner", "Owner") as bot:
            wait_until(world, lambda: bot.events("run_started"), ticks=2400)
            owner.says("this is home", "Done:")
            owner.says("get 1 oak log, then go home", "#2")
            wait_until(world, lambda: len(bot.events("plan")) == 2)
            owner.waits(60)
        with Running.on(lawn, tmp_path / "second", "--owner", "Owner") as bot:
            owner.hears('Done: "get 1 oak log')
