import pytest

from minebrain import ActionFailed, solve
from minebrain.testing import Scene
from tests.solver.replay import made, route_to, titles


def test_logs_are_felled_and_stripped_and_none_is_left_standing():
    scene = Scene()
    scene.tree(5, 5, "birch")
    scene.tree(-5, 5, "birch")
    assert scene.run("get 4 stripped birch logs").completed
    assert scene.inventory()["stripped_birch_log"] == 4
    placed = [event["at"] for event in scene.events("block_placed") if event["block"] == "birch_log"]
    assert [scene.block(*at) for at in placed] == ["air"] * 4


def test_a_large_lot_gets_enough_axes():
    route = route_to({"stripped_oak_log": 64}, have={"oak_log": 80})
    assert (titles(route)[-1], made(route, "wooden_axe")) == ("Strip 64 oak_log", 3)


@pytest.mark.parametrize(
    ("held", "said"),
    [({"oak_log": 2}, "no #axes"), ({"stone_axe": 1, "oak_log": 1}, "got only 1 of 2 .* no oak_log")],
)
def test_it_says_what_is_lacking(held, said):
    with pytest.raises(ActionFailed, match=said):
        Scene(held).act("craft", item="stripped_oak_log", count=2)


def test_a_recipe_that_can_be_made_comes_first():
    scene = Scene({"stripped_oak_log": 4, "oak_wood": 3})
    assert scene.act("craft", item="stripped_oak_wood", count=3) == "crafted 3 stripped_oak_wood"


def test_it_is_no_part_of_crafting_only_and_never_the_way_to_planks():
    held = {"oak_log": 1, "stone_axe": 1}
    assert not solve({"stripped_oak_log": 1}, held, crafting_only=True).possible
    assert titles(route_to({"oak_planks": 8}, have=held)) == ["Mine 1 oak_log", "Craft 8 oak_planks"]
