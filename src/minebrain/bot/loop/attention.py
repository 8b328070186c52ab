"""What the bot has in hand, and what it minds meanwhile: the budget, the chat, and whether that work is still due."""

import threading
from collections.abc import Callable, Sequence
from typing import TypeVar

from minebrain.body import Abort, Body
from minebrain.body.waiting import SpareTime
from minebrain.bot.agenda import Agenda
from minebrain.bot.chat.conversation import Conversation
from minebrain.bot.inbox import Inbox
from minebrain.bot.reporter import Reporter
from minebrain.bot.standing import StandingOrders
from minebrain.bot.thinking import while_listening
from minebrain.journal.view import PUT_ASIDE
from minebrain.llm import Cancelled, Meter
from minebrain.planning.goal import Goal
from minebrain.planning.manager import PlanManager
from minebrain.planning.schedule import GameTime
from minebrain.world import TICKS_PER_SECOND

T = TypeVar("T")

ANSWER_SECONDS = 60


class Halted(Abort):
    """The goal in hand is no longer the one that is due."""


class Attention:
    def __init__(
        self,
        body: Body,
        conversation: Conversation,
        standing: StandingOrders,
        meter: Meter,
        reporter: Reporter,
        inbox: Inbox,
    ) -> None:
        self.goal: Goal | None = None
        self.manager: PlanManager | None = None
        self.share: PlanManager | None = None  # of the crew's work
        self.gives_way: Callable[[], bool] | None = None  # for work that is no goal's
        self.between_polls: list[Callable[[], None]] = []
        self.looks = 0
        self._body = body
        self._conversation = conversation
        self._agenda: Agenda = conversation.desk.agenda
        self._standing = standing
        self._meter = meter
        self._reporter = reporter
        self._inbox = inbox
        self._spare = body.scratch(SpareTime)

    def clear(self) -> None:
        self.goal = self.manager = self.share = self.gives_way = None

    def look_up(self) -> None:
        """Between two polls: mind the budget, the chat and the journal, and drop work that is no longer due."""
        self.looks += 1
        self._meter.check(self._body.journal.clock())
        while self._hear_typed() and self._inbox.hands_in_all:
            pass
        self._conversation.attend()
        self._reporter.now_and_then(self.share or self.manager)
        for hook in self.between_polls:
            hook()
        self._standing.update(self.goal)
        if self.goal and self._spare.ticks:
            self._agenda.stand_aside(self.goal, self._spare.ticks)
        self._drop_unless_due()

    def wait_for_model(self, slow: Callable[[], T], cancelled: threading.Event, halts: bool = True) -> T:
        """The `Waiter` in the simulator. The wait is one look, at which any number of lines may be typed.

        Unless it `halts`, the request is not the goal's, and outlasts a pause.
        """
        self.looks += 1

        def listen() -> None:
            while self._hear_typed():
                self._reporter.activity_by(self._agenda)
                if cancelled.is_set():
                    raise Cancelled("The answer is no longer wanted.")
                if halts:
                    self._drop_unless_due()

        self._reporter.activity_by(self._agenda)
        return while_listening(slow, self._inbox, listen)

    def ask(self, question: str, options: Sequence[str], open_ended: bool) -> str | None:
        """Put a question to whoever set the goal, and wait a while for the answer."""
        with self._conversation.asking(
            self.goal.owner if self.goal else None, question, options, open_ended
        ) as answers:
            self._reporter.activity("asking")
            if not self._body.world.realtime:
                self._inbox.wait(ANSWER_SECONDS)
            self._body.wait_until(lambda: bool(answers), ANSWER_SECONDS * TICKS_PER_SECOND, every=10)
        return answers[0] if answers else None

    def _hear_typed(self) -> bool:
        if (line := self._inbox.take(self.looks)) is not None:
            self._body.journal.log("typed", text=line, look=self.looks)
            self._conversation.hear(self._conversation.operator, line, typed=True)
        return line is not None

    def _drop_unless_due(self) -> None:
        if (self.goal and not self._still_due(self.goal)) or (self.gives_way and self.gives_way()):
            self.gives_way = None
            self._reporter.report(self.manager)
            raise Halted(PUT_ASIDE)

    def _still_due(self, goal: Goal) -> bool:
        now, manager = GameTime.of(self._body.seen), self.manager
        if self._agenda.errands:
            return False
        if manager and (self._agenda.managers.get(goal.id) is not manager or manager.settled_by_owner):
            return False
        return self._agenda.due(now) is goal and not (goal.when and goal.when.is_over(now))
