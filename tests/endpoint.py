"""A fake OpenAI endpoint on loopback.

    with FakeEndpoint(lambda body: {"thinking": "", "action": {...}}) as fake:
        Endpoint("any", fake.url)

A reply is a dict (sent as JSON, in a tool call if one was forced), a string (the content as it is), or a `Response`.
"""

import contextlib
import json
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Response:
    body: dict | list | str | Iterable[bytes] | None  # None hangs up, and chunks of bytes are sent as they come
    status: int = 200
    headers: dict = field(default_factory=dict)


def completion(content, finish="stop", usage=None, **message):
    choice = {"index": 0, "finish_reason": finish, "message": {"role": "assistant", "content": content, **message}}
    body = {"id": "chatcmpl-1", "object": "chat.completion", "created": 0, "model": "fake", "choices": [choice]}
    if usage:
        body["usage"] = {"prompt_tokens": usage[0], "completion_tokens": usage[1], "total_tokens": sum(usage)}
    return Response(body)


def tool_calls(*answers, content=None):
    functions = [{"name": "action", "arguments": json.dumps(answer)} for answer in answers]
    calls = [{"id": f"call_{n}", "type": "function", "function": function} for n, function in enumerate(functions)]
    return completion(content, "tool_calls", tool_calls=calls)


def error(status, message, code=None, param=None, headers=None):
    return Response({"error": {"message": message, "code": code, "param": param}}, status, headers or {})


def mode_of(body):
    """How a request asks for its format: "schema", "tool", "json" or "text"."""
    kind = body.get("response_format", {}).get("type")
    return {"json_schema": "schema", "json_object": "json"}.get(kind, "tool" if "tools" in body else "text")


def name_of(body):
    """The name of a request's schema, where it sends one."""
    named = body.get("response_format", {}).get("json_schema") or body.get("tool_choice", {}).get("function") or {}
    return named.get("name")


def prompt_of(body):
    return "\n".join(message["content"] for message in body["messages"])


class FakeEndpoint:
    """Answers by a function of the request's body, or from a list whose last reply repeats."""

    def __init__(self, replies):
        self.requests = []
        self.headers = []
        self.paths = []
        self._noting = threading.Lock()
        self._answer = replies if callable(replies) else lambda _: replies[min(len(self.requests), len(replies)) - 1]
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def respond(self, body, headers):
        with self._noting:
            self.requests.append(body)
            self.headers.append(headers)
        reply = self._answer(body)
        if isinstance(reply, dict):
            return tool_calls(reply) if mode_of(body) == "tool" else completion(json.dumps(reply))
        return completion(reply) if isinstance(reply, str) else reply


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.fake.paths.append(self.path)
        if self.path.partition("?")[0] in ("/v1/chat/completions", "/v1/responses"):
            response = self.server.fake.respond(body, self.headers)
        else:
            response = Response("404 page not found", 404)
        if response.body is None:
            return
        is_json = isinstance(response.body, dict | list)
        content = json.dumps(response.body) if is_json else response.body
        with contextlib.suppress(ConnectionError):  # the client may have given up
            self.send_response(response.status)
            for name, value in {
                "Content-Type": "application/json" if is_json else "text/html",
                **response.headers,
            }.items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [content.encode()] if isinstance(content, str) else content:
                self.wfile.write(chunk)

    def log_message(self, *_):
        pass
