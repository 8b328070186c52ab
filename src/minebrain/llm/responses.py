"""OpenAI's Responses API, which some models need, translated from and to Chat Completions."""

from typing import Any

from minebrain.llm.bodies import at, entries

FINISH_REASONS = {"max_output_tokens": "length", "content_filter": "content_filter"}


def as_responses_request(chat: dict[str, Any]) -> dict[str, Any]:
    body = {"model": chat["model"], "input": chat["messages"], "store": False}
    body["max_output_tokens"] = chat.get("max_tokens") or chat["max_completion_tokens"]
    if "temperature" in chat:
        body["temperature"] = chat["temperature"]
    if "reasoning_effort" in chat:
        body["reasoning"] = {"effort": chat["reasoning_effort"]}
    if wanted := chat.get("response_format"):
        body["text"] = {"format": {"type": wanted["type"], **wanted.get("json_schema", {})}}
    if tools := chat.get("tools"):
        body["tools"] = [{"type": "function", "strict": False, **tool["function"]} for tool in tools]
        body["tool_choice"] = {"type": "function", **chat["tool_choice"]["function"]}
    return body


def as_chat_completion(response: object) -> object:
    """What is no response, such as an error, stays as it is."""
    if at(response, "error") or not isinstance(output := at(response, "output"), list):
        return response
    parts = [part for item in output if at(item, "type") == "message" for part in entries(at(item, "content"))]
    message = {
        "content": [{"type": "text", "text": at(part, "text")} for part in parts],
        "refusal": [{"type": "text", "text": at(part, "refusal")} for part in parts],
        "tool_calls": [{"function": item} for item in output if at(item, "type") == "function_call"],
    }
    usage = at(response, "usage")
    return {
        "choices": [
            {"message": message, "finish_reason": FINISH_REASONS.get(str(at(response, "incomplete_details", "reason")))}
        ],
        "usage": {
            "prompt_tokens": at(usage, "input_tokens"),
            "completion_tokens": at(usage, "output_tokens"),
            "prompt_tokens_details": at(usage, "input_tokens_details"),
            "completion_tokens_details": at(usage, "output_tokens_details"),
        },
    }
