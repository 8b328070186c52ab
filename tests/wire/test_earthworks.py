"""An earthwork on the test server."""

import pytest

from tests.wire.running import BOT, Running

pytestmark = [pytest.mark.server, pytest.mark.slow]


def test_a_pit_by_a_pond_is_finished_after_a_restart(lawn, tmp_path):
    lawn.command("fill 7 63 1 8 63 1 water")
    with Running.on(lawn, tmp_path, "dig out 4 62 0 to 6 63 2") as bot:
        bot.until(lambda: len(bot.events("block_broken")) >= 4)
    assert lawn.block((5, 62, 1)) == "dirt"
    with Running(tmp_path, "resume", tmp_path) as bot:
        bot.until(lambda: len(bot.events("block_broken")) >= 12)
        assert bot.result()["status"] == "completed"
        dug = {tuple(event["at"]) for event in bot.events("block_broken")}
    assert {lawn.block((x, y, z)) for x in (4, 5, 6) for y in (62, 63) for z in (0, 1, 2)} == {"air"}
    assert len(dug) == 18 + 1  # and a step out
    assert lawn.block((8, 63, 1)) == "water"
    assert lawn.inventory(BOT)["dirt"]
