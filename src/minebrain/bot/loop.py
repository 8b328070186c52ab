"""The loop: take the goal that is due, advance its plan, choose one action, do it."""

import json
import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from typing import TypeVar

from minebrain.actions.base import Action, as_written
from minebrain.actions.ending import Asked, GaveUp
from minebrain.actions.extending import carry_out, fault_in
from minebrain.body import Abort, Body, Died
from minebrain.body.speech import Audience
from minebrain.body.waiting import SpareTime
from minebrain.bot.agenda import Agenda
from minebrain.bot.brain import Brain, Decision, OfflineBrain, Turn
from minebrain.bot.chat.conversation import Conversation
from minebrain.bot.designing import awaits_design
from minebrain.bot.inbox import Inbox
from minebrain.bot.reconnecting import Reconnector
from minebrain.bot.reporter import Reporter
from minebrain.bot.standing import StandingOrders
from minebrain.bot.teamwork import Teamwork
from minebrain.bot.thinking import while_listening
from minebrain.errors import BadInput, Preempted
from minebrain.journal.view import PUT_ASIDE
from minebrain.language.chat import YES_NO
from minebrain.language.wording import read_back, what_was_done, why_not
from minebrain.language.wording.causes import of_failure
from minebrain.llm import Cancelled, Meter, NoUsableReply
from minebrain.planning.goal import Goal, GoalState
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import Blocked
from minebrain.planning.reserving import reservation_for
from minebrain.planning.schedule import GameTime
from minebrain.planning.tracker import Tracker
from minebrain.reflexes import recover_items
from minebrain.skills.felling import finish_half_cut_trees
from minebrain.skills.portals.travelling import step_out_of_portal
from minebrain.skills.stations import pack_up
from minebrain.skills.tidying import take_down_scaffolding
from minebrain.text import listed, one_line
from minebrain.world import TICKS_PER_SECOND, Cause, ConnectionLost, Failure, Pos

T = TypeVar("T")

RESULTS_KEPT = 4
ANSWER_SECONDS = 60
MAX_QUESTIONS = 2  # about what a goal means


class Halted(Abort):
    """The goal in hand is no longer the one that is due."""


