"""Talking to a crew."""

import math

from minebrain import Config
from minebrain.testing import Scene


class Yard(Scene):
    def __init__(self, trees=0):
        super().__init__(config=Config(crew=[{"name": "Ann"}, {"name": "Bob"}]))
        self.add_player("Alex", (-12, 64, 0))
        for index in range(trees):
            self.tree(8 + 7 * (index % 3), -7 + 7 * (index // 3))

    def speakers(self, text, **more):
        before = len(self.events("said"))
        self.say("Alex", text, **more)
        return {event.get("bot", "lead") for event in self.events("said")[before:]}

    def by_alex(self):
        clients = self._world.universe.clients
        return {name for name, client in clients.items() if math.dist(client.player.cell, (-12, 64, 0)) < 4}


def test_the_one_that_is_named_obeys_and_answers():
    yard = Yard()
    assert yard.speakers("Ann, come here") == {"Ann"}
    assert yard.by_alex() == {"Ann"}
    assert yard.speakers("where are you, bob?") == {"Bob"}
    assert yard.speakers("where are you?") == {"lead"}


def test_all_come_and_one_answers():
    yard = Yard()
    assert yard.speakers("everyone come here") == {"lead"}
    assert yard.by_alex() == {"minebrain", "Ann", "Bob"}


def test_work_for_everyone_is_done_once():
    yard = Yard(trees=9)
    assert yard.speakers("all: chop 15 oak logs") == {"lead"}
    assert len(yard.events("block_broken")) <= 25 and yard.inventory()["oak_log"] >= 15


def test_stop_halts_the_whole_crew_and_go_on_finishes_the_work():
    yard = Yard(trees=9)
    yard.say("Alex", "Bob, chop 10 oak logs", minutes=0.05)
    yard.say("Alex", "chop 15 oak logs", minutes=0.15)
    yard.say("Alex", "stop")
    broken = len(yard.events("block_broken"))
    yard.play(minutes=0.5)
    assert len(yard.events("block_broken")) == broken
    yard.say("Alex", "go on")
    assert yard.inventory()["oak_log"] >= 15 and yard.inventory("Bob")["oak_log"] >= 10


def test_what_a_member_says_is_no_order():
    yard = Yard(trees=1)
    yard.say("Alex", "hello")
    yard._companion.desk.players = yard._companion.desk.players.model_copy(update={"owners": ["Alex", "Ann"]})
    yard._world.universe.clients["Ann"].say("chop 3 oak logs")
    yard.play(minutes=0.2)
    assert not yard.events("goal")


def test_several_are_picked_by_name():
    for text, came in (
        ("Ann and Bob, come here", {"Ann", "Bob"}),
        ("everyone except Bob come here", {"minebrain", "Ann"}),
        ("tell Bob to come here", {"Bob"}),
        ("you guys come here", {"minebrain", "Ann", "Bob"}),
    ):
        yard = Yard()
        yard.say("Alex", text)
        assert yard.by_alex() == came, text


def test_each_gets_its_own_order():
    yard = Yard(trees=1)
    yard.say("Alex", "Ann get 3 logs and Bob get 2 dirt")
    assert yard.inventory("Ann")["oak_log"] >= 3 and yard.inventory("Bob") == {"dirt": 2}
