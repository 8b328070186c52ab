"""What an endpoint's trouble means. Few endpoints share error codes, so their words are read too."""

import re
from typing import Literal

from minebrain.llm.client import FailedRequest

Cause = Literal[
    "key", "quota", "model", "address", "context", "temperature", "length", "format", "busy", "slow", "unreachable",
    "responses", "effort", "rate", "cut_off", "invalid", "filtered",
]  # fmt: skip

CONTEXT_MEND = (
    "Give the model a larger context (Ollama: set OLLAMA_CONTEXT_LENGTH=8192 and restart it; "
    "llama-server: -c 8192), or use the compact prompt."
)
_OTHER_MODEL = "Check that it serves chat completions, or choose another model."
MENDS: dict[Cause, str] = {
    "key": "Put a valid API key in OPENAI_API_KEY, or in the variable that the config names.",
    "quota": "The account's quota is used up. Add credit, or choose another model.",
    "model": "Check the model's name. With Ollama, `ollama list` shows the names and `ollama pull` fetches one.",
    "address": "Check the base URL, which usually ends in /v1.",
    "context": CONTEXT_MEND,
    "temperature": _OTHER_MODEL,
    "length": _OTHER_MODEL,
    "format": _OTHER_MODEL,
    "responses": "Check that the endpoint serves /responses for this model, or choose another model.",
    "effort": "Leave model.reasoning_effort out, or give a value that the model takes.",
    "rate": "One request is more than the account may send in a minute. Use the compact prompt, or raise that limit.",
    "busy": "Try again later, or choose another model.",
    "slow": "If the model is just slow, raise its `timeout` or use the compact prompt.",
    "unreachable": "Check that the model's server is running, and that the base URL is right.",
}

_BY_KIND: dict[str, Cause] = {"timeout": "slow", "connection": "unreachable", "dropped": "busy", "garbled": "address"}
_QUOTA = r"insufficient.(quota|balance|credit|funds)|exceeded your current quota|credit balance|billing.hard.limit"
# In order: an error about context also speaks of tokens, and a model's name may hold any of the later words.
_WORDS: tuple[tuple[Cause, str], ...] = (
    ("responses", r"v1/responses|responses (api|endpoint)"),
    ("filtered", r"content.filter|content management policy"),
    ("cut_off", r"output limit was reached|higher max_|max completion tokens reached"),
    ("key", r"(invalid|incorrect|missing).{0,12}api.?key|api.?key.{0,12}(invalid|not valid)|authentication"),
    ("model", r"(unknown|valid|no such) model|model(:? \S+)?.(was |is |does )?not.(found|exist)"),
    ("context", r"context.(length|size|window)|maximum context|prompt is too long|too many tokens|n_ctx"),
    ("effort", r"reasoning.effort|does not support thinking"),
    ("temperature", r"temperature"),
    ("length", r"max_(completion_|output_|new_)?tokens"),
    ("format", r"response.format|json.(schema|object|mode)|schema|structured output|\btools?\b|tool_|function|grammar"),
)


def cause_of(trouble: FailedRequest) -> Cause:
    if trouble.kind != "status":
        return _BY_KIND[trouble.kind]
    words, status = trouble.words, trouble.status
    if "json_validate_failed" in words:  # Groq checks the reply itself
        return "cut_off" if _was_cut_off(trouble) else "invalid"
    if "request too large" in words and "tokens per min" in words:
        return "rate"
    # Gemini words its limit per minute as a quota. It says when to come back even if the day's is used up.
    will_pass = trouble.retry_after is not None and not re.search(r"perday|limit: 0\b|insufficient", words)
    if status == 402 or (
        re.search(_QUOTA, words) and not (will_pass or ("perminute" in words and trouble.retry_after is None))
    ):
        return "quota"
    if status in (408, 409, 425, 429):
        return "busy"
    if status == 401:
        return "key"
    named = next((cause for cause, pattern in _WORDS if re.search(pattern, words)), None)
    if status == 403:
        return "model" if named == "model" else "key"
    if status >= 500:
        # Local servers answer 500 to what they cannot do.
        return named if status in (500, 501) and named in ("context", "format") else "busy"
    if named:
        return named
    if status == 413:
        return "context"
    if status in (400, 415, 422):
        return "format"  # a refusal without a reason: a plainer request may pass
    return "address" if status else "busy"


def room_for_a_reply(trouble: FailedRequest, allowance: int) -> int | None:
    """How many tokens the reply may have, where the error's numbers tell."""
    words = re.sub(r"(?<=\d),(?=\d{3})", "", trouble.words)
    if rate := re.search(r"limit (\d{1,9}), requested (\d{1,9})", words):
        return allowance + int(rate[1]) - int(rate[2])
    context = re.search(r"context length (?:is|of) (?:only )?(\d{1,9})", words)
    prompt = re.search(
        r"(?:prompt contains (?:at least )?|\b(?=\d{1,9} (?:input tokens|in the messages)))(\d{1,9})", words
    )
    return int(context[1]) - int(prompt[1]) if context and prompt else None


def _was_cut_off(trouble: FailedRequest) -> bool:
    written = trouble.generation.strip()
    return not written or "max completion tokens" in written or written.count("{") > written.count("}")


def described(trouble: FailedRequest, timeout: float) -> str:
    """What the endpoint did, to follow its name."""
    match trouble.kind:
        case "timeout":
            return f"did not answer within {timeout:g} s"
        case "connection":
            return f"cannot be reached ({trouble.message})"
        case "dropped":
            return f"broke off ({trouble.message})"
        case "garbled":
            return f"answered with {trouble.message}"
    return f"answered {trouble.status or 'with an error'}" + (f" ({trouble.message})" if trouble.message else "")
