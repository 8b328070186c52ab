import hashlib
import os
import random
import subprocess
import sys
from pathlib import Path

from minebrain.sim import SimWorld, grid
from minebrain.world import FACES, SIGHT, Attack, Dig, Eat, Equip, Place, Toss, Use, Wait, Walk
from tests.sim.scenes import MIDNIGHT, attempt, wait

KIT = {"iron_pickaxe": 1, "sand": 64, "water_bucket": 2, "lava_bucket": 1, "torch": 9, "oak_door": 3, "red_bed": 1}


def blunder(seed, curious=False):
    """A digest of all that a bot sees as it does things at random through a night."""
    world, dice, digest = SimWorld(seed, inventory=KIT), random.Random(seed), hashlib.sha256()
    world.stage.set_time(MIDNIGHT)
    for turn in range(600):
        seen = world.observe()
        near = seen.cell.offset(*(dice.randint(-2, 2) for _ in "xyz"))
        step = seen.cell.offset(*dice.choice(FACES[1:5])).offset(y=dice.randint(-1, 1))
        item, target = dice.choice(list(KIT)), seen.entities[0].id if seen.entities else 0
        choices = [Dig(near), Place(near, near.offset(y=-1)), Use(near), Equip(item), Toss(item, 1), Attack(target)]
        outcome = attempt(world, dice.choice([*choices, Eat(), Wait(40), Walk((step,)), Walk((step,))]))
        digest.update(repr((outcome, world.observe(), world.events())).encode())
        if curious and turn % 60 == 0:
            next(world.blocks.find(["diamond_ore", "cactus", "clay"], seen.cell, SIGHT), None)
            world.blocks.at(seen.cell.offset(turn // 5, -40, -100))
    return digest.hexdigest()


def test_reading_and_forgetting_blocks_changes_nothing(monkeypatch):
    plain = [blunder(seed) for seed in (1, 2)]
    monkeypatch.setattr(grid, "_KEPT_SECTIONS", 0)
    assert [blunder(seed, curious=True) for seed in (1, 2)] == plain
    assert plain[0] != plain[1]


def test_another_process_with_another_hash_seed_plays_the_same():
    code = "from tests.sim.test_determinism import blunder; print(blunder(3))"
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=Path(__file__).parents[2])
    assert printed.decode().strip() == blunder(3)


def test_far_sections_are_let_go_and_come_back_the_same(monkeypatch):
    monkeypatch.setattr(grid, "_KEPT_SECTIONS", 0)
    world = SimWorld(1, difficulty="peaceful")
    home = world.observe().cell
    key = (home.x >> 4, 0, home.z >> 4)
    first = world.blocks.section(key)
    world.stage.set_block((1000, 199, 0), "stone")
    world.stage.teleport((1000, 200, 0))
    wait(world, 100)
    world.stage.teleport(home)
    assert world.blocks.section(key) is not first
    assert (world.blocks.section(key) == first).all()
