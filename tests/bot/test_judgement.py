"""What a model is shown, and how it may object, ask or be spared a request. The models are scripted."""

import json

import pytest

from minebrain import ScriptedModel
from minebrain.body import Memory
from minebrain.bot.repertoire import Repertoire
from minebrain.llm.tokens import estimate_tokens
from minebrain.llm.validation import compiled
from minebrain.rules import load_rules
from minebrain.sim import ChatLine
from tests.body.scene import Scene
from tests.play import act, have, lawn, plan_of, play, suggested

LOGS = have("#logs", 2)
RULES = {"decide": "rules"}


def says(*lines):
    return [{"tick": 20 + 600 * n, "player": "Player", "text": text} for n, text in enumerate(lines)]


def call(tool, **arguments):
    return {"call": {"tool": tool, **arguments}}


def homestead(**world):
    """A field by water, a hut, a chest and a ridge."""
    scene = Scene(chat=[ChatLine(**line) for line in world.pop("chat", ())], **world)
    scene.fill((-2, 63, -2), (2, 63, 2), "farmland")
    scene.fill((3, 63, 0), (3, 63, 0), "water")
    scene.fill((-12, 64, -2), (-8, 66, 2), "cobblestone")
    scene.fill((-11, 64, -1), (-9, 65, 1), "air")
    scene.fill((-10, 64, 0), (-10, 64, 0), "red_bed")
    scene.fill((0, 64, 6), (0, 64, 6), "chest")
    scene.fill((10, 64, -6), (14, 69, 6), "stone")
    scene.tree(6, 12)
    return scene.world


def test_the_prompt_tells_what_is_near_and_where():
    model = ScriptedModel([{"cannot": "I only wanted a look"}])
    prompt = play("make the place pretty", model=model, at=homestead()).requests("goal")[0]["changing"]
    assert "field at -2 64 -2 to 2 64 2 (you are in it" in prompt
    assert "water at 3 63 0 (3 east)" in prompt
    assert "building at -12 64 -2 to -8 65 2 (10 west; cobblestone" in prompt
    assert "chest at 0 64 6 (6 south; a player's, not opened)" in prompt
    assert "east y 64 to x 9, y 70 to x 14, y 64 to x 24" in prompt


def test_look_tells_what_a_box_holds_but_not_what_is_buried():
    actions = [act("look", where="9 64 0 to 14 65 0"), act("give_up", reason="Seen enough")]
    run = play(
        "get 2 logs",
        model=ScriptedModel({"plan": [plan_of(LOGS)], "action": actions}),
        at=homestead(),
        safety={"sight": "exposed"},
    )
    assert "holds 6 buried, 4 stone, 2 air" in run.requests("action")[1]["changing"]


@pytest.mark.parametrize(("size", "limit"), [("full", 900), ("compact", 500)])
def test_every_prompt_keeps_to_its_size_in_a_crowded_scene(size, limit):
    clutter = [item for item in load_rules().items if item.endswith(("_glazed_terracotta", "_concrete_powder"))]
    wish = "the thing that we talked about, with all the trimmings and not a block less than was agreed " * 2
    world = homestead(inventory=dict.fromkeys(clutter[:30], 64), chat=says(*[f"{wish} {n}" for n in range(6)]))
    for n, mob in enumerate(("cow", "pig", "sheep", "chicken")):
        world.stage.spawn(mob, (n, 64, -9))
    desk = [reply for n in range(5) for reply in (call("remember", note=f"{n} {wish}"), call("finish", reply=wish))]
    script = {
        "desk": [*desk, call("look"), call("add_goal", title=wish[:120], details=wish), call("finish", reply=wish)],
        "goal": [{"done_when": LOGS}],
        "plan": [plan_of(*[have(f"unheard_of_{n}") for n in range(40)]), plan_of(LOGS)],
        "action": [act("look"), act("look", where="in field"), act("mine_block", block="#logs", count=2)],
    }
    model = ScriptedModel(script)
    play(model=model, at=world, prompt={"size": size})
    assert {request.name for request in model.requests} == set(script)
    assert max(estimate_tokens(request.changing) for request in model.requests) < limit


def test_a_refusal_ends_the_goal_with_its_reason_after_one_request():
    result = play("fly to the moon", model=ScriptedModel([{"cannot": "There is no moon to go to."}]), at=lawn()).result
    assert (result.status, result.model_calls) == ("blocked", 1)
    assert "no moon" in result.reason


