"""Finding the one JSON object in what a model wrote. Time is linear in the length of the text."""

import json
import math
import re
from collections.abc import Collection, Iterator
from typing import Any

from minebrain.llm.faults import Rejected
from minebrain.llm.schema import ACTION_TAG
from minebrain.llm.validation import MAX_DEPTH, objects_in
from minebrain.text import one_line

MAX_REPLY_CHARS = 400_000

_THOUGHT_WORDS = "think|thinking|thought|reasoning|reflection"
_THOUGHT_MARK = re.compile(
    rf"(?P<opens><\s{{0,3}}(?:{_THOUGHT_WORDS})(?:\s[^<>]{{0,80}})?>|\[think\]|◁think▷|<\|channel\|>analysis)"
    rf"|<\s{{0,3}}/\s{{0,3}}(?:{_THOUGHT_WORDS})\s{{0,3}}>|\[/think\]|◁/think▷|<\|channel\|>final",
    re.IGNORECASE,
)
_OBJECT_START = re.compile(r"""\{\s*+(?:["'}]|\w++\s*+:|//)""")
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}\[\]]', re.DOTALL)


def read_reply(text: str, keys: Collection[str] = ()) -> dict[str, Any]:
    """The reply's object. Beside one that mentions any of `keys`, objects that do not are taken for prose."""
    if len(text) > MAX_REPLY_CHARS:
        raise Rejected(f"The reply is longer than {MAX_REPLY_CHARS:,} characters. Be brief.", "cut_off")
    answer = without_thoughts(text)
    if not answer:
        what = "held thinking but no answer after it" if text.strip() else "was empty"
        raise Rejected(f"The reply {what}.", "blank")
    found = list(_objects(answer))
    words = (*keys, ACTION_TAG)
    meant = [source for source in found if any(word in source for word in words)] or found
    if not meant:
        raise Rejected("The reply held no JSON object.", "not_json")
    if len(meant) > 1:
        raise Rejected(f"The reply holds {len(meant)} answers. Give exactly one JSON object.", "several")
    data = _parsed(meant[0])
    objects_in(data)  # refuses what is too large, before anything walks it
    # Some servers pass a tool call on as text.
    if data.keys() in ({"name", "arguments"}, {"name", "parameters"}) and "name" not in keys:
        inner = data.get("arguments", data.get("parameters"))
        return inner if isinstance(inner, dict) else data
    return data


def without_thoughts(text: str) -> str:
    """What lies outside thinking. An unclosed mark hides all after it, and an unopened one all before it."""
    text = text.strip()
    if _is_json(text):  # then a mark is inside a string, and only talked about
        return text
    said: list[str] = []
    depth = start = 0
    for mark in _THOUGHT_MARK.finditer(text):
        if depth == 0:
            said.append(text[start : mark.start()])
        start = mark.end()
        if mark["opens"]:
            depth += 1
        elif depth:
            depth -= 1
        else:
            said.clear()
    return "\n".join(said if depth else [*said, text[start:]]).strip()


def _is_json(text: str) -> bool:
    try:
        return text.startswith("{") and next(_objects(text), "") == text and bool(_parsed(text))
    except Rejected:
        return False


def _objects(text: str) -> Iterator[str]:
    """The source of each outermost object. One that never closes runs to the end, so no part of it passes as whole."""
    end = 0
    while start := _OBJECT_START.search(text, end):
        depth, end = 0, len(text)
        for token in _STRING_OR_BRACKET.finditer(text, start.start()):
            depth += (token[0] in ("{", "[")) - (token[0] in ("}", "]"))
            if depth > MAX_DEPTH:
                raise Rejected(f"The JSON is nested more than {MAX_DEPTH} deep.", "not_json")
            if depth == 0:
                end = token.end()
                break
        yield text[start.start() : end]


def _parsed(source: str) -> dict[str, Any]:
    try:
        data: dict[str, Any] = json.loads(
            source,
            strict=False,  # a line break inside a string does no harm
            object_pairs_hook=_without_twins,
            parse_constant=_finite,
            parse_float=_finite,
            parse_int=_whole,
        )
    except json.JSONDecodeError as error:
        before = one_line(source[max(error.pos - 30, 0) : error.pos + 10])
        raise Rejected(f"The JSON is broken near `{before}`: {error.msg}.", "not_json") from None
    return data


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            if key == ACTION_TAG or (isinstance(value, dict) and ACTION_TAG in value):
                raise Rejected("The reply holds more than one action. Give exactly one.", "several")
            raise Rejected(f'The JSON gives "{one_line(key, 40)}" twice.', "not_json")
        data[key] = value
    return data


def _finite(source: str) -> float:
    if not math.isfinite(number := float(source)):
        raise Rejected(f"{one_line(source, 20)} is not a number that can be used.", "not_json")
    return number


def _whole(source: str) -> int:
    _finite(source)
    return int(source)
