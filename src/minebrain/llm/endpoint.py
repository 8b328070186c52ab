"""Any OpenAI-compatible endpoint, and what is learned about how it wants to be asked."""

import json
import re
from dataclasses import replace
from typing import Any, Literal

from minebrain.errors import Unavailable
from minebrain.llm.client import ChatClient, Completion, FailedRequest
from minebrain.llm.diagnosis import CONTEXT_MEND, MENDS, Cause, cause_of, described, room_for_a_reply
from minebrain.llm.model import Cost, Model, Reply, Request
from minebrain.llm.tokens import estimate_tokens

Mode = Literal["schema", "tool", "json", "text"]

MODES: dict[Mode, str] = {
    "schema": "a strict schema",
    "tool": "a forced tool call",
    "json": "JSON mode",
    "text": "plain text",
}
OFF_SCHEMA_IN_A_ROW = 3
WAITS = (1, 2, 4, 8, 16)  # seconds before each retry of a request that failed
MAX_RETRY_AFTER = 300
MAX_ALLOWANCE = 32_768
MIN_ALLOWANCE = 128
PROMPT_GROWTH = 64  # tokens that are kept free, since the next prompt may be longer
_MARGIN = 1.1  # on a prompt's size in the worst case, for a tokenizer that we have not seen
_JSON_REMINDER = "Reply with one JSON object and nothing else."  # JSON mode is refused without the word


