"""Other people's buildings: Mindcraft's files, awkward blocks, what cannot be had, and creative mode."""

import json
from itertools import product

import pytest

from minebrain.api.previews import preview
from minebrain.building.files import load_blueprint
from minebrain.building.layout import Layout
from minebrain.errors import BadInput
from minebrain.world import Pos
from tests.building.test_files import RULES, drawing, hut, saved, sponge
from tests.building.yard import TIMBER, Yard

FLOOR = [["planks"] * 4] * 4
ROOM = [["log", "planks", "planks", "log"], ["planks", "bed", "bed", "planks"], ["planks", "air", "air", "planks"]]
LOFT = [ROOM[0], ["planks", "air", "air", "planks"], ["planks", "air", "torch", "planks"]]
FRONT = ["", "door", "planks", "log"]
LAYERS = [FLOOR, [*ROOM, FRONT], [*LOFT, FRONT]]


def as_json(data, tmp_path):
    (path := tmp_path / "house.json").write_text(json.dumps(data))
    return path


def as_schematic(cells, tmp_path):
    return saved(sponge(cells, 2), tmp_path / "it.schem")


def built(yard, path):
    """The world's block and properties in each cell of the file."""
    blueprint = load_blueprint(RULES, path).blueprint
    [site] = yard.bot.body.memory.sites.values()
    plan = Layout(blueprint, site)
    return {at.offset(y=blueprint.sunk): yard.world.blocks.state(plan.place(at)) for at in blueprint.cells}


def names(yard, path):
    return {at: state.block.name for at, state in built(yard, path).items()}


def test_both_of_mindcrafts_forms_give_the_same_house(tmp_path):
    npc = drawing(load_blueprint(RULES, as_json({"offset": -1, "blocks": LAYERS}, tmp_path)).blueprint)
    levels = [{"level": y, "coordinates": [-7, y - 60, 20], "placement": rows} for y, rows in enumerate(LAYERS)]
    task = {"house": {"type": "construction", "blueprint": {"levels": levels}}}
    assert drawing(load_blueprint(RULES, as_json(task, tmp_path)).blueprint) == npc
    assert npc[Pos(2, 0, 1)] == "#beds[facing=west,part=foot]"
    assert npc[Pos(1, 1, 3)] == "#wooden_doors[facing=north,half=upper]"
    assert npc[Pos(2, 1, 2)].startswith("wall_torch")
    assert Pos(0, 0, 3) not in npc


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        ([1, 2], "no Mindcraft blueprint"),
        ({"task": {"goal": "cook"}}, "no Mindcraft blueprint"),
        ({"blocks": [["stone"]]}, "no Mindcraft blueprint"),
        ({"blocks": [[[7]]]}, "no Mindcraft blueprint"),
        ({"blocks": [[["stone"] * 65]]}, "64 blocks a side"),
        ({"blocks": [[["stone"]]], "offset": -9}, "offset is -9"),
        ({"blocks": [[[""]]]}, "no blocks"),
        ({"a": {"blueprint": {}}, "b": {"blueprint": {}}}, "2 tasks"),
    ],
)
def test_json_that_is_no_blueprint_is_explained(data, reason, tmp_path):
    with pytest.raises(BadInput, match=reason):
        load_blueprint(RULES, as_json(data, tmp_path))


def garden():
    cells = {(x, 0, z): "dirt" for x in range(5) for z in range(5)}
    cells |= {(x, 1, z): "stone" for x in range(3) for z in range(3)} | {(1, 1, 1): "water[level=0]"}
    cells |= {(4, 1, 4): "lilac[half=lower]", (4, 2, 4): "lilac[half=upper]", (4, 1, 0): "potted_poppy"}
    cells |= {(3, 1, 1): "vine[west=true,north=false]", (0, 2, 0): "stone", (0, 3, 0): "stone", (0, 3, 1): "stone"}
    return cells | {(0, 2, 1): "lantern[hanging=true]", (1, 1, 3): "oak_trapdoor[facing=south,half=top,open=true]"}


GARDEN_KIT = dict.fromkeys(["water_bucket", "lilac", "flower_pot", "poppy", "vine", "lantern", "oak_trapdoor"], 1)


@pytest.mark.parametrize("creative", [False, True])
def test_a_garden_with_a_pond_a_pot_a_vine_and_a_tall_flower(creative, tmp_path):
    yard = Yard(None if creative else {**GARDEN_KIT, "dirt": 40, "stone": 11}, creative=creative)
    yard.completes(f"build {(path := as_schematic(garden(), tmp_path))}")
    found = built(yard, path)
    stands = {at: found[at].block.name.replace("grass_block", "dirt") for at in garden()}  # the lawn spreads
    assert stands == {at: written.partition("[")[0] for at, written in garden().items()}
    assert found[0, 2, 1].properties["hanging"] == found[1, 1, 3].properties["open"] == "true"


