"""What holds for every mechanic, and what an extension's may do."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from minebrain import Action, BadInput, Mechanic, Needs, Reading, Tracker, Way, run_action, solve
from minebrain.bot.brain import Decision
from minebrain.bot.repertoire import Repertoire
from minebrain.mechanics import MECHANICS, action_for
from minebrain.testing import Scene
from tests.solver.replay import RULES, route_to


def test_each_step_of_a_route_has_a_valid_action():
    wanted = ("bread", "glass", "beef", "white_wool", "water_bucket", "milk_bucket", "stripped_oak_log", "apple")
    route = route_to(dict.fromkeys(wanted, 3), have={"shears": 1}, stored={"apple": 3})
    shorn = route_to({"white_wool": 8}, have={"shears": 1})
    # Mechanics that no such errand takes are reached through the first thing that they yield.
    firsts = (next((item for item in RULES.items if any(m.ways(RULES, item))), None) for m in MECHANICS)
    others = [step for item in firsts if item for step in solve({item: 1}).steps]
    steps, repertoire = (*route.steps, *shorn.steps, *others), Repertoire()
    assert len({step.kind for step in steps}) > len(MECHANICS) * 2 // 3
    for step in steps:
        decision = Decision.validated({"action": action_for(step, MECHANICS)}, "solver", repertoire, RULES)
        assert decision.action.count == step.count


def test_solving_loads_neither_the_body_nor_pydantic():
    script = (
        "import json, sys, minebrain; minebrain.solve({'stripped_oak_log': 1}); print(json.dumps(list(sys.modules)))"
    )
    loaded = json.loads(subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout)
    assert {"pydantic", "numpy", "minebrain.body", "minebrain.actions"}.isdisjoint(loaded)


def mechanic(item, **way):
    class Added(Mechanic):
        kind = "added"

        def ways(self, rules, wanted):
            if wanted == item:
                yield Way(**way)

        def make(self, body, item, count):
            return "nothing"

    return Added


def steps_with(added, wanted, have=None, **options):
    route = solve(wanted, have, mechanics=[added], **options)
    assert route.possible, route.reason
    return {step.item: step for step in route.steps}


def test_a_way_may_need_a_tool_that_is_of_no_kind_and_a_place():
    fishing = mechanic("nautilus_shell", needs=Needs(tool="fishing_rod", place="water"), mean=0.02, cost=20)
    steps = steps_with(fishing, {"nautilus_shell": 2})
    last = steps["nautilus_shell"]
    assert (last.kind, last.source, last.tool, last.times) == ("added", "water", "fishing_rod", 100)
    assert steps["fishing_rod"].count == 2  # each lasts 64 casts


def test_a_station_that_saves_material_is_used_when_held_and_not_built_for_one_block():
    cutting = mechanic("stone_stairs", needs=Needs(items={"stone": 1}, station="loom"), cost=0.1)
    held = {"stone": 4, "crafting_table": 1}
    assert steps_with(cutting, {"stone_stairs": 4}, held | {"loom": 1})["stone_stairs"].kind == "added"
    assert steps_with(cutting, {"stone_stairs": 4}, held | {"stone": 6})["stone_stairs"].kind == "craft"
    assert not solve({"stone_stairs": 4}, held, crafting_only=True, mechanics=[cutting]).possible


def test_a_way_gets_its_station_and_its_fuel():
    needs = Needs(items={"#logs": 1}, station="smoker", fuel_ticks=100)
    steps = steps_with(mechanic("blaze_powder", needs=needs), {"blaze_powder": 16}, {"coal": 1})
    assert (steps["blaze_powder"].fuel, steps["smoker"].count) == ({"coal": 1}, 1)


@pytest.mark.parametrize(
    ("way", "reason"),
    [
        ({"needs": Needs(items={"gold_ingot": 1}, place="shulker", dimension="the_end")}, "only in the End"),
        ({"needs": Needs(items={"emerald": 1}, sighting="librarian")}, "no librarian is in sight"),
        ({"needs": Needs(items={"emrald": 1})}, "emrald: nothing"),
        ({"needs": Needs(tool="spoon")}, "spoon, which is no tool"),
        ({"obstacle": "nobody sells it"}, "nobody sells it"),
    ],
)
def test_a_closed_way_gives_its_reason(way, reason):
    assert reason in solve({"heart_of_the_sea": 1}, mechanics=[mechanic("heart_of_the_sea", **way)]).reason


class Rummage(Action):
    """Dig about for flint."""

    action_type = "rummage"
    times: int = 1

    def run(self, body):
        return run_action(body, "mine_block", block="gravel", item="flint", count=self.times)


class Rummaging(Mechanic):
    kind = "rummage"

    def ways(self, rules, item):
        return [Way(cost=0)] if item == "flint" else []

    def action(self, step):
        return Rummage(times=step.count)


class HasFlint(Tracker):
    """Flint is held."""

    type = "has_flint"

    def read(self, facts):
        return Reading.counted(facts.seen.inventory.get("flint", 0), 1, "flint")

    def suggest(self, facts):
        return Rummage()


@pytest.mark.parametrize("done_when", [None, {"type": "has_flint"}])
def test_a_mechanic_or_a_tracker_may_name_an_action_of_its_own(done_when):
    scene = Scene(extensions=[Rummage, Rummaging, HasFlint])
    scene.fill((2, 63, -4), (10, 63, 4), "gravel")
    assert scene.run("get 1 flint", done_when=done_when).completed
    assert [event["action"]["action_type"] for event in scene.events("action_started")] == ["rummage"]


def test_a_bug_in_a_mechanic_blocks_the_goal_and_is_named():
    result = Scene(extensions=[mechanic("heart_of_the_sea", yields=0)]).run("get a heart of the sea")
    assert result.status == "blocked"
    assert re.search(r"Added broke at test_mechanics.py, line \d+: ValueError", result.reason)


@pytest.mark.parametrize(
    ("members", "said"),
    [
        ({"ways": print, "make": print}, 'Give it kind = "..."'),
        ({"kind": "odd", "make": print}, "lacks its method ways"),
        ({"kind": "odd", "ways": print}, "make or action"),
    ],
)
def test_an_unfinished_mechanic_is_refused_with_the_mend(members, said):
    with pytest.raises(BadInput, match=re.escape(said)):
        solve({"stick": 1}, mechanics=[type("Odd", (Mechanic,), members)])


def test_the_manual_lists_every_kind_of_step():
    table = (Path(__file__).parents[2] / "docs" / "items.md").read_text("utf-8")
    listed = {
        kind for cell in re.findall(r"^\|([^|]*)\|", table, re.MULTILINE) for kind in re.findall(r"`(\w+)`", cell)
    }
    assert {mechanic.kind for mechanic in MECHANICS} - listed == set()


def test_two_extensions_cannot_share_a_kind():
    with pytest.raises(BadInput, match='Two mechanics have the kind "added"'):
        solve({"stick": 1}, mechanics=[mechanic("elytra"), mechanic("trident")])
