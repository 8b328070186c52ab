"""Whole orders to enchant, repair and trade, on the test server."""

import pytest

from tests.wire.running import BOT, Running

pytestmark = [pytest.mark.server, pytest.mark.slow]

FARMER = (
    "{VillagerData:{profession:farmer},Offers:{Recipes:[{maxUses:16,buy:{id:wheat,count:20},sell:{id:emerald,count:1}},"
    "{maxUses:16,buy:{id:emerald,count:1},sell:{id:bread,count:6}}]}}"
)
KIT = ("enchanting_table 1", "bookshelf 6", "grindstone 1", "anvil 1", "lapis_lazuli 128", "diamond_pickaxe 1")
ORDER = "wait 10 seconds, then sell 40 wheat, then buy 3 bread, then repair your sword, then get a fortune pickaxe"


def test_it_trades_repairs_and_rolls_for_fortune(lawn, tmp_path):
    lawn.command(f"summon villager 9 64 6 {FARMER}")
    with Running.on(lawn, tmp_path, ORDER) as bot:
        bot.until(lambda: bot.events("action_started"))
        for stack in (*KIT, "wheat 45", "iron_sword[damage=100] 1", "iron_ingot 3"):
            lawn.command(f"give {BOT} {stack}")
        lawn.command(f"xp set {BOT} 200 levels")
        result = bot.result()
    assert result["status"] == "completed", result["reason"]
    assert "Fortune" in result["reason"] and "250 of 250" in result["reason"]
    assert {"wheat": 5, "emerald": 1, "bread": 6, "iron_ingot": 1}.items() <= result["inventory"].items()
