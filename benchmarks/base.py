"""A base from nothing, and then days of standing orders. Simulator, offline brain, normal difficulty.

python -m benchmarks.base [--seeds N] [--days N] [SAVE...]
"""

import argparse
import time
from collections import Counter
from pathlib import Path

from minebrain import Config
from minebrain.sim import SimWorld
from minebrain.sim.terrain import SavedTerrain
from minebrain.testing import Scene
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

OWNER = "Alex"
DAY = 20  # minutes
LOGS = 32
LIVESTOCK = ("cow", "sheep", "chicken")  # pigs follow only carrots and the like


def begin(seed, save=None):
    scene = Scene.__new__(Scene)
    terrains = {"overworld": SavedTerrain(save, None)} if save else None
    scene._set_up(SimWorld(seed=seed, terrains=terrains), Config(budget={"game_minutes": 600}))
    return scene


def order(scene, text, minutes=120):
    """From an owner who is out of sight."""
    scene.add_player(OWNER, (100_000, 100, 0))
    return " ".join(scene.say(OWNER, text, minutes=minutes))


def standing(scene):
    placed = {Pos(*event["at"]): event["block"] for event in scene.events("block_placed")}
    return {at: name for at, name in placed.items() if scene.block(*at) == name}


def look(scene):
    """Bring the base into sight, and return the house's plot."""
    plot = Cuboid(*scene._body.memory.plots["house"])
    if scene.block(*plot.middle) is None or plot.gap(scene.position) > 32:
        order(scene, "go home")
    return plot


def plants(scene, home):
    about = Cuboid(home, home).grown(64, 24)
    return sum(at in about for at in scene._world.blocks.find(["wheat"], home, 96))


def lacks(scene):
    """What the world does not show of a base."""
    if "house" not in scene._body.memory.plots:
        return ["house"]
    plot = look(scene)
    if any(scene.block(*at) is None for at in plot):
        return ["the bot, which is still away"]
    roofed = (at for at in plot if any(scene.block(at.x, y, at.z) != "air" for y in range(at.y + 2, plot.high.y + 1)))
    inside = Counter(scene.block(*at).removeprefix("wall_") for at in roofed)
    least = {"crafting_table": 1, "furnace": 1, "chest": 2, "torch": 1, "_bed": 2, "_door": 2}
    missing = [
        end for end, count in least.items() if sum(n for name, n in inside.items() if name.endswith(end)) < count
    ]
    return missing + ["field"] * (plants(scene, plot.middle) < 8)


def keep(scene, days):
    """What is amiss after so many days."""
    home = look(scene).middle
    near = Counter(kind for kind, at in scene.mobs() if kind in LIVESTOCK)
    animal = near.most_common(1)[0][0] if near else LIVESTOCK[0]
    for text in (f"build a {animal} pen", f"bring 2 {animal} to the pen", "go home"):
        print(f"    {order(scene, text)}", flush=True)
    plots = {name: Cuboid(*box) for name, box in scene._body.memory.plots.items()}
    built = {
        at: name for at, name in standing(scene).items() if name != "wheat" and any(at in box for box in plots.values())
    }
    sown, deaths = plants(scene, home), len(scene.events("death"))
    for text in (f"keep the chest stocked with {LOGS} logs", "harvest the wheat whenever it is ripe", "guard the base"):
        print(f"    {order(scene, text, 1)}", flush=True)
    chests = [at for at, name in built.items() if name == "chest"]
    for _ in range(days):
        for at in chests:  # the owner helps themselves each morning
            if scene.block(*at) == "chest":
                scene.stock(at, {item: n for item, n in scene.contents(at).items() if not item.endswith("_log")})
        scene.play(minutes=DAY)
    logs = max(sum(n for item, n in scene.contents(at).items() if item.endswith("_log")) for at in chests)
    look(scene)
    pen = plots.get(f"{animal} pen")
    penned = sum(kind == animal and Pos(*at) in pen.grown(0, 1) for kind, at in scene.mobs()) if pen else 0
    broken = [name for at, name in built.items() if scene.block(*at) != name]
    print(
        f"    after {days} days: {logs} logs, {plants(scene, home)} of {sown} plants, {penned} {animal} in the pen, "
        f"{len(broken)} of {len(built)} blocks broken, {len(scene.events('death')) - deaths} deaths"
    )
    faults = {"chest": logs < LOGS, "field": plants(scene, home) < sown, "pen": penned < 2, "broken": broken}
    return [name for name, fault in faults.items() if fault]


def play(seed, save, days):
    began, scene = time.process_time(), begin(seed, save)
    said = order(scene, "set up a base")
    minutes, missing = scene._body.seen.tick / 1200, lacks(scene)
    verdict = f"lacks {missing}: {said[-300:]}" if missing else "stands"
    print(f"{save or seed}: {minutes:.0f} game min, {time.process_time() - began:.0f} CPU s, {verdict}", flush=True)
    if days and not missing:
        print(f"    amiss: {keep(scene, days) or 'nothing'}", flush=True)
    return scene, not missing


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saves", nargs="*", type=Path)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--days", type=int, default=7, help="played on the first seed")
    given = parser.parse_args()
    runs = [(seed, None) for seed in range(given.seeds)] + [(0, save) for save in given.saves]
    done = sum(play(seed, save, given.days * (index == 0))[1] for index, (seed, save) in enumerate(runs))
    print(f"{done} of {len(runs)} bases")
