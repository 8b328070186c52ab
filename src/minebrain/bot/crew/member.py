"""One bot of a crew, the lead included: its assignment, and how it is getting on."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from minebrain.actions.base import Action
from minebrain.actions.extending import fault_in
from minebrain.body import Abort, Died
from minebrain.bot.brain import Brain, Decision
from minebrain.bot.crew.assignment import Assignment
from minebrain.bot.crew.chores import step_aside
from minebrain.bot.crew.splitting import Candidate
from minebrain.bot.loop import AgentLoop, Halted
from minebrain.planning.manager import PlanManager
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import Crafted
from minebrain.planning.trackers.portions import Countable
from minebrain.skills.surroundings import situation_of
from minebrain.world import ConnectionLost, Observation

CREDITED = {  # by tracker: the page of the ledger, and how the entries begin
    "kill": ("kills", ""),
    "broken": ("broken", ""),
    "craft": ("crafted", ""),
    "delivered": ("delivered", ""),
    "container": ("deeds", "put>"),
}
STUCK_TICKS = 2400  # on one spot with nothing gained, and no furnace to wait for
SAME_SPOT = 6  # blocks
WINDING_UP = 300  # ticks in which a bot may finish its tree and pick up its drops, when its share has changed


class CrewMember:
    def __init__(self, loop: AgentLoop, actions: frozenset[str], brain_with: Callable[[frozenset[str]], Brain]) -> None:
        self.loop, self.body, self.actions = loop, loop.body, actions
        self.name = self.body.world.username
        self.team = self.body.team
        self.mate = self.team.me
        self.mate.name, self.mate.look = self.name, self._observe
        self.is_connected = True
        self.assignment: Assignment | None = None
        self.manager: PlanManager | None = None
        self.absence: str | None = None  # why it cannot work for the crew just now
        self.failure: str | None = None  # of its assignment, until the lead has dealt with it
        self.on_change: Callable[[], None] = lambda: None
        self._last_seen = self.body.seen
        self.is_at_rest = False  # as of the end of its last turn
        self._brain_with = brain_with
        self._orders = 0  # counts the changes to what it should do
        self._working_to: int | None = None  # that count when its present work began
        self._stops_by = 0
        self._last_progress: tuple[int, object] = 0, None
        self._look()
        loop.between_polls.append(self._between_polls)
        loop.after_turn.append(self._after_turn)
        loop.on_setback = self._set_back

    @property
    def carried(self) -> Counter[str]:
        return Counter(self.mate.seen.carried if self.mate.seen else {})

    @property
    def inventory(self) -> dict[str, int]:
        return (self._observe() or self._last_seen).inventory

    def candidate(self, kept: Counter[str], delivery: float, gathers: bool) -> Candidate:
        situation = situation_of(self.body)
        situation = replace(situation, have=dict(Counter(situation.have) + Counter(self.mate.lying())))
        spare = Counter(situation.have) - Counter(self.body.seen.worn.values()) - kept
        return Candidate(self.name, situation, spare, self.actions, delivery, gathers)

    def assign(self, assignment: Assignment) -> None:
        if self.assignment and self.assignment.pooled and self.assignment.tracker == assignment.tracker:
            return
        self.call_off(softly=True)
        actions = sorted(assignment.actions or ()) or None
        fields = {"brief": assignment.brief, "tracker": assignment.tracker.to_json(), "actions": actions}
        self.body.journal.log("assigned", member=self.name, **fields, by=assignment.by)
        self.assignment, self.manager = assignment, None
        self._last_progress = self.body.journal.clock(), None

    def end_assignment(self, ok: bool, reason: str, softly: bool = False) -> None:
        if self.assignment:
            self.body.journal.log("assignment_ended", member=self.name, ok=ok, reason=reason)
            self.assignment = self.manager = None
            self.call_off(softly)

    def call_off(self, softly: bool = False) -> None:
        """Cut short whatever it is doing for the crew."""
        self._orders += 1
        self.mate.winds_up = self._working_to is not None
        self._stops_by = self.body.journal.clock() + WINDING_UP * softly

    def rest_of_assignment(self) -> Assignment:
        """For another bot to go on with."""
        assert self.assignment
        tracker, manager = self.assignment.tracker, self.manager
        if manager and isinstance(tracker, Countable):
            done = self.deeds()
            if count := sum(counts.total() for page, counts in done.items() if page != "deeds"):
                left = max(dict(tracker)["count"] - count, 1)
                return replace(self.assignment, tracker=tracker.model_copy(update={"count": left}))
        return self.assignment

    def deeds(self) -> dict[str, Counter[str]]:
        """By the ledger's page, what it has done that its assignment counts, and the crew may count as its own."""
        done: dict[str, Counter[str]] = defaultdict(Counter)
        if self.manager and self.assignment:
            since = self.body.ledger.since(self.manager.began.ledger)
            for part in self.assignment.tracker.leaves():
                page, kinds = CREDITED.get(part.type, ("", ""))
                if isinstance(part, Crafted):
                    kinds = "|".join(f"{item}$" for item in self.body.rules.members(part.item))
                done[page] |= Counter({key: n for key, n in since.get(page, {}).items() if re.match(kinds, key)})
        return {page: counts for page, counts in done.items() if counts}

    def credit(self, lead: "CrewMember") -> None:
        """Its assignment is over."""
        for page, counts in self.deeds().items():
            getattr(lead.body.ledger, page).update(counts)

    def work(self) -> bool:
        """One action for its assignment. True once that is done."""
        assignment = self.assignment
        assert assignment
        brain = self._brain_with(assignment.actions or self.actions)
        if self.manager is None:
            self.manager = PlanManager(assignment.brief, assignment.tracker, self.body, brain.plan)
        try:
            return self.loop.work_on(self.manager, brain, assignment.from_owner)
        except Exception as error:
            if not (reason := str(error) if isinstance(error, Blocked) else fault_in(Tracker, error)):
                raise
            if self.assignment is assignment:
                self.failure = reason
                self.on_change()
            return False

    def do(self, chore: Action) -> bool:
        return chore.action_type in self.actions and self.loop.actor.perform(Decision(chore, "crew"))[0]

    def makes_way(self) -> bool:
        at, self.mate.in_the_way_at = self.mate.in_the_way_at, None
        if at and self.mate.fills(at):
            step_aside(self.body, at)
            return True
        return False

    @contextmanager
    def on_duty(self) -> Iterator[None]:
        self._working_to = self._orders
        try:
            yield
        finally:
            if self.mate.winds_up:  # it may have picked up less than was counted on
                self.on_change()
            self._working_to, self.mate.winds_up = None, False

    def report_in(self) -> None:
        self._look()
        self.leave(None)

    def leave(self, why: str | None) -> None:
        if why != self.absence:
            self.absence = why
            self.on_change()

    def _set_back(self, cause: Abort | ConnectionLost) -> None:
        self.is_connected = isinstance(cause, Died)
        self.team.release()
        self.leave("died" if isinstance(cause, Died) else "lost its connection")

    def _observe(self) -> Observation | None:
        if not self.is_connected:
            return None
        try:
            self._last_seen = self.body.seen
        except ConnectionLost:
            return None
        return self._last_seen

    def _look(self) -> None:
        """Only in its own turn, when it is surely in the game."""
        self.is_connected, self.mate.stations = True, self.body.memory.stations
        self.body.memory.players[self.name.casefold()] = self.body.seen.cell

    def _after_turn(self) -> None:
        self.team.release()
        self.is_at_rest = self.loop.idle

    def _between_polls(self) -> None:
        self._look()
        if self._working_to is None:
            return
        now = self.body.journal.clock()
        if self.assignment and not self.failure and self._is_stuck(now):
            self.failure = "it is stuck"
            self.call_off()
            self.on_change()
        in_the_midst = self.body.on_errand or any(self.mate.lying().values())
        if self._working_to != self._orders and (now >= self._stops_by or not in_the_midst):
            self._working_to = None
            raise Halted("the crew's work was shared out anew")

    def _is_stuck(self, now: int) -> bool:
        seen = self.body.seen
        state = [axis // SAME_SPOT for axis in seen.cell], seen.carried, self.body.ledger.kills.total()
        if state != self._last_progress[1]:
            self._last_progress = now, state
        return now - self._last_progress[0] > STUCK_TICKS
