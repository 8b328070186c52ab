import pytest
from pydantic import ValidationError

from minebrain.errors import BadInput, Unavailable
from minebrain.llm import Asker, Endpoint, Limits, Meter, OutOfBudget, Question, RecordedModel, Rejected, ScriptedModel
from minebrain.llm.model import Cost
from tests.endpoint import FakeEndpoint, completion, error
from tests.llm.scene import CRAFT, CRAFT_TEXT, MINE, SCHEMA, Bot


def ask_until_stopped(bot):
    with pytest.raises((OutOfBudget, Unavailable)) as raised:
        for turn in range(100):
            bot.ask(attempts=9, changing=f"Turn {turn}")
    return raised.value


@pytest.mark.parametrize("reply", [CRAFT, "rubbish", error(500, "Broken")])
@pytest.mark.parametrize("calls", [0, 4])
def test_no_more_requests_are_sent_than_allowed_whatever_comes_back(reply, calls):
    with FakeEndpoint([reply]) as fake:
        stop = ask_until_stopped(Bot(Endpoint("m", fake.url), calls=calls))
    assert len(fake.requests) == calls
    assert "raise the `calls` limit" in str(stop)


@pytest.mark.parametrize("usage", [(300, 500), (3000, 500), None])
@pytest.mark.parametrize(("limit", "most"), [("tokens", 8000), ("money", 0.03)])
def test_a_limit_on_tokens_or_money_is_never_passed(limit, most, usage):
    with FakeEndpoint([completion(CRAFT_TEXT, usage=usage)]) as fake:
        bot = Bot(Endpoint("m", fake.url, max_tokens=500, input_price=2, output_price=10), **{limit: most})
        stop = ask_until_stopped(bot)
    assert most / 2 < getattr(bot.meter, limit) <= most
    assert f"`{limit}`" in str(stop)


def test_money_is_reckoned_from_prices_per_million():
    with FakeEndpoint([completion(CRAFT_TEXT, usage=(1000, 100))]) as fake:
        bot = Bot(Endpoint("m", fake.url, input_price=2, output_price=10))
        bot.ask()
    assert bot.events("cost") == [{"type": "cost", "tick": 0, "model_calls": 1, "tokens": 1100, "money": 0.003}]


def test_requests_under_way_on_other_threads_count_at_their_worst():
    meter = Meter(Limits(tokens=1000))
    meter.admit(Cost(600))
    with pytest.raises(OutOfBudget):
        meter.admit(Cost(600))
    meter.settle(Cost(600), Cost(100))
    meter.admit(Cost(600))


def test_game_time_is_checked_before_a_request():
    bot = Bot(ScriptedModel([CRAFT]), game_minutes=1)
    bot.journal.clock = lambda: 1200
    with pytest.raises(OutOfBudget, match="game_minutes"):
        bot.ask()
    assert bot.asker.model.requests == []


def test_a_resumed_run_carries_its_totals_and_its_time():
    bot = Bot(ScriptedModel(["rubbish", CRAFT]))
    bot.ask()
    carried = {**bot.meter.to_json(), "wall_s": 50}
    now = [0]
    meter = Meter(Limits(wall_minutes=1), carried, clock=lambda: now[0])
    assert meter.to_json() == carried
    meter.check()
    now[0] = 10
    with pytest.raises(OutOfBudget, match="wall_minutes"):
        meter.check()


@pytest.mark.parametrize("limits", [{"calls": -1}, {"money": float("inf")}, {"minutes": 3}])
def test_limits_are_finite_and_known(limits):
    with pytest.raises(ValidationError):
        Limits(**limits)


def test_a_planning_and_an_acting_model_share_one_budget():
    bot = Bot(ScriptedModel({"action": [CRAFT, CRAFT]}), calls=2)
    planner = Asker(ScriptedModel(lambda request: {"title": request.name}), bot.meter, bot.journal)
    assert planner.ask(Question("plan", "", "", {"type": "object"}, dict)) == {"title": "plan"}
    bot.ask()
    with pytest.raises(OutOfBudget):
        bot.ask()


def test_what_the_rules_refuse_goes_back_to_the_model():
    def read(data):
        if data == CRAFT:
            raise Rejected("There are no planks for sticks.", fault="unsound")
        return data

    bot = Bot(ScriptedModel([CRAFT, MINE]))
    assert bot.asker.ask(Question("action", "", "", SCHEMA, read)) == MINE
    assert "no planks" in bot.asker.model.requests[1].feedback
    assert bot.meter.replies == {"action": {"unsound": 1, "ok": 1}}


def test_a_script_that_runs_out_says_so():
    with pytest.raises(Unavailable, match="no `action` reply left"):
        Bot(ScriptedModel({"plan": [{}]})).ask()


STORMY = [error(400, "No schemas"), error(429, "Wait"), "a", "b", "c", completion("<think>", "length"), CRAFT]


def test_the_journal_holds_each_exact_prompt_and_the_fixed_part_once():
    with FakeEndpoint(STORMY) as fake:
        bot = Bot(Endpoint("m", fake.url))
        bot.ask(attempts=9)
        bot.ask(fixed="New rules.")
    calls, fixed = bot.events("model_call"), None
    assert sum("fixed" in call for call in calls) == 2
    for call, request in zip(calls, fake.requests, strict=True):
        fixed = call.get("fixed", fixed)
        user = "\n\n".join(filter(None, (call["changing"], call["feedback"], call["reminder"])))
        assert [message["content"] for message in request["messages"]] == [fixed, user]


@pytest.mark.parametrize(
    ("last", "limits"), [(CRAFT, {"tokens": 12_000}), (CRAFT, {"calls": 9}), (error(401, "No"), {})]
)
def test_recorded_replies_give_the_same_events_and_the_same_end_without_waiting(last, limits):
    with FakeEndpoint([*STORMY, last]) as fake:
        played = Bot(Endpoint("m", fake.url, input_price=1), **limits)
        end = ask_until_stopped(played)
    replayed = Bot(RecordedModel(played.journal.events), **limits)
    assert repr(ask_until_stopped(replayed)) == repr(end)
    assert replayed.journal.events == played.journal.events
    assert (played.waits, replayed.waits, replayed.asker.model.remaining) == ([1], [], 0)


def test_an_altered_reply_shows_at_its_own_event():
    played = Bot(ScriptedModel([CRAFT]))
    played.ask()
    altered = played.journal.events[0] | {"reply": CRAFT_TEXT.replace("4", "8")}
    replayed = Bot(RecordedModel([altered]))
    replayed.ask()
    assert [key for key, value in replayed.journal.events[0].items() if altered[key] != value] == ["reply_crc"]


def test_a_replay_that_asks_for_more_than_was_recorded_is_stopped():
    with pytest.raises(Unavailable, match="no reply for this `action`"):
        Bot(RecordedModel([])).ask()


def test_a_damaged_record_is_bad_input():
    with pytest.raises(BadInput, match="no usable `model`"):
        RecordedModel([{"type": "model_call", "tick": 3}])
