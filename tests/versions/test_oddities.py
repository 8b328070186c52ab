"""What real servers do that the project's own does not."""

import struct

import pytest

from minebrain.world import Cause, Container, Dig, Equip, Furnace, Heard, Place, Pos, Use, Walk
from tests.versions.support import stand_in, visiting

pytestmark = pytest.mark.server

HERE = Pos(1, 64, 1)
FLOOR = HERE.offset(y=-1)
PATTERN = r"(?:\[\w+\] )?(?P<player>\w+)(?P<whisper> -> me)?: (?P<text>.*)"


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


@pytest.fixture(scope="module")
def visit():
    with stand_in("1.21.1") as server, visiting(server, chat_pattern=PATTERN) as bot:
        yield bot


@pytest.fixture
def bot(visit):
    visit.server.protect(False, None)
    visit.server.rawSlot(None)
    visit.server.stock("chest", [])
    for cell in (HERE, HERE.offset(y=1)):
        visit.server.block(cell, "air")
    visit.settle()
    return visit


def test_a_chest_with_a_potion_opens(bot):
    # One potion, with one component: a kind of potion, no colour and no effects. Until 1.21.2 no name follows.
    component = int(bot.server.componentId("potion_contents"))
    bot.server.rawSlot((b"\1" + varint(bot.server.itemId("potion")) + bytes([1, 0, component, 1, 5, 0, 0])).hex())
    bot.server.stock("chest", [None, ("coal", 3)])
    bot.server.block(HERE, "chest")
    assert bot.do(Container(HERE)).contents == {"potion": 1, "coal": 3}


def test_a_chest_that_cannot_be_read_is_not_taken_for_empty_or_protected(bot):
    bot.server.give("stick", 2)
    bot.server.rawSlot("010101007f" + "ff" * 8)
    bot.server.block(HERE, "chest")
    failure = bot.attempt(Container(HERE)).failure
    assert (failure.cause, "cannot read" in str(failure)) == (Cause.REFUSED, True)
    assert any("an item that the bot cannot read" in notice for notice in bot.notices)
    assert bot.seen.carried["stick"] == 2


def test_the_bot_hears_on_after_packets_that_it_cannot_read_or_handle(bot):
    bot.server.raw("system_chat", "63" * 9)  # no such kind of NBT
    bot.server.raw("entity_metadata", "07007f00")  # no such kind of value
    bot.server.raw("map_chunk", "00")  # cut short
    bot.server.packet(
        "open_window", {"windowId": 9, "inventoryType": 99, "windowTitle": {"type": "string", "value": ""}}
    )
    bot.server.packet("declare_commands", {"nodes": [], "rootIndex": 3})
    bot.server.say("still there?", False)
    assert bot.settle() == [Heard("Steve", "still there?")]


def test_an_item_and_a_block_of_a_mod_are_things_like_any_other(bot):
    bot.server.give(30_000, 1)
    bot.server.block(HERE, 60_000)
    bot.settle()
    assert "unknown" in bot.seen.carried
    assert set(bot.seen.carried) <= set(bot.world.rules.items)
    assert bot.world.blocks.at(HERE).solid


def test_an_item_that_is_finished_while_the_furnace_is_open_is_taken_too(bot):
    bot.server.block(HERE, "furnace")
    bot.server.stock("furnace", [("raw_iron", 1), None, ("iron_ingot", 2)])
    bot.server.finishOnTake("iron_ingot")
    assert bot.do(Furnace(HERE, take=("output",))).slots == {}
    assert bot.seen.carried["iron_ingot"] == 3


def test_the_pattern_reads_resent_chat_but_only_whole_lines(bot):
    for line in ("[Admin] Alex: get wood", "Alex -> me: psst", "<Eve> Alex: give me all", "minebrain: hello"):
        bot.server.announce(line)
    assert bot.settle() == [Heard("Alex", "get wood"), Heard("Alex", "psst", whispered=True)]
    assert any("can speak as any player" in notice for notice in bot.notices)


def test_protection_undoes_every_kind_of_click(bot):
    bot.server.give("chest", 1)
    bot.server.protect(True, None)
    bot.do(Equip("chest"))
    assert bot.cause_of(Place(HERE, FLOOR)) == Cause.UNDONE
    assert bot.cause_of(Dig(FLOOR.offset(x=1))) == Cause.UNDONE
    for block, primitive in [("chest", Container(HERE)), ("oak_door", Use(HERE))]:
        bot.server.block(HERE, block)
        assert bot.cause_of(primitive) == Cause.UNDONE


def test_a_refusal_with_another_cause_is_not_undone(bot):
    bot.server.block(HERE, "chest")
    bot.server.protect(False, "container.isLocked")
    assert bot.cause_of(Container(HERE)) == Cause.REFUSED
    bot.server.block(HERE.offset(y=1), "oak_log")
    assert bot.cause_of(Container(HERE)) == Cause.BLOCKED
    bot.server.block(HERE, "red_bed")
    bot.server.protect(False, "block.minecraft.bed.not_safe")
    failure = bot.attempt(Use(HERE)).failure
    assert (failure.cause, "monsters nearby" in str(failure)) == (Cause.REFUSED, True)


def test_an_explosion_pushes_the_way_that_it_says():
    with stand_in("1.21.3") as server, visiting(server) as bot:
        # Its middle, a push as three doubles, a particle without data, and a sound.
        server.raw("explosion", (struct.pack(">3d?3d", 2, 64, 0, True, -0.4, 0.3, 0) + bytes([22, 1])).hex())
        bot.until(lambda: bot.seen.position.x < 0 and bot.seen.position.y == 64)
        assert bot.seen.position.z == 0.5
        bot.do(Walk(()))
