"""A scripted model shares the work out."""

import pytest

import minebrain
from minebrain import BadInput, Config
from minebrain.api import Bot, replay
from minebrain.bench.figures import model_shares
from minebrain.testing import ScriptedModel
from tests.crew.crews import by, did, grove, member, with_crew
from tests.play import act, have, plan_of, suggested

LOGS = have("oak_log", 5)


def task(name, tracker=LOGS, **more):
    return {"member": name, "brief": f"Wood, {name}", "tracker": tracker, **more}


def leader(*rosters, acts=suggested):
    """Gives these lists of assignments, the last for ever."""
    left = list(rosters)

    def answer(request):
        if request.name == "assign":
            return {"assignments": left.pop(0) if len(left) > 1 else left[0]}
        return plan_of(have("oak_log", 10)) if request.name == "plan" else acts(request.changing)

    return ScriptedModel(answer)


CREW = [member("Ann", ["mine_block", "move", "give"]), "Bob", member("Cid", ["move"])]


def run_with(model, **settings):
    return with_crew("get 10 oak logs", crew=CREW, model=model, **settings)


def test_members_do_what_they_are_assigned_with_a_prompt_of_their_own_actions():
    run = run_with(leader([task("ann"), task("Bob", actions=["mine_block"])]))
    assert run.result.completed and not by(run, None, "block_broken")
    [request] = run.requests("assign")
    assert all(word in request["changing"] for word in ('"Ann"', '"Bob"', "Only: move, mine_block, give", "smelt"))
    ann, bob = (by(run, name, "model_call")[0]["fixed"] for name in ("Ann", "Bob"))
    assert "move(" in ann and "move(" not in bob and "craft(" not in ann
    assert len(ann) < len(run.bot.prompts.acting[-1].text) / 3
    assert sum(bot["model_calls"] for bot in run.result.bots) == run.result.model_calls


@pytest.mark.parametrize(
    ("bad", "reason"),
    [
        (task("Zed"), "there is no such member. There are minebrain, Ann and Bob"),
        (task("Bob", actions=["chop_tree"]), 'there is no action "chop_tree"'),
        (task("Ann", actions=["craft"]), "it is not allowed craft"),
        (task("Ann", have("stick")), "it takes the action craft. Choose another member"),
        (task("Bob", actions=["move"]), "it takes the action mine_block. Add that"),
        (task("Cid"), "may not use the action that brings its work in"),
        (task("Bob", have("bedrock")), "it cannot be done: bedrock"),
        (task("Bob", have("oak_lgo_x")), "oak_lgo_x"),
        (task("Bob", {"type": "confirmed"}), "is the lead's own"),
        (task("Bob", {"type": "structure", "kind": "house"}), "only the building that the goal is at"),
    ],
)
def test_a_bad_assignment_goes_back_with_its_reason(bad, reason):
    run = run_with(leader([bad], []), budget={"calls": 3})
    assert reason in run.requests("assign")[1]["changing"]
    assert not run.events("assigned")


def test_a_model_that_never_mends_its_assignments_is_repaired_and_counted():
    run = run_with(leader([task("Zed"), task("Ann")]))
    [verdict] = run.events("assignments")
    assert run.result.completed and (verdict["verdict"], verdict["tries"]) == ("repaired", 3)
    assert {event["by"] for event in run.events("assigned")} == {"model", "solver"}
    record = run.result.to_json() | {"actionless_replies": 0}
    assert str(model_shares([record])["Assignments with real names"]) == "50% (3/6)"


def test_a_forbidden_action_never_reaches_the_world_and_the_task_goes_to_another():
    def acts(prompt):
        return act("toss_item", item="dirt") if "Wood, Ann" in prompt and "dirt" in prompt else suggested(prompt)

    crew = [member("Ann", ["mine_block", "give"], dirt=3), "Bob"]
    run = with_crew("get 10 oak logs", crew=crew, model=leader([task("Ann")], [], acts=acts))
    assert run.result.completed and not did(run, "Ann") and run.result.bots[1]["inventory"] == {"dirt": 3}
    assert [event["member"] for event in run.events("assigned")][:2] == ["Ann", "minebrain"]


def test_the_crew_has_one_budget():
    run = run_with(leader([task("Ann"), task("Bob")]), budget={"calls": 3})
    assert (run.result.status, run.result.model_calls) == ("out_of_budget", 3)


def test_with_rules_deciding_a_crew_costs_no_request():
    run = run_with(leader([]), llm={"decide": "rules"})
    assert run.result.completed and run.events("assigned") and run.result.model_calls == 0


def test_a_member_may_have_its_own_model():
    asked, opened = [], []

    def open_model(settings):
        opened.append((settings.name, settings.temperature))
        return ScriptedModel(lambda request: asked.append(request.name) or suggested(request.changing))

    crew = [{"name": "Ann", "model": "small"}]
    config = Config(goals=[{"text": "get 10 oak logs"}], crew=crew, model={"name": "big", "temperature": 0.7})
    assert Bot(config, model=leader([task("Ann")], []), world=grove(), open_model=open_model).run().completed
    assert opened == [("small", 0.7)] and asked == ["action"]
    with pytest.raises(BadInput, match=r"under \[model\]"):
        Bot(Config(crew=crew))


@pytest.mark.slow
def test_a_crew_with_a_model_replays_and_shares_a_building(tmp_path):
    shelter = {"type": "structure", "kind": "shelter"}

    def answer(request):
        if request.name == "assign":
            return {"assignments": [task(name, shelter) for name in ("minebrain", "minebrain2")]}
        return plan_of(shelter) if request.name == "plan" else suggested(request.changing)

    result = minebrain.run("build a shelter", seed=1, bots=3, model=ScriptedModel(answer), run_dir=tmp_path)
    assert result.completed and [bool(bot["placed"]) for bot in result.bots] == [True, True, False]
    assert replay(tmp_path) > 50
