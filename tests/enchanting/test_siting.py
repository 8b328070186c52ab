from minebrain.skills.enchanting.setting_up import table_for
from tests.body.scene import Scene


def test_a_table_is_not_sited_on_the_water():
    scene = Scene({"enchanting_table": 1})
    scene.fill((-6, 63, -6), (6, 63, 6), "water")
    table = table_for(scene.body, 0)
    assert (scene.block(*table), scene.block(*table.offset(y=-1))) == ("enchanting_table", "grass_block")