class Endpoint(Model):
    """Prices are per million tokens. `max_tokens` is the first allowance for a reply, and changes where it must."""

    def __init__(
        self,
        name: str,
        base_url: str | None = None,
        api_key: str | None = None,
        *,
        timeout: float = 180.0,
        temperature: float | None = 0.2,
        max_tokens: int = 2048,
        input_price: float = 0.0,
        output_price: float = 0.0,
        mode: Mode = "schema",
        cached_price: float | None = None,
        reasoning_effort: str | None = None,
    ) -> None:
        self._client = ChatClient(base_url, api_key, timeout)
        if self._client.lacks_key:
            raise Unavailable(
                f"{name} at {self._client.address} needs a key. {MENDS['key']} For a local model, give its base URL."
            )
        self.name = name
        self.label = f"{name} at {self._client.address}"
        self.mode = mode
        self._timeout = timeout
        self._temperature = temperature
        self._prices = (input_price, output_price)
        self._cached_price = input_price if cached_price is None else cached_price
        self._effort = reasoning_effort
        self._last_read = (0, 0)  # what we sent, and what the endpoint counted
        self._allowance = max_tokens
        self._ceiling = MAX_ALLOWANCE
        self._allowance_names = ["max_tokens", "max_completion_tokens"]  # Ollama ignores the second
        self._off_schema = 0
        self._failures = 0
        self._has_answered = False
        self._has_warned = False
        self._undercount = 0  # the most by which the endpoint's count of a prompt has passed ours

    def worst_case(self, request: Request) -> Cost:
        read = int(self._input_estimate(request) * _MARGIN) + self._undercount
        return Cost(read + self._allowance, self._price(read, self._allowance))

    def send(self, request: Request) -> Reply:
        reminder = _JSON_REMINDER if self.mode in ("json", "text") else ""
        blank = Reply(self.label, "", mode=self.mode, reminder=reminder)
        body, used_responses = self._body(request, reminder), self._client.uses_responses
        outcome = self._client.post(body)
        if isinstance(outcome, Completion):
            return self._answered(request, outcome, blank)
        cause = cause_of(outcome)
        if cause in ("cut_off", "invalid", "filtered"):
            return self._withheld(request, outcome, cause, blank)
        has_changed = (body, used_responses) != (self._body(request, reminder), self._client.uses_responses)
        if outcome.kind == "timeout":  # the endpoint may have worked on, and billed it all
            worst = self.worst_case(request)
            blank = self._billed(blank, worst.tokens - self._allowance, self._allowance)
        elif has_changed and cause in ("format", "temperature", "length", "effort", "responses", "rate", "context"):
            # A request on another thread met the same refusal first, and has mended it.
            return replace(blank, ending="retry", text=f"{self.label} {described(outcome, self._timeout)}.")
        return self._troubled(outcome, blank)

    def heed(self, on_schema: bool) -> tuple[str, ...]:
        self._off_schema = 0 if on_schema else self._off_schema + 1
        if self._off_schema >= OFF_SCHEMA_IN_A_ROW and (change := self._fall_back()):
            return (f"{self.label} gave {OFF_SCHEMA_IN_A_ROW} replies in a row off the schema. {change}",)
        return ()

    def _body(self, request: Request, reminder: str) -> dict[str, Any]:
        user_text = f"{request.user_text}\n\n{reminder}" if reminder else request.user_text
        messages = [{"role": "system", "content": request.fixed}, {"role": "user", "content": user_text}]
        for message in messages:  # half an emoji from a player's chat cannot be encoded
            message["content"] = message["content"].encode("utf-8", "replace").decode()
        body: dict[str, Any] = {"model": self.name, "messages": messages, self._allowance_names[0]: self._allowance}
        if self._temperature is not None:
            body["temperature"] = self._temperature
        if self._effort:
            body["reasoning_effort"] = self._effort
        if self.mode == "schema":
            named = {"name": request.name, "strict": True, "schema": request.schema}
            body["response_format"] = {"type": "json_schema", "json_schema": named}
        elif self.mode == "tool":
            function = {"name": request.name, "description": "Give your answer.", "parameters": request.schema}
            body["tools"] = [{"type": "function", "function": function}]
            body["tool_choice"] = {"type": "function", "function": {"name": request.name}}
        elif self.mode == "json":
            body["response_format"] = {"type": "json_object"}
        return body

    def _answered(self, request: Request, completion: Completion, blank: Reply) -> Reply:
        self._failures, self._has_answered = 0, True
        estimate = self._input_estimate(request)
        read = completion.input_tokens or estimate
        written = completion.output_tokens or estimate_tokens(completion.reasoning + completion.text)
        self._undercount = max(self._undercount, read - estimate)
        billed = self._billed(blank, read, written, min(completion.cached_tokens, read))
        reply = replace(billed, text=completion.text, ending=completion.ending)
        if cut := self._truncation(request.estimated_tokens, read, reply):
            return cut
        # A model that rambles gets no more room; one that thinks needs it.
        return self._with_more_room(reply) if completion.ending == "cut_off" and completion.reasoned else reply

    def _withheld(self, request: Request, trouble: FailedRequest, cause: Cause, blank: Reply) -> Reply:
        """Some endpoints answer with an error where it is only the reply that failed."""
        self._failures, self._has_answered = 0, True
        read = self._input_estimate(request)
        if cause == "filtered":
            return replace(self._billed(blank, read, 0), text=trouble.message, ending="refused")
        if cause == "invalid":
            return replace(self._billed(blank, read, estimate_tokens(trouble.generation)), text=trouble.generation)
        return self._with_more_room(replace(self._billed(blank, read, self._allowance), ending="cut_off"))

    def _with_more_room(self, reply: Reply) -> Reply:
        if self._allowance >= self._ceiling:
            return reply
        self._allowance = min(self._allowance * 4, self._ceiling)
        notice = f"{self.label} ran out of room while thinking. Allowing {self._allowance:,} tokens a reply."
        return replace(reply, notices=(notice,))

    def _truncation(self, sent: int, read: int, reply: Reply) -> Reply | None:
        """Ollama cuts a prompt to its context, or to half of that and 2, without a word. Only its count shows that."""
        context = 1 << (read - 1).bit_length()
        fills_context = read >= 256 and (context - read <= 8 or read - context // 2 <= 8)
        (last_sent, last_read), self._last_read = self._last_read, (sent, read)
        # A context of any size gives the same count for two prompts of different lengths.
        is_stuck = read >= 1000 and read == last_read and sent != last_sent
        what = f"{self.label} read only {read:,} tokens of a prompt of about {sent:,}"
        if (fills_context and read < sent * 0.7) or (is_stuck and read < sent * 0.5):
            return replace(reply, ending="unavailable", text=f"{what}. {CONTEXT_MEND}")
        # A better tokenizer, or a count that leaves out a cached prefix, could also explain these.
        if not self._has_warned and ((0 <= context - read <= 8 and 256 <= read < sent) or 256 <= read < sent * 0.5):
            self._has_warned = True
            return replace(reply, notices=(f"{what}, so it may be cutting prompts short. {CONTEXT_MEND}",))
        return None

    def _troubled(self, trouble: FailedRequest, blank: Reply) -> Reply:
        cause = cause_of(trouble)
        what = f"{self.label} {described(trouble, self._timeout)}."
        if change := self._adapt(cause, trouble):
            return replace(blank, ending="retry", text=what, notices=(f"{what} {change}",))
        if (wait := self._wait(cause, trouble)) is not None:
            self._failures += 1
            return replace(
                blank, ending="retry", text=what, wait=wait, notices=(f"{what} Trying again in {wait:.0f} s.",)
            )
        self._failures = 0
        mend = MENDS[cause]
        return replace(blank, ending="unavailable", text=f"{what} {mend}")

    def _wait(self, cause: Cause, trouble: FailedRequest) -> float | None:
        # An address that has never worked is a mistake; one that has worked is a server that is restarting.
        was_working = self._has_answered and cause in ("unreachable", "address")
        may_pass = cause in ("busy", "slow") or was_working or (trouble.kind == "garbled" and not self._failures)
        if not may_pass or self._failures >= len(WAITS) or (trouble.retry_after or 0) > MAX_RETRY_AFTER:
            return None
        return WAITS[self._failures] if trouble.retry_after is None else trouble.retry_after

    def _adapt(self, cause: Cause, trouble: FailedRequest) -> str | None:
        """Change what was refused, if anything is left to change, and say how."""
        if cause == "format":
            return self._fall_back()
        if cause == "temperature" and self._temperature is not None:
            self._temperature = None
            return "Leaving the temperature to it from now on."
        if cause == "effort" and self._effort:
            self._effort = None
            return "Leaving the reasoning effort to it from now on."
        if cause == "responses" and not self._client.uses_responses:
            self._client.uses_responses = True
            return "Asking through the Responses API from now on."
        too_large = cause == "rate" or (
            cause == "context" and re.search(r"completion|output|max_tokens", trouble.words)
        )
        if cause == "length":
            too_large = any(word in trouble.words for word in ("large", "most", "less than", "exceed", "range", ">"))
            if not too_large and len(self._allowance_names) > 1:
                del self._allowance_names[0]
                return f"Sending {self._allowance_names[0]} from now on."
        return self._shrink(room_for_a_reply(trouble, self._allowance)) if too_large else None

    def _shrink(self, room: int | None) -> str | None:
        """To the room that is left. vLLM may count a prompt only until it is one token too long: then to half."""
        is_known = room is not None and room < self._allowance - 1
        smaller = room - PROMPT_GROWTH if room is not None and is_known else self._allowance // 2
        if smaller < (MIN_ALLOWANCE if room is not None else 4 * MIN_ALLOWANCE):
            return None
        self._allowance = self._ceiling = smaller
        return f"Allowing {self._allowance:,} tokens a reply from now on."

    def _fall_back(self) -> str | None:
        modes = list(MODES)
        if self.mode == modes[-1]:
            return None
        self.mode, self._off_schema = modes[modes.index(self.mode) + 1], 0
        return f"Asking by {MODES[self.mode]} from now on."

    def _input_estimate(self, request: Request) -> int:
        # Hosted endpoints bill for the schema too.
        beside = json.dumps(request.schema) if self.mode in ("schema", "tool") else _JSON_REMINDER
        return request.estimated_tokens + estimate_tokens(beside)

    def _billed(self, reply: Reply, read: int, written: int, cached: int = 0) -> Reply:
        return replace(reply, input_tokens=read, output_tokens=written, money=self._price(read, written, cached))

    def _price(self, read: int, written: int, cached: int = 0) -> float:
        reading = (read - cached) * self._prices[0] + cached * self._cached_price
        return round((reading + written * self._prices[1]) / 1e6, 9)
