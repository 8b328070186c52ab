"""A trip for quartz from an empty inventory, with trouble ten seconds after the bot has come out in the Nether.

python benchmarks/portals.py [SEEDS]
"""

import statistics
import sys

from minebrain import Config
from minebrain.api import Bot
from minebrain.journal import Journal
from minebrain.sim import SimWorld

GOAL, MINUTES = "get 16 quartz", 150


def death(world, bot):
    """Nothing is left to fetch."""
    world.player.inventory.empty()
    world.player.die("lava")


def broken_portals(world, bot):
    """Each end loses a block of its frame."""
    for dimension in ("overworld", "the_nether"):
        for known in bot.body.memory.of(dimension).portals.values():
            world.universe.level(dimension).set_block(known.frame.rim[3], "air")


def play(seed, trouble):
    world = SimWorld(seed)
    bot = Bot(Config(goals=[{"text": GOAL}], budget={"game_minutes": MINUTES}), world=world)
    clock, struck = world.universe.clock, []

    def watch():
        if world.player.level.dimension == "overworld":
            clock.after(20, watch)
        else:
            clock.after(200, lambda: struck.append(trouble(world, bot)))

    watch()
    result = bot.run(Journal())
    home = world.player.level.dimension == "overworld" and world.stage.inventory().get("quartz", 0) >= 16
    reached = bool(struck) and home and result.status == "completed"
    print(f"  seed {seed}: {clock.tick / 1200:.0f} min, {'reached' if reached else result.reason}", flush=True)
    return reached, clock.tick / 1200


if __name__ == "__main__":
    for trouble in (death, broken_portals):
        runs = [play(seed, trouble) for seed in range(int(sys.argv[1]) if sys.argv[1:] else 5)]
        minutes = statistics.median(minutes for _, minutes in runs)
        print(f"{trouble.__name__} (offline brain): {sum(ok for ok, _ in runs)}/{len(runs)}, median {minutes:.0f} min")
