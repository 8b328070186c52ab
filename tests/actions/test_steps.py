import pytest

from minebrain.mechanics import MECHANICS, action_for
from minebrain.skills.surroundings import situation_of
from minebrain.solver import find_route
from tests.body.scene import Scene


@pytest.mark.parametrize(("item", "sight"), [("diamond_pickaxe", "all"), ("iron_pickaxe", "exposed")])
def test_the_solvers_steps_can_be_played_in_a_real_landscape(item, sight):
    scene = Scene(flat=False, seed=1, difficulty="peaceful", safety={"sight": sight})
    for _ in range(30):
        if not (steps := find_route(scene.body.rules, {item: 1}, situation_of(scene.body)).steps):
            break
        scene.reserve(items={step.item for step in steps})
        scene.act(**action_for(steps[0], MECHANICS))
    assert scene.has(item) == 1
