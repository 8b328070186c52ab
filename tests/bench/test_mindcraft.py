"""Mindcraft's task files are played as they are. The small ones here are made by the tests."""

import json
from collections import Counter

import pytest

from minebrain import BadInput
from minebrain.bench.episode import Episode, play
from minebrain.bench.mindcraft.cooking import CookingFarm
from minebrain.bench.side import Side
from minebrain.bench.suite import load_suite
from minebrain.bench.task import SuiteTask
from minebrain.config import Config
from minebrain.world import Pos
from tests.bench.scene import bench, records
from tests.reference import reference

HUT = [
    [["stone", "stone", "stone", "air"], ["stone", "stone", "stone", "air"]],
    [["glass", "air", "air", "air"], ["stone", "torch", "air", "air"]],
    [["air", "air", "air", "air"], ["stone", "torch", "air", "air"]],
]


@pytest.fixture
def load(tmp_path):
    def load(**tasks):
        (tmp_path / "tasks.json").write_text(json.dumps(tasks), encoding="utf-8")
        return load_suite(str(tmp_path / "tasks.json"))

    return load


def played(task, seed=0, **settings):
    return play(Episode(Side("default", Config(**settings)), task, seed), lambda *_: None)


def dealt(*inventories):
    return {"agent_count": len(inventories), "initial_inventory": dict(enumerate(inventories))}


def building(layers=HUT, corner=(-40, -60, 17)):
    x, y, z = corner
    levels = [{"coordinates": [x, y + up, z], "placement": rows} for up, rows in enumerate(layers)]
    return {"type": "construction", "blueprint": {"levels": levels}}


def test_tasks_are_read_by_their_target(load):
    suite = load(
        cart={"goal": "Craft a chest", "target": "chest_minecart", "timeout": 90, "initial_inventory": {"chest": 1}},
        own={"target": "shears", "number_of_target": 2, "initial_inventory": {"0": {"rose_red": 4}}},
        meal={"type": "cooking", "target": {"bread": 2, "cake": 1}, "agent_count": 1},
        pair={"target": ["stick", "bowl"], "number_of_target": {"stick": 3}, "agent_count": 2},
        more={"target": "stick", "agent_count": 1, "initial_inventory": {"2": {"bamboo": 2}}},
    )
    assert list(suite.tasks.values()) == [
        SuiteTask("cart", {"chest_minecart": 1}, {"chest": 1}, 1.5, "techtree"),
        SuiteTask("own", {"shears": 2}, {"red_dye": 4}, 5, "techtree"),
        SuiteTask("meal", {"bread": 2, "cake": 1}, {}, 5, "cooking", scene=CookingFarm()),
        SuiteTask("pair", {"stick": 3, "bowl": 1}, {}, 5, "techtree", others=({},)),
        SuiteTask("more", {"stick": 1}, {}, 5, "techtree", others=({}, {"bamboo": 2})),
    ]


@pytest.mark.parametrize(
    ("task", "why"),
    [
        ({"target": "shearz"}, "Did you mean shears"),
        ({"target": "stick", "human_count": 1}, "it needs a human player"),
        ({"target": "stick", "agent_count": 99}, "a crew has at most"),
        ({"target": "stick", "initial_inventory": {"0": {}, "1": [3]}}, "initial_inventory"),
        ({"goal": "Be happy"}, "neither a target nor a blueprint"),
        ("a note", "it is not a task"),
        ({"blueprint": {"levels": []}}, "no Mindcraft blueprint"),
        (building([[["air"]]]), "no blocks"),
        (building([[["stone", "cheese"]]]), "has no cheese"),
        (building([[["purpur_block"]]]), "nothing to build"),
        (building(corner=(0, 400, 0)), "outside the world"),
    ],
)
def test_an_unreadable_task_is_skipped_by_name(load, task, why):
    suite = load(odd=task, sound={"target": "stick"})
    (note,) = suite.notes
    assert list(suite.tasks) == ["sound"]
    assert note.startswith("Skipped odd: ")
    assert why in note


def test_a_file_with_nothing_to_play_is_refused(load):
    with pytest.raises(BadInput, match=r"(?s)Skipped odd.*no task that can be played"):
        load(odd={"target": "shearz"})


