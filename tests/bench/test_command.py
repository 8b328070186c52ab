"""The offline brain on the bench."""

import json
import re
import signal
import sys
from urllib.parse import unquote

import psutil
import pytest

from tests.bench.scene import RODS, STICKS, TABLE, bench, records, start, timeless, write_suite

RUSHED = {"id": "rushed", "item": "iron_pickaxe", "count": 1, "max_minutes": 0.1, "group": "wood"}
# An extension that sabotages the episodes which start with some item.
SABOTAGE = """
import os
from minebrain.planning.trackers.items import Inventory

class Unused(Inventory):
    type = "unused"

if not hasattr(Inventory, "sound_read"):
    Inventory.sound_read = Inventory.read

def read(self, facts):
    print("noise")
    if "tnt" in facts.seen.inventory:
        os._exit(9)
    if "cactus" in facts.seen.inventory:
        raise ZeroDivisionError("ouch")
    if "cake" in facts.seen.inventory:
        self = self.model_copy(update={"item": "cake"})
    return Inventory.sound_read(self, facts)

Inventory.read = read
"""
# An extension that holds up every episode but the first, for as long as there is a file named hold.
HOLD_UP = """
import time
from pathlib import Path
from minebrain.planning.trackers.items import Inventory

class Unused(Inventory):
    type = "unused"

def read(self, facts, sound_read=Inventory.read):
    while Path("hold").exists() and any(file.stat().st_size for file in Path("out").glob("results.jsonl")):
        time.sleep(0.05)
    return sound_read(self, facts)

Inventory.read = read
"""


def test_json_is_one_object_an_episode_and_the_same_on_any_number_of_jobs(tmp_path):
    suite = write_suite(tmp_path, STICKS, TABLE)
    status, out, err = bench(tmp_path, suite, "--seeds", 2, "--first-seed", 7, "--json")
    found = records(out)
    assert (status, err) == (0, "")
    assert [(r["id"], r["seed"], r["group"], r["status"]) for r in found] == [
        (task["id"], seed, task["group"], "completed") for task in (STICKS, TABLE) for seed in (7, 8)
    ]
    assert found[0]["inventory"] == {"oak_planks": 2, "stick": 4}
    assert (found[0]["brain"], found[0]["world"]) == ("offline brain", "simulator, seed 7, normal")
    assert [path.name for path in tmp_path.iterdir()] == ["suite.jsonl"]
    again = bench(tmp_path, suite, "--seeds", 2, "--first-seed", 7, "--json", "--jobs", 2)[1]
    assert timeless(records(again)) == timeless(found)


def test_the_reports_sort_failures_by_cause_and_link_them_to_their_runs(tmp_path):
    marked_up = RODS | {"id": "../<script>alert(1)</script>\x1b[2J", "group": "<img src=x>"}
    suite = write_suite(tmp_path, STICKS, marked_up, RUSHED)
    status, out, _ = bench(tmp_path, suite, "--difficulty", "easy", "--out", "my #1", "--html", "report.html")
    assert status == 1
    assert "3 episodes in the simulator, seed 0\nPlayed by offline brain, on easy difficulty." in out
    assert re.search(r"total +33.3% \(1/3\) +6-79% +2 ", out)
    assert re.search(r"Failed, out of game time: 1\n  rushed, seed 0: Ended at 0:0\d. Last action: mine_block", out)
    assert re.search(r"Failed, no plan that can work: 1\n.*End", out)
    assert "\x1b" not in out
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert "<svg" in page and "&lt;script&gt;" in page
    assert not re.search("<script|<img|https?:", page)
    links = [(tmp_path / unquote(link)).resolve() for link in re.findall(r'href="([^"]+)"', page)]
    assert len(links) == 2
    assert all((link / "journal.jsonl").is_file() and link.is_relative_to(tmp_path / "my #1") for link in links)


def test_a_crash_a_dead_worker_and_a_false_success_each_cost_one_episode(tmp_path):
    (tmp_path / "sabotage.py").write_text(SABOTAGE)
    (tmp_path / "bot.toml").write_text('extensions = ["sabotage.py"]')
    tasks = [
        STICKS | {"id": item, "count": 1, "inventory": {item: 1, "oak_log": 1}} for item in ("cactus", "cake", "tnt")
    ]
    status, out, _ = bench(tmp_path, write_suite(tmp_path, *tasks, STICKS), "--config", "bot.toml", "--json")
    cactus, cake, sticks, tnt = records(out)
    assert status == 1
    assert (cactus["cause"], cactus["status"]) == ("crashed", "stopped") and "ouch" in cactus["reason"]
    assert (cake["cause"], cake["status"]) == ("completed without the items", "blocked")
    assert tnt["cause"] == "crashed" and "status 9" in tnt["reason"]
    assert sticks["status"] == "completed"


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
@pytest.mark.parametrize("how", ["SIGINT", "SIGKILL"])
def test_an_interrupted_bench_leaves_no_worker_and_goes_on_where_it_stopped(tmp_path, how):
    (tmp_path / "hold_up.py").write_text(HOLD_UP)
    (tmp_path / "bot.toml").write_text('extensions = ["hold_up.py"]')
    (tmp_path / "hold").touch()
    arguments = (write_suite(tmp_path, TABLE), "--config", "bot.toml", "--seeds", 4, "--out", "out", "--json")
    with start(tmp_path, *arguments) as process:
        first = json.loads(process.stdout.readline())
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, how))
        _, err = process.communicate(timeout=60)  # the pipes close only when the workers have gone too
    assert workers and "Traceback" not in err
    if how == "SIGINT":
        assert process.returncode == 130 and "Run the same command to go on" in err
    results = tmp_path / "out" / "results.jsonl"
    assert len(results.read_text().splitlines()) == 1
    (tmp_path / "hold").unlink()
    with results.open("a") as file:
        file.write('{"format": 1, "id": "tor')
    status, out, _ = bench(tmp_path, *arguments)
    assert status == 0
    assert [record["seed"] for record in records(out)] == list(range(4))
    assert records(out)[0] == first
    assert records(results.read_text()) == records(out)


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["--config", "server.toml"], "line 2: A bench plays in the simulator"),
        (["--html", "nowhere/report.html"], "folder that exists"),
        (["--seeds", 600_000], "Use fewer seeds"),
    ],
)
def test_bad_input_is_refused_before_any_play(tmp_path, arguments, told):
    (tmp_path / "server.toml").write_text('[world]\nserver = "localhost"')
    status, out, err = bench(tmp_path, write_suite(tmp_path, STICKS), *arguments)
    assert (status, out) == (2, "") and told in err
