import minebrain
from minebrain.testing import Scene


def test_concrete_is_powder_and_then_water():
    steps = minebrain.solve({"red_concrete": 8}).steps
    assert (steps[-1].kind, steps[-1].uses) == ("harden", {"red_concrete_powder": 8})


def test_powder_is_hardened_in_a_pond_which_is_left_as_it_was():
    scene = Scene({"red_concrete_powder": 20, "stone_pickaxe": 1})
    scene.fill((8, 63, 8), (11, 63, 11), "water")
    assert scene.run("get 20 red concrete").status == "completed"
    scene.act("wait", seconds=2)
    assert scene.inventory() == {"red_concrete": 20, "stone_pickaxe": 1}
    assert {scene.block(x, 63, z) for x in range(8, 12) for z in range(8, 12)} == {"water"}