def test_the_command_plays_a_crew_with_what_only_a_mate_holds(load, tmp_path):
    load(mace={"target": "mace", **dealt({"breeze_rod": 1}, {"heavy_core": 1})}, odd={"target": "shearz"})
    status, out, err = bench(tmp_path, "tasks.json", "--json")
    (record,) = records(out)
    assert (status, record["inventory"], len(record["bots"])) == (0, {"mace": 1}, 2)
    assert "Skipped odd" in err


def test_a_configs_own_members_take_the_tasks_inventories(load):
    task = load(wall={"target": "mud_brick_wall", **dealt({"crafting_table": 1, "mud_bricks": 3}, {"mud_bricks": 3})})
    record = played(task.tasks["wall"], crew=[{"name": "Ann"}, {"name": "Bob"}])
    assert (record["status"], [bot["name"] for bot in record["bots"]]) == ("completed", ["minebrain", "Ann"])


def test_the_farm_has_what_mindcrafts_has_and_moves_with_the_seed():
    def survey(seed):
        world = CookingFarm().world(Config(world={"seed": seed}))
        cells = (Pos(x, y, z) for x in range(-25, 26) for y in (64, 65) for z in range(-25, 26))
        return world, {at: world.player.level.grid.block(*at).name for at in cells}

    world, blocks = survey(3)
    counts = Counter(blocks.values())
    assert [counts[name] for name in ("wheat", "beetroots", "potatoes", "carrots", "pumpkin")] == [36] * 5
    assert [counts[name] for name in ("red_mushroom", "brown_mushroom", "sugar_cane")] == [10, 10, 8]
    assert list(Counter(kind for kind, _ in world.stage.mobs()).values()) == [8] * 7
    furnaces = {blocks[at]: each.slots for at, each in world.player.level.furnaces.items()}
    assert furnaces == dict.fromkeys(("furnace", "smoker"), {"fuel": ("coal", 64)})  # noqa: RUF024
    assert survey(4)[1] != blocks


def test_each_cook_ends_up_with_its_own_dish(load):
    meal = {"type": "cooking", "target": ["pumpkin_pie", "cooked_beef"], **dealt({}, {"egg": 1})}
    task = load(two_hells_kitchen=meal).tasks["two_hells_kitchen"]
    record = played(task)
    first, second = (bot["inventory"] for bot in record["bots"])
    assert (record["status"], first["pumpkin_pie"], second["cooked_beef"]) == ("completed", 1, 1)
    world = task.scene.world(Config(world={"inventory": {"pumpkin_pie": 1, "cooked_beef": 1}}))
    world.universe.join("Ann")
    assert task.unmet(world, ["minebrain", "Ann"])


def test_a_building_goes_up_unturned_at_its_coordinates(load):
    task = load(hut=building() | dealt({"stone": 8}, {"glass": 1, "torch": 2})).tasks["hut"]
    assert played(task)["status"] == "completed"


def test_a_building_is_judged_by_every_cell(load):
    scene = load(hut=building([[["stone", "air"]]])).tasks["hut"].scene
    world = scene.world(Config())
    assert "air for stone at (-40, -60, 17)" in scene.unmet(world)
    world.stage.set_block((-40, -60, 17), "stone")
    assert scene.unmet(world) is None
    world.stage.set_block((-39, -60, 17), "dirt")
    assert "dirt for air" in scene.unmet(world)


def test_a_block_that_cannot_stay_fails_its_task_and_not_the_bench(load):
    rug = building([[["stone", "air"]], [["air", "blue_carpet"]]]) | dealt({"stone": 1, "blue_carpet": 1})
    record = played(load(rug=rug).tasks["rug"])
    assert record["status"] == "blocked"
    assert "air for blue_carpet" in record["reason"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "share"),
    [
        ("crafting_train", 0.95),
        ("crafting_2_bots_train", 0.95),
        ("cooking_2_bots_train", 0.9),
        ("cooking_3_bots_train", 0.9),
        ("church_2_bots", 1),
        ("pyramid_3_bots", 1),
    ],
)
def test_the_published_tasks(name, share):
    suite = load_suite(str(reference(f"mindcraft/{name}.json")))
    done = [played(task, seed)["status"] == "completed" for seed, task in enumerate(suite.tasks.values())]
    assert not suite.notes
    assert sum(done) >= share * len(done)
