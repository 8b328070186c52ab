"""One request over the `openai` client, and what its response says, whatever shape it has."""

import ipaddress
import json
import os
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, Literal
from urllib.parse import parse_qsl, unquote, urlsplit

from pydantic_core import from_json

from minebrain.errors import BadInput
from minebrain.llm.bodies import at, entries
from minebrain.llm.replies import MAX_REPLY_CHARS, without_thoughts
from minebrain.llm.responses import as_chat_completion, as_responses_request
from minebrain.text import one_line

if TYPE_CHECKING:
    import openai

OPENAI_URL = "https://api.openai.com/v1"
MAX_RESPONSE_BYTES = 4_000_000
MAX_ERROR_CHARS = 20_000  # that are read for a cause
_CONNECT_SECONDS = 10
_SHORTEST_SECRET = 7  # anything shorter is a stand-in such as "none", and hiding it would garble replies


@dataclass(frozen=True, slots=True)
class Completion:
    text: str
    ending: Literal["finished", "cut_off", "refused"]
    reasoning: str  # sent apart from the text
    reasoned: bool
    input_tokens: int | None
    output_tokens: int | None
    cached_tokens: int = 0  # of the input


@dataclass(frozen=True, slots=True)
class FailedRequest:
    kind: Literal["status", "timeout", "connection", "dropped", "garbled"]
    message: str = ""
    status: int = 0
    words: str = ""  # all that the error says, in lower case; `message` is cut short for showing
    retry_after: float | None = None
    generation: str = ""  # what the model wrote, where the endpoint itself rejected that


class ChatClient:
    def __init__(self, base_url: str | None, api_key: str | None, timeout: float) -> None:
        url = (base_url or os.environ.get("OPENAI_BASE_URL") or OPENAI_URL).strip()
        path, _, query = url.partition("?")
        self.uses_responses = path.rstrip("/").endswith("/responses")
        self._url = path.rstrip("/").removesuffix("/chat/completions").removesuffix("/responses")
        self._query = dict(parse_qsl(query))
        self._key = (api_key or "").strip()
        self._timeout = timeout
        try:
            parts = urlsplit(self._url)
            is_usable = parts.scheme in ("http", "https") and parts.port != 0 and not re.search(r"[\x00-\x20]", url)
            self._host = (parts.hostname or "").encode("idna").decode()
        except ValueError:
            is_usable = False
        if not is_usable or not self._host:
            raise BadInput("The model's base URL is not a web address. Write it like http://localhost:11434/v1.")
        if not (self._key.isascii() and self._key.isprintable()):
            raise BadInput("The API key holds a line break or a character that no key has. Copy it again.")
        self.address = parts.netloc.rpartition("@")[2]  # safe to show
        self.lacks_key = not self._key and self._url == OPENAI_URL
        self._secrets = [s for s in (self._key, unquote(parts.password or "")) if len(s) >= _SHORTEST_SECRET]

    def post(self, body: dict[str, Any]) -> Completion | FailedRequest:
        import openai

        create: Any
        if self.uses_responses:
            create, body = self._client.responses.with_streaming_response.create, as_responses_request(body)
        else:
            create = partial(self._client.chat.completions.with_streaming_response.create, messages=body["messages"])
        deadline = time.monotonic() + self._timeout
        received = bytearray()
        try:
            # As `extra_body` the schema is spared the client's slow walk through every parameter.
            with create(model=body["model"], extra_body=body) as response:
                # The client's own timeout starts again with every byte, and busy endpoints send spaces for minutes.
                for chunk in response.iter_bytes():
                    received += chunk
                    if time.monotonic() > deadline:
                        return FailedRequest("timeout")
                    if len(received) > MAX_RESPONSE_BYTES:
                        return FailedRequest("garbled", f"a response of more than {MAX_RESPONSE_BYTES:,} bytes")
        except openai.APIStatusError as error:
            return self._trouble(error.body, error.status_code, _retry_after(error.response.headers))
        except Exception as error:  # the HTTP library's own errors pass through while a body is read
            cause = error.__cause__ if isinstance(error, openai.APIError) and error.__cause__ else error
            kind = type(cause).__name__  # by name, since versions of `openai` differ in their HTTP library
            if kind.startswith(("Connect", "Proxy")):
                return FailedRequest("connection", self._told(str(cause)))
            return FailedRequest("timeout" if "Timeout" in kind else "dropped", self._told(str(cause)))
        return self._read(received.decode("utf-8-sig", "replace"))

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai  # it takes a second, which a run without an endpoint need not pay

        return openai.OpenAI(
            base_url=self._url,
            api_key=self._key or "none",
            default_query=self._query,
            default_headers={"api-key": self._key} if self._key and "api-version" in self._query else {},  # Azure
            max_retries=0,  # each request has to be counted
            timeout=openai.Timeout(self._timeout, connect=min(self._timeout, _CONNECT_SECONDS)),
            # A proxy named in the environment cannot reach this machine's own ports.
            http_client=openai.DefaultHttpxClient(trust_env=not _is_loopback(self._host), follow_redirects=False),
        )

    def _read(self, text: str) -> Completion | FailedRequest:
        try:
            body = as_chat_completion(from_json(re.sub(_LONE_SURROGATE, _kept_if_whole, text)))
        except ValueError:
            return FailedRequest(
                "garbled", "a web page" if text.lstrip().startswith("<") else "something that is not JSON"
            )
        choice = at(body, "choices", 0)
        if error := at(choice, "error") or (choice is None and at(body, "error")):
            code = str(at(error, "code"))
            return self._trouble(error, int(code) if re.fullmatch(r"[45]\d\d", code) else 0, None)
        if not isinstance(message := at(choice, "message"), dict):
            return FailedRequest("garbled", "JSON that holds no chat completion")
        said, refusal = _said(message), _text(message.get("refusal"))
        reasoning = _text(message.get("reasoning_content") or message.get("reasoning"))
        finish = at(choice, "finish_reason")
        thinking_tokens = _count(at(body, "usage", "completion_tokens_details", "reasoning_tokens"))
        usage = at(body, "usage")
        cached = at(usage, "prompt_tokens_details", "cached_tokens") or at(usage, "prompt_cache_hit_tokens")
        return Completion(
            text=self._hidden(said or refusal)[: MAX_REPLY_CHARS + 1],
            ending="refused"
            if refusal or finish == "content_filter"
            else "cut_off"
            if finish == "length"
            else "finished",
            reasoning=reasoning,
            reasoned=bool(reasoning or thinking_tokens or not said or without_thoughts(said) != said.strip()),
            input_tokens=_count(at(body, "usage", "prompt_tokens")),
            output_tokens=_output_tokens(at(body, "usage")),
            cached_tokens=_count(cached) or 0,
        )

    def _trouble(self, error: object, status: int, retry_after: float | None) -> FailedRequest:
        error = at(error, 0, "error") or error  # Gemini wraps it in a list
        message = at(error, "message") or at(error, "detail") or error or ""
        if raw := at(error, "metadata", "raw"):  # OpenRouter passes on its provider's error
            message = f"{message}: {_message_in(raw)}"
        codes = [at(error, key) for key in ("code", "type", "param")]
        quotas = [
            at(each, "quotaId") for part in entries(at(error, "details")) for each in entries(at(part, "violations"))
        ]
        if str(message).lstrip().startswith("<"):
            message = ""
        words = self._hidden(" ".join(str(part) for part in (*codes, *quotas, message) if part))[:MAX_ERROR_CHARS]
        if retry_after is None:
            retry_after = _delay_in(error, words)
        generation = self._hidden(_text(at(error, "failed_generation")))[: MAX_REPLY_CHARS + 1]
        return FailedRequest("status", self._told(str(message)), status, words.lower(), retry_after, generation)

    def _told(self, text: str) -> str:
        return one_line(self._hidden(text)[:2000], 400)

    def _hidden(self, text: str) -> str:
        for secret in self._secrets:
            text = text.replace(secret, "[key]")
        return text