class AgentLoop:
    def __init__(
        self,
        body: Body,
        brain: Brain,
        solver: OfflineBrain,
        conversation: Conversation,
        meter: Meter,
        reporter: Reporter,
        inbox: Inbox,
    ) -> None:
        self.body = body
        self.agenda: Agenda = conversation.desk.agenda
        self.meter = meter
        self.inbox = inbox
        self.after_turn: list[Callable[[], None]] = []
        self.between_polls: list[Callable[[], None]] = []
        self.on_setback: Callable[[Died | ConnectionLost], None] = lambda cause: None
        self.teamwork = Teamwork()
        self.brain = brain
        self._solver = solver
        self._standing = StandingOrders(self.agenda, body, conversation.tell_owner)
        self._spare = body.scratch(SpareTime)
        self._gives_way: Callable[[], bool] | None = None  # for work that is no goal's
        self.conversation = conversation
        self._reporter = reporter
        self._goal: Goal | None = None
        self._manager: PlanManager | None = None
        self._share: PlanManager | None = None  # of the crew's work
        self._results: deque[str] = deque(maxlen=RESULTS_KEPT)
        self._after_failure = False
        self._cause: Cause | None = None  # of the last action's failure
        self._reservation = ExitStack()
        self._rested = False
        self.looks = 0
        self._reconnector = Reconnector(body, self._may_go_on)
        body.on_poll = self._look_up
        self.agenda.on_end = conversation.report

    def run(self, expects_work: Callable[[], bool]) -> None:
        """Work until no goal is left and none is expected. Raises OutOfBudget, Unavailable or Quit."""
        while self.has_work() or expects_work() or self.inbox.expects_more():
            try:
                self._turn()
            except Halted:
                pass
            except Died as death:
                self.on_setback(death)
                self._results.append(f"You {death} and dropped everything.")
                for manager in self.agenda.managers.values():
                    manager.set_back(f"The bot {death}", plan_at_fault=False)
            except ConnectionLost as loss:
                self.on_setback(loss)
                self._reporter.activity("reconnecting")
                self._reconnector.rejoin(loss)
            for hook in self.after_turn:
                hook()

    @property
    def idle(self) -> bool:
        """Between two turns: whether the last found nothing to do, and nothing has come up since."""
        busy = self.conversation.busy or self.agenda.errands or self.teamwork.busy
        return self._rested and not busy and self.agenda.due(GameTime.of(self.body.seen)) is None

    @property
    def awaits_answer(self) -> bool:
        return bool(self.conversation.desk.pending)

    def brain_for(self, goal: Goal) -> Brain:
        """A call to come waits for no model, and a standing order needs one only where the solver fails."""
        by_rules = goal.at_once or (goal.standing and not self._standing.of(goal).needs_model)
        return self._solver if by_rules else self.brain

    def tidy_up(self) -> None:
        """Leave no table standing and nothing unsaid. The goals have ended, so this cannot change their outcome."""
        with suppress(Preempted):
            if self.body.world.realtime and not self.agenda.held:
                pack_up(self.body)
            self.body.flush_speech()
            self._reporter.report(None)

    def perform(self, decision: Decision) -> tuple[bool, str]:
        """Do one validated action. Returns whether it worked, and what came of it."""
        log, action = self.body.journal.log, decision.to_json()
        log("action_started", action=action, thinking=one_line(decision.thinking), by=decision.by)
        try:
            ok, message = True, carry_out(decision.action, self.body)
        except Failure as failure:
            ok, message, self._cause = False, str(failure), failure.cause
        except Asked as asked:
            answer = self._ask(str(asked), asked.options, open_ended=True)
            ok, message = bool(answer), f"The player answered {json.dumps(answer)}" if answer else "Nobody answered."
        except (Abort, ConnectionLost) as cause:
            halted = {"interrupted": True} if isinstance(cause, Halted) else {}
            log("action_ended", ok=False, message=str(cause) or "interrupted", **halted)
            raise
        log("action_ended", ok=ok, message=message)
        return ok, message

    def work_on(self, share: PlanManager, brain: Brain, from_owner: bool) -> bool:
        """One action for a part of the crew's work. True once that is done. Raises Blocked."""
        self._share = share
        share.advance()
        self._reporter.report(share)
        if share.focus:
            self._reserve_for(share, from_owner)
            self._act(brain, share)
        elif share.reached:
            self._reservation.close()
        else:
            raise Blocked("only a player could say that it is done")
        return share.reached

    def wait_for_model(self, slow: Callable[[], T], cancelled: threading.Event, halts: bool = True) -> T:
        """The `Waiter` in the simulator. The wait is one look, at which any number of lines may be typed.

        Unless it `halts`, the request is not the goal's, and outlasts a pause.
        """
        self.looks += 1

        def listen() -> None:
            while self._hear_typed():
                self._reporter.activity_by(self.agenda)
                if cancelled.is_set():
                    raise Cancelled("The answer is no longer wanted.")
                if halts:
                    self._drop_unless_due()

        self._reporter.activity_by(self.agenda)
        return while_listening(slow, self.inbox, listen)

    def _turn(self) -> None:
        self._rested = False
        self._goal = self._manager = self._share = self._gives_way = None
        self._look_up()
        self._reporter.activity_by(self.agenda)
        if self.agenda.errands:
            self._run_errand()
            return
        if not (self.agenda.waits_for_go_on or self._is_called()):
            self._unless_called(recover_items)
        now = GameTime.of(self.body.seen)
        for late in self.agenda.overdue(now):
            self._end(late, GoalState.BLOCKED, f"its time ({late.when}) ran out")
        self._goal = goal = self.agenda.due(now)
        self.agenda.take_up(goal)
        self.body.scratch(Audience).player = goal.owner if goal else None
        if self.teamwork.takes_turn(goal):
            return
        if goal is None:
            self._rest()
            return
        try:
            self._pursue(goal)
        except Blocked as reason:
            self._fail(goal, why_not(reason, self._manager, self.body))
        except Exception as error:
            if (fault := fault_in(Tracker, error)) is None:
                raise
            self._fail(goal, fault)

    def _run_errand(self) -> None:
        errands = self.agenda.errands
        errand = errands[0]
        self._gives_way = lambda: errand not in errands
        ok, message = self._do(errand.action)
        errands.remove(errand)
        errand.then(ok, message)

    def _take_step(self, goal: Goal, step: Action) -> None:
        began = self.body.seen.tick
        ok, message = self._do(step)
        if ok and goal.post and self.body.seen.tick == began:  # it would be taken again for ever
            self._standing.failed(goal, "I can get no closer. Name another spot")
        elif ok:
            self._standing.stepped(goal)
        else:
            self._standing.failed(goal, message)

    def _do(self, action: Action) -> tuple[bool, str]:
        """An action of code's own choosing. A failure is put in a player's words."""
        try:
            ok, message = self.perform(self._solver.taking(as_written(action)))
        except BadInput as refusal:
            return False, str(refusal)
        return ok, message if ok else of_failure(message, self._cause)

    def _is_called(self) -> bool:
        agenda = self.agenda
        return bool(agenda.held or agenda.errands or (agenda.open and agenda.open[0].at_once))

    def _unless_called(self, housework: Callable[[Body], object]) -> None:
        self._gives_way = self._is_called
        housework(self.body)
        self._gives_way = None

    def _fail(self, goal: Goal, reason: str) -> None:
        if goal.standing:
            self._let_go()
            self._standing.failed(goal, reason, has_model=self.brain is not self._solver and not goal.post)
        else:
            self._end(goal, GoalState.BLOCKED, reason)

    def _pursue(self, goal: Goal) -> None:
        if goal.done_when is None or awaits_design(goal.done_when):
            self._read(goal)
            if goal.standing:
                return
        if goal.standing and (step := self._standing.of(goal).step):
            self._take_step(goal, step)
            return
        self._manager = manager = self._manager_for(goal)
        try:
            manager.advance()
        except Blocked:
            if self.teamwork.supplies(goal, manager):
                return
            raise
        self._reporter.report(manager)
        if manager.reached and goal.standing:
            self._let_go()
            self._standing.met(goal)
        elif manager.reached:
            self._finish(goal, manager)
        elif manager.focus is None:
            self._seek_confirmation(goal, manager)
        elif not self.teamwork.shares_out(goal, manager):
            self._reserve_for(manager, goal.from_owner)
            self._act(self.brain_for(goal), manager)

    def _read(self, goal: Goal) -> None:
        """Have the model read the goal, with its owner's answers to its questions."""
        unread = goal.done_when is None
        for questions_left in reversed(range(MAX_QUESTIONS + 1)):
            try:
                self.brain.read_goal(goal, self.conversation.desk.outcomes(goal.owner))
                break
            except Asked as question:
                if not (questions_left and (answer := self._ask(str(question), (), open_ended=True))):
                    raise Blocked(f'I need to know: "{question}" Ask again, and say that too') from None
                goal.details = f"{goal.details} {question} Answer: {answer}".strip()
        self.agenda.note(goal)
        if unread and goal.done_when:
            self.conversation.tell_owner(goal, f"I will {read_back(goal.done_when)}.{goal.caveat}")

    def _finish(self, goal: Goal, manager: PlanManager) -> None:
        """Its condition holds. If that is less than was asked for, only its owner can call it done."""
        done = what_was_done(manager, self.body)
        if not (left := [*goal.not_covered, *manager.left_undone]):
            self._end(goal, GoalState.COMPLETED, done)
            return
        reason = f"only a part is done: {done}. Not done: {listed(part.rstrip('.') for part in left)}"
        if goal.owner:  # in chat, the next goal need not wait for the answer
            self._end(goal, GoalState.BLOCKED, reason)
            self.conversation.tell(goal.owner, self.conversation.desk.offer_as_done(goal.owner, goal))
        else:
            agreed = self._ask(f"O{reason[1:]}. Is that enough?", YES_NO, open_ended=False) == "yes"
            self._end(goal, GoalState.COMPLETED if agreed else GoalState.BLOCKED, reason)

    def _reserve_for(self, manager: PlanManager, from_owner: bool) -> None:
        """It lasts between actions too, since reflexes go on while the next one is chosen."""
        self._reservation.close()
        self._reservation.enter_context(reservation_for(manager, self.body, from_owner))

    def _act(self, brain: Brain, manager: PlanManager) -> None:
        assert manager.focus
        self._results += self.body.notes
        self.body.notes.clear()
        turn = Turn(manager, manager.focus, list(self._results), self._after_failure)
        action, self._cause = {}, None
        try:
            decision = brain.decide(turn)
            action = decision.to_json()
            instructed = turn.focus.entry.task.tracker.instruct(decision.action, turn.focus.facts)
            ok, message = self.perform(replace(decision, action=instructed))
        except NoUsableReply as fault:
            ok, message = False, f"The model's reply could not be used: {fault}"
        except GaveUp as reason:
            self.body.journal.log("gave_up", reason=str(reason), needless=bool(manager.problem().route().steps))
            raise Blocked(f"the model gave up: {one_line(str(reason))}") from None
        manager.record(action, ok, message, self._cause)
        self._after_failure = not ok
        self._results.append(f"{action.get('action_type', 'No action')} {'worked' if ok else 'failed'}: {message}")

    def _manager_for(self, goal: Goal) -> PlanManager:
        agenda = self.agenda
        if goal.id not in agenda.managers:
            assert goal.done_when
            manager = PlanManager(goal.brief, goal.done_when, self.body, self.brain_for(goal).plan, goal.owner)
            if goal.standing:
                manager.began = self._standing.start_of(goal)
            elif goal.dimension and goal.dimension != self.body.seen.dimension:
                spot = goal.site or self._spot_in(goal.dimension, goal.owner)
                manager.began = replace(manager.began, origin=spot, speaker=spot, dimension=goal.dimension)
            elif earlier := agenda.earlier_start.pop(goal.id, None):  # what was done before a correction counts
                manager.began = replace(manager.began, ledger=earlier.ledger, inventory=earlier.inventory)
            agenda.managers[goal.id] = manager
        agenda.managers[goal.id].finishes_plan = goal.by_model and not goal.standing
        return agenda.managers[goal.id]

    def _spot_in(self, dimension: str, player: str | None) -> Pos:
        """Where the player was last seen there, or else the bot's portal."""
        memory = self.body.memory.of(dimension)
        return memory.players.get((player or "").casefold()) or next(iter(memory.portals), self.body.seen.cell)

    def _seek_confirmation(self, goal: Goal, manager: PlanManager) -> None:
        answer = self._ask(f'Is "{goal.title}" done?', YES_NO, open_ended=False)
        if answer == "yes":
            manager.confirm()
        elif answer:
            manager.set_back("The plan was finished, but the owner says that the goal is not done")
        elif not manager.goal_reading().done:
            raise Blocked("the plan is finished, but only its owner can say that the goal is done, and nobody answered")

    def _ask(self, question: str, options: Sequence[str], open_ended: bool) -> str | None:
        """Put a question to whoever set the goal, and wait a while for the answer."""
        with self.conversation.asking(
            self._goal.owner if self._goal else None, question, options, open_ended
        ) as answers:
            self._reporter.activity("asking")
            if not self.body.world.realtime:
                self.inbox.wait(ANSWER_SECONDS)
            self.body.wait_until(lambda: bool(answers), ANSWER_SECONDS * TICKS_PER_SECOND, every=10)
        return answers[0] if answers else None

    def _end(self, goal: Goal, state: GoalState, reason: str) -> None:
        self._let_go()
        self.agenda.end(goal, state, reason, GameTime.of(self.body.seen))

    def _let_go(self) -> None:
        self._goal = self._manager = None
        self._after_failure = False
        self._reservation.close()

    def _rest(self) -> None:
        if not (self.agenda.held or self.agenda.put_off or any(goal.post for goal in self.agenda.open)):
            self._unless_called(pack_up)
            self._unless_called(finish_half_cut_trees)
            self._unless_called(take_down_scaffolding)
        step_out_of_portal(self.body)
        self.body.idle()
        self._rested = True
        self._reporter.report(None)
        if not (self.body.world.realtime or self.has_work() or self.body.has_more_to_say):
            self.inbox.wait(1)  # the simulator's clock need not race while a person types

    def has_work(self) -> bool:
        """A daily goal or a standing order that has had one turn does not keep a run alive."""
        agenda = self.agenda
        had_a_turn = {goal.title for goal in agenda.goals if goal.when and goal.when.daily and not goal.is_open}
        waiting = any(
            not (self._standing.of(goal).settled_once if goal.standing else goal.when and goal.title in had_a_turn)
            for goal in agenda.open
            if not (agenda.held or goal.id in agenda.put_off)
        )
        return waiting or self.teamwork.busy or self.conversation.busy or bool(self.body.heard or agenda.errands)

    def _look_up(self) -> None:
        """Between two polls: mind the budget, the chat and the journal, and drop work that is no longer due."""
        self.looks += 1
        self.meter.check(self.body.journal.clock())
        while self._hear_typed() and self.inbox.hands_in_all:
            pass
        self.conversation.attend()
        self._reporter.now_and_then(self._share or self._manager)
        for hook in self.between_polls:
            hook()
        self._standing.update(self._goal)
        if self._goal and self._spare.ticks:
            self.agenda.stand_aside(self._goal, self._spare.ticks)
        self._drop_unless_due()

    def _hear_typed(self) -> bool:
        if (line := self.inbox.take(self.looks)) is not None:
            self.body.journal.log("typed", text=line, look=self.looks)
            self.conversation.hear(self.conversation.operator, line, typed=True)
        return line is not None

    def _drop_unless_due(self) -> None:
        if (self._goal and not self._still_due(self._goal)) or (self._gives_way and self._gives_way()):
            self._gives_way = None
            self._reporter.report(self._manager)
            raise Halted(PUT_ASIDE)

    def _still_due(self, goal: Goal) -> bool:
        now, manager = GameTime.of(self.body.seen), self._manager
        if self.agenda.errands:
            return False
        if manager and (self.agenda.managers.get(goal.id) is not manager or manager.settled_by_owner):
            return False
        return self.agenda.due(now) is goal and not (goal.when and goal.when.is_over(now))

    def _may_go_on(self) -> None:
        self.meter.check(self.body.journal.clock())
        self.inbox.raise_if_quit()
