"""The small world that users test in."""

import pytest

from minebrain import BadInput, Config, Reading, Tracker
from minebrain.testing import Scene


def test_what_is_laid_out_is_there_to_play_with():
    scene = Scene({"iron_sword": 1})
    scene.tree(6, 0, "birch")
    scene.spawn("cow", (-4, 64, 0))
    scene.add_player("Alex", (0, 64, 9))
    assert scene.run("bring Alex 2 birch logs").completed
    assert scene.inventory("Alex") == {"birch_log": 2}
    scene.act("kill_mob", mob="cow")
    assert scene.read({"type": "kill", "mob": "cow", "count": 2}).progress == 0.5


def test_a_run_remembers_what_single_actions_did():
    scene = Scene()
    scene.set_block((3, 64, 3), "oak_slab", type="top")
    scene.set_time(6000)
    scene.act("set_location", name="home", position=(20, 64, 0))
    assert scene.run("go home").completed
    assert scene.position[0] >= 15
    assert scene.block(3, 64, 3) == "oak_slab"
    assert scene.events("state")[0]["time_of_day"] in range(6000, 6100)


def test_a_configs_server_and_model_are_never_used():
    config = Config(world={"server": "127.0.0.1:1"}, model={"name": "any", "base_url": "http://127.0.0.1:1/v1"})
    result = Scene({"oak_log": 1}, config=config).run("craft 4 oak planks")
    assert (result.status, result.brain) == ("completed", "offline brain")


def test_a_misspelt_name_is_refused_with_the_mend():
    with pytest.raises(BadInput, match="cobblestone"):
        Scene().fill((1, 64, 1), (2, 64, 2), "cobbelstoen")


class Area(Tracker):
    """A user's own, from before minebrain had one of this name."""

    type = "area"

    acres: int

    def read(self, facts):
        return Reading(True, 1, f"{self.acres} acres")


def test_an_extension_keeps_its_name_when_a_release_brings_a_built_in_of_that_name():
    scene = Scene(extensions=[Area])
    assert scene.read({"type": "area", "acres": 3}).detail == "3 acres"
    assert not scene.read({"type": "area", "where": "4 63 0 to 5 63 1"}).done


def test_an_extension_cannot_take_a_name_that_was_always_built_in():
    with pytest.raises(BadInput, match='Two classes have the type "block"'):
        Scene(extensions=[type("Block", (Area,), {"type": "block", "__module__": __name__})])
