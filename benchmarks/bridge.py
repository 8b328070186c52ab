"""How fast the bridge reads the game, against mineflayer's and the `javascript` package's own ways.

    python -m benchmarks.bridge

It starts the test server, and joins it with the bridge and with a second bot that can be read by proxy.
"""

import json
import os
import statistics
import time
from contextlib import closing
from functools import partial

from minebrain.node_bridge import ServerWorld
from minebrain.node_bridge.address import read_address
from minebrain.node_bridge.joining import Account, find_server, join
from minebrain.node_bridge.link import FACADE
from minebrain.node_bridge.packages import ensure_packages, find_node
from minebrain.world import Wait
from tests.bridge.support import finish
from tests.server import LocalServer

ABSENT = "sponge"
RADIUS = 64
MOBS = 20

FIND_BLOCKS = f"""
    const began = performance.now()
    bot.findBlocks({{ matching: bot.registry.blocksByName.{ABSENT}.id, maxDistance: {RADIUS} }})
    return performance.now() - began
"""
# The facade's handler runs before its first await, so this is the time for which Node can do nothing else.
TIME_IN_NODE = """
    const began = performance.now()
    call(line)
    return performance.now() - began
"""


class Rival:
    """A second bot, on a facade in this process, whose objects can be reached by proxy."""

    def __init__(self, address):
        os.environ.update(NODE_BIN=find_node(), NODE_PATH=str(ensure_packages(FACADE) / "node_modules"))
        import javascript

        self.evaluate = javascript.config.global_jsi.evaluateWithContext
        self.facade = javascript.config.global_jsi.require("./facade.js", None, str(FACADE), timeout=60)
        self.raw_call = self.facade.call
        join(self, find_server(self, read_address(address), None), Account("rival", "offline"), print)
        self.bot = self.facade.bot()
        # A proxy's parent must stay alive, or the package frees it in Node.
        self.globals = javascript.globalThis
        self.objects = self.globals.Object

    def call(self, name, seconds=60, **args):
        return json.loads(self.raw_call(json.dumps({"name": name, "args": args}), timeout=seconds))["value"]

    def observe_by_proxies(self):
        bot = self.bot
        slots = bot.inventory.slots
        stacks = [(item.name, item.count) for index in range(9, 45) if (item := slots[index])]
        entities = [(e.id, e.name, (p := e.position).x, p.y, p.z) for e in self.objects.values(bot.entities)]
        return stacks, entities, bot.health, bot.food

    def find_blocks(self):
        return self.evaluate(FIND_BLOCKS, {"bot": self.bot}, forceRefs=True, timeout=60)

    def time_in_node(self, name, **args):
        line = json.dumps(json.dumps({"name": name, "args": args}))
        return self.evaluate(f"const line = {line}\n{TIME_IN_NODE}", {"call": self.raw_call}, forceRefs=True)


def median_ms(work, times):
    spans = []
    for _ in range(times):
        began = time.perf_counter()
        work()
        spans.append(1000 * (time.perf_counter() - began))
    return statistics.median(spans)


def stock(server, world):
    x, y, z = server.spawn
    server.command("gamerule doMobSpawning false")
    server.command("kill @e[type=!player]")
    for name in ("minebrain", "rival"):
        server.command(f"give {name} cobblestone {36 * 64}")
    finish(world, Wait(30))
    server.command("kill @e[type=item]")
    for index in range(MOBS):
        server.command(f"summon cow {x + index % 5} {y} {z + index // 5} {{NoAI:1b}}")
    finish(world, Wait(60))


def compare():
    with LocalServer(seed=1, difficulty="peaceful") as server, closing(ServerWorld(server.address)) as world:
        rival = Rival(server.address)
        stock(server, world)
        here = world.observe().cell
        print(f"{len(world.observe().stacks)} stacks and {len(world.observe().entities)} entities in sight")

        # A poll without its wait for the next tick, through the host process, and read into an Observation.
        ours = median_ms(partial(world._refresh, wait=False), 200)
        theirs = median_ms(rival.observe_by_proxies, 15)
        print(f"Observing: {ours:.2f} ms, by proxies {theirs:.1f} ms, {theirs / ours:.0f} times faster")

        ours = median_ms(lambda: list(world.blocks.find([ABSENT], here, RADIUS)), 30)
        theirs = statistics.median(rival.find_blocks() for _ in range(3))
        print(f"An absent block: {ours:.2f} ms, by findBlocks {theirs:.0f} ms, {theirs / ours:.0f} times faster")

        searches = [rival.time_in_node("sectionsWith", names=[ABSENT], centre=here, radius=RADIUS) for _ in range(30)]
        copies = [rival.time_in_node("section", key=[here.x >> 4, y, here.z >> 4]) for y in range(-4, 5)]
        print(f"Node was blocked for at most {max(searches):.1f} ms by a search, and {max(copies):.1f} ms by a section")


if __name__ == "__main__":
    compare()
