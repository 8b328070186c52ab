"""A stretch of work side by side: from sharing it out, to the last hand-over. Then the lead goes on alone.

Nothing here is remembered that the world can tell. Who gets what is reckoned anew from what each holds whenever a bot
finishes, fails, leaves or comes back, so no order of those events leaves work undone or has one bot wait for another.
"""

import math
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from minebrain.actions.blocks.building import Commission
from minebrain.bot.crew.assignment import Assignment
from minebrain.bot.crew.member import CrewMember
from minebrain.bot.crew.splitting import Candidate, Items, held_shares, split
from minebrain.planning.manager import PlanManager
from minebrain.planning.routes import route_for
from minebrain.planning.tracker import Facts
from minebrain.solver.timing import WALK
from minebrain.world import ConnectionLost, Pos

HANDING_OVER = 120  # ticks
WORTH_A_CHANGE = 150  # ticks saved
LONGEST_LULL = 3600  # ticks with no assignment open and nothing moved, after which the lead waits no more
MAX_FAILURES = 2  # of a bot's assignments, before it is given no more in this shift


class Shift(ABC):
    """`crew` has the lead first. A subclass says what the materials are, and what becomes of them."""

    job: Commission | None = None

    def __init__(self, crew: Sequence[CrewMember], manager: PlanManager, takes: str) -> None:
        """Only those who may use the action that it `takes` are in it."""
        self.everyone, self.lead, self.manager = crew, crew[0], manager
        self.crew = [self.lead, *(bot for bot in crew[1:] if takes in bot.actions)]
        self.from_owner = False
        self._allowed: dict[str, frozenset[str] | None] = {}  # by bot, where a model has named its actions
        self.rules = self.lead.body.rules
        self.waiting: list[Assignment] = []  # whole tasks that no bot has now
        self.gathers = True  # whether the solver shares out the materials that are lacking
        self.is_stale = True
        self._failures: Counter[str] = Counter()
        self._unreachable: set[str] = set()
        self._kept: dict[str, Counter[str]] = {}  # by bot: what it holds that does not count
        self._lull: tuple[int, object] = 0, None

    @property
    def facts(self) -> Facts:
        return self.manager.goal_facts()

    @abstractmethod
    def materials(self) -> Items: ...

    @abstractmethod
    def meeting_point(self) -> Pos: ...

    @abstractmethod
    def spend_turn(self, member: CrewMember) -> None:
        """For one that has no assignment."""

    @abstractmethod
    def is_settled(self) -> bool:
        """With no assignment open: whether the materials are where they belong."""

    def is_in_flux(self) -> bool:
        """Whether the materials cannot be counted just now."""
        return False

    @property
    def present(self) -> list[CrewMember]:
        mine = self.lead.mate.seen
        here = (bot for bot in self.crew if mine and bot.mate.seen and bot.mate.seen.dimension == mine.dimension)
        return [bot for bot in here if not bot.absence and bot.name not in self._unreachable]

    @property
    def working(self) -> list[CrewMember]:
        return [bot for bot in self.crew if bot.assignment]

    def candidates(self) -> list[Candidate]:
        found = (
            bot.candidate(self._kept.get(bot.name, Counter()), self._delivery(bot), self._may_work(bot))
            for bot in self.present
        )
        return [replace(each, actions=self._allowed.get(each.name) or each.actions) for each in found]

    @abstractmethod
    def take(self, assignments: Sequence[Assignment], topped_up: bool) -> None:
        """A model's. Where some were dropped, they are `topped_up` by the solver's."""

    def take_turn(self, member: CrewMember) -> None:
        self.review()
        with member.on_duty():
            if member.assignment and not member.failure:
                assignment = member.assignment
                if member.work() and member.assignment is assignment:
                    self._end(member, True, "done")
            elif not member.makes_way():
                self.spend_turn(member)

    def is_over(self) -> bool:
        self.review()
        now = self.lead.body.journal.clock()
        state = [bot.carried for bot in self.crew]
        if self.working or state != self._lull[1]:
            self._lull = now, state
        is_quiet = not (self.working or self.is_stale or any(bot.mate.winds_up for bot in self.present))
        return (is_quiet and self.is_settled()) or now - self._lull[0] > LONGEST_LULL

    def close(self, reason: str) -> None:
        for bot in self.crew:
            self._end(bot, False, reason)
            bot.failure = None
            bot.call_off()

    def review(self) -> None:
        """Take work from those who cannot go on, and share out what is left."""
        if not self.is_stale or self.is_in_flux():
            return
        for bot in self.working:
            if reason := bot.failure or bot.absence:
                assert bot.assignment
                if not bot.assignment.pooled:
                    self.waiting.append(replace(bot.rest_of_assignment(), member=None))
                self._failures[bot.name] += MAX_FAILURES if bot.failure else bot.absence == "died"
                self._end(bot, False, reason)
        for bot in self.crew:
            bot.failure = None
        # One that has been cut off, and does not know it yet, will say so at its next turn.
        with suppress(ConnectionLost):
            if self.lead in self.present:
                self._hand_out_tasks()
                if self.gathers:
                    self._share_materials()
                self.is_stale = False

    def give_up_on(self, member: CrewMember) -> None:
        """What it holds counts no more."""
        self._unreachable.add(member.name)
        self.is_stale = True

    def is_worth_it(self) -> bool:
        """Whether the others could add anything but delay."""
        crew, materials = self.candidates(), self.materials()
        together = split(self.rules, materials, crew)
        helped = any(share for name, share in together.shares.items() if name != self.lead.name)
        return helped and together.ticks < crew[0].ticks(self.rules, materials) + self._leeway(crew, materials)

    def _leeway(self, crew: Sequence[Candidate], materials: Items) -> float:
        """What is there already is used before more is taken from the land."""
        held = held_shares(self.rules, materials, crew)
        return 4 * HANDING_OVER if any(held[bot.name] for bot in crew[1:]) else -WORTH_A_CHANGE

    def _may_work(self, bot: CrewMember) -> bool:
        return self._failures[bot.name] < MAX_FAILURES

    def _delivery(self, bot: CrewMember) -> float:
        way = math.dist(bot.body.seen.cell, self.meeting_point()) * WALK
        return way if self.job else 0 if bot is self.lead else way + HANDING_OVER

    def _end(self, bot: CrewMember, ok: bool, reason: str, softly: bool = False) -> None:
        if bot.assignment is None:
            return
        if bot is not self.lead:
            bot.credit(self.lead)
        bot.end_assignment(ok, reason, softly)
        self.is_stale = True

    def _hand_out_tasks(self) -> None:
        for assignment in list(self.waiting):
            able = [bot for bot in self.present if self._may_work(bot)]
            meant = [bot for bot in able if bot.name == assignment.member]
            free = (bot for bot in meant or able if not bot.assignment)
            if bot := next((bot for bot in free if meant or self._can_do(bot, assignment)), None):
                self.waiting.remove(assignment)
                bot.assign(assignment)

    def _can_do(self, bot: CrewMember, assignment: Assignment) -> bool:
        candidate = bot.candidate(Counter(), 0, True)
        route = route_for(assignment.tracker.demand(self.facts), self.rules, candidate.situation)
        return (assignment.actions or bot.actions) <= bot.actions and not candidate.barred_from(route)

    def _share_materials(self) -> None:
        """One that has a task of another kind, or furnaces to see to, is left to it."""
        rules, materials, crew = self.rules, Counter(self.materials()), []
        bots = {bot.name: bot for bot in self.present}
        promised: dict[str, Items] = {}
        for candidate in self.candidates():
            bot = bots[candidate.name]
            if bot.assignment and bot.assignment.pooled:
                promised[bot.name] = _share_in(bot.assignment, candidate, self)
            if bot.assignment and (not bot.assignment.pooled or bot.body.memory.loads):
                materials.subtract(promised.pop(bot.name, {}))
            else:
                crew.append(candidate)
        if not crew:
            return
        materials = +materials
        found, held = split(rules, materials, crew), held_shares(rules, materials, crew)
        covered = sum((Counter(promised.get(each.name) or held[each.name]) for each in crew), Counter[str]())
        so_far = max(each.ticks(rules, promised.get(each.name) or held[each.name]) for each in crew)
        is_enough = sum(map(Counter, held.values()), Counter[str]()) >= materials
        if covered >= materials and found.ticks > so_far - WORTH_A_CHANGE and not is_enough:
            return
        for each in crew:
            share, bot = found.shares[each.name], bots[each.name]
            if share != held[each.name]:
                bot.assign(Assignment.to_hold(each.levels(rules, share), self._allowed.get(bot.name)))
            else:
                self._end(bot, True, "the crew has enough", softly=True)


def _share_in(assignment: Assignment, bot: Candidate, shift: Shift) -> Items:
    levels = {dict(part)["item"]: dict(part)["count"] for part in assignment.tracker.parts()}
    unshared = bot.levels(shift.rules, dict.fromkeys(levels, 0))
    return {name: count - unshared[name] for name, count in levels.items()}
