"""Waiting for a model. Where the game goes on meanwhile, or someone may type, it is asked on a thread of its own."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from pydantic import ValidationError

from minebrain.actions.registry import explain
from minebrain.body import Body
from minebrain.bot.inbox import Inbox
from minebrain.errors import BadInput
from minebrain.llm import Asker, Question, Rejected

T = TypeVar("T")


def begin(asker: Asker, question: Question[T], body: Body, attempts: int = 3) -> Future[T]:
    """Start asking. The simulator's clock stands still for the answer, so that its runs can be repeated."""
    return _started(lambda: asker.ask(question, attempts), apart=body.world.realtime)


def while_listening(slow: Callable[[], T], inbox: Inbox, listen: Callable[[], None]) -> T:
    """For the simulator: `listen` is called first, and whenever something is typed, and may raise to end the wait.

    A replay has no wait, so there the first call takes all that was typed during it.
    """
    if inbox.waiting and not inbox.watched:  # piped in: each line waits for the answer to the last
        return slow()
    listen()
    if not inbox.attended:
        return slow()
    answer = _started(slow, apart=True)
    answer.add_done_callback(lambda _: inbox.wake())
    while not answer.done():
        inbox.wait(1, unless=answer.done)
        listen()
    return answer.result()


def _started(work: Callable[[], T], apart: bool) -> Future[T]:
    answer: Future[T] = Future()

    def run() -> None:
        try:
            answer.set_result(work())
        except Exception as error:
            answer.set_exception(error)

    if apart:
        threading.Thread(target=run, name="minebrain-model", daemon=True).start()
    else:
        run()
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
