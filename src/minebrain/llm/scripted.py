"""Models that need no endpoint: one that follows a script, and one that repeats a journal."""

import json
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from minebrain.errors import BadInput, Unavailable
from minebrain.journal import Event
from minebrain.journal.stored import LARGEST
from minebrain.llm.model import Cost, Model, Reply, Request
from minebrain.llm.tokens import estimate_tokens

Line = dict[str, Any] | str  # sent as JSON, or exactly as written
Script = Iterable[Line] | Mapping[str, Iterable[Line]] | Callable[[Request], Line]

_ALLOWANCE = 1024


class ScriptedModel(Model):
    """Answers from a list, from a list for each question's name, or by a function. It keeps its `requests`."""

    label = "scripted model"

    def __init__(self, replies: Script) -> None:
        self.requests: list[Request] = []
        self._answer: Callable[[Request], Line | None]
        if callable(replies):
            self._answer = replies
        elif isinstance(replies, Mapping):
            by_name = {name: iter(lines) for name, lines in replies.items()}
            self._answer = lambda request: next(by_name.get(request.name, iter(())), None)
        else:
            in_order = iter(replies)
            self._answer = lambda _: next(in_order, None)

    def worst_case(self, request: Request) -> Cost:
        return Cost(request.estimated_tokens + _ALLOWANCE)

    def send(self, request: Request) -> Reply:
        self.requests.append(request)
        if (line := self._answer(request)) is None:
            return Reply(self.label, f"The script has no `{request.name}` reply left. Add one.", "unavailable")
        text = line if isinstance(line, str) else json.dumps(line)
        return Reply(self.label, text, input_tokens=request.estimated_tokens, output_tokens=estimate_tokens(text))


class RecordedModel(Model):
    """Gives back a journal's replies and errors in order, without their waits. One serves all of a run's Askers."""

    label = "recorded replies"

    def __init__(self, events: Iterable[Event]) -> None:
        self._recorded: deque[Reply | Cost] = deque()
        for event in events:
            if event["type"] == "model_call":
                self._recorded.append(_reply_in(event))
            elif event["type"] == "model_call_withheld":
                self._recorded.append(Cost(_field(event, "tokens", int), _field(event, "money", int | float)))

    @property
    def remaining(self) -> int:
        """How many requests are still to be given back."""
        return len(self._recorded)

    def worst_case(self, request: Request) -> Cost:
        """Nothing for a request that was sent, and for one that a limit withheld, what it was reckoned at."""
        if self._recorded and isinstance(withheld := self._recorded[0], Cost):
            self._recorded.popleft()
            return withheld
        return Cost()

    def send(self, request: Request) -> Reply:
        if self._recorded and isinstance(reply := self._recorded.popleft(), Reply):
            return reply
        raise Unavailable(f"The journal has no reply for this `{request.name}` request: the recorded run made none.")


def _reply_in(event: Event) -> Reply:
    return Reply(
        model=_field(event, "model", str),
        text=_field(event, "reply", str),
        ending=_field(event, "ending", str),
        input_tokens=_field(event, "input_tokens", int),
        output_tokens=_field(event, "output_tokens", int),
        money=_field(event, "money", int | float),
        mode=_field(event, "mode", str),
        reminder=_field(event, "reminder", str),
        notices=tuple(_field(event, "notices", list)),
    )


def _field(event: Event, name: str, kind: Any) -> Any:
    value = event.get(name)
    if not isinstance(value, kind) or (isinstance(value, int | float) and not 0 <= value <= LARGEST):
        raise BadInput(
            f"The {event['type']} event at tick {event['tick']} has no usable `{name}`. Restore the journal."
        )
    return value
