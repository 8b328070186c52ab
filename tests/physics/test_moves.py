import random
from itertools import product, takewhile

import pytest

from minebrain.navigation import goals
from minebrain.navigation.pathfinding import Movement, PathFinder
from minebrain.navigation.terrain import NavGrid
from minebrain.world import Pos
from minebrain.world.collision import obstruction
from tests.body.scene import Scene
from tests.bridge.support import need_node
from tests.physics.trials import physics, trial, trials_from

ODD_BLOCKS = """
    oak_slab stone_stairs snow snow white_carpet oak_fence cobblestone_wall dirt_path farmland soul_sand oak_trapdoor
    oak_fence_gate scaffolding vine ladder ice chest glass_pane powder_snow cobweb lantern cauldron red_bed stone stone
"""


@pytest.fixture(scope="module")
def attempt():
    need_node()
    with physics(Scene().body.rules.version) as attempt:
        yield attempt


def jumble(seed, size=9):
    """Uneven ground, strewn with odd blocks in any of their dry states."""
    dice, scene = random.Random(seed), Scene({"dirt": 4})
    rules = scene.body.rules
    for x, z in product(range(2, 2 + size), repeat=2):
        ground = 63 + dice.choice([0, 0, 1, 1, 2])
        scene.fill((x, 63, z), (x, ground, z), "stone")
        for y in range(ground + 1, ground + 1 + dice.choice([0, 1, 1, 1, 2, 3])):
            name = dice.choice(ODD_BLOCKS.split())
            state = rules.states.by_id[dice.choice(rules.states.ids(rules.blocks[name]))]
            scene.world.player.level.grid.put(Pos(x, y, z), name, {**state.properties, "waterlogged": "false"})
    terrain = NavGrid(scene.body.blocks, Pos(0, 64, 0))
    cells = map(Pos._make, product(range(2, 2 + size), range(64, 70), range(2, 2 + size)))
    return scene, [feet for feet in cells if terrain.has_room(terrain.cell(feet))]


@pytest.mark.parametrize("seed", [1])
def test_every_move_that_the_planner_allows_in_a_jumble_can_be_made(attempt, seed):
    scene, starts = jumble(seed)
    faults = {(start, step): attempt(case) for start in starts for step, case in trials_from(scene.body, start)}
    assert len(faults) > 100
    assert not {move: fault for move, fault in faults.items() if fault}


@pytest.mark.parametrize("seed", range(2, 4))
def test_whole_paths_through_a_jumble_are_walked_without_a_stop(attempt, seed):
    (scene, cells), dice, faults = jumble(seed), random.Random(seed), {}
    for start, end in (dice.sample(cells, 2) for _ in range(15)):
        path = PathFinder(scene.body, start, digging=False).path(goals.near(end), 1.8, 300)
        if path := list(takewhile(lambda step: not step.toggles, path)):
            faults[start, *(step.to for step in path)] = attempt(trial(scene.body.blocks, start, *path))
    assert len(faults) > 5
    assert not {path: fault for path, fault in faults.items() if fault}


@pytest.mark.parametrize("layers", range(1, 9))
def test_the_simulator_allows_just_the_jumps_that_can_be_made(attempt, layers):
    scene, start, to = Scene(), Pos(2, 64, 0), Pos(3, 65 + (layers == 8), 0)
    scene.put((3, 64, 0), "stone")
    scene.put((3, 65, 0), "snow", layers=layers)
    refused = obstruction(scene.world.player.level.grid.block_state, start, 64, to)
    assert bool(refused) == bool(attempt(trial(scene.body.blocks, start, Movement(to)))) == (layers > 3)
