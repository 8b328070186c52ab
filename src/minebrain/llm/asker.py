"""Asking a model until it gives an answer that can be used."""

import threading
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Generic, Protocol, TypeVar

from minebrain.errors import Unavailable
from minebrain.journal import Journal
from minebrain.llm.budget import Meter
from minebrain.llm.faults import Cancelled, NoUsableReply, OutOfBudget, Rejected
from minebrain.llm.model import Model, Reply, Request
from minebrain.llm.replies import read_reply
from minebrain.llm.schema import Schema
from minebrain.llm.validation import compiled
from minebrain.text import one_line

T = TypeVar("T")

_MAX_REASON_CHARS = 1000


@dataclass(frozen=True)
class Question(Generic[T]):
    name: str
    fixed: str  # the same from turn to turn, so that prefix caches hit
    changing: str
    schema: Schema  # compiled once for each object, so pass the same one each time
    read: Callable[[dict[str, Any]], T]  # is given only what fits the schema, and may raise Rejected
    sent_schema: Schema | None = None  # a simpler schema from which to derive the one that is sent
    most_replies: int | None = None  # however many attempts there would be


class Waiter(Protocol):
    """Does something slow, a request or the pause before one. It may raise to give that up."""

    def __call__(self, slow: Callable[[], T], cancelled: threading.Event) -> T: ...


def _just_wait(slow: Callable[[], T], cancelled: threading.Event) -> T:
    return slow()


class Asker:
    def __init__(
        self, model: Model, meter: Meter, journal: Journal, sleep: Callable[[float], object] | None = None
    ) -> None:
        self.model = model
        self.meter = meter
        self.waiter: Waiter = _just_wait
        self.asking: str | None = None  # the name of the question under way
        self._journal = journal
        self._sleep = sleep
        self._cancelled = threading.Event()
        self._last_fixed: dict[str, str] = {}

    def ask(self, question: Question[T], attempts: int = 3) -> T:
        """The first usable answer. Raises NoUsableReply, OutOfBudget, Unavailable or Cancelled.

        An endpoint's errors use up no attempts. If the last attempt changes how the model is asked, one more is made.
        """
        cancelled, self.asking = self._cancelled, question.name
        try:
            return self._ask(question, attempts, cancelled)
        finally:
            if not cancelled.is_set():  # or a later question may be under way
                self.asking = None

    def _ask(self, question: Question[T], attempts: int, cancelled: threading.Event) -> T:
        schema = compiled(question.sent_schema or question.schema).strict
        reasons: list[str] = []
        while True:
            request = Request(question.name, question.fixed, question.changing, schema, _feedback(reasons))
            reply = self._send_until_answered(request, cancelled)
            if cancelled.is_set():
                self._record(request, reply)
                raise Cancelled("The answer is no longer wanted.")
            try:
                answer = question.read(_well_formed(reply, question.schema))
            except Rejected as rejected:
                reply = self._heeded(reply, _kept_to(schema, reply, question.schema))
                reasons.append(one_line(rejected.reason, _MAX_REASON_CHARS))
                self._record(request, reply, rejected.fault, reasons[-1])
                if len(reasons) >= attempts + bool(reply.notices) or len(reasons) == question.most_replies:
                    raise NoUsableReply(reasons[-1], rejected.fault) from None
            else:
                self._record(request, self._heeded(reply, on_schema=True), "ok")
                return answer

    def cancel(self) -> None:
        """From any thread: end each `ask` now under way, at once if it is waiting, else when its request returns."""
        cancelled, self._cancelled = self._cancelled, threading.Event()
        cancelled.set()
        self.asking = None

    def _send_until_answered(self, request: Request, cancelled: threading.Event) -> Reply:
        while not cancelled.is_set():
            reply = self._send(request, cancelled)
            if reply.ending not in ("retry", "unavailable"):
                return reply
            self._record(request, reply)
            if reply.ending == "unavailable":
                raise Unavailable(reply.text)
            self.waiter(partial(self._pause, reply.wait, cancelled), cancelled)
        raise Cancelled("The answer is no longer wanted.")

    def _pause(self, seconds: float, cancelled: threading.Event) -> None:
        if seconds:
            (self._sleep or cancelled.wait)(max(min(seconds, self.meter.wall_s_left), 0))

    def _send(self, request: Request, cancelled: threading.Event) -> Reply:
        self.meter.check(self._journal.clock())
        worst = self.model.worst_case(request)
        try:
            self.meter.admit(worst)
        except OutOfBudget:
            self._journal.log("model_call_withheld", name=request.name, tokens=worst.tokens, money=worst.money)
            raise
        cost = worst  # of a request that is broken off, no more is known
        try:
            reply = self.waiter(partial(self.model.send, request), cancelled)
            cost = reply.cost
        finally:
            self.meter.settle(worst, cost)
        return reply

    def _heeded(self, reply: Reply, on_schema: bool) -> Reply:
        if reply.ending != "finished":
            return reply
        return replace(reply, notices=reply.notices + self.model.heed(on_schema))

    def _record(self, request: Request, reply: Reply, verdict: str | None = None, reason: str | None = None) -> None:
        """The system message was the last `fixed` of that name; the user's was `changing`, `feedback`, `reminder`."""
        if verdict:
            self.meter.tally(request.name, verdict)
        is_new = self._last_fixed.get(request.name) != request.fixed
        self._last_fixed[request.name] = request.fixed
        self._journal.log(
            "model_call",
            name=request.name,
            model=reply.model,
            mode=reply.mode,
            **({"fixed": request.fixed} if is_new else {}),
            changing=request.changing,
            feedback=request.feedback,
            reminder=reply.reminder,
            reply=reply.text,
            reply_crc=zlib.crc32(reply.text.encode("utf-8", "replace")),  # so that a replay sees an altered reply here
            ending=reply.ending,
            verdict=verdict,
            reason=reason,
            input_tokens=reply.input_tokens,
            output_tokens=reply.output_tokens,
            money=reply.money,
            notices=reply.notices,
        )
        for notice in reply.notices:
            self._journal.log("notice", message=notice)
        self._journal.log("cost", model_calls=self.meter.calls, tokens=self.meter.tokens, money=self.meter.money)


def _feedback(reasons: list[str]) -> str:
    if not reasons:
        return ""
    # Only the last: the earlier faults may be mended already.
    return (
        f"Your reply was rejected, and nothing was done:\n- {reasons[-1]}\nMend that, and reply with one JSON object."
    )


def _well_formed(reply: Reply, schema: Schema) -> dict[str, Any]:
    if reply.ending == "refused":
        raise Rejected("The reply was a refusal. This is a move in the video game Minecraft.", "refused")
    if reply.ending == "cut_off":
        raise Rejected("The reply was cut off before its end. Think less, and keep it short.", "cut_off")
    published = compiled(schema)
    data: dict[str, Any] = published.restored(read_reply(reply.text, schema.get("properties", ())))
    published.check(data)
    return data


def _kept_to(sent: Schema, reply: Reply, published: Schema) -> bool:
    """Whether a rejected reply had the right form. The endpoint is not to blame for what it was never sent."""
    try:
        data = read_reply(reply.text, published.get("properties", ()))
    except Rejected:
        return False
    return compiled(sent).fits(data) or compiled(published).fits(compiled(published).restored(data))
