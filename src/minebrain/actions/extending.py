"""What an extension builds its actions from, and what becomes of its errors."""

import json
import traceback
from functools import cache
from pathlib import Path
from typing import Any

from minebrain.actions import BUILT_IN
from minebrain.actions.base import Action
from minebrain.actions.registry import Registry, is_built_in
from minebrain.body import Body, Interrupted
from minebrain.errors import BadInput, Preempted
from minebrain.llm import Rejected
from minebrain.llm.validation import check
from minebrain.solver import WaySource
from minebrain.text import one_line
from minebrain.world import Cause, Failure


class ActionFailed(Failure):
    """An action did not work. The model reads the message, so say why, and what would mend it."""

    def __init__(self, message: str) -> None:
        super().__init__(Cause.REFUSED, message)


def run_action(body: Body, action_type: str, /, **arguments: Any) -> str:
    """Do a built-in action as a model would ask for it, and return what came of it. Raises ActionFailed."""
    return run_from(_built_in(), body, action_type, arguments)


def run_from(actions: Registry[Action], body: Body, action_type: str, arguments: dict[str, Any]) -> str:
    data = json.loads(json.dumps({**arguments, "action_type": action_type}))  # positions may be tuples
    try:
        action = actions.read(data, body.rules)
        check(actions.schema, data)
    except (BadInput, Rejected) as fault:
        raise ActionFailed(f"{action_type} was given bad arguments: {fault}") from None
    try:
        return carry_out(action, body)
    except Failure as failure:
        raise ActionFailed(str(failure)) from failure


def carry_out(action: Action, body: Body) -> str:
    """Run an action. A bug in an extension fails it, and no more."""
    try:
        message = action.run(body)
    except Interrupted as interruption:
        raise interruption.as_failure() from None
    except Exception as error:
        if fault := fault_in(Action, error):
            raise ActionFailed(fault) from error
        raise
    return message if _is_ours(action) else one_line(str(message or "done"))


def fault_in(kind: type, error: Exception) -> str | None:
    """The error in words, if it came up through a mechanic or this kind of extension, and is no signal to the loop."""
    if isinstance(error, Failure | Preempted) or (_is_ours(error) and not isinstance(error, BadInput)):
        return None
    for frame, line in reversed(list(traceback.walk_tb(error.__traceback__))):
        if isinstance(owner := frame.f_locals.get("self"), (kind, WaySource)) and not _is_ours(owner):
            where = f"{Path(frame.f_code.co_filename).name}, line {line}"
            what = one_line(f"{type(error).__name__}: {error}", 300)
            return f"the extension {type(owner).__name__} broke at {where}: {what}"
    return None


def _is_ours(thing: object) -> bool:
    return is_built_in(type(thing))


@cache
def _built_in() -> Registry[Action]:
    return Registry("action_type", BUILT_IN)
