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
        on_a_server()
        for path in Path().rglob("*.*"):
            if path.is_file() and path.suffix != ".lock":
                (target / path).parent.mkdir(parents=True, exist_ok=True)
                (target / path).write_text(path.read_text().replace(str(Path(folder).resolve()), "."))
