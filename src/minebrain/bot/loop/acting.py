"""Choosing one action, doing it, and recording what came of it."""

import json
from collections import deque
from contextlib import ExitStack
from dataclasses import replace

from minebrain.actions.base import Action, as_written
from minebrain.actions.ending import Asked, GaveUp
from minebrain.actions.extending import carry_out
from minebrain.body import Abort, Body
from minebrain.bot.brain import Brain, Decision, OfflineBrain, Turn
from minebrain.bot.loop.attention import Attention, Halted
from minebrain.errors import BadInput
from minebrain.language.wording.causes import of_failure
from minebrain.llm import NoUsableReply
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import Blocked
from minebrain.planning.reserving import reservation_for
from minebrain.text import one_line
from minebrain.world import Cause, ConnectionLost, Failure

RESULTS_KEPT = 4


class Actor:
    def __init__(self, body: Body, solver: OfflineBrain, attention: Attention) -> None:
        self.results: deque[str] = deque(maxlen=RESULTS_KEPT)
        self._body = body
        self._solver = solver
        self._attention = attention
        self._after_failure = False
        self._cause: Cause | None = None  # of the last action's failure
        self._reservation = ExitStack()

    def act(self, brain: Brain, manager: PlanManager, from_owner: bool) -> None:
        """One action for the task in focus. Raises Blocked."""
        assert manager.focus
        self.release()  # a reservation lasts between actions too, since reflexes go on while the next one is chosen
        self._reservation.enter_context(reservation_for(manager, self._body, from_owner))
        self.results += self._body.notes
        self._body.notes.clear()
        turn = Turn(manager, manager.focus, list(self.results), self._after_failure)
        action, self._cause = {}, None
        try:
            decision = brain.decide(turn)
            action = decision.to_json()
            instructed = turn.focus.entry.task.tracker.instruct(decision.action, turn.focus.facts)
            ok, message = self.perform(replace(decision, action=instructed))
        except NoUsableReply as fault:
            ok, message = False, f"The model's reply could not be used: {fault}"
        except GaveUp as reason:
            self._body.journal.log("gave_up", reason=str(reason), needless=bool(manager.problem().route().steps))
            raise Blocked(f"the model gave up: {one_line(str(reason))}") from None
        manager.record(action, ok, message, self._cause)
        self._after_failure = not ok
        self.results.append(f"{action.get('action_type', 'No action')} {'worked' if ok else 'failed'}: {message}")

    def do(self, action: Action) -> tuple[bool, str]:
        """An action of code's own choosing. A failure is put in a player's words."""
        try:
            ok, message = self.perform(self._solver.taking(as_written(action)))
        except BadInput as refusal:
            return False, str(refusal)
        return ok, message if ok else of_failure(message, self._cause)

    def perform(self, decision: Decision) -> tuple[bool, str]:
        """Do one validated action. Returns whether it worked, and what came of it."""
        log, action = self._body.journal.log, decision.to_json()
        log("action_started", action=action, thinking=one_line(decision.thinking), by=decision.by)
        try:
            ok, message = True, carry_out(decision.action, self._body)
        except Failure as failure:
            ok, message, self._cause = False, str(failure), failure.cause
        except Asked as asked:
            answer = self._attention.ask(str(asked), asked.options, open_ended=True)
            ok, message = bool(answer), f"The player answered {json.dumps(answer)}" if answer else "Nobody answered."
        except (Abort, ConnectionLost) as cause:
            halted = {"interrupted": True} if isinstance(cause, Halted) else {}
            log("action_ended", ok=False, message=str(cause) or "interrupted", **halted)
            raise
        log("action_ended", ok=ok, message=message)
        return ok, message

    def release(self) -> None:
        """Free what the last plan reserved."""
        self._reservation.close()

    def start_afresh(self) -> None:
        self._after_failure = False
        self.release()
