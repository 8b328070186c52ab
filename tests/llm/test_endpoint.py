import itertools
import json
import subprocess
import sys
import threading
import time
from email.utils import formatdate

import pytest

from minebrain.errors import BadInput, Unavailable
from minebrain.llm import Asker, Cancelled, Endpoint, NoUsableReply, check_model
from minebrain.llm.tokens import estimate_tokens
from tests.endpoint import FakeEndpoint, Response, completion, error, mode_of, name_of, prompt_of
from tests.llm.scene import CRAFT, CRAFT_TEXT, Bot, acting
from tests.llm.strict_rules import strict_faults

KEY = "sk-test-0123456789abcdef"
LONG_PROMPT = "Cut four logs, then make a table. " * 500


def test_a_request_holds_a_strict_named_schema_and_the_settings():
    with FakeEndpoint([CRAFT]) as fake:
        Bot(Endpoint("tiny", fake.url, KEY, temperature=0.7, max_tokens=300)).ask()
    (request,) = fake.requests
    assert (request["model"], request["temperature"], request["max_tokens"]) == ("tiny", 0.7, 300)
    assert name_of(request) == "action"
    assert request["response_format"]["json_schema"]["strict"] is True
    assert strict_faults(request["response_format"]["json_schema"]["schema"]) == []
    assert fake.headers[0]["Authorization"] == f"Bearer {KEY}"


