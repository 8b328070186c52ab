"""Several bots from one process."""

import psutil
import pytest

from tests.wire.running import BOT, Running

pytestmark = [pytest.mark.server, pytest.mark.slow]


def megabytes(process):
    """What it and its children hold for themselves alone."""
    return sum(each.memory_full_info().uss for each in (process, *process.children(recursive=True))) / 2**20


def test_three_build_a_shelter_with_one_kicked_midway(lawn, tmp_path):
    for x in range(14, 38, 6):
        lawn.command(f"fill {x - 2} 67 -10 {x + 2} 69 -6 oak_leaves[persistent=false]")
        lawn.command(f"fill {x} 64 -8 {x} 68 -8 oak_log")
    with Running.on(lawn, tmp_path, "build a shelter out of oak planks", "--bots", 3) as crew:
        crew.until(lambda: any(event.get("bot") == f"{BOT}2" for event in crew.events("block_broken")))
        hosts = psutil.Process(crew.process.pid).children()
        print("MB for each bot's processes:", [round(megabytes(host)) for host in hosts])
        print("MB in all:", round(megabytes(psutil.Process(crew.process.pid))))
        lawn.command(f"kick {BOT}2")
        result = crew.result()
        assert result["status"] == "completed", result["reason"]
        assert "lost its connection" in [event["reason"] for event in crew.events("assignment_ended")]
        planks = [event for event in crew.events("block_placed") if event["block"] == "oak_planks"]
    assert len(hosts) == 3 and len({event.get("bot") for event in planks}) >= 2
    assert len(planks) >= 20 and all("oak_planks" in str(lawn.block(event["at"])) for event in planks)


def test_a_killed_crew_is_resumed_with_what_each_had_chopped(lawn, tmp_path):
    with Running.on(lawn, tmp_path, "chop 10 oak logs", "--bots", 2) as crew:
        crew.until(lambda: len(crew.events("block_broken")) >= 7)
    with Running(tmp_path, "resume", tmp_path) as crew:
        assert crew.result()["status"] == "completed"
        assert len(crew.events("crew_began")) == 1
    assert lawn.inventory(BOT)["oak_log"] >= 10
