"""Waiting for a model. Where the game goes on meanwhile, the request runs on a thread of its own."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from pydantic import ValidationError

from minebrain.actions.registry import explain
from minebrain.body import Body
from minebrain.errors import BadInput
from minebrain.llm import Asker, Question, Rejected

T = TypeVar("T")


def begin(asker: Asker, question: Question[T], body: Body, attempts: int = 3) -> Future[T]:
    """Start asking. The simulator's clock stands still for the answer, so that its runs can be repeated."""
    answer: Future[T] = Future()

    def ask() -> None:
        try:
            answer.set_result(asker.ask(question, attempts))
        except Exception as error:
            answer.set_exception(error)

    if body.world.realtime:
        threading.Thread(target=ask, name="minebrain-model", daemon=True).start()
    else:
        ask()
    return answer


def think(asker: Asker, question: Question[T], body: Body, attempts: int = 3) -> T:
    """The answer, with reflexes and chat alive meanwhile. If a death or a new goal comes first, it is dropped."""
    answer = begin(asker, question, body, attempts)
    try:
        while not answer.done():
            body.idle()
    except BaseException:
        asker.cancel()
        raise
    return answer.result()


def rejecting(read: Callable[[dict[str, Any]], T]) -> Callable[[dict[str, Any]], T]:
    """A reader whose complaints go back to the model."""

    def checked(reply: dict[str, Any]) -> T:
        try:
            return read(reply)
        except BadInput as error:
            raise Rejected(str(error)) from None
        except ValidationError as error:  # JSON Schema lets more through than pydantic: 1e300 is a whole number
            raise Rejected(explain(error.errors()[0], ())) from None

    return checked
