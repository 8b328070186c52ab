import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from minebrain.llm import Endpoint, NoUsableReply, Rejected, ScriptedModel
from minebrain.llm.replies import MAX_REPLY_CHARS, read_reply
from tests.endpoint import FakeEndpoint, Response, completion, tool_calls
from tests.llm.scene import CRAFT, CRAFT_TEXT, MINE, MINE_TEXT, Bot, acting

ONE, OTHER = json.dumps(CRAFT["action"]), json.dumps(MINE["action"])
UNTIDY = {
    "a fence": f"```json\n{CRAFT_TEXT}\n```",
    "prose": f"Sure! I'll use {{braces}} and a \" quote.\n{CRAFT_TEXT}\nGood luck :}}",
    "prose that quotes the inventory": f'I hold {{"oak_planks": 2}}, so: {CRAFT_TEXT}',
    "a list of one": f"[{CRAFT_TEXT}]",
    "thinking": f"<think>Maybe {MINE_TEXT}</think>{CRAFT_TEXT}",
    "thinking that the template opened": f"Maybe {MINE_TEXT}</think>\n{CRAFT_TEXT}",
    "thinking twice": f"<think>{MINE_TEXT}</think><THINKING>{MINE_TEXT}</THINKING>{CRAFT_TEXT}",
    "thinking within thinking": f"<think><think>a</think>{MINE_TEXT}</think>{CRAFT_TEXT}",
    "an afterthought": f"{CRAFT_TEXT}<think>or {MINE_TEXT}",
    "Mistral's thinking": f"[THINK]{MINE_TEXT}[/THINK]{CRAFT_TEXT}",
    "channels": f"<|channel|>analysis<|message|>{MINE_TEXT}<|end|><|channel|>final<|message|>{CRAFT_TEXT}",
    "reasoning sent apart": completion(CRAFT_TEXT, reasoning_content=MINE_TEXT),
    "content in parts": completion([{"type": "thinking", "text": MINE_TEXT}, {"type": "text", "text": CRAFT_TEXT}]),
    "a tool call": tool_calls(CRAFT, content="Crafting now."),
    "a tool call and its echo": tool_calls(CRAFT, content=CRAFT_TEXT),
    "a tool call as text": f'<tool_call>{{"name": "action", "arguments": {CRAFT_TEXT}}}</tool_call>',
    "half an emoji": f"\ud83d {CRAFT_TEXT}",
    "nonsense for usage": Response({**completion(CRAFT_TEXT).body, "usage": {"prompt_tokens": "many"}}),
}
UNUSABLE = {
    "two objects": (f"{MINE_TEXT}\n{CRAFT_TEXT}", "several", "2 answers"),
    "a list of two": (f"[{MINE_TEXT}, {CRAFT_TEXT}]", "several", "2 answers"),
    "two fences": (f"```\n{MINE_TEXT}\n```\nthen\n```\n{CRAFT_TEXT}\n```", "several", "2 answers"),
    "a second that breaks off": (MINE_TEXT + CRAFT_TEXT[:50], "several", "2 answers"),
    "a list for the action": (f'{{"action": [{ONE}, {OTHER}]}}', "several", "2 actions"),
    "a second field": (f'{{"action": {ONE}, "then": {OTHER}}}', "several", "2 actions"),
    "the action twice": (f'{{"action": {ONE}, "action": {OTHER}}}', "several", "more than one action"),
    "two tool calls": (tool_calls(MINE, CRAFT), "several", "2 answers"),
    "a tool call and another in words": (tool_calls(MINE, content=CRAFT_TEXT), "several", "2 answers"),
    "a near name": (acting("mine_blocks", block="dirt"), "unknown_action", '"mine_blocks". Did you mean mine_block?'),
    "a far name": (acting("fly"), "unknown_action", "mine_block, craft, chat, tunnel"),
    "a name for the action": ({"action": "craft"}, "unknown_action", "action must be one object whose action_type"),
    "no wrapper": (ONE, "arguments", "lacks action"),
    "a missing argument": (acting("craft"), "arguments", "action lacks item"),
    "a null for what is needed": (acting("craft", item=None), "arguments", "action.item must be text, not null"),
    "a strange argument": (acting("craft", item="stick", n=2), "arguments", 'no field "n"; it takes item'),
    "words for a number": (acting("craft", item="stick", count="4"), "arguments", 'a whole number, not "4"'),
    "too many": (acting("craft", item="stick", count=99), "arguments", "action.count must be at most 64, not 99"),
    "too deep a tunnel": (acting("tunnel", direction="north", depth=0), "arguments", "depth must be at least 1"),
    "no such direction": (acting("tunnel", direction="up"), "arguments", 'cannot be "up". Use north or south'),
    "an argument twice": ('{"action": {"action_type": "chat", "text": "a", "text": "b"}}', "not_json", '"text" twice'),
    "NaN": (CRAFT_TEXT.replace("4", "NaN"), "not_json", "NaN is not a number"),
    "an endless number": (CRAFT_TEXT.replace("4", "9" * 9000), "not_json", "is not a number"),
    "deep nesting": ('{"action":' + "[" * 50_000, "not_json", "nested"),
    "single quotes": (str(CRAFT), "not_json", "broken near"),
    "an unclosed wrapper": (f'{{"plan": {CRAFT_TEXT}', "not_json", "broken near"),
    "only prose": ("I would craft sticks.", "not_json", "no JSON object"),
    "blank": (" \n", "blank", "empty"),
    "null": (completion(None), "blank", "empty"),
    "only thinking": (f"<think>{MINE_TEXT}</think>", "blank", "no answer"),
    "thinking that never ends": (f"<think>{MINE_TEXT}", "blank", "no answer"),
    "an action before the end of thinking": (f"{MINE_TEXT}</think>", "blank", "no answer"),
    "only reasoning sent apart": (completion("", reasoning_content=MINE_TEXT), "blank", "empty"),
    "a refusal": (completion(None, refusal="I can't help with killing."), "refused", "refusal"),
    "a filter": (completion(MINE_TEXT, "content_filter"), "refused", "refusal"),
    "cut off": (completion(MINE_TEXT[:30], "length"), "cut_off", "cut off"),
    "cut off, perhaps while thinking": (completion(MINE_TEXT, "length"), "cut_off", "cut off"),
}


