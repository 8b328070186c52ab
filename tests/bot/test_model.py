"""Whole runs with a model: through the real client and a loopback endpoint, or scripted."""

import json
import statistics

import pytest

import minebrain
from minebrain import ScriptedModel, Unavailable
from minebrain.bot.repertoire import Repertoire
from minebrain.llm.validation import compiled
from tests.endpoint import FakeEndpoint, error, name_of, prompt_of
from tests.llm.strict_rules import strict_faults
from tests.play import WOODEN_PICKAXE, act, have, lawn, plan_of, planning, play, suggested

LOGS = plan_of(have("#logs", 4))


def through(fake, *goals, **settings):
    llm = {"name": "any", "base_url": fake.url} | settings.pop("llm", {})
    return play(*goals, llm=llm, at=settings.pop("at", None) or lawn(), **settings)


def sensible(body):
    replies = {"goal": {"done_when": have("#logs", 4)}, "plan": LOGS}
    return replies.get(name_of(body)) or suggested(prompt_of(body))


def test_the_goal_plan_and_action_requests_are_made_and_the_summary_shows_progress():
    halves = iter([act("mine_block", block="oak_log", count=5)] * 2)
    replies = {"goal": {"done_when": have("#logs", 10)}, "plan": plan_of(have("#logs", 10))}
    with FakeEndpoint(lambda body: replies.get(name_of(body)) or next(halves)) as fake:
        run = through(fake, "给我弄点木头")
    assert [name_of(body) for body in fake.requests] == ["goal", "plan", "action", "action"]
    assert "给我弄点木头" in prompt_of(fake.requests[0])
    assert "(50%)" in prompt_of(fake.requests[3])
    assert "Progress: 5/10 #logs" in prompt_of(fake.requests[3])
    assert (run.result.status, run.result.model_calls) == ("completed", 4)
    assert run.result.brain.startswith("any at")


def test_a_plain_goal_is_not_sent_to_the_model():
    with FakeEndpoint(sensible) as fake:
        through(fake, "get 4 logs")
    assert [name_of(body) for body in fake.requests] == ["plan", "action"]


@pytest.mark.parametrize(
    ("reply", "told"),
    [
        (act("teleport", x=1), "teleport"),
        (act("toss_item", item="diamond", count="all"), "count"),
        (act("toss_item", item="dimond"), "Did you mean diamond"),
        (act("toss_item", item="diamond", force=True), "force"),
        (f"<think>{json.dumps(act('toss_item', item='diamond'))}</think>", "rejected"),
        (json.dumps(act("toss_item", item="diamond")) + json.dumps(act("eat")), "one"),
    ],
)
def test_an_invalid_action_never_reaches_the_world(reply, told):
    first = iter([reply])
    with FakeEndpoint(lambda body: (name_of(body) == "action" and next(first, None)) or sensible(body)) as fake:
        run = through(fake, "get 4 logs", at=lawn(inventory={"diamond": 1}))
    assert told in prompt_of(fake.requests[2]).split("Would work now")[-1]
    assert [action["action_type"] for action in run.actions()] == ["mine_block"]
    assert run.result.inventory["diamond"] == 1


@pytest.mark.parametrize("name", ["goal", "plan", "action"])
def test_the_schemas_that_we_send_keep_to_strict_mode(name):
    assert strict_faults(compiled(Repertoire().sent[name]).strict) == []


USELESS = {
    "rubbish": lambda body: "Sure! Let me help with that.",
    "chatter": lambda body: LOGS if name_of(body) == "plan" else act("chat", message="All done!"),
    "failing": lambda body: act("craft", item="diamond_sword"),
    "questions": lambda body: act("ask_player", question="Now what?", options=["this", "that"]),
}


@pytest.mark.parametrize("kind", USELESS)
def test_a_useless_model_ends_by_itself_within_20_requests(kind):
    with FakeEndpoint(USELESS[kind]) as fake:
        run = through(fake, "get 4 logs")
    assert run.result.status == "blocked"
    assert len(fake.requests) == run.result.model_calls <= 20


