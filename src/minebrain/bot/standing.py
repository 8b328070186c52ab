"""Standing orders: noticing when one stops holding, and whose turn it is. Nothing here acts, or asks a model."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from minebrain.actions import Action, Guard, Move, UseChest
from minebrain.actions.extending import fault_in
from minebrain.actions.where import Where
from minebrain.body import Body
from minebrain.bot.agenda import Agenda
from minebrain.bot.designing import awaits_design
from minebrain.language.wording import for_player
from minebrain.planning.baseline import Baseline
from minebrain.planning.goal import URGENCY, Goal
from minebrain.planning.plan import Blocked
from minebrain.planning.schedule import GameTime
from minebrain.planning.tracker import Facts, Tracker
from minebrain.planning.trackers import InChest, Portion, Post
from minebrain.planning.trackers.located import Located
from minebrain.planning.trackers.places import CLOSE_BY, Sited
from minebrain.planning.trackers.structure import Structure
from minebrain.skills.survival.sentry import worth_fighting
from minebrain.world import TICKS_PER_MINUTE, TICKS_PER_SECOND, Pos

POST_CHECK, CHORE_CHECK = 10, 200  # ticks between two readings
# Between two looks at what cannot be seen, by whether it is CLOSE_BY.
LOOK_NEAR, LOOK_FAR = TICKS_PER_MINUTE, 5 * TICKS_PER_MINUTE
TURN = 4 * TICKS_PER_MINUTE  # of work, while another waits
FIRST_RETRY, LAST_RETRY = TICKS_PER_MINUTE, 20 * TICKS_PER_MINUTE
POST_RETRY = 5 * TICKS_PER_SECOND


@dataclass(slots=True)
class Vigil:
    """How one standing order stands."""

    condition: Tracker | None
    awake: bool = False  # it does not hold, or it is time for a look
    step: Action | None = None  # what it needs, where that takes no plan
    next_check: int = 0
    last_turn: int = -1  # the tick at which that began
    settled_once: bool = False  # it has held, or failed
    failures: int = 0
    needs_model: bool = False  # the solver has just failed at it
    saw: int | None = None  # the tick at which its site was last in sight
    looked: dict[Pos, int] = field(default_factory=dict)  # and at which each chest was last opened


class StandingOrders:
    def __init__(self, agenda: Agenda, body: Body, tell: Callable[[Goal, str], None]) -> None:
        self._agenda = agenda
        self._body = body
        self._tell = tell
        self._vigils: dict[int, Vigil] = {}

    def of(self, goal: Goal) -> Vigil:
        if goal.site is None:
            goal.site, goal.dimension = self._body.seen.cell, self._body.seen.dimension
            self._agenda.note(goal)
        vigil = self._vigils.get(goal.id)
        if vigil is None or vigil.condition is not goal.done_when:
            vigil = self._vigils[goal.id] = Vigil(goal.done_when)
        return vigil

    def start_of(self, goal: Goal) -> Baseline:
        """Each round begins now, but "here" and "the chest" stay what they were when the order was given."""
        site = goal.site or self._body.seen.cell
        return replace(Baseline.now(self._body), origin=site, speaker=site, dimension=goal.dimension or "overworld")

    def update(self, working: Goal | None) -> None:
        """Read those that are due for it, and give the turn to one that needs it."""
        agenda, tick = self._agenda, self._body.seen.tick
        if not (agenda.open and agenda.open[-1].standing) or agenda.direct(now := GameTime.of(self._body.seen)):
            agenda.standing_turn = None
            return
        orders = [goal for goal in agenda.open if goal.standing and agenda.may_run(goal, now)]
        for goal in orders:
            vigil = self.of(goal)
            if tick >= vigil.next_check and (not vigil.awake or (goal.post and goal is not working)):
                self._check(goal, vigil)
        awake = [goal for goal in orders if self.of(goal).awake and not agenda.stands_aside(goal)]
        turn = min(awake, key=self._rank, default=None)
        if turn and turn.post and not self._is_alarmed(turn) and any(map(agenda.stands_aside, agenda.open)):
            turn = None  # it would go to and fro between its post and what it waits for
        if turn and (turn is not agenda.standing_turn or tick - self.of(turn).last_turn >= TURN):
            self.of(turn).last_turn = tick
        agenda.standing_turn = turn

    def stepped(self, goal: Goal) -> None:
        """The step that it needed is done."""
        vigil = self.of(goal)
        vigil.saw = self._body.seen.tick
        if isinstance(vigil.step, UseChest) and vigil.step.position:
            vigil.looked[Pos(*vigil.step.position)] = vigil.saw
        vigil.awake, vigil.step, vigil.next_check = False, None, 0  # it keeps its turn

    def met(self, goal: Goal) -> None:
        vigil = self.of(goal)
        vigil.looked = dict.fromkeys(vigil.looked, self._body.seen.tick)
        self._holds(goal, vigil)
        self._rest(goal, CHORE_CHECK)

    def failed(self, goal: Goal, reason: str, has_model: bool = False) -> None:
        """Try again later, and each time later still. Its owner hears of it once."""
        vigil = self.of(goal)
        vigil.needs_model = has_model and not vigil.needs_model
        if vigil.needs_model:
            self._agenda.drop_plan(goal)
            return
        vigil.failures, vigil.settled_once = vigil.failures + 1, True
        first, last = (POST_RETRY, FIRST_RETRY) if goal.post else (FIRST_RETRY, LAST_RETRY)
        self._rest(goal, min(first << min(vigil.failures - 1, 10), last))
        if not goal.reason:
            goal.reason = reason.rstrip(".")
            self._agenda.note(goal)
            self._tell(goal, f'I cannot keep to "{goal.title}" for now: {goal.reason}. I will try again now and then.')

    def _rest(self, goal: Goal, ticks: int) -> None:
        vigil = self.of(goal)
        vigil.awake, vigil.step, vigil.next_check = False, None, self._body.seen.tick + ticks
        self._agenda.drop_plan(goal)
        self._agenda.standing_turn = None

    def _holds(self, goal: Goal, vigil: Vigil) -> None:
        vigil.failures, vigil.needs_model, vigil.settled_once = 0, False, True
        if goal.reason:
            goal.reason = ""
            self._agenda.note(goal)

    def _is_alarmed(self, goal: Goal) -> bool:
        return isinstance(self.of(goal).step, Guard)

    def _rank(self, goal: Goal) -> tuple[int, ...]:
        """Monsters first, and going back to a post last. Chores take turns."""
        last_turn = self.of(goal).last_turn
        goes_on = goal is self._agenda.standing_turn and self._body.seen.tick - last_turn < TURN
        return not self._is_alarmed(goal), bool(goal.post), -URGENCY[goal.priority], not goes_on, last_turn

    def _check(self, goal: Goal, vigil: Vigil) -> None:
        assert goal.done_when
        body = self._body
        vigil.next_check = body.seen.tick + (POST_CHECK if goal.post else CHORE_CHECK)
        here = goal.site or body.seen.cell
        facts = Facts(body.rules, body.seen, body.blocks, body.memory, here, mechanics=body.mechanics, speaker=here)
        follows = goal.post is not None and goal.post.player is not None
        facts = replace(facts, dimension=body.seen.dimension if follows else goal.dimension or "overworld")
        if (there := goal.done_when.dimension(facts) if follows else facts.dimension) != body.seen.dimension:
            vigil.awake = bool(goal.post) or self._is_stale_beyond(vigil)
            vigil.step = Move.model_construct(where=Where(name=str(there))) if vigil.awake else None
            return
        try:
            if goal.post:
                self._check_post(goal, vigil, facts)
            else:
                self._check_chore(goal, vigil, facts)
        except Blocked as reason:
            self.failed(goal, for_player(str(reason)))
        except Exception as error:
            if (fault := fault_in(Tracker, error)) is None:
                raise
            self.failed(goal, fault)

    def _check_post(self, goal: Goal, vigil: Vigil, facts: Facts) -> None:
        assert goal.post
        if (post := goal.post.taken_up(facts, self._body)) is not goal.post:
            goal.done_when = vigil.condition = post
            self._agenda.note(goal)
        assert isinstance(post, Post)
        if worth_fighting(self._body, post.threats(facts)):
            vigil.step = post.suggest(facts)
        elif post.is_manned(facts):
            vigil.step = None
            self._holds(goal, vigil)
        else:  # a player who was not found is waited for
            vigil.step = None if post.player and vigil.failures and not post.spot(facts) else post.way_there(facts)
        vigil.awake = vigil.step is not None

    def _check_chore(self, goal: Goal, vigil: Vigil, facts: Facts) -> None:
        assert goal.done_when
        if awaits_design(goal.done_when):
            vigil.awake = True
            return
        if unseen := self._out_of_sight(goal.done_when, vigil, facts):
            vigil.awake = self._is_stale(unseen[0], vigil.saw)
            vigil.step = Move.model_construct(position=list(unseen[0])) if vigil.awake else None
            return
        try:
            condition = goal.done_when.taken_up(facts, self._body)
        except Blocked as reason:  # nothing is ripe, or there is nothing to put away
            if not vigil.settled_once:
                cause = for_player(str(reason)).partition(". ")[0]
                self._tell(goal, f'Nothing to do for "{goal.title}" now: {cause}. I will keep an eye on it.')
            self._holds(goal, vigil)
            return
        chests = (at for part in _simple(condition) if isinstance(part, InChest) for at in _read_from(part, facts))
        if stale := next((at for at in chests if self._is_stale(at, vigil.looked.get(at))), None):
            vigil.step = UseChest.model_construct(mode="look", position=list(stale))
        vigil.awake = vigil.step is not None or not condition.read(facts).done
        if not vigil.awake:
            self._holds(goal, vigil)

    def _out_of_sight(self, condition: Tracker, vigil: Vigil, facts: Facts) -> list[Pos]:
        """The sites of a condition, if it can see none of them."""
        sites = [at for part in _simple(condition) if (at := _site(part, facts))]
        corners = [(x, 0, z) for x in (-CLOSE_BY, CLOSE_BY) for z in (-CLOSE_BY, CLOSE_BY)]
        for at in sites:
            if math.dist(at, facts.seen.cell) < CLOSE_BY or all(facts.blocks.at(at.offset(*c)) for c in corners):
                vigil.saw = facts.seen.tick
                return []
        return sites

    def _is_stale_beyond(self, vigil: Vigil) -> bool:
        """For a chore in another dimension."""
        if any(goal.post for goal in self._agenda.open):
            return False
        return vigil.saw is None or self._body.seen.tick - vigil.saw >= LOOK_FAR

    def _is_stale(self, at: Pos, looked: int | None) -> bool:
        """It does not leave a player whom it follows for a long walk that may be for nothing."""
        seen = self._body.seen
        if looked is None:
            return True
        if math.dist(at, seen.cell) <= CLOSE_BY:
            return seen.tick - looked >= LOOK_NEAR
        follows = any(goal.post and goal.post.player for goal in self._agenda.open)
        return not follows and seen.tick - looked >= LOOK_FAR


def _simple(condition: Tracker) -> Iterator[Tracker]:
    return (part.part if isinstance(part, Portion) else part for part in condition.leaves())


def _read_from(part: InChest, facts: Facts) -> list[Pos]:
    return part.chests(facts) if part.mode != "put" else []


def _site(part: Tracker, facts: Facts) -> Pos | None:
    """Where the bot must be to read it; None where that is anywhere."""
    where, position = getattr(part, "where", None), getattr(part, "position", None)
    if where and where.box:
        return Pos(*where.box.middle)
    if isinstance(position, list | tuple) and len(position) == len(facts.origin):
        return Pos(*position)
    if saved := facts.memory.places.get(where.name if where else getattr(part, "place", None) or ""):
        return saved
    return facts.origin if where or isinstance(part, Sited | Located | Structure) else None
