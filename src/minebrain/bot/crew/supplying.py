"""A shift that gets materials, and hands them to the lead."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from minebrain.body import Interrupted
from minebrain.bot.crew.assignment import Assignment
from minebrain.bot.crew.chores import HandOver, come_closer, make_room_for, soonest_for_all
from minebrain.bot.crew.member import CrewMember
from minebrain.bot.crew.shift import Shift
from minebrain.bot.crew.splitting import Items, materials_of, pooled, used_from
from minebrain.planning.manager import PlanManager
from minebrain.planning.routes import route_for
from minebrain.planning.trackers import Crafted, Supply
from minebrain.skills.work import collect_drops
from minebrain.world import ConnectionLost, Failure, Pos

CLOSE = 6  # blocks, from which the lead stands still for a hand-over
AT_THE_SPOT = 3
STILL_AT_WORK, AGAIN = 400, 200  # ticks: until one at work is taken to be free, and between looks at where it is
MAX_MISSED = 3  # hand-overs of one bot
MAX_STANDSTILLS = 3  # legs towards a meeting that end in the same cell
LANDED, PICKED_UP = 12, 50  # ticks after a throw


class SupplyShift(Shift):
    def __init__(
        self, crew: Sequence[CrewMember], manager: PlanManager, held_before: Mapping[str, Counter[str]]
    ) -> None:
        super().__init__(crew, manager, HandOver.action_type)
        rules, facts = self.rules, self.facts
        self._demand = demand = manager.goal.demand(facts)
        # "Mine 8 coal" asks for new coal, so what the others had before does not count.
        fresh = {item for name in demand.gain for item in rules.members(name)}
        for bot in self.crew[1:]:
            self._kept[bot.name] = Counter(
                {item: n for item, n in held_before.get(bot.name, {}).items() if item in fresh}
            )
        self._kept[self.lead.name] = Counter()
        lead, *others = self.candidates()
        self._wanted = demand.wanted(rules, lead.situation.have)
        made = (part.item for part in manager.goal.parts() if isinstance(part, Crafted))
        own_work = {item for name in made for item in rules.members(name)}
        self._materials = materials_of(rules, self._wanted, lead, pooled(lead, others), own_work)
        self._also: Items | None = None  # to be handed over, though it is not shared out
        self._assigned: Counter[str] = Counter()  # what the lead holds once a model's assignments are in
        self._missed: Counter[str] = Counter()
        self._giving: dict[str, Items] = {}  # by bot: what it has set out to hand over
        self._meeting: tuple[object, Pos] | None = None
        self._legs: Counter[tuple[str, Pos, Pos]] = Counter()  # by bot, where it was going, and where it got to
        self._lead_stays = False

    def materials(self) -> Items:
        return self._materials

    def take(self, assignments: Sequence[Assignment], topped_up: bool) -> None:
        self.waiting, self.gathers = list(assignments), topped_up
        held = self.lead.body.seen.inventory
        for each in assignments:
            for part in each.tracker.parts():
                if isinstance(part, Supply):
                    self._assigned[part.item] += part.count + self.rules.count(held, part.item) * (
                        part.item not in self._assigned
                    )

    def meeting_point(self) -> Pos:
        return self.lead.body.seen.cell

    def is_worth_it(self) -> bool:
        if super().is_worth_it():
            return True
        self.gathers, self._materials = False, {}
        self._ask_for_the_rest()
        lots, here = self._lots(), self.meeting_point()
        needs_them = not self.manager.problem().route().possible
        return any(needs_them or math.dist(bot.body.seen.cell, here) < 4 * CLOSE for bot in lots)

    def opens_a_way(self) -> bool:
        """Whether the goal has a route, with all that the crew holds."""
        lead, *others = self.candidates()
        return route_for(self._demand, self.rules, pooled(lead, others)).possible

    def is_in_flux(self) -> bool:
        """Of two who throw the same item, each takes the first pickup for its own. So the clock is asked too."""
        return bool(self._giving) or any(0 <= self._since_throw(bot) < PICKED_UP for bot in self.crew)

    def _since_throw(self, bot: CrewMember) -> int:
        seen, gifts = bot.mate.seen, bot.body.recent.gifts
        return seen.tick - gifts.thrown_at if seen and gifts.thrown_at else -1

    def is_settled(self) -> bool:
        if not self._lots() and self._also is None:
            with suppress(ConnectionLost):
                self._ask_for_the_rest()
        return not self._lots()

    def spend_turn(self, member: CrewMember) -> None:
        # So that none of it is eaten, or built with, on the way.
        with member.body.reserving(Counter(self._materials) | Counter(self._wanted)):
            if member is self.lead:
                self._receive()
            elif lot := self._lots().get(member):
                self._bring(member, lot)
            else:
                member.body.idle()

    def _ask_for_the_rest(self) -> None:
        """Whatever else the lead can use of what the others hold, such as a table or fuel."""
        lead, *others = self.candidates()
        pool = pooled(lead, others)
        rest = used_from(self.rules, self._demand, self._wanted, pool)
        self._also = dict(Counter(rest) | Counter(self._wanted))

    def _lots(self) -> dict[CrewMember, Items]:
        """What each that is free has to hand over."""
        seen = self.lead.mate.seen
        wanted = Counter(self._materials) | Counter(self._also or {}) | self._assigned
        lacking = Counter({name: n - self.rules.count(seen.inventory, name) for name, n in wanted.items() if seen})
        lots: dict[CrewMember, Items] = {}
        for bot in sorted(self.present, key=lambda bot: bot.name not in self._giving):
            if bot is self.lead or bot.assignment or (bot.mate.winds_up and bot.name not in self._giving):
                continue
            spare, lot = bot.carried - self._kept[bot.name], Counter[str]()
            for name in +lacking:
                for item in self.rules.members(name):
                    there = max(spare[item] - lot[item], self._giving.get(bot.name, {}).get(item, 0) - lot[item])
                    lot[item] += (count := min(there, lacking[name]))
                    lacking[name] -= count
            if +lot:
                lots[bot] = dict(+lot)
        return lots

    def _rendezvous(self, bot: CrewMember) -> Pos:
        """Where the last of them would be soonest. It stays put, since two who chased each other would dig for ever."""
        if self._lead_stays and (lead := self.lead.mate.seen):
            return lead.cell
        body, lots = bot.body, self._lots()
        due = [bot for bot in self.present if bot is self.lead or bot.assignment or bot in lots]
        cells = {bot: bot.mate.seen.cell for bot in due if bot.mate.seen}
        state = [(bot.name, bool(bot.assignment)) for bot in due], bool(self.working) and body.journal.clock() // AGAIN
        if self._meeting is None or self._meeting[0] != state:
            at_work = {
                at: STILL_AT_WORK * (1 if bot.body.memory.loads else 3) for bot, at in cells.items() if bot.assignment
            }
            self._meeting = state, soonest_for_all(body, dict.fromkeys(cells.values(), 0) | at_work)
        return self._meeting[1]

    def _goes_to_meet(self, bot: CrewMember) -> bool:
        if self.lead in self.present and math.dist(bot.body.seen.cell, at := self._rendezvous(bot)) > AT_THE_SPOT:
            come_closer(bot.body, at, AT_THE_SPOT - 1)
            self._legs[leg := (bot.name, at, bot.body.seen.cell)] += 1
            if self._legs[leg] >= MAX_STANDSTILLS:
                self._cannot_come(bot)
            return True
        return False

    def _cannot_come(self, bot: CrewMember) -> None:
        """The spot may be on somebody's roof, so the lead is tried. One who cannot get there either is done without."""
        if self._lead_stays and bot is not self.lead:
            self.give_up_on(bot)
        self._lead_stays = True
        self._legs.clear()

    def _bring(self, member: CrewMember, lot: Items) -> None:
        body, lead = member.body, self.lead.mate.seen
        if not lead or self.lead.assignment or self.lead.absence or math.dist(body.seen.cell, lead.cell) > CLOSE:
            if not self._goes_to_meet(member):
                body.idle()
        else:
            self._giving[member.name] = lot
            try:
                self._missed[member.name] += not member.do(HandOver(player=self.lead.name, items=lot))
            finally:
                del self._giving[member.name]
            self.is_stale = self.is_stale or not self.working
            if self._missed[member.name] >= MAX_MISSED:
                self.give_up_on(member)

    def _receive(self) -> None:
        """Stand still for one who is close, and otherwise go to meet them."""
        body, here = self.lead.body, self.lead.body.seen.cell
        close = any(bot.mate.seen and math.dist(bot.mate.seen.cell, here) <= CLOSE for bot in self._lots())
        if not (close or self.is_in_flux()) and self._goes_to_meet(self.lead):
            return
        due = sum(map(Counter, self._giving.values()), Counter[str]())
        make_room_for(body, due)
        if any(self._since_throw(bot) > LANDED for bot in self.crew if bot.name in self._giving):
            with suppress(Failure, Interrupted):
                collect_drops(body, due, radius=CLOSE)
        body.wait(2 if due else 4)
