"""A user's program, written against minebrain 0.2.0 with each public name and member that the release added.

It passes on that release, and is never edited to suit a later one. Run it in an empty folder.
"""

from pathlib import Path

import minebrain
from minebrain import Body, Config, Mechanic, Needs, Step, Way, run_action
from minebrain.testing import Scene, ScriptedModel


class Carving(Mechanic):
    kind = "carve"

    def ways(self, rules, item):
        assert rules.version.startswith("1.")
        if item == "carved_pumpkin":
            yield Way(needs=Needs(items={"pumpkin": 1}, tool="shears", tier=0), yields=1, cost=3)

    def make(self, body: Body, item: str, count: int) -> str:
        spot = body.seen.cell.offset(x=1)
        for _ in range(count):
            run_action(body, "place_block", item="pumpkin", position=spot)
            run_action(body, "use", item="shears", position=spot)
            run_action(body, "mine_at", position=spot)
        return f"carved {count} pumpkins"


class Wishing(Mechanic):
    """Ways that a modded server might have."""

    kind = "wish"

    def ways(self, rules, item):
        if item == "sponge":
            items = {"#logs": 1, ("dirt", "sand"): 2}
            yield Way(needs=Needs(items=items, station="furnace", fuel_ticks=200, place="water"), mean=0.5)
        elif item == "elytra":
            yield Way(obstacle="no star is falling")
        elif item == "dragon_egg":
            yield Way(needs=Needs(dimension="the_end"))

    def action(self, step: Step):
        return {"action_type": "wait", "seconds": 1}

    def describe(self, step: Step) -> str:
        return f"Wish for {step.item}"


def check_a_new_way_to_an_item():
    held = {"pumpkin": 1, "torch": 1, "iron_ingot": 2}
    route = minebrain.solve({"jack_o_lantern": 1}, held, mechanics=[Carving])
    assert [step.kind for step in route.steps] == ["craft", "carve", "craft"]
    assert Scene(held, extensions=[Carving]).run("get a jack o lantern").completed


def check_what_a_way_needs():
    last = minebrain.solve({"sponge": 1}, mechanics=[Wishing]).steps[-1]
    assert (last.kind, last.station, last.source) == ("wish", "furnace", "water")
    assert "no star is falling" in minebrain.solve({"elytra": 1}, mechanics=[Wishing]).reason
    assert not minebrain.solve({"dragon_egg": 1}, mechanics=[Wishing]).possible


def check_talking_in_a_scene():
    scene = Scene({"bread": 5})
    scene.add_player("Steve", (2, 64, 0))
    scene.set_block((0, 64, 2), "chest")
    scene.stock((0, 64, 2), {"coal": 3})
    lines = scene.say("Steve", "put 4 bread in the chest", minutes=1)
    assert lines and all(isinstance(line, str) for line in lines)
    assert scene.contents((0, 64, 2)) == {"coal": 3, "bread": 4}
    scene.spawn("cow", (0, 64, -7))
    assert scene.mobs() == [("cow", (0, 64, -7))]
    scene.teleport((9, 64, 9))
    assert scene.play(minutes=0.05) == [] and scene.position == (9, 64, 9)


def check_a_crew():
    result = minebrain.run("craft 4 sticks", have={"oak_log": 1}, bots=2, run_dir="crew")
    assert result.completed and len(result.bots) == 2 and (result.broken, result.placed) == ({}, {})
    assert {"name", "actions", "deaths", "model_calls", "assignments", "broken", "placed", "inventory"} <= set(
        result.bots[1]
    )
    assert result.bots[0]["inventory"] == result.inventory and minebrain.replay("crew")
    Path("crew.toml").write_text('format = 2\n[[crew]]\nname = "Ada"\nactions = ["craft"]\ninventory = {stick = 1}\n')
    assert minebrain.load_config("crew.toml").crew[0].name == "Ada"


def check_what_a_model_may_answer():
    held, sticks = {"oak_log": 1}, {"type": "inventory", "item": "stick", "count": 4}
    assert minebrain.run("craft 4 sticks", have=held, model=ScriptedModel([]), decide="rules").model_calls == 0
    config = Config(model={"decide": "rules", "reasoning_effort": "low"}, world={"inventory": held})
    for reply, words in (
        ({"done_when": sticks, "not_covered": ["the song"]}, "the song"),
        ({"cannot": "I have no voice"}, "no voice"),
    ):
        asked = Config(**config.model_dump(exclude_unset=True), goals=[{"text": "Whittle a bit and sing to me"}])
        result = minebrain.run(asked, model=ScriptedModel({"goal": [reply]}))
        assert result.status == "blocked" and words in result.reason, result


CHECKS = [check for name, check in list(globals().items()) if name.startswith("check_")]

if __name__ == "__main__":
    for check in CHECKS:
        check()
    print(f"{len(CHECKS)} checks passed")