@pytest.mark.parametrize("creative", [False, True])
def test_a_solid_block_is_solid_to_its_core(creative, tmp_path):
    cube = dict.fromkeys(product(range(7), range(6), range(7)), "bricks")
    yard = Yard(None if creative else {"bricks": 294, "dirt": 40}, creative=creative)
    yard.completes(f"build {(path := as_schematic(cube, tmp_path))}")
    assert names(yard, path) == cube
    assert len(yard.standing()) == len(cube)


def test_coral_that_dies_in_the_air_meanwhile_does_not_hold_up_the_building(tmp_path):
    cells = dict.fromkeys(product(range(6), range(3), range(6)), "bricks") | {(0, 0, 0): "brain_coral_block"}
    yard = Yard(None, creative=True)
    yard.completes(f"build {(path := as_schematic(cells, tmp_path))}")
    assert names(yard, path) == cells | {(0, 0, 0): "dead_brain_coral_block"}


def test_in_creative_mode_nothing_is_gathered_and_the_bot_ends_outside_with_its_own_things(tmp_path):
    """The lantern hangs in a room with no door, and the slab floats."""
    cells = {at: "bedrock" for at in product(range(5), range(14), range(5)) if {0, 4} & {at[0], at[2]} or at[1] == 13}
    cells |= {(2, 12, 2): "soul_lantern[hanging=true]", (2, 6, 2): "quartz_slab[type=top]"}
    yard = Yard({"diamond": 3}, creative=True)
    result = yard.completes(f"build {(path := as_schematic(cells, tmp_path))} at 9 64 9")
    assert {at: name for at, name in names(yard, path).items() if name != "air"} == {
        at: written.partition("[")[0] for at, written in cells.items()
    }
    here = yard.world.observe().cell
    assert result.inventory == {"diamond": 3}
    assert here.y == 64 and max(abs(here.x - 9), abs(here.z - 9)) > 2


ODD = {(0, 0, 0): "prismarine", (0, 3, 0): "purpur_stairs[facing=east]", (1, 0, 0): "create:cog", (1, 1, 1): "fire"}
KIT = {**TIMBER, "stone_bricks": 8}


def test_all_that_is_missing_is_listed_before_any_work(tmp_path):
    path = as_schematic(hut() | ODD | {(2, 2, 2): "torch"}, tmp_path)
    with pytest.raises(BadInput) as refusal:
        (yard := Yard(KIT)).run(f"build {path}")
    for words in ("not have 1 create:cog", "place 1 fire", "1 prismarine", "1 purpur_stairs", "nothing to hold it"):
        assert words in str(refusal.value)
    assert not yard.journal.events


@pytest.mark.parametrize(
    ("settings", "corner", "stairs", "report"),
    [
        ({"missing": "replace"}, "stone_bricks", "stone_brick_stairs", "stone bricks for prismarine"),
        ({"missing": "leave_out"}, "air", "air", "1 purpur stairs"),
        ({"missing": "leave_out", "replace": {"Purpur Stairs": "oak stairs"}}, "air", "oak_stairs", "1 prismarine"),
    ],
)
def test_a_setting_replaces_them_or_leaves_them_out_and_the_report_says_so(settings, corner, stairs, report, tmp_path):
    yard = Yard(KIT)
    result = yard.completes(f"build {(path := as_schematic(hut() | ODD, tmp_path))}", building=settings)
    found = names(yard, path)
    assert (found[0, 0, 0], found[0, 3, 0]) == (corner, stairs)
    assert report in result.goals[0]["reason"] and "1 fire" in result.goals[0]["reason"]


def test_a_plan_gives_the_whole_bill_of_materials(tmp_path):
    slab = dict.fromkeys(product(range(30), [0], range(30)), "cobblestone") | {(0, 1, 0): "potted_poppy"}
    route, materials, notes = preview(f"build {as_schematic(slab | {(1, 1, 1): 'bedrock'}, tmp_path)}", {}, False)
    assert materials == {"cobblestone": 900, "flower_pot": 1, "poppy": 1, "bedrock": 1}
    assert "cannot get 1 bedrock" in notes[0]
    assert route.after.have["cobblestone"] >= 900


def test_in_creative_mode_a_wood_is_cleared_for_the_building(tmp_path):
    frame = {(x, y, z): "bricks" for x in (0, 10) for y in range(8) for z in (0, 10)}
    yard = Yard(None, creative=True)
    for x, z in product((17, 20, 23), repeat=2):
        yard.stage.tree((x, 64, z), "oak")
    yard.completes(f"build {(path := as_schematic(frame, tmp_path))} at 20 64 20")
    assert {at: name for at, name in names(yard, path).items() if name != "air"} == frame
    assert sum(event["block"] == "oak_log" for event in yard.events("block_broken")) >= 9 * 4


def test_in_creative_mode_other_goals_take_their_items_from_the_creative_inventory_too():
    yard = Yard(None, creative=True)
    assert yard.completes("get 70 logs and a beacon", "craft 2 iron pickaxes").inventory.keys() >= {"beacon"}
    assert RULES.count(yard.stage.inventory(), "#logs") == 70 and yard.stage.inventory()["iron_pickaxe"] == 2
    assert not yard.events("block_broken")
