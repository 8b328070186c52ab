"""One turn for one goal: read it, advance its plan, act, and end it when it is reached or blocked."""

from dataclasses import replace

from minebrain.actions.base import Action
from minebrain.actions.ending import Asked
from minebrain.actions.extending import fault_in
from minebrain.body import Body
from minebrain.bot.agenda import Agenda
from minebrain.bot.brain import Brain, OfflineBrain
from minebrain.bot.chat.conversation import Conversation
from minebrain.bot.designing import awaits_design
from minebrain.bot.loop.acting import Actor
from minebrain.bot.loop.attention import Attention
from minebrain.bot.loop.teamwork import Teamwork
from minebrain.bot.reporter import Reporter
from minebrain.bot.standing import StandingOrders
from minebrain.language.chat import YES_NO
from minebrain.language.wording import read_back, what_was_done, why_not
from minebrain.planning.goal import Goal, GoalState
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import Blocked
from minebrain.planning.schedule import GameTime
from minebrain.planning.tracker import Tracker
from minebrain.skills.giving import await_pickup
from minebrain.text import listed
from minebrain.world import Pos

MAX_QUESTIONS = 2  # about what a goal means


class Pursuit:
    def __init__(
        self,
        body: Body,
        brain: Brain,
        solver: OfflineBrain,
        conversation: Conversation,
        standing: StandingOrders,
        reporter: Reporter,
        attention: Attention,
        actor: Actor,
    ) -> None:
        self._body = body
        self._brain = brain
        self._solver = solver
        self._conversation = conversation
        self._agenda: Agenda = conversation.desk.agenda
        self._standing = standing
        self._reporter = reporter
        self._attention = attention
        self._actor = actor
        self._last_manager: PlanManager | None = None

    def take_turn(self, goal: Goal, teamwork: Teamwork) -> None:
        try:
            self._pursue(goal, teamwork)
        except Blocked as reason:
            self._fail(goal, why_not(reason, self._attention.manager, self._body))
        except Exception as error:
            if (fault := fault_in(Tracker, error)) is None:
                raise
            self._fail(goal, fault)

    def brain_for(self, goal: Goal) -> Brain:
        """A call to come waits for no model, and a standing order needs one only where the solver fails."""
        by_rules = goal.at_once or (goal.standing and not self._standing.of(goal).needs_model)
        return self._solver if by_rules else self._brain

    def end(self, goal: Goal, state: GoalState, reason: str) -> None:
        self._let_go()
        self._agenda.end(goal, state, reason, GameTime.of(self._body.seen))

    def _pursue(self, goal: Goal, teamwork: Teamwork) -> None:
        if goal.done_when is None or awaits_design(goal.done_when):
            self._read(goal)
            if goal.standing:
                return
        if goal.standing and (step := self._standing.of(goal).step):
            self._take_step(goal, step)
            return
        self._attention.manager = manager = self._manager_for(goal)
        if not goal.at_once:
            await_pickup(self._body)
        try:
            manager.advance()
        except Blocked:
            if teamwork.supplies(goal, manager):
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
        elif not teamwork.shares_out(goal, manager):
            self._actor.act(self.brain_for(goal), manager, goal.from_owner)

    def _read(self, goal: Goal) -> None:
        """Have the model read the goal, with its owner's answers to its questions."""
        unread = goal.done_when is None
        for questions_left in reversed(range(MAX_QUESTIONS + 1)):
            try:
                self._brain.read_goal(goal, self._conversation.desk.outcomes(goal.owner))
                break
            except Asked as question:
                if not (questions_left and (answer := self._attention.ask(str(question), (), open_ended=True))):
                    raise Blocked(f'I need to know: "{question}" Ask again, and say that too') from None
                goal.details = f"{goal.details} {question} Answer: {answer}".strip()
        self._agenda.note(goal)
        if unread and goal.done_when:
            self._conversation.tell_owner(goal, f"I will {read_back(goal.done_when)}.{goal.caveat}")

    def _take_step(self, goal: Goal, step: Action) -> None:
        began = self._body.seen.tick
        ok, message = self._actor.do(step)
        if ok and goal.post and self._body.seen.tick == began:  # it would be taken again for ever
            self._standing.failed(goal, "I can get no closer. Name another spot")
        elif ok:
            self._standing.stepped(goal)
        else:
            self._standing.failed(goal, message)

    def _manager_for(self, goal: Goal) -> PlanManager:
        agenda = self._agenda
        if goal.id not in agenda.managers:
            assert goal.done_when
            manager = PlanManager(goal.brief, goal.done_when, self._body, self.brain_for(goal).plan, goal.owner)
            if goal.standing:
                manager.began = self._standing.start_of(goal)
            elif goal.dimension and goal.dimension != self._body.seen.dimension:
                spot = goal.site or self._spot_in(goal.dimension, goal.owner)
                manager.began = replace(manager.began, origin=spot, speaker=spot, dimension=goal.dimension)
            elif earlier := agenda.earlier_start.pop(goal.id, None):  # what was done before a correction counts
                manager.began = replace(manager.began, ledger=earlier.ledger, inventory=earlier.inventory)
            agenda.managers[goal.id] = manager
        manager = agenda.managers[goal.id]
        manager.finishes_plan = goal.by_model and not goal.standing
        if manager is not self._last_manager:
            if self._last_manager:
                self._last_manager.put_aside()
            manager.take_up_again()
            self._last_manager = manager
        return manager

    def _spot_in(self, dimension: str, player: str | None) -> Pos:
        """Where the player was last seen there, or else the bot's portal."""
        memory = self._body.memory.of(dimension)
        return memory.players.get((player or "").casefold()) or next(iter(memory.portals), self._body.seen.cell)

    def _finish(self, goal: Goal, manager: PlanManager) -> None:
        """Its condition holds. If that is less than was asked for, only its owner can call it done."""
        done = what_was_done(manager, self._body)
        if not (left := [*goal.not_covered, *manager.left_undone]):
            self.end(goal, GoalState.COMPLETED, done)
            return
        reason = f"only a part is done: {done}. Not done: {listed(part.rstrip('.') for part in left)}"
        if goal.owner:  # in chat, the next goal need not wait for the answer
            self.end(goal, GoalState.BLOCKED, reason)
            self._conversation.tell(goal.owner, self._conversation.desk.offer_as_done(goal.owner, goal))
        else:
            agreed = self._attention.ask(f"O{reason[1:]}. Is that enough?", YES_NO, open_ended=False) == "yes"
            self.end(goal, GoalState.COMPLETED if agreed else GoalState.BLOCKED, reason)

    def _seek_confirmation(self, goal: Goal, manager: PlanManager) -> None:
        answer = self._attention.ask(f'Is "{goal.title}" done?', YES_NO, open_ended=False)
        if answer == "yes":
            manager.confirm()
        elif answer:
            manager.set_back("The plan was finished, but the owner says that the goal is not done")
        elif not manager.goal_reading().done:
            raise Blocked("the plan is finished, but only its owner can say that the goal is done, and nobody answered")

    def _fail(self, goal: Goal, reason: str) -> None:
        if goal.standing:
            self._let_go()
            self._standing.failed(goal, reason, has_model=self._brain is not self._solver and not goal.post)
        else:
            self.end(goal, GoalState.BLOCKED, reason)

    def _let_go(self) -> None:
        self._attention.goal = self._attention.manager = None
        self._actor.start_afresh()