def test_max_calls_is_never_passed():
    with FakeEndpoint(USELESS["rubbish"]) as fake:
        result = minebrain.run("get 4 logs", model="any", base_url=fake.url, max_calls=7)
    assert (result.status, result.model_calls, len(fake.requests)) == ("out_of_budget", 7, 7)


@pytest.mark.parametrize(
    "budget", [{"tokens": 5000}, {"money": 0.01}, {"game_minutes": 0.1}, {"wall_minutes": 1e-9}], ids=str
)
def test_each_budget_ends_the_run(budget):
    with FakeEndpoint(lambda b: plan_of(*WOODEN_PICKAXE) if name_of(b) == "plan" else sensible(b)) as fake:
        result = through(fake, "craft a wooden pickaxe", budget=budget, llm={"input_price": 2}).result
    assert result.status == "out_of_budget"
    assert next(iter(budget)) in result.reason
    assert result.tokens <= budget.get("tokens", 1e9)
    assert result.money <= budget.get("money", 1e9)


@pytest.mark.parametrize("plan", ["No idea.", plan_of(have("unobtainium")), plan_of(have("diamond_pickaxe"))], ids=str)
def test_with_unusable_plans_auto_still_makes_a_diamond_pickaxe(plan):
    runs = [
        play(
            "craft a diamond pickaxe", model=ScriptedModel(lambda _: plan), llm={"decide": "auto"}, world={"seed": seed}
        )
        for seed in range(3)
    ]
    assert all(run.result.completed for run in runs)
    assert statistics.median(run.result.model_calls for run in runs) <= 5


def test_auto_asks_the_model_when_something_fails():
    world = lawn(inventory={"oak_log": 1})
    model = ScriptedModel(
        {
            "plan": [plan_of({"type": "location", "place": "camp"}, have("oak_log", 2))],
            "action": [act("set_location", name="camp")],
        }
    )
    run = play("get 2 oak logs", model=model, at=world, llm={"decide": "auto"})
    assert [event["by"] for event in run.events("action_started")] == ["solver", "model", "solver"]
    assert "move failed" in run.requests("action")[0]["changing"]
    assert run.result.completed


def test_a_model_cannot_reach_a_place_by_moving_it():
    def answer(request):
        return (
            plan_of({"type": "location", "place": "village"})
            if request.name == "plan"
            else act("set_location", name="village")
        )

    result = play("go to the village", model=ScriptedModel(answer), at=lawn()).result
    assert result.status == "blocked"
    assert 'only a player can say where "village" is' in result.reason


