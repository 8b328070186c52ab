"""Fishing and beekeeping as whole goals, over the wire."""

import pytest

from tests.wire.running import BOT, Running

pytestmark = [pytest.mark.server, pytest.mark.slow]


def test_fish_are_caught_and_combs_are_cut(lawn, tmp_path):
    for line in ("fill 5 61 -4 13 63 4 water", "setblock -6 67 0 oak_log", "setblock -6 66 0 bee_nest[honey_level=5]"):
        lawn.command(line)
    with Running.on(lawn, tmp_path, "wait 5 seconds, then catch 2 fish, then get 3 honeycomb") as running:
        running.until(lambda: running.events("action_started"))
        for item in ("fishing_rod", "shears", "campfire"):
            lawn.command(f"give {BOT} {item} 1")
        result = running.result(120)
    assert result["status"] == "completed", result["reason"]
    assert (result["inventory"]["cod"], result["inventory"]["honeycomb"]) == (2, 3)
