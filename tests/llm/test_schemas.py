import json
from typing import Annotated, Any, Literal

import pytest
from jsonschema import Draft202012Validator
from pydantic import BaseModel, Field

from minebrain.bot.repertoire import Repertoire
from minebrain.llm import Question, Rejected, ScriptedModel
from minebrain.llm.strict import strict_schema
from minebrain.llm.validation import check
from tests.llm.scene import ACTIONS, CRAFT, SCHEMA, Bot
from tests.llm.strict_rules import strict_faults


class Have(BaseModel):
    item: str = Field(pattern="^[a-z_]+$", max_length=30, description="Its name.")
    count: int = Field(default=1, ge=1)
    type: Literal["inventory"] = "inventory"


class Each(BaseModel):
    type: Literal["all", "any"]
    of: list["Tracker"] = Field(min_length=1)


Tracker = Annotated[Have | Each, Field(discriminator="type")]


class Plan(BaseModel):
    title: str = ""
    default: bool = False
    tracker: Tracker
    spare: Have | None = Field(default=None, description="Kept back.")
    at: tuple[int, int, int] | None = None
    palette: dict[str, str] = {}
    note: Any = None


PLAN = Plan.model_json_schema()
ITEMS = {"enum": [f"item_{n}" for n in range(200)]}
MANY_NAMES = {"type": "object", "properties": {**{f"slot{n}": ITEMS for n in range(7)}, "action": {"oneOf": ACTIONS}}}


@pytest.mark.parametrize("published", [SCHEMA, PLAN, MANY_NAMES])
def test_what_is_sent_keeps_the_rules_of_strict_mode(published):
    before = json.dumps(published)
    assert strict_faults(published)
    assert strict_faults(strict_schema(published)) == []
    Draft202012Validator.check_schema(strict_schema(published))
    assert json.dumps(published) == before


@pytest.mark.parametrize("name", ["goal", "plan", "action"])
def test_the_bots_own_schemas_keep_the_rules_of_strict_mode(name):
    assert strict_faults(strict_schema(Repertoire().sent[name])) == []


def test_the_model_thinks_first_and_names_its_action_before_the_arguments():
    sent = strict_schema(SCHEMA)["properties"]
    assert list(sent) == ["thinking", "action"]
    assert list(sent["action"]["anyOf"][1]["properties"]) == ["action_type", "item", "count"]


def test_a_reply_in_the_strict_form_is_read_in_the_published_form():
    have = {"type": "inventory", "item": "stick"}
    strict = dict.fromkeys(["title", "default", "note"]) | {
        "tracker": {"type": "any", "of": [{**have, "count": None}]},
        "spare": {**have, "count": None},
        "at": [1, 2, 3],
        "palette": [{"key": "#", "value": "stone"}],
    }
    Draft202012Validator(strict_schema(PLAN)).validate(strict)
    read = Bot(ScriptedModel([strict])).asker.ask(Question("plan", "", "", PLAN, dict))
    assert read == {"tracker": {"type": "any", "of": [have]}, "spare": have, "at": [1, 2, 3], "palette": {"#": "stone"}}


def test_a_simpler_schema_can_be_sent_while_the_published_one_judges():
    simpler = {**SCHEMA, "properties": {"action": {"oneOf": ACTIONS[:1]}}}
    model = ScriptedModel([CRAFT])
    assert Bot(model).asker.ask(Question("action", "", "", SCHEMA, dict, sent_schema=simpler)) == CRAFT
    assert model.requests[0].schema == strict_schema(simpler)


@pytest.mark.parametrize(
    ("fields", "told"),
    [
        ({"tracker": {"type": "all", "of": [{"type": "inventroy"}]}}, r"tracker.of\[0\].*Did you mean inventory"),
        ({"tracker": {"type": "all", "of": []}}, "tracker.of must have at least 1 entries, not 0"),
        ({"spare": {"item": "Oak Log"}}, "spare.item must match"),
        ({"spare": 3}, "spare must be an object or null, not 3"),
        ({"at": [1, 2, "x"]}, r"at\[2\] must be a whole number"),
    ],
)
def test_a_fault_deep_in_a_plan_is_told_with_its_place(fields, told):
    plan = {"tracker": {"type": "inventory", "item": "stick"}}
    check(PLAN, plan)
    with pytest.raises(Rejected, match=told) as raised:
        check(PLAN, plan | fields)
    assert raised.value.fault == "arguments"


def test_data_nested_beyond_reason_is_refused():
    tracker = {"type": "inventory", "item": "stick"}
    for _ in range(2000):
        tracker = {"type": "all", "of": [tracker]}
    with pytest.raises(Rejected, match="nested"):
        check(PLAN, {"tracker": tracker})
