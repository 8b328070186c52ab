"""A user's program, written against minebrain 0.1.0 with every public name and each member that its manual names.

It passes on that release, and is never edited to suit a later one. Run it in an empty folder.
"""

import dataclasses
import json
from contextlib import contextmanager
from pathlib import Path

from pydantic import Field, ValidationError

import minebrain
from minebrain import (
    Action,
    ActionFailed,
    BadInput,
    BlockName,
    Body,
    Config,
    Demand,
    Facts,
    Guide,
    ItemName,
    MinebrainError,
    MobName,
    Pos,
    Reading,
    Result,
    Route,
    Step,
    Tracker,
    Unavailable,
    run_action,
)
from minebrain.testing import Scene, ScriptedModel

POST = {"type": "post", "item": "cobblestone", "height": 2}
LOGS = {"type": "inventory", "item": "#logs", "count": 1}


class Survey(Action):
    """Report what is around."""

    action_type = "survey"
    guide = Guide("To look.", "When busy.", ({"block": "#logs"}, {"block": "stone", "mob": "pig"}), "A far radius.")

    block: BlockName
    mob: MobName = "cow"
    radius: int = Field(8, ge=1, le=16)

    def run(self, body: Body) -> str:
        assert isinstance(body, Body)
        seen = body.seen
        return json.dumps(
            {
                "cell": seen.cell,
                "held": dict(seen.inventory),
                "state": [seen.health, seen.food, seen.day, seen.time_of_day // 1000, seen.biome],
                "entities": [[entity.kind, entity.name, entity.position.cell] for entity in seen.entities],
                "under": body.blocks.name(seen.cell.offset(y=-1)),
                "far": body.blocks.name(Pos(90_000, 64, 0)),
                "found": list(body.blocks.find([self.block], seen.cell, self.radius)),
                "named": list(body.blocks.find(names={self.block}, centre=seen.cell, radius=self.radius)),
            }
        )


class RaisePost(Action):
    """Stack blocks."""

    action_type = "raise_post"

    item: ItemName
    foot: list[int] = Field(min_length=3, max_length=3)
    height: int = 2

    def run(self, body: Body) -> str:
        if body.seen.inventory.get(self.item, 0) < self.height:
            raise ActionFailed(f"it takes {self.height} {self.item}")
        for up in range(self.height):
            assert run_action(body, "place_block", item=self.item, position=Pos(*self.foot).offset(y=up))
        return "raised a post"


class Careful(Action):
    """Try something that cannot work."""

    action_type = "careful"

    def run(self, body: Body) -> str:
        run_action(body, "wait", seconds=1)
        try:
            return run_action(body, "place_block", item="diamond_block", position=(1, 64, 1))
        except ActionFailed:
            return "went on without it"


class Buggy(Action):
    """Divide by zero."""

    action_type = "buggy"

    def run(self, body: Body) -> str:
        return str(1 / 0)


class Post(Tracker):
    """A post stands two blocks east of where the goal was given."""

    type = "post"

    item: ItemName
    height: int = Field(2, ge=1, le=4)

    def read(self, facts: Facts) -> Reading:
        assert isinstance(facts, Facts) and isinstance(facts.origin, Pos)
        standing = sum(facts.blocks.name(facts.origin.offset(x=2, y=up)) == self.item for up in range(self.height))
        return Reading.counted(standing, self.height, "blocks")

    def describe(self) -> str:
        return f"a post of {self.item} stands"

    def demand(self, facts: Facts) -> Demand:
        return Demand(spend={self.item: round(self.height * (1 - self.read(facts).progress))})

    def suggest(self, facts: Facts) -> dict:
        return {"action_type": "raise_post", "item": self.item, "foot": list(facts.origin.offset(x=2))}


class Stocked(Tracker):
    """The bot holds four sticks."""

    type = "stocked"

    def read(self, facts: Facts) -> Reading:
        sticks = facts.seen.inventory.get("stick", 0)
        return Reading(sticks >= 4, min(sticks / 4, 1), f"{sticks} sticks")

    def demand(self, facts: Facts) -> Demand:
        return Demand(hold={"stick": 4})


EXTENSIONS = [Survey, RaisePost, Careful, Buggy, Post, Stocked]


@contextmanager
def raises(kind, words=""):
    try:
        yield
    except kind as error:
        assert words in str(error), error
    else:
        raise AssertionError(f"no {kind.__name__}")


def check_values():
    assert issubclass(BadInput, MinebrainError) and issubclass(Unavailable, MinebrainError)
    assert issubclass(BadInput, ValueError)
    at = Pos(x=1, y=2, z=3).offset(x=1, y=1, z=1)
    assert at == (at.x, at.y, at.z) == (2, 3, 4) and str(at) == "(2, 3, 4)"
    reading = Reading.counted(have=1, need=4, what="logs")
    assert (reading.done, reading.progress, reading.detail) == (False, 0.25, "1/4 logs")
    assert Reading(done=True, progress=1, detail="all").done
    demand = Demand(hold={"stick": 1}, spend={"dirt": 2})
    assert (demand.hold, demand.spend) == ({"stick": 1}, {"dirt": 2})
    assert Guide(when="a", when_not="b", examples=({}, {}), mistake="c").when_not == "b"


def check_the_solver():
    route = minebrain.solve({"iron pickaxe": 1}, have={"birch_log": 2})
    assert isinstance(route, Route) and route.possible and not route.reason
    assert all(isinstance(step, Step) and isinstance(step.kind, str) for step in route.steps)
    steps = {step.item: step for step in route.steps}
    ore, ingot, last = steps["raw_iron"], steps["iron_ingot"], route.steps[-1]
    assert (ore.kind, ore.count, ore.source, ore.times, ore.tool) == ("mine", 3, "iron_ore", 3, "stone_pickaxe")
    assert (ingot.kind, ingot.uses, ingot.station, bool(ingot.fuel)) == ("smelt", {"raw_iron": 3}, "furnace", True)
    assert (last.kind, last.uses, last.station) == ("craft", {"iron_ingot": 3, "stick": 2}, "crafting_table")
    assert route.after.have["iron_pickaxe"] == 1
    assert dataclasses.asdict(last)["item"] == "iron_pickaxe"
    assert Route((Step("craft", "stick", 4, {"oak_planks": 2}),)).possible
    for item, kind in {"beef": "kill", "wheat": "farm", "water_bucket": "fill"}.items():
        assert minebrain.solve({item: 1}).steps[-1].kind == kind
    none = minebrain.solve(wanted={"stick": 4}, have={}, crafting_only=True, version="1.20.4")
    assert not none.possible and none.reason and not none.steps
    with raises(BadInput):
        minebrain.solve({"unobtainium": 1})


def check_a_scene():
    scene = Scene({"cobblestone": 3}, extensions=EXTENSIONS, config=Config())
    scene.set_block((0, 64, 3), "oak_log", axis="x")
    scene.fill((5, 64, 5), (6, 64, 6), "stone")
    scene.tree(-12, 0, wood="birch")
    scene.spawn("cow", (0, 64, -7))
    scene.add_player("Steve", (-2, 64, 0))
    scene.set_time(3000)
    scene.act("wait", seconds=1)
    report = json.loads(scene.act("survey", block="oak_log", mob="cow"))
    assert report["cell"] == list(scene.position) == [0, 64, 0]
    assert report["held"] == scene.inventory() == {"cobblestone": 3}
    assert report["state"] == [20, 20, 1, 3, "plains"], report
    assert report["entities"][0] == ["player", "Steve", [-2, 64, 0]] and report["entities"][1][0] == "cow"
    assert (report["under"], report["far"]) == ("grass_block", None)
    assert report["found"] == report["named"] == [[0, 64, 3]]
    assert (scene.block(6, 64, 6), scene.block(-12, 64, 0)) == ("stone", "birch_log")

    assert scene.read(POST).detail == "0/2 blocks"
    assert scene.act("raise_post", item="cobblestone", foot=(2, 64, 0)) == "raised a post"
    assert scene.read(POST).done
    assert [event["at"] for event in scene.events("block_placed")] == [[2, 64, 0], [2, 65, 0]]
    assert scene.inventory(player="Steve") == {}
    assert scene.act("careful") == "went on without it"
    with raises(ActionFailed, "it takes 2 cobblestone"):
        scene.act("raise_post", item="cobblestone", foot=(3, 64, 0))
    with raises(ActionFailed, "program.py"):
        scene.act("buggy")
    for wrong in ({"block": "no_such_block"}, {"block": "stone", "mob": "gnome"}, {"block": "stone", "radius": 99}):
        with raises(ActionFailed):
            scene.act("survey", **wrong)


def check_goals_in_a_scene():
    scene = Scene(inventory={"oak_log": 2}, extensions=EXTENSIONS)
    assert scene.run("Stock up", done_when={"type": "stocked"}).completed
    assert scene.run("Mark the spot", done_when=POST | {"item": "oak_planks"}).completed
    assert scene.block(2, 65, 0) == "oak_planks"

    plan = {"title": "Mark it", "tasks": [{"title": "Raise it", "tracker": POST}]}
    action = {"action": {"action_type": "raise_post", "item": "cobblestone", "foot": [2, 64, 0]}}
    replies = {"goal": {"done_when": POST}, "plan": plan, "action": action}
    for script in (
        [replies["goal"], json.dumps(plan), action],
        {name: [reply] for name, reply in replies.items()},
        lambda request: replies[request.name],
    ):
        model = ScriptedModel(script)
        result = Scene({"cobblestone": 2}, extensions=EXTENSIONS).run("Leave a sign of your visit", model=model)
        assert (result.status, result.model_calls) == ("completed", 3), result
        assert [request.name for request in model.requests] == ["goal", "plan", "action"]
        assert "raise_post" in model.requests[-1].fixed and "a post of cobblestone" in model.requests[-1].changing


def check_running_resuming_and_replaying():
    config = Config(goals=[{"text": "get 4 logs"}], budget={"game_minutes": 0.05})
    first = minebrain.run(config, seed=7, have={"bread": 2}, run_dir="logs")
    assert isinstance(first, Result) and first.status == "out_of_budget" and not first.completed
    result = minebrain.resume("logs", max_calls=5, max_tokens=1000, max_money=1.0, more_minutes=10)
    assert result.completed and result.reason and result.inventory["bread"] == 2
    assert result.brain == "offline brain" and "simulator" in result.world and Path(result.run_dir).name == "logs"
    assert result.actions > 0 and result.ticks > 0 and result.wall_s >= 0
    assert (result.deaths, result.model_calls, result.tokens, result.money) == (0, 0, 0, 0)
    assert [(goal["title"], goal["state"], bool(goal["reason"])) for goal in result.goals] == [
        ("get 4 logs", "completed", True)
    ]
    assert [type(each) for each in (result.said, result.replies, result.plans)] == [list, dict, dict]
    assert json.loads(json.dumps(result.to_json()))["status"] == "completed"
    assert minebrain.replay(run_dir=Path("logs"), run_extensions=False) > 5


def check_configs_and_errors():
    Path("bot.toml").write_text('[world]\ninventory = {oak_log = 1}\n[[goals]]\ntext = "craft 4 sticks"\n')
    config = minebrain.load_config("bot.toml")
    assert isinstance(config, Config) and config.goals[0].text == "craft 4 sticks"
    assert minebrain.run(Path("bot.toml")).completed and minebrain.run(goal="bot.toml").run_dir is None
    assert Scene({"oak_log": 1}, config="bot.toml").read(LOGS).done

    task = {"title": "Planks", "tracker": {"type": "inventory", "item": "oak_planks", "count": 4}}
    model = minebrain.ScriptedModel({"plan": [{"title": "Planks", "tasks": [task]}]})
    options = {"have": {"oak_log": 1}, "decide": "auto", "max_calls": 3, "server": None, "base_url": None}
    assert minebrain.run("get 4 oak planks", model=model, **options).model_calls == 1
    with raises(Unavailable):
        minebrain.run("get 4 oak planks", model=ScriptedModel([]))
    with raises(BadInput):
        minebrain.run("get 4 logs", have={"unobtainium": 1})
    with raises(BadInput):
        minebrain.load_config(path="missing.toml")
    with raises(ValidationError):
        Config(world={"sead": 1})


CHECKS = [check for name, check in list(globals().items()) if name.startswith("check_")]

if __name__ == "__main__":
    for check in CHECKS:
        check()
    print(f"{len(CHECKS)} checks passed")