# Half an emoji, which some servers send and JSON parsers refuse. Whole pairs and escaped backslashes are matched first.
_LONE_SURROGATE = r"(?i)(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w"


def _kept_if_whole(match: re.Match[str]) -> str:
    return match[1] or "?"


def _said(message: dict[str, Any]) -> str:
    """The content and the arguments of every tool call as one text, so that two answers are seen as two."""
    content = _text(message.get("content"))
    calls = message.get("tool_calls")
    if not calls or not isinstance(calls, list):
        return content
    given = [at(call, "function", "arguments") for call in calls]
    arguments = [text if isinstance(text, str) else json.dumps(text) for text in given]
    aside = without_thoughts(content)
    return "\n".join([aside, *arguments] if aside and aside not in arguments else arguments)


def _text(content: object) -> str:
    if isinstance(content, list):
        return "".join(_text(at(part, "text")) for part in content if at(part, "type") == "text")
    return json.dumps(content) if isinstance(content, dict) else content if isinstance(content, str) else ""


def _output_tokens(usage: object) -> int | None:
    # Some endpoints count thinking only in the total.
    beyond_input = (_count(at(usage, "total_tokens")) or 0) - (_count(at(usage, "prompt_tokens")) or 0)
    return max(_count(at(usage, "completion_tokens")) or 0, beyond_input) or None


def _count(value: object) -> int | None:
    return int(value) if isinstance(value, int | float) and 0 < value < 1e9 else None


def _message_in(raw: object) -> object:
    with suppress(ValueError):
        raw = from_json(raw) if isinstance(raw, str) else raw
    error = at(raw, 0, "error") or at(raw, "error") or raw
    return at(error, "message") or error


def _delay_in(error: object, words: str) -> float | None:
    """Gemini says when to come back in the body, and in no header."""
    delays = (str(at(part, "retryDelay")) for part in entries(at(error, "details")))
    found = (re.fullmatch(r"(\d{1,9}(?:\.\d+)?)s", delay) for delay in delays)
    delay = next(filter(None, found), None) or re.search(r"(?i)retry in (\d{1,9}(?:\.\d+)?)s", words)
    return float(delay[1]) if delay else None


def _retry_after(headers: Mapping[str, str]) -> float | None:
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"\d{1,12}(\.\d+)?", value := headers.get(name, "").strip()):
            return float(value) * unit
    try:
        date = parsedate_tz(headers.get("retry-after", ""))
        return max(mktime_tz(date) - time.time(), 0) if date else None
    except (ValueError, OverflowError):
        return None


def _is_loopback(host: str) -> bool:
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False
