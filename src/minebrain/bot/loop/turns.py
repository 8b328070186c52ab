"""The loop. Each turn goes to an errand, the crew, the goal that is due, or rest."""

from collections.abc import Callable
from contextlib import suppress

from minebrain.body import Body, Died
from minebrain.body.speech import Audience
from minebrain.bot.agenda import Agenda
from minebrain.bot.brain import Brain, OfflineBrain
from minebrain.bot.chat.conversation import Conversation
from minebrain.bot.inbox import Inbox
from minebrain.bot.loop.acting import Actor
from minebrain.bot.loop.attention import Attention, Halted
from minebrain.bot.loop.pursuit import Pursuit
from minebrain.bot.loop.reconnecting import Reconnector
from minebrain.bot.loop.teamwork import Teamwork
from minebrain.bot.reporter import Reporter
from minebrain.bot.standing import StandingOrders
from minebrain.errors import Preempted
from minebrain.llm import Meter
from minebrain.planning.goal import Goal, GoalState
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import Blocked
from minebrain.planning.schedule import GameTime
from minebrain.reflexes import recover_items
from minebrain.skills.felling import finish_half_cut_trees
from minebrain.skills.portals.travelling import step_out_of_portal
from minebrain.skills.stations import pack_up
from minebrain.skills.tidying import take_down_scaffolding
from minebrain.world import ConnectionLost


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
        self.brain = brain
        self.conversation = conversation
        self.agenda: Agenda = conversation.desk.agenda
        self._meter = meter
        self._reporter = reporter
        self._inbox = inbox
        self._standing = standing = StandingOrders(self.agenda, body, conversation.tell_owner)
        self._reconnector = Reconnector(body, self._may_go_on)
        self._rested = False

        self.attention = attention = Attention(body, conversation, standing, meter, reporter, inbox)
        self.actor = Actor(body, solver, attention)
        self._pursuit = Pursuit(body, brain, solver, conversation, standing, reporter, attention, self.actor)
        body.on_poll = attention.look_up
        self.agenda.on_end = conversation.report

        # Where a crew, the autosave, the map and MCP come in.
        self.teamwork = Teamwork()
        self.between_polls = attention.between_polls
        self.after_turn: list[Callable[[], None]] = []
        self.on_setback: Callable[[Died | ConnectionLost], None] = lambda cause: None

    @property
    def looks(self) -> int:
        """How often the bot has looked up from its work. A replay hands in typed lines by this count."""
        return self.attention.looks

    def brain_for(self, goal: Goal) -> Brain:
        return self._pursuit.brain_for(goal)

    @property
    def idle(self) -> bool:
        """Between two turns: whether the last found nothing to do, and nothing has come up since."""
        busy = self.conversation.busy or self.agenda.errands or self.teamwork.busy
        return self._rested and not busy and self.agenda.due(GameTime.of(self.body.seen)) is None

    @property
    def awaits_answer(self) -> bool:
        return bool(self.conversation.desk.pending)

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

    def run(self, expects_work: Callable[[], bool]) -> None:
        """Work until no goal is left and none is expected. Raises OutOfBudget, Unavailable or Quit."""
        while self.has_work() or expects_work() or self._inbox.expects_more():
            try:
                self._turn()
            except Halted:
                pass
            except Died as death:
                self.on_setback(death)
                self.actor.results.append(f"You {death} and dropped everything.")
                for manager in self.agenda.managers.values():
                    manager.set_back(f"The bot {death}", plan_at_fault=False)
            except ConnectionLost as loss:
                self.on_setback(loss)
                self._reporter.activity("reconnecting")
                self._reconnector.rejoin(loss)
            for hook in self.after_turn:
                hook()

    def tidy_up(self) -> None:
        """Leave no table standing and nothing unsaid. The goals have ended, so this cannot change their outcome."""
        with suppress(Preempted):
            if self.body.world.realtime and not self.agenda.held:
                pack_up(self.body)
            self.body.flush_speech()
            self._reporter.report(None)

    def work_on(self, share: PlanManager, brain: Brain, from_owner: bool) -> bool:
        """One action for a part of the crew's work. True once that is done. Raises Blocked."""
        self.attention.share = share
        share.advance()
        self._reporter.report(share)
        if share.focus:
            self.actor.act(brain, share, from_owner)
        elif share.reached:
            self.actor.release()
        else:
            raise Blocked("only a player could say that it is done")
        return share.reached

    def _turn(self) -> None:
        self._rested = False
        self.attention.clear()
        self.attention.look_up()
        self._reporter.activity_by(self.agenda)
        if self.agenda.errands:
            self._run_errand()
            return
        if not (self.agenda.waits_for_go_on or self._is_called()):
            self._unless_called(recover_items)
        now = GameTime.of(self.body.seen)
        for late in self.agenda.overdue(now):
            self._pursuit.end(late, GoalState.BLOCKED, f"its time ({late.when}) ran out")
        self.attention.goal = goal = self.agenda.due(now)
        self.agenda.take_up(goal)
        self.body.scratch(Audience).player = goal.owner if goal else None
        if self.teamwork.takes_turn(goal):
            return
        if goal:
            self._pursuit.take_turn(goal, self.teamwork)
        else:
            self._rest()

    def _run_errand(self) -> None:
        errands = self.agenda.errands
        errand = errands[0]
        self.attention.gives_way = lambda: errand not in errands
        ok, message = self.actor.do(errand.action)
        errands.remove(errand)
        errand.then(ok, message)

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
            self._inbox.wait(1)  # the simulator's clock need not race while a person types

    def _is_called(self) -> bool:
        agenda = self.agenda
        return bool(agenda.held or agenda.errands or (agenda.open and agenda.open[0].at_once))

    def _unless_called(self, housework: Callable[[Body], object]) -> None:
        self.attention.gives_way = self._is_called
        housework(self.body)
        self.attention.gives_way = None

    def _may_go_on(self) -> None:
        self._meter.check(self.body.journal.clock())
        self._inbox.raise_if_quit()