def test_one_endpoints_key_is_not_sent_to_another(monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-secret")
    with FakeEndpoint(sensible) as planner, FakeEndpoint(sensible) as actor:
        through(actor, "get 4 logs", llm={"api_key_env": "MY_KEY", "planner": {"base_url": planner.url}})
    assert ["sk-secret" in str(fake.headers[0]) for fake in (actor, planner)] == [True, False]


def test_planning_and_acting_may_use_different_models():
    with FakeEndpoint(sensible) as big, FakeEndpoint(sensible) as small:
        through(small, "get 4 logs", llm={"planner": {"name": "big", "base_url": big.url}, "temperature": 0.7})
    assert [(name_of(body), body["model"], body["temperature"]) for body in big.requests] == [("plan", "big", 0.7)]
    assert [(name_of(body), body["model"]) for body in small.requests] == [("action", "any")]


def test_the_key_comes_from_the_named_variable_and_reaches_no_journal(monkeypatch):
    monkeypatch.setenv("MY_KEY", "sk-secret-123456")
    with FakeEndpoint(sensible) as fake:
        run = through(fake, "get 4 logs", llm={"api_key_env": "MY_KEY", "max_tokens": 99, "mode": "tool"})
    assert fake.headers[0]["Authorization"] == "Bearer sk-secret-123456"
    assert (fake.requests[0]["max_tokens"], "tools" in fake.requests[0]) == (99, True)
    assert "sk-secret" not in json.dumps(run.journal.events)


def test_a_key_alone_starts_no_spending(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-secret")
    with FakeEndpoint(sensible) as fake:
        result = minebrain.run("get a log", base_url=fake.url)
    assert (result.brain, fake.requests) == ("offline brain", [])


def test_a_bad_key_stops_at_once():
    with (
        FakeEndpoint([error(401, "Incorrect API key", "invalid_api_key")]) as fake,
        pytest.raises(Unavailable, match="key"),
    ):
        through(fake, "get 4 logs")
    assert len(fake.requests) == 1


def test_giving_up_blocks_the_goal_with_no_further_call():
    model = ScriptedModel({"plan": [LOGS], "action": [act("give_up", reason="I have done it!")]})
    result = play("get 4 logs", model=model, at=lawn()).result
    assert (result.status, result.model_calls, result.plans["needless_give_ups"]) == ("blocked", 2, 1)


def test_a_question_is_answered_in_chat_or_times_out():
    question = act("ask_player", question="Which wood?", options=["oak", "birch"])
    model = ScriptedModel({"plan": [LOGS], "action": [question, question, act("mine_block", block="oak_log", count=4)]})
    run = play("get 4 logs", model=model, at=lawn(chat=[{"tick": 100, "player": "Player", "text": "2"}]))
    assert run.result.said[0] == "Which wood? (oak / birch)"
    assert [event["message"] for event in run.events("action_ended")][:2] == [
        'The player answered "birch"',
        "Nobody answered.",
    ]


@pytest.mark.parametrize(("answers", "status"), [(["yes"], "completed"), (["no", "yes"], "completed"), ([], "blocked")])
def test_a_goal_with_no_tracker_is_completed_only_by_its_owner(answers, status):
    script = {"goal": [{"done_when": {"type": "confirmed"}}], "plan": [plan_of({"type": "state", "health": 1})] * 2}
    chat = [{"tick": 50, "player": "Stranger", "text": "yes"}]
    chat += [{"tick": 100 * n, "player": "Player", "text": text} for n, text in enumerate(answers, start=1)]
    run = play("do a little dance", model=ScriptedModel(script), at=lawn(chat=chat))
    assert run.result.status == status
    assert run.result.said[0] == 'Is "do a little dance" done? (yes / no)'
    assert len(run.requests("plan")) == max(len(answers), 1)


def test_the_question_whether_it_is_done_outlasts_other_lines():
    chat = [
        {"tick": tick, "player": "Player", "text": text} for tick, text in [(50, "what a performance"), (100, "yes")]
    ]
    script = {"plan": [plan_of({"type": "state", "health": 1})], "desk": [{"call": {"tool": "finish", "reply": "Eh?"}}]}
    goal = {"text": "Dance", "done_when": {"type": "confirmed"}}
    assert play(goal, model=ScriptedModel(script), at=lawn(chat=chat)).result.completed


def test_the_suggestion_can_be_turned_off():
    model = ScriptedModel({"plan": [LOGS], "action": [act("mine_block", block="#logs", count=4)]})
    run = play("get 4 logs", model=model, at=lawn(), planning={"suggest": False})
    assert "Still lacks: 4 oak_log" in run.requests("action")[0]["changing"]
    assert "Would work now:" not in run.requests("action")[0]["changing"]


def test_a_death_replans_from_what_is_really_held():
    model = ScriptedModel(planning(plan_of(*WOODEN_PICKAXE)))
    run = play("craft a wooden pickaxe", model=model, at=lawn(faults=[{"tick": 150, "kind": "death"}]))
    assert "The bot died" in run.requests("plan")[1]["changing"]
    assert (run.result.status, run.result.deaths) == ("completed", 1)


def test_a_goal_that_the_rules_know_no_way_to_ends_with_their_reason():
    def answer(request):
        return plan_of(have("end_stone")) if request.name == "plan" else act("swim_to_land")

    result = play("get 1 end stone", model=ScriptedModel(answer), at=lawn()).result
    assert result.status == "blocked"
    assert "only in the End" in result.reason
