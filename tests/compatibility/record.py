"""Record what users store, with the installed minebrain: `python -m tests.compatibility.record FOLDER`.

Run it once for each release. It needs Node, for the test server.
"""

import json
import os
import shutil
import sys
import tempfile
from contextlib import chdir, closing
from pathlib import Path

import minebrain
from minebrain.node_bridge import ServerWorld
from tests.endpoint import FakeEndpoint, name_of, prompt_of
from tests.play import STONE_PICKAXE, plan_of, suggested
from tests.server import LocalServer
from tests.ui.support import run_command
from tests.wire.running import BOT, Running
from tests.wire.test_talking import Owner

PORT = 25599
SUITE = [{"id": "sticks", "item": "stick", "count": 4}, {"id": "rushed", "item": "diamond", "max_minutes": 0.05}]


def sensible(body):
    return plan_of(*STONE_PICKAXE) if name_of(body) == "plan" else suggested(prompt_of(body))


def in_the_simulator():
    chat = [{"tick": 20, "player": "Player", "text": "get 2 dirt"}]
    goals = [{"text": text} for text in ("craft a wooden pickaxe", "mine 12 cobblestone", "craft a furnace")]
    minebrain.run(minebrain.Config(goals=goals[:1], world={"seed": 3, "chat": chat}), run_dir="finished")
    world = {
        "seed": 3,
        "inventory": {"bread": 5},
        "faults": [{"tick": 10, "kind": "lose", "item": "bread", "count": 2}],
    }
    stopped = minebrain.Config(goals=goals, world=world | {"chat": chat}, budget={"game_minutes": 0.6})
    minebrain.run(stopped, run_dir="unfinished")
    with FakeEndpoint(sensible) as fake:
        minebrain.run("craft a stone pickaxe", model="fake", base_url=fake.url, max_calls=4, run_dir="out_of_calls")
    Path("suite.jsonl").write_text("".join(json.dumps(task) + "\n" for task in SUITE))
    Path("report.txt").write_text(run_command("bench", "suite.jsonl", "--seeds", 2, "--out", "bench").stdout)
    shutil.rmtree("bench/runs")


def with_a_hut():
    """Two bots that are stopped at work, after they have built a hut and used a chest in it."""
    orders = ["build a hut", "place a chest", "put 20 bread in the chest", "take 5 bread from the chest"]
    parts = {"oak_planks": 128, "oak_log": 16, "oak_stairs": 32, "oak_slab": 6, "oak_fence": 3, "oak_door": 1}
    settings = {
        "goals": [{"text": text} for text in (*orders, "mine 30 cobblestone")],
        "world": {"seed": 3, "inventory": parts | {"torch": 4, "chest": 1, "bread": 30, "stone_pickaxe": 1}},
        "crew": [{"name": "minebrain"}, {"name": "Mate", "inventory": {"iron_pickaxe": 1}}],
    }
    ticks = minebrain.run(minebrain.Config(**settings)).ticks
    minebrain.run(minebrain.Config(**settings, budget={"game_minutes": round((ticks - 150) / 1200, 2)}), run_dir="hut")


def with_little_land():
    """Only the hut's run keeps its land: its plan, and the last sight of each section that it changed."""
    events = map(json.loads, Path("hut/journal.jsonl").read_text().splitlines())
    changed = {tuple(part & ~15 for part in event["at"]) for event in events if event["type"].startswith("block_")}
    patches = Path("hut/land.jsonl").read_text().splitlines(keepends=True)
    for path in Path().glob("*/land.jsonl"):
        path.unlink()
    last = {tuple(json.loads(line)["low"]): line for line in patches}
    kept = (line for line in patches if "site" in json.loads(line) or line in map(last.get, changed))
    Path("hut/land.jsonl").write_text("".join(kept))


def on_a_server():
    with LocalServer(flat=True, view_distance=4, port=PORT) as server:
        for x in (14, 20):
            server.command(f"fill {x - 2} 67 6 {x + 2} 69 10 oak_leaves[persistent=false]")
            server.command(f"fill {x} 64 8 {x} 68 8 oak_log")
        with (
            closing(ServerWorld(server.address, username="Owner")) as world,
            Running.on(server, Path("server"), "--owner", "Owner") as bot,
        ):
            owner = Owner(world)
            bot.until(lambda: bot.events("run_started"))
            server.command(f"give {BOT} chest 1")
            for order in ("remember this place as home", "place a chest"):
                world.say(order)
                owner.waits(100)
            owner.says("craft a wooden pickaxe", "pickaxe")
            owner.says("get 2 dirt", "dirt")
            bot.until(lambda: any("oak_planks" in e["ledger"].get("crafted", ()) for e in bot.events("checkpoint")))
            bot.process.terminate()
            bot.process.wait()


if __name__ == "__main__":
    target = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ["MINEBRAIN_HOME"] = "home"
        in_the_simulator()
        with_a_hut()
        on_a_server()
        with_little_land()
        for path in Path().rglob("*.*"):
            if path.is_file() and path.suffix != ".lock":
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                if path.suffix == ".gz":
                    shutil.copy(path, target / path)
                    continue
                (target / path).write_text(path.read_text().replace(str(Path(folder).resolve()), "."))