def test_a_local_endpoint_needs_no_key_and_is_not_sent_one_that_lies_about(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with FakeEndpoint([CRAFT]) as fake:
        assert Bot(Endpoint("m", f"{fake.url}/chat/completions/")).ask(changing="half an emoji: \ud83d") == CRAFT
    assert KEY not in str(fake.headers[0])


def test_importing_the_package_leaves_openai_unimported():
    code = "import sys, minebrain.llm; sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize("url", ["localhost:11434", "ftp://127.0.0.1", "http://", "http://[::1", "http://127.0.0.1:x"])
def test_a_base_url_that_is_no_address_is_bad_input(url):
    with pytest.raises(BadInput, match="Write it like"):
        Endpoint("m", url)


def test_a_key_with_a_line_break_is_bad_input():
    with pytest.raises(BadInput, match="Copy it again"):
        Endpoint("m", "http://127.0.0.1:1/v1", "sk-abc\ndef")


REFUSALS = {
    "no schemas": ({"schema"}, error(400, "Invalid schema for response_format 'action': recursive"), "tool"),
    "DeepSeek": ({"schema", "tool"}, error(400, "This response_format type is unavailable now"), "json"),
    "no reason given": ({"schema", "tool", "json"}, error(422, "Unprocessable"), "text"),
    "a 500 from a local server": ({"schema", "tool"}, error(500, "tools param requires --jinja flag"), "json"),
    "a router": ({"schema", "tool"}, error(404, "No endpoints found that support tool use"), "json"),
    "LM Studio's plain error": (
        {"schema", "tool", "json"},
        Response({"error": "'response_format.type' must be"}, 400),
        "text",
    ),
}


@pytest.mark.parametrize(("refused", "refusal", "working"), REFUSALS.values(), ids=REFUSALS)
def test_a_refused_format_falls_back_and_is_remembered(refused, refusal, working):
    with FakeEndpoint(lambda body: refusal if mode_of(body) in refused else CRAFT) as fake:
        bot = Bot(Endpoint("m", fake.url))
        assert bot.ask(attempts=1) == bot.ask(attempts=1) == CRAFT
    assert [mode_of(body) for body in fake.requests] == [*["schema", "tool", "json"][: len(refused)], working, working]
    assert len(bot.events("notice")) == len(refused)
    assert bot.meter.calls == len(fake.requests)
    assert all("json" in prompt_of(body).lower() for body in fake.requests if mode_of(body) == "json")


def test_two_requests_that_are_refused_together_fall_back_one_step():
    def refusing(body):
        if len(fake.requests) == 1:
            Bot(endpoint).ask()  # the chat desk asks while the first request is still under way
        return error(400, "No schemas") if mode_of(body) == "schema" else CRAFT

    with FakeEndpoint(refusing) as fake:
        endpoint = Endpoint("m", fake.url)
        Bot(endpoint).ask()
    assert [mode_of(body) for body in fake.requests] == ["schema", "schema", "tool", "tool"]


def test_an_endpoint_that_ignores_the_schema_is_asked_by_tool_call():
    with FakeEndpoint(lambda body: CRAFT if mode_of(body) == "tool" else "I suggest sticks.") as fake:
        bot = Bot(Endpoint("m", fake.url))
        assert bot.ask() == bot.ask() == CRAFT
    assert [mode_of(body) for body in fake.requests] == ["schema"] * 3 + ["tool"] * 2
    assert "3 replies in a row off the schema" in bot.notices


def test_blank_replies_in_json_mode_lead_to_plain_text():
    with FakeEndpoint(lambda body: "" if mode_of(body) == "json" else CRAFT) as fake:
        assert Bot(Endpoint("m", fake.url, mode="json")).ask() == CRAFT


def test_slips_now_and_then_or_in_what_was_never_sent_keep_the_schema():
    too_long = acting("chat", text="a" * 99)
    with FakeEndpoint(["no", "no", CRAFT, "no", too_long, too_long, too_long, CRAFT]) as fake:
        bot = Bot(Endpoint("m", fake.url))
        bot.ask()
        bot.ask(attempts=5)
    assert {mode_of(body) for body in fake.requests} == {"schema"}


def test_rubbish_for_ever_is_asked_a_bounded_number_of_times():
    with FakeEndpoint(["rubbish"]) as fake, pytest.raises(NoUsableReply, match="no JSON"):
        Bot(Endpoint("m", fake.url)).ask()
    assert len(fake.requests) == 4


def test_refused_parameters_are_mended_and_remembered():
    def reasoning_model(body):
        if "max_tokens" in body:
            return error(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.")
        if "temperature" in body:
            return error(400, "Unsupported value: only the default (1) is supported.", param="temperature")
        if body["max_completion_tokens"] > 1024:
            return error(400, "max_completion_tokens is too large")
        return CRAFT

    with FakeEndpoint(reasoning_model) as fake:
        bot = Bot(Endpoint("m", fake.url))
        assert bot.ask(attempts=1) == bot.ask(attempts=1) == CRAFT
    assert [mode_of(body) for body in fake.requests] == ["schema"] * 5


@pytest.mark.parametrize(
    ("cut_off", "allowances"),
    [("<think>Let me", [500, 2000]), ("", [500, 2000]), ('{"thinking": "and and and', [500, 500])],
)
def test_a_model_cut_off_while_thinking_gets_more_room_and_a_rambler_does_not(cut_off, allowances):
    with FakeEndpoint([completion(cut_off, "length"), CRAFT]) as fake:
        Bot(Endpoint("m", fake.url, max_tokens=500)).ask()
    assert [body["max_tokens"] for body in fake.requests] == allowances


PASSING = {
    "429": (error(429, "Slow down"), [1, 2]),
    "Retry-After": (error(429, "Slow down", headers={"Retry-After": "7"}), [7, 7]),
    "retry-after-ms": (error(429, "Slow down", headers={"retry-after-ms": "250"}), [0.25, 0.25]),
    "a senseless Retry-After": (error(503, "Slow down", headers={"Retry-After": "nan"}), [1, 2]),
    "a limit by the minute": (error(429, "You exceeded your current quota. Slow down, retry in 2s."), [2, 2]),
    "500": (error(500, "Slow down"), [1, 2]),
    "a gateway's page": (Response("<html>Slow down</html>", 502), [1, 2]),
    "an error in a 200": (Response({"error": {"message": "Slow down", "code": 503}}), [1, 2]),
    "an error with no code in a 200": (Response({"error": "Slow down", "choices": None}), [1, 2]),
    "hanging up": (Response(None), [1, 2]),
    "half a response": (Response('{"choices": [', headers={"Content-Length": "500"}), [1, 2]),
}


@pytest.mark.parametrize(("trouble", "waits"), PASSING.values(), ids=PASSING)
def test_passing_trouble_is_waited_out_and_the_model_never_hears_of_it(trouble, waits):
    with FakeEndpoint([trouble, trouble, CRAFT]) as fake:
        bot = Bot(Endpoint("m", fake.url))
        assert bot.ask(attempts=1) == CRAFT
    assert bot.waits == waits
    assert bot.meter.calls == 3
    assert fake.requests[2] == fake.requests[0]


def test_retry_after_may_be_a_date():
    busy = error(429, "Slow down", headers={"Retry-After": formatdate(time.time() + 200, usegmt=True)})
    with FakeEndpoint([busy, CRAFT]) as fake:
        bot = Bot(Endpoint("m", fake.url))
        bot.ask()
    assert 100 < bot.waits[0] <= 200


LASTING = {
    "a bad key": (error(401, f"Incorrect API key provided: {KEY}"), 1, "OPENAI_API_KEY"),
    "a bad key as a 400": (Response([{"error": {"message": "API key not valid."}}], 400), 1, "OPENAI_API_KEY"),
    "a bad key in a 200": (Response({"error": {"message": f"No user {KEY}", "code": 401}}), 1, "OPENAI_API_KEY"),
    "an unknown model": (error(404, "model 'm' not found"), 1, "ollama pull"),
    "an unknown model that sounds like a format": (error(404, "model 'my-tool' not found"), 1, "ollama pull"),
    "no quota": (error(429, "You have run out", "insufficient_quota"), 1, "Add credit"),
    "no balance": (error(402, "Pay"), 1, "Add credit"),
    "a small context": (error(400, "the request exceeds the available context size"), 1, "-c 8192"),
    "a wrong path": (Response("404 page not found", 404), 1, "ends in /v1"),
    "a redirect": (Response("", 307, {"Location": "/v1/chat/completions"}), 1, "base URL"),
    "a web page": (Response("<!doctype html>"), 2, "a web page"),
    "no choices": (Response({"choices": []}), 2, "no chat completion"),
    "an endless response": (Response(itertools.repeat(b" " * 1_000_000)), 2, "more than 4,000,000 bytes"),
    "come back tomorrow": (error(429, "Slow down", headers={"Retry-After": "86400"}), 1, "Try again later"),
    "500 for ever": (error(500, f"Broken by {KEY}"), 6, "Try again later"),
    "400 for ever": (error(400, "No"), 4, "choose another model"),
}


@pytest.mark.parametrize(("trouble", "requests", "mend"), LASTING.values(), ids=LASTING)
def test_lasting_trouble_stops_the_run_with_the_mend_and_without_the_key(trouble, requests, mend):
    with FakeEndpoint([trouble]) as fake, pytest.raises(Unavailable, match=mend) as raised:
        bot = Bot(Endpoint("m", fake.url, KEY))
        bot.ask()
    assert len(fake.requests) == bot.meter.calls == requests
    assert KEY not in f"{raised.value} {json.dumps(bot.journal.events)}"


def test_a_key_that_is_echoed_in_a_reply_reaches_no_journal():
    with FakeEndpoint([acting("chat", text=KEY)]) as fake:
        bot = Bot(Endpoint("m", fake.url, KEY))
        assert bot.ask() == acting("chat", text="[key]")
    assert KEY not in json.dumps(bot.journal.events)


def test_a_server_that_is_not_running_is_told_at_once_and_one_that_stops_is_waited_for():
    with FakeEndpoint([CRAFT]) as fake:
        early, late = Bot(Endpoint("m", fake.url)), Bot(Endpoint("m", fake.url))
        early.ask()
    for bot in (early, late):
        with pytest.raises(Unavailable, match="is running"):
            bot.ask()
    assert (early.waits, late.waits) == ([1, 2, 4, 8, 16], [])


@pytest.mark.parametrize("trickle", [b"", b" "])
def test_a_request_that_hangs_or_trickles_times_out_and_is_charged_in_full(trickle):
    over = threading.Event()

    def stalling():
        while not over.wait(0.01):
            yield trickle

    with FakeEndpoint(lambda _: Response(stalling())) as fake, pytest.raises(Unavailable, match="raise its `timeout`"):
        bot = Bot(Endpoint("m", fake.url, timeout=0.1))
        bot.ask()
    over.set()
    assert bot.meter.tokens > 2048


def test_cancelling_ends_a_wait_and_leaves_the_asker_usable():
    with FakeEndpoint([error(429, "Slow down", headers={"Retry-After": "200"}), CRAFT]) as fake:
        bot = Bot(Endpoint("m", fake.url))
        bot.asker = Asker(bot.asker.model, bot.meter, bot.journal)
        stop_cancelling = bot.journal.subscribe(lambda _: bot.asker.cancel())
        with pytest.raises(Cancelled):
            bot.ask()
        stop_cancelling()
        assert bot.ask() == CRAFT


def ollama(context):
    return lambda body: completion(CRAFT_TEXT, usage=(min(estimate_tokens(prompt_of(body)), context), 20))


def test_a_prompt_that_was_silently_cut_is_not_acted_on():
    with FakeEndpoint(ollama(2048)) as fake, pytest.raises(Unavailable, match="OLLAMA_CONTEXT_LENGTH"):
        bot = Bot(Endpoint("m", fake.url))
        bot.ask(fixed=LONG_PROMPT)
    assert bot.acted_on == []


@pytest.mark.parametrize(("context", "notices"), [(4096, 1), (1000, 1), (8192, 0), (10, 0)])
def test_a_prompt_that_may_have_been_cut_is_reported_once(context, notices):
    with FakeEndpoint(ollama(context)) as fake:
        bot = Bot(Endpoint("m", fake.url))
        assert bot.ask(fixed=LONG_PROMPT) == bot.ask(fixed=LONG_PROMPT) == CRAFT
    assert len(bot.events("notice")) == notices


def waving(context):
    reply = json.dumps(acting("wave"))
    return lambda body: completion(reply, usage=(min(estimate_tokens(prompt_of(body)), context), 20))


@pytest.mark.parametrize(
    ("replies", "verdicts", "mend"),
    [
        (waving(8192), [True, True, True], ""),
        (waving(2048), [True, True, False], "OLLAMA_CONTEXT_LENGTH"),
        (waving(4096), [True, True, False], "OLLAMA_CONTEXT_LENGTH"),
        (["Hello!"], [True, False], "larger instruct model"),
        ([error(401, "No")], [False], "OPENAI_API_KEY"),
    ],
)
def test_the_doctor_finds_what_is_wrong_with_a_model(replies, verdicts, mend):
    with FakeEndpoint(replies) as fake:
        findings = list(check_model(Endpoint("m", fake.url), 4500, print))
    assert [finding.ok for finding in findings] == verdicts
    assert mend in findings[-1].mend


def test_the_doctor_reports_the_short_answer_and_warns_before_it_sends_the_long_prompt():
    told = []
    with FakeEndpoint([{"action": {"action_type": "wave"}}]) as fake:
        for finding in check_model(Endpoint("m", fake.url), 4500, lambda _: told.append(("note", len(fake.requests)))):
            told.append((finding.name, len(fake.requests)))
    assert told == [("model", 1), ("model schema", 1), ("note", 1), ("model context", 2)]
