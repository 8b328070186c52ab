"""Errors and replies in the shapes that hosted providers are reported to send, from a loopback fake."""

import json

import pytest

from minebrain import BadInput, Config, Unavailable
from minebrain.api.factory import open_endpoint
from minebrain.config.loading import validated
from minebrain.llm import Endpoint, NoUsableReply
from tests.endpoint import FakeEndpoint, Response, completion, error, mode_of
from tests.llm.scene import CRAFT, CRAFT_TEXT, Bot


def asked(replies, **settings):
    with FakeEndpoint(replies) as fake:
        bot = Bot(open_endpoint(Config(model={"name": "any", "base_url": fake.url, **settings}).model))
        assert bot.ask() == CRAFT
    return bot, fake


def allowances(fake):
    return [body["max_tokens"] for body in fake.requests]


def gemini_429(quota):
    details = [{"violations": [{"quotaId": quota}]}, {"@type": "google.rpc.RetryInfo", "retryDelay": "37s"}]
    message = "You exceeded your current quota, please check your plan and billing details. " + "More words. " * 300
    return Response([{"error": {"code": 429, "message": message, "details": details}}], 429)


def test_a_delay_is_read_from_the_end_of_a_long_error():
    assert asked([gemini_429("GenerateRequestsPerMinutePerProjectPerModel"), CRAFT])[0].waits == [37]


def test_the_quota_of_a_day_is_not_waited_for():
    with pytest.raises(Unavailable, match="quota is used up"):
        asked([gemini_429("GenerateRequestsPerDayPerProjectPerModel"), CRAFT])


def groq_400(generation):
    body = {"message": "Failed to generate JSON.", "code": "json_validate_failed", "failed_generation": generation}
    return Response({"error": body}, 400)


@pytest.mark.parametrize(
    "cut_off",
    [
        error(400, "Could not finish the message because max_tokens or model output limit was reached."),
        groq_400("max completion tokens reached before generating a valid document"),
        groq_400(CRAFT_TEXT[:30]),
    ],
)
def test_a_reply_that_is_cut_off_by_an_error_gets_more_room_in_the_same_format(cut_off):
    _, fake = asked([cut_off, CRAFT])
    assert (allowances(fake), mode_of(fake.requests[1])) == ([2048, 8192], "schema")


def test_a_reply_that_the_endpoint_found_invalid_is_only_asked_for_again():
    _, fake = asked([groq_400("Sure, sticks."), CRAFT])
    assert (allowances(fake), mode_of(fake.requests[1])) == ([2048, 2048], "schema")


def too_large(status, requested):
    return error(status, f"Request too large for `m` on tokens per minute (TPM): Limit 6000, Requested {requested}.")


def vllm_400(prompt):
    message = f"maximum context length is 4096 tokens. However, you requested 2048 output tokens and your {prompt}"
    return error(400, message)


@pytest.mark.parametrize(
    ("refusal", "allowance"),
    [
        (too_large(413, 7048), 936),
        (too_large(429, 7048), 936),
        (vllm_400("prompt contains 3700 input tokens"), 332),
        (vllm_400("prompt contains at least 2049 input tokens"), 1024),
    ],
)
def test_the_allowance_shrinks_to_what_fits(refusal, allowance):
    assert allowances(asked([refusal, CRAFT])[1]) == [2048, allowance]


@pytest.mark.parametrize("refusal", [too_large(413, 9000), vllm_400("prompt contains 5000 input tokens")])
def test_a_prompt_that_cannot_fit_stops_the_run_with_the_mend(refusal):
    with pytest.raises(Unavailable, match="compact prompt"):
        asked([refusal, CRAFT])


def test_azures_version_is_sent_and_no_other_query_is_taken(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "azure-secret")
    with FakeEndpoint([CRAFT]) as fake:
        url = f"{fake.url}/chat/completions?api-version=2025-04-01-preview"
        Bot(open_endpoint(Config(model={"name": "any", "base_url": url}).model)).ask()
    assert fake.paths == ["/v1/chat/completions?api-version=2025-04-01-preview"]
    assert fake.headers[0]["api-key"] == "azure-secret"
    with pytest.raises(BadInput, match="Leave keys out"):
        validated({"model": {"base_url": f"{url}&key=secret"}})


def test_a_content_filter_is_a_refusal_and_no_fault_of_the_format():
    with (
        FakeEndpoint([error(400, "The response was filtered.", "content_filter")]) as fake,
        pytest.raises(NoUsableReply),
    ):
        Bot(Endpoint("any", fake.url)).ask()
    assert [mode_of(body) for body in fake.requests] == ["schema"] * 3


def test_the_cause_is_read_from_what_a_router_passes_on():
    raw = json.dumps({"error": {"message": "temperature is not supported"}})
    bot, fake = asked(
        [Response({"error": {"message": "Provider returned error", "metadata": {"raw": raw}}}, 400), CRAFT]
    )
    assert "temperature is not supported" in bot.notices
    assert ("temperature" in fake.requests[1], mode_of(fake.requests[1])) == (False, "schema")


@pytest.mark.parametrize("read", [2050, 1502])
def test_a_prompt_that_is_cut_to_half_the_context_stops_the_run(read):
    with FakeEndpoint([completion(CRAFT_TEXT, usage=(read, 20))]) as fake:
        bot = Bot(Endpoint("any", fake.url))
        with pytest.raises(Unavailable, match="OLLAMA_CONTEXT_LENGTH"):
            [bot.ask(fixed="word " * words) for words in (4300, 4400)]


@pytest.mark.parametrize(("prices", "money"), [({"cached_price": 1}, 0.0028), ({}, 0.01)])
def test_cached_tokens_cost_their_own_price(prices, money):
    reply = completion(CRAFT_TEXT, usage=(1000, 20))
    reply.body["usage"]["prompt_tokens_details"] = {"cached_tokens": 800}
    assert asked([reply], input_price=10, **prices)[0].meter.money == pytest.approx(money)


def test_the_reasoning_effort_is_sent_until_it_is_refused():
    _, fake = asked([error(400, "Unsupported parameter: 'reasoning_effort'"), CRAFT], reasoning_effort="low")
    assert [body.get("reasoning_effort") for body in fake.requests] == ["low", None]


@pytest.mark.parametrize(
    ("mode", "answer"),
    [
        ("schema", {"type": "message", "content": [{"type": "output_text", "text": CRAFT_TEXT}]}),
        ("tool", {"type": "function_call", "name": "action", "arguments": CRAFT_TEXT}),
    ],
)
def test_a_model_that_needs_the_responses_api_gets_it(mode, answer):
    thought, usage = {"type": "reasoning", "summary": []}, {"input_tokens": 100, "output_tokens": 50}
    replies = [
        error(404, "This model is only supported in v1/responses and not in v1/chat/completions."),
        Response({"output": [thought], "incomplete_details": {"reason": "max_output_tokens"}, "usage": usage}),
        Response({"output": [thought, answer], "error": None, "usage": usage}),
    ]
    bot, fake = asked(replies, mode=mode, reasoning_effort="low")
    body = fake.requests[2]
    assert fake.paths[1:] == ["/v1/responses"] * 2
    assert (body["max_output_tokens"], body["reasoning"], body["store"]) == (8192, {"effort": "low"}, False)
    assert (body["text"]["format"] if mode == "schema" else body["tool_choice"])["name"] == "action"
    assert bot.meter.tokens == 300