@pytest.mark.parametrize("reply", UNTIDY.values(), ids=UNTIDY)
def test_an_untidy_reply_is_read(reply):
    with FakeEndpoint([reply]) as fake:
        assert Bot(Endpoint("m", fake.url)).ask(attempts=1) == CRAFT


@pytest.mark.parametrize(("reply", "fault", "told"), UNUSABLE.values(), ids=UNUSABLE)
def test_an_unusable_reply_runs_nothing_and_the_model_is_told_why(reply, fault, told):
    with FakeEndpoint([reply, CRAFT]) as fake:
        bot = Bot(Endpoint("m", fake.url))
        bot.ask()
    assert bot.acted_on == [CRAFT]
    assert bot.meter.replies["action"] == {fault: 1, "ok": 1}
    first, second = (request["messages"] for request in fake.requests)
    assert second[0] == first[0]
    assert second[1]["content"].startswith(first[1]["content"])
    assert told in second[1]["content"]


def test_the_bot_can_talk_about_think_tags():
    reply = acting("chat", text="</think> ends a <think> block {")
    assert Bot(ScriptedModel([reply])).ask() == reply


def test_the_nulls_of_strict_mode_mean_the_defaults():
    reply = acting("mine_block", block="oak_log", count=None)
    assert Bot(ScriptedModel([reply])).ask() == MINE


@pytest.mark.parametrize(
    "piece", ["{", '{"', "{a:", "{}", '"', "\\", "<think>", "</think>", "<think ", "{ ", '{"a":"\\']
)
def test_the_longest_reply_of_one_repeated_piece_is_refused(piece):
    with pytest.raises(Rejected):
        read_reply(piece * (MAX_REPLY_CHARS // len(piece)))


PIECES = ["{", "}", "[", "]", '"', "\\", ":", ",", "```", "null", "1e999", '"action"', '"action_type"', '"craft"', ONE]
NOISE = st.lists(st.sampled_from([*PIECES, CRAFT_TEXT, MINE_TEXT]) | st.text(max_size=4)).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["craft", "tunnel", "north"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(["action_type", "item", "depth", "direction", "key", "value"]), inner)
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(NOISE | VALUES.map(lambda action: json.dumps({"action": action})))
def test_any_reply_gives_one_real_action_or_none(text):
    bot = Bot(ScriptedModel([text]))
    with contextlib.suppress(NoUsableReply):
        assert bot.ask(attempts=1)["action"]["action_type"] in ("craft", "mine_block", "tunnel")
    assert bot.meter.replies["action"].total() == 1


@settings(derandomize=True, deadline=None)
@given(NOISE, st.sampled_from(["<think>", ""]))
def test_nothing_that_is_thought_changes_the_answer(thought, opening):
    assert read_reply(f"{opening}{thought}</think>\n{CRAFT_TEXT}") == CRAFT


def test_a_model_that_gets_stuck_in_a_list_is_told_to_be_brief():
    with pytest.raises(Rejected, match="more than 5,000 values"):
        read_reply(json.dumps({"action": {"action_type": "go_to", "position": ["a"] * 70_000}}))
