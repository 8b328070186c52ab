"""Buildings through a scripted model."""

import json
import re

import pytest

from minebrain.bot.repertoire import Repertoire
from minebrain.llm import ScriptedModel
from minebrain.llm.validation import compiled
from minebrain.sim import ChatLine
from tests.building.yard import CABIN, Yard
from tests.llm.strict_rules import strict_faults
from tests.play import lawn, play

HOUSE = {"type": "structure", "kind": "house", "material": "#planks"}
DESIGN = {"type": "structure", "kind": "design", "about": "a long barn"}
WALLS = {"shape": "walls", "start": [0, 0, 0], "end": [5, 2, 7], "block": "#planks"}
ROOF = {"shape": "roof", "start": [0, 3, 0], "end": [5, 3, 7], "block": "#planks"}
DOOR = {"shape": "opening", "start": [2, 0, 7], "end": [2, 1, 7], "block": "#wooden_doors"}
BARN = [WALLS, ROOF, DOOR]


def model_that(reads=None, designs=(), plans=None):
    """It plans one task, and then takes the action that the summary names."""
    designs = iter(designs)

    def answer(request):
        if request.name == "goal":
            return {"done_when": reads}
        if request.name == "design":
            return {"shapes": next(designs)}
        if request.name == "plan":
            tracker = plans or json.loads(re.search("Done when: (.*)", request.changing)[1])
            return {"title": "Build", "tasks": [{"title": "Build it", "tracker": tracker}]}
        return {"action": json.loads(re.search("Would work now: (.*)", request.changing)[1])}

    return ScriptedModel(answer)


def test_a_goal_in_chinese_builds_the_house():
    yard = Yard(None, flat=False, seed=3)
    yard.completes("建造一个简单的木屋", model=model_that(HOUSE))
    yard.check_house(least_floor=9)
    assert {event["by"] for event in yard.events("action_started")} == {"model"}


def test_a_design_of_its_own_is_built_and_its_blueprint_reaches_no_prompt():
    yard, model = Yard(), model_that(DESIGN, [BARN])
    yard.completes("build a long barn", model=model)
    assert len(yard.check_house()[1]) == 24
    packed = yard.events("goal")[-1]["done_when"]["blueprint"]
    assert not any(packed[:20] in request.fixed + request.changing for request in model.requests)


def test_the_prompts_example_is_a_sound_design():
    model = model_that(DESIGN, [BARN])
    Yard().completes("build a long barn", model=model)
    prompt = next(request.fixed for request in model.requests if request.name == "design")
    yard = Yard()
    yard.completes("build a long barn", model=model_that(DESIGN, [json.loads(re.search("{.*}", prompt)[0])["shapes"]]))
    yard.check_house()


@pytest.mark.parametrize(
    ("shapes", "reason"),
    [
        ([*BARN, {"shape": "box", "start": [9, 5, 9], "end": [9, 5, 9], "block": "dirt"}], "[9, 5, 9] floats"),
        ([WALLS, ROOF], "no way in"),
        ([WALLS, ROOF, {"shape": "opening", "start": [2, 0, 7], "end": [2, 0, 7]}], "no way in"),
        ([*BARN, {"shape": "box", "start": [1, 0, 8], "end": [3, 2, 8], "block": "dirt"}], "no way in"),
        ([WALLS | {"end": [10**9, 2, 7]}], "too large"),
        ([WALLS | {"shape": "box", "end": [20, 20, 20]}], "limit is 2000"),
        ([WALLS | {"block": "oak_plonks"}], "oak_planks"),
        ([WALLS | {"block": "bedrock"}, DOOR], "cannot get 70 bedrock"),
    ],
)
def test_an_unsound_design_is_sent_back_with_the_reason(shapes, reason):
    yard, model = Yard({"oak_planks": 64}), model_that(DESIGN, [shapes, [WALLS | {"shape": "box", "end": [1, 1, 1]}]])
    yard.completes("build a long barn", model=model)
    first, second = (request for request in model.requests if request.name == "design")
    assert reason in second.feedback and not first.feedback
    assert len(yard.standing()) == 8


def test_a_model_that_never_mends_its_design_is_given_up_on():
    yard, model = Yard(), model_that(DESIGN, [[WALLS, ROOF]] * 9)
    result = yard.run("build a long barn", model=model)
    assert result.status == "blocked" and "no way in" in result.reason
    assert len(model.requests) == 5 and not yard.standing()


@pytest.mark.parametrize(
    "lesser", [HOUSE | {"width": 3, "length": 3}, {"type": "structure", "kind": "shelter"}, DESIGN]
)
def test_a_plan_for_a_lesser_building_does_not_complete_the_goal(lesser):
    yard = Yard()
    yard.completes("build a 7x6 house", model=model_that(plans=lesser))
    assert len(yard.check_house()[1]) == 20


@pytest.mark.parametrize("field", ["file", "blueprint"])
def test_a_model_can_name_no_file_and_bring_no_blueprint(field):
    yard = Yard()
    result = yard.run("build a long barn", model=model_that(DESIGN | {field: str(CABIN)}))
    assert result.status == "blocked" and "could not read" in result.reason and not yard.standing()


def test_a_player_in_chat_can_name_no_file():
    yard = Yard(chat=[ChatLine(tick=5, player="Player", text="minebrain, build configs/blueprints/cabin.blueprint")])
    result = yard.run("get 1 stick")
    assert "only on the command line" in " ".join(result.said) and len(result.goals) == 1


def test_the_design_schema_suits_strict_mode():
    assert strict_faults(compiled(Repertoire().sent["design"]).strict) == []


@pytest.mark.parametrize("slip", [{"end": [1e300, 1, 1]}, {"block": "stone\ud800"}], ids=["huge", "half an emoji"])
def test_a_shape_that_only_the_schema_accepts_goes_back_to_the_model(slip):
    box = {"shape": "box", "start": [0, 0, 0], "end": [1, 1, 1], "block": "stone"}
    goal = {"text": "A statue", "done_when": {"type": "structure", "kind": "design"}}
    played = play(goal, model=ScriptedModel(lambda _: {"shapes": [box | slip]}), at=lawn(trees=0))
    assert played.result.status == "blocked"
    assert f"shapes.0.{next(iter(slip))}" in played.result.reason