@pytest.mark.parametrize("reply", [{}, {"cannot": "none"}, {"not_covered": []}])
def test_a_reply_that_says_nothing_goes_back(reply):
    run = play("fetch me timber, lad", model=ScriptedModel([reply, {"done_when": LOGS}]), at=lawn(), llm=RULES)
    assert "lacks done_when" in run.requests("goal")[1]["feedback"]
    assert run.result.completed


def test_a_strict_reply_with_nulls_is_a_plain_one():
    reply = {"done_when": LOGS, "not_covered": None, "cannot": None, "ask": None}
    assert compiled(compiled(Repertoire().sent["goal"]).strict).fits(reply)
    assert play("fetch me timber, lad", model=ScriptedModel([reply]), at=lawn(), llm=RULES).result.completed


@pytest.mark.parametrize(
    ("answers", "status"), [((), "blocked"), (("no",), "blocked"), (("yeah go ahead",), "completed")]
)
def test_a_part_that_is_left_out_is_named_and_only_the_owner_can_waive_it(answers, status):
    model = ScriptedModel([{"done_when": LOGS, "not_covered": ["carving them"]}])
    chat = [{"tick": 900, "player": "Player", "text": text} for text in answers]
    result = play("get logs and carve them", model=model, at=lawn(chat=chat), llm=RULES).result
    assert result.status == status
    assert result.inventory["oak_log"] >= 2
    assert "oak logs" in result.goals[0]["reason"]
    assert "Not done: carving them" in result.goals[0]["reason"]


def test_in_chat_code_names_what_the_model_left_out_whatever_the_model_says():
    add = call("add_goal", title="Carve logs", done_when=LOGS, not_covered=["carving them"])
    model = ScriptedModel([add, call("finish", reply="I will do it all!")])
    run = play(model=model, at=lawn(chat=says("carve me some logs", "yeah go ahead")), llm=RULES)
    assert any("I cannot do this part: carving them" in line for line in run.result.said)
    assert [event["state"] for event in run.events("goal")][-2:] == ["blocked", "completed"]


@pytest.mark.parametrize("field", ["cannot", "ask"])
def test_the_desk_adds_nothing_when_the_model_objects(field):
    model = ScriptedModel([call("add_goal", title="Fly", done_when=LOGS, **{field: "How high"})])
    run = play(model=model, at=lawn(chat=says("take to the skies")))
    assert "How high" in run.result.said[0]
    assert run.events("goal") == []


def test_a_question_reaches_the_owner_and_the_answer_the_model():
    model = ScriptedModel([{"ask": "Which thing?"}, {"done_when": LOGS}])
    run = play("fetch the usual", model=model, at=lawn(chat=says("two bits of timber")), llm=RULES)
    assert run.result.said[0] == "Which thing?"
    assert "two bits of timber" in run.requests("goal")[1]["changing"]
    assert run.result.completed


def test_an_unanswered_question_ends_the_goal():
    result = play("fetch the usual", model=ScriptedModel([{"ask": "Which thing?"}]), at=lawn()).result
    assert result.status == "blocked"
    assert "Which thing?" in result.reason


def test_a_condition_that_holds_already_goes_back_once():
    air = {"done_when": {"type": "area", "where": "3 64 0 to 9 65 0"}}
    run = play("bore on through", model=ScriptedModel([air, air]), at=lawn())
    assert "holds already" in run.requests("goal")[1]["feedback"]
    assert "nothing had to be done" in run.result.goals[0]["reason"]


def test_what_a_repeated_condition_leaves_out_is_not_forgotten():
    air = {"done_when": {"type": "area", "where": "3 64 0 to 9 65 0"}}
    result = play("bore on through", model=ScriptedModel([air | {"not_covered": ["the rest"]}, air]), at=lawn()).result
    assert (result.status, "the rest" in result.reason) == ("blocked", True)


@pytest.mark.parametrize(("deed", "status"), [("place_block", "completed"), ("toss_item", "blocked")])
def test_what_the_model_planned_beyond_its_condition_is_done_or_named(deed, status):
    def answer(request):
        if request.name == "action":
            return (
                act(deed, item="torch")
                if "oak_log" in request.changing.split("Near")[0]
                else suggested(request.changing)
            )
        return {"done_when": LOGS} if request.name == "goal" else plan_of(LOGS, {"type": "placed", "item": "torch"})

    run = play(
        "fetch timber and brighten things up",
        model=ScriptedModel(answer),
        at=lawn(inventory={"torch": 64}),
        planning={"check": "off"},
    )
    assert run.result.status == status
    assert run.result.placed.get("torch") if status == "completed" else "Not done: Task for torch" in run.result.reason


