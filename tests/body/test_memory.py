import json

import pytest

from minebrain.body import Memory
from minebrain.body.memory import MAX_PLACED
from minebrain.errors import BadInput
from minebrain.skills.looking.sights import surroundings
from minebrain.skills.surroundings import situation_of
from minebrain.world import Pos
from tests.body.scene import Scene


def test_memory_survives_json():
    scene = Scene({"chest": 1, "coal": 2, "crafting_table": 1, "oak_planks": 8})
    scene.tree(5, 0)
    scene.act("mine_block", block="oak_log")
    scene.act("set_location", name="home")
    scene.act("use_chest", mode="put", item="coal")
    scene.act("craft", item="chest")
    memory = scene.body.memory
    memory.searched["cow", 1, -2] = True
    again = Memory.from_json(json.loads(json.dumps(memory.to_json())))
    assert again == memory
    assert again.places["home"].y == 64
    assert all(isinstance(at, Pos) for at in (*again.chests, *again.allowed_chests))


@pytest.mark.parametrize("data", [[], {"format": 99}, {"format": 1, "places": 7}, {"format": 1, "chests": [[[1], {}]]}])
def test_damaged_memory_is_refused_in_words(data):
    with pytest.raises(BadInput, match="memory"):
        Memory.from_json(data)


def test_the_oldest_blocks_are_forgotten_first():
    memory = Memory()
    for x in range(MAX_PLACED + 5):
        memory.enter_block(Pos(x, 64, 0), "dirt", "scaffold")
    assert len(memory.placed) == MAX_PLACED
    assert next(iter(memory.placed)).x == 5


def test_the_bot_knows_what_is_near_and_notices_when_it_is_gone():
    scene = Scene()
    scene.tree(12, 0)
    for z in (20, 25):
        scene.stage.spawn("cow", Pos(0, 64, z))
    assert surroundings(scene.body) == ["oak_log at 12 64 0 (12 east)", "2 cow at 0 64 20 (20 south)"]
    scene.fill((12, 64, 0), (12, 68, 0), "air")
    assert "oak_log" not in situation_of(scene.body).near
