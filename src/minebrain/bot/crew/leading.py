"""The crew in each bot's loop: the lead begins and ends shifts, and the others work in them."""

from collections import Counter
from collections.abc import Sequence

from minebrain.body.memory import note
from minebrain.bot.agenda import MAX_OPEN_GOALS
from minebrain.bot.crew.assigning import Assigner
from minebrain.bot.crew.assignment import Assignment
from minebrain.bot.crew.chores import keeps_off_sites
from minebrain.bot.crew.hailing import Hailing
from minebrain.bot.crew.member import CrewMember
from minebrain.bot.crew.raising import BuildingShift
from minebrain.bot.crew.shift import Shift
from minebrain.bot.crew.supplying import SupplyShift
from minebrain.bot.loop.teamwork import Teamwork
from minebrain.planning.goal import Goal
from minebrain.planning.manager import PlanManager
from minebrain.planning.tracker import Facts, Tracker
from minebrain.planning.trackers import Killed, Portion
from minebrain.planning.trackers.structure import Structure
from minebrain.world import ConnectionLost


class Leading(Teamwork):
    def __init__(self, crew: Sequence[CrewMember], assigner: Assigner | None = None) -> None:
        self.crew, self.lead = crew, crew[0]
        self.shift: Shift | None = None
        self.held_before: dict[int, dict[str, Counter[str]]] = {}  # by goal and bot, when the crew first took it up
        self._assigner = assigner
        self._goal: Goal | None = None
        self._supplied: Goal | None = None
        self._offered: tuple[object, int] = None, 0  # the last plan, and how many stages its goal had left
        self._after_shift = False
        self._hailing = Hailing(crew)
        for bot in crew:
            bot.team.mates = [other.mate for other in crew if other is not bot]
            bot.on_change = self._changed
            bot.loop.teamwork = self if bot is self.lead else Following(bot, self)

    @property
    def busy(self) -> bool:
        return self._hailing.busy or any(bot.mate.seen and bot.loop.has_work() for bot in self.crew[1:])

    @property
    def has_lines_to_pass_on(self) -> bool:
        return self._hailing.busy

    def takes_turn(self, due: Goal | None) -> bool:
        self.lead.report_in()
        if (shift := self.shift) is None:
            return due is None and not self.lead.loop.agenda.held and self.lead.makes_way()
        if due is None or due is not self._goal or self.lead.loop.agenda.managers.get(due.id) is not shift.manager:
            self._end(shift, "the goal was put aside")
            self._offered, self._after_shift = (None, 0), False
        elif shift.manager.goal_reading().done:
            self._end(shift, "the goal is reached")
        elif not shift.is_over():
            shift.take_turn(self.lead)
            return True
        else:
            self._end(shift, "the lead goes on alone")
            if isinstance(shift, BuildingShift) and (rest := self._supplying(due, shift.manager)).is_worth_it():
                self.shift = rest
                return True
        return False

    def shares_out(self, goal: Goal, manager: PlanManager) -> bool:
        """Once for each plan, and for each stage of a sequence."""
        facts = manager.goal_facts()
        offer = manager.progress, len(manager.goal.stages(facts))
        is_new = offer[0] is not self._offered[0] or offer[1] != self._offered[1]
        follows_shift = self._after_shift and goal is self._goal
        self._offered, self._after_shift = offer, False
        if not is_new or follows_shift or goal.at_once:
            return False
        try:
            self.shift, self._goal = self._shift_for(goal, manager, facts), goal
        except ConnectionLost:
            self._offered = None, 0
            self.lead.body.idle()  # raises if it is the lead's own; another will have found out meanwhile
            return True
        return self.shift is not None

    def supplies(self, goal: Goal, manager: PlanManager) -> bool:
        """Once for each goal."""
        if goal is self._supplied or goal.at_once or manager.problem().route().possible:
            return False
        self._supplied, shift = goal, self._supplying(goal, manager)
        if len(shift.present) > 1 and shift.opens_a_way() and shift.is_worth_it():
            self.shift, self._goal = shift, goal
        return self.shift is not None

    def _shift_for(self, goal: Goal, manager: PlanManager, facts: Facts) -> Shift | None:
        undone = [(part, own) for part, own in manager.goal.accounts(facts) if not part.read(own).done]
        building = next((part for part, _ in undone if isinstance(part, Structure)), None)
        shift: Shift = BuildingShift(self.crew, manager, building) if building else self._supplying(goal, manager)
        if len(shift.present) < 2:
            return None
        shift.from_owner = goal.from_owner
        # An order such as "kill 2 pigs and cook the pork" needs the drops in the lead's hands.
        uses_drops = any(isinstance(part, Portion) for part in manager.asked.parts() if part is not manager.asked)
        for part, own in () if uses_drops else undone:
            shift.waiting += (Assignment.of(each, goal.from_owner) for each in _portions(part, own, len(shift.present)))
        assigned = self._assigner(shift) if self._assigner and not goal.standing else None
        if assigned is False:
            return None
        if (assigned and not building) or shift.is_worth_it() or (shift.waiting and not building):
            return shift
        return rest if building and (rest := self._supplying(goal, manager)).is_worth_it() else None

    def _supplying(self, goal: Goal, manager: PlanManager) -> SupplyShift:
        if goal.id not in self.held_before:
            held = {bot.name: Counter(bot.inventory) for bot in self.crew[1:]}
            note(self.held_before, goal.id, held, MAX_OPEN_GOALS)
            self.lead.body.journal.log("crew_began", goal=goal.id, held=held)
        return SupplyShift(self.crew, manager, self.held_before[goal.id])

    def _end(self, shift: Shift, reason: str) -> None:
        shift.close(reason)
        shift.manager.plan_again()
        self.shift, self._after_shift = None, True

    def _changed(self) -> None:
        if self.shift:
            self.shift.is_stale = True


class Following(Teamwork):
    """An order that a player gave the bot itself comes before the crew's work."""

    def __init__(self, member: CrewMember, leading: Leading) -> None:
        self._member, self._leading = member, leading

    def takes_turn(self, due: Goal | None) -> bool:
        member, shift = self._member, self._leading.shift
        if due or member.loop.agenda.held:
            member.leave("has an order of its own")
            return False
        member.report_in()
        if shift and member in shift.crew:
            shift.take_turn(member)
            return True
        if self._leading.lead.loop.agenda.held:  # a stop is for tidying up too
            member.body.idle()
            return True
        return member.makes_way() or keeps_off_sites(member.body)


def _portions(part: Tracker, facts: Facts, bots: int) -> list[Tracker]:
    """Of a deed that several can do at once."""
    if not isinstance(part, Killed) or part.where or part.sighted:
        return []
    left = round(part.count * (1 - part.read(facts).progress))
    counts = filter(None, ((left + index) // bots for index in range(bots)))
    return [part.model_copy(update={"count": count}) for count in counts] if left > 1 else []