@pytest.mark.parametrize("plan", ["Hm.", plan_of(have("end_stone")), plan_of(LOGS, have("end_stone"))], ids=str)
def test_a_goal_that_cannot_be_done_costs_at_most_five_requests(plan):
    replies = {"goal": {"done_when": have("end_stone")}, "plan": plan, "action": act("chat", message="Soon!")}
    result = play("bring that pale rock", model=ScriptedModel(lambda request: replies[request.name]), at=lawn()).result
    assert (result.status, result.model_calls <= 5) == ("blocked", True)
    assert "the End" in result.reason


def test_by_the_rules_a_known_route_costs_no_request():
    result = play("craft a wooden pickaxe", model=ScriptedModel([]), at=lawn(), llm=RULES).result
    assert (result.status, result.model_calls) == ("completed", 0)


@pytest.mark.parametrize("decide", ["auto", "rules"])
def test_the_model_keeps_the_turn_through_a_mend_of_two_steps(decide):
    goal = {
        "text": "Camp",
        "done_when": {"type": "all", "of": [{"type": "location", "place": "camp"}, {"type": "saved", "place": "camp"}]},
    }
    script = {"plan": [plan_of(*goal["done_when"]["of"])], "action": [act("look"), act("set_location", name="camp")]}
    run = play(goal, model=ScriptedModel(script), at=lawn(), llm={"decide": decide})
    assert [event["by"] for event in run.events("action_started")] == ["solver", "model", "model"]
    assert "has failed. Mend its cause" in run.requests("action")[1]["changing"]


def test_the_planner_sees_the_materials_of_a_design():
    pillar = {"shapes": [{"shape": "box", "start": [0, 0, 0], "end": [1, 1, 1], "block": "oak_planks"}]}
    script = {"design": [pillar], "plan": [plan_of(LOGS)] * 3, "action": [act("give_up", reason="No")]}
    goal = {"text": "A plinth", "done_when": {"type": "structure", "kind": "design", "about": "a plinth"}}
    prompt = play(goal, model=ScriptedModel(script), at=lawn()).requests("plan")[0]["changing"]
    assert "Materials: 8 oak_planks. To gather: 2 oak_log" in prompt


def test_feedback_names_only_what_is_still_wrong():
    replies = [{"done_when": have("dimond")}, {"done_when": have("#logs", -1)}, {"cannot": "Too hard"}]
    feedback = play("that thing", model=ScriptedModel(replies), at=lawn()).requests("goal")[2]["feedback"]
    assert "count" in feedback
    assert "dimond" not in feedback


def test_the_desk_sees_outcomes_its_own_replies_and_notes_which_are_saved():
    script = [
        call("remember", note="Player likes birch"),
        call("finish", reply="Noted, chief."),
        call("finish", reply="Hm"),
    ]
    chat = says("bear in mind that I like birch", "get 2 logs", "was that wise?")
    run = play(model=ScriptedModel(script), at=lawn(chat=chat), llm=RULES)
    prompt = run.requests("desk")[-1]["changing"]
    for shown in ("Note from Player", "Noted, chief.", "get 2 logs: completed", " oak_log\n", "Near: "):
        assert shown in prompt
    saved = json.loads(json.dumps(run.bot.body.memory.to_json()))
    assert Memory.from_json(saved).notes == {"Player likes birch": "Player"}


def test_a_note_is_forgotten_on_request():
    script = [
        call("remember", note="Player likes birch"),
        call("forget", note="likes birch"),
        call("finish", reply="OK"),
    ]
    assert play(model=ScriptedModel(script), at=lawn(chat=says("oh, whichever"))).bot.body.memory.notes == {}


def test_trying_whether_a_condition_holds_claims_no_land():
    model = ScriptedModel([{"done_when": {"type": "field", "size": [2, 2]}}])
    world = homestead(inventory={"wheat_seeds": 8, "iron_hoe": 1})
    run = play("somewhere for my grain", model=model, at=world, llm=RULES)
    assert (run.result.status, list(run.bot.body.memory.plots)) == ("completed", ["field"])
