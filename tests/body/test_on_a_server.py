"""The simulator made as awkward as a server: late and nameless drops, walks that fail, chunks that come late."""

import random
from dataclasses import replace

import pytest

from minebrain.mechanics import MECHANICS, action_for
from minebrain.reflexes import body_with_reflexes
from minebrain.skills.surroundings import situation_of
from minebrain.solver import find_route
from minebrain.world import Blocks, Cause, Container, Failure, Outcome, Pos, Walk
from tests.body.scene import Scene

LATE = 4  # ticks


class LateBlocks(Blocks):
    def __init__(self, world, until):
        self.rules, self.min_y, self.max_y = world.rules, world.blocks.min_y, world.blocks.max_y
        self.world, self.until = world, until

    def section(self, key):
        return self.world.blocks.section(key) if self.world.observe().tick >= self.until else None

    def sections_with(self, ids, centre, radius):
        return self.world.blocks.sections_with(ids, centre, radius)

    def biome(self, at):
        return self.world.blocks.biome(at)


class Awkward:
    def __init__(self, world, seed=0, chunks_at=0):
        self.world, self.dice, self.appeared = world, random.Random(seed), {}
        self.blocks = LateBlocks(world, chunks_at)
        self.stumbles, self.stumbling, self.openings = 0, False, 0

    def __getattr__(self, name):
        return getattr(self.world, name)

    def observe(self):
        seen = self.world.observe()
        entities = [
            replace(entity, stack=None) if entity.stack else entity
            for entity in seen.entities
            if not entity.stack or seen.tick - self.appeared.setdefault(entity.id, seen.tick) >= LATE
        ]
        return replace(seen, entities=tuple(entities))

    def start(self, primitive):
        self.stumbling = isinstance(primitive, Walk) and self.dice.random() < 0.25
        self.stumbles += self.stumbling
        self.openings += isinstance(primitive, Container)
        self.world.start(Walk(primitive.path[: len(primitive.path) // 2]) if self.stumbling else primitive)

    def poll(self):
        outcome = self.world.poll()
        return Outcome(Failure(Cause.TIMED_OUT, "no headway")) if outcome and self.stumbling else outcome


def awkward(scene, **how):
    scene.body = body_with_reflexes(Awkward(scene.world, **how), scene.journal, mechanics=MECHANICS)
    return scene


@pytest.mark.parametrize("seed", [2, 3])
def test_an_iron_pickaxe_is_made_without_one_failed_action(seed):
    scene = awkward(Scene(flat=False, seed=seed, difficulty="peaceful"), seed=seed)
    for _ in range(20):
        if steps := find_route(scene.body.rules, {"iron_pickaxe": 1}, situation_of(scene.body)).steps:
            scene.reserve(items={item for step in steps for item in (step.item, *step.uses)})
            scene.act(**action_for(steps[0], MECHANICS))
    assert scene.has("iron_pickaxe") == 1
    assert scene.body.world.stumbles


def test_loot_and_chance_drops_are_found():
    scene = awkward(Scene({"stone_sword": 1}))
    scene.stage.spawn("cow", Pos(9, 64, 0))
    scene.fill((2, 63, 6), (14, 63, 18), "gravel")
    scene.act("kill_mob", mob="cow", item="beef")
    scene.act("mine_block", block="gravel", item="flint")
    assert scene.has("beef")
    assert scene.has("flint")


def test_the_bot_waits_for_its_chunks_before_it_searches():
    def ticks_to_fell(chunks_at):
        scene = awkward(Scene(), chunks_at=chunks_at)
        scene.tree(6, 0)
        scene.act("mine_block", block="oak_log", count=2)
        assert scene.has("oak_log") == 5
        return scene.body.seen.tick

    assert ticks_to_fell(chunks_at=60) <= ticks_to_fell(chunks_at=0) + 70


def test_a_chest_is_opened_once_to_put_something_in():
    scene = awkward(Scene({"coal": 9}))
    scene.put((2, 64, 0), "chest")
    scene.act("use_chest", mode="put", item="coal", count=5, position=[2, 64, 0])
    assert (scene.has("coal"), scene.body.world.openings) == (4, 1)
