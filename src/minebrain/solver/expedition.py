"""Routes that leave the dimension: pack, get all that is wanted over there in one trip, and do the rest afterwards."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from minebrain.rules import Dimension, Rules
from minebrain.rules.knowledge import COMBAT, ITEMS, PORTALS, STRUCTURES
from minebrain.rules.knowledge.portals import PackEntry
from minebrain.rules.nouns import so_many
from minebrain.solver.route import CREATIVE, LAVA_POOL, LOOTING, Route, Situation, Step
from minebrain.solver.terrain import SURFACE_Y
from minebrain.text import listed

HOME: Dimension = "overworld"
FRAME_BLOCKS = 2 * (PORTALS.widths.start + PORTALS.heights.start)
CORNERS = 4
MAX_ROUNDS = 4  # of adding what a route turned out to lack

# A route within one dimension. Where that is not enough, its `gathers` says what would have to be got where.
LocalSolver = Callable[[Mapping[str, int], Situation], Route]
# The options for an amount, as the solver would choose among them.
Chooser = Callable[[tuple[str, ...], int, Situation], Mapping[str, int]]


class Expedition:
    def __init__(self, rules: Rules, solve: LocalSolver, choose: Chooser) -> None:
        self._rules, self._solve, self._choose = rules, solve, choose

    def route(
        self, wanted: Mapping[str, int], start: Situation, ends_in: Dimension | None = None, armed: bool = False
    ) -> Route:
        """It ends where its last step is done, unless told where."""
        if wanted and ends_in == HOME != start.dimension:  # what home has is got at home
            route = self._home_first(wanted, start, self._solve(wanted, _arrived(start, HOME)).gathers)
        elif (route := self._solve(wanted, start) if wanted else Route(after=start)).gathers:
            plan = self._there_and_back if start.dimension == HOME else self._home_first
            route = plan(wanted, start, route.gathers)
        if route.possible and ends_in and route.after.dimension != ends_in:
            lots = self._pack(route.after, fights=True) if armed and ends_in != HOME else []
            route = _joined(start, route, self._packed_crossing(route.after, ends_in, wanted, lots))
        return route

    def portal(self, situation: Situation, gaps: int = FRAME_BLOCKS, *, cast: bool | None = None) -> dict[str, int]:
        """What it takes to finish a frame and light it."""
        stock = Counter(situation.have) + Counter(situation.stored)
        kit = {next((item for item in PORTALS.igniters if stock[item]), PORTALS.igniters[0]): 1}
        if not gaps:
            return kit
        if cast is None:
            cast = self._casts(situation, gaps)
        blocks = PORTALS.mould if cast else CORNERS * (gaps > CORNERS)
        kit |= self._choose(ITEMS.scaffolding, blocks, situation) if blocks else {}
        if cast:
            full = ITEMS.made_with["lava"]
            return kit | {
                full if item == ITEMS.bucket and stock[full] else item: n for item, n in PORTALS.casting_kit.items()
            }
        if stock[PORTALS.frame] >= gaps or situation.dimension != HOME:
            return kit | {PORTALS.frame: gaps}
        # It lies on lava, and is mined under water.
        bucket = water if stock[water := ITEMS.made_with["water"]] else ITEMS.bucket
        return kit | {PORTALS.frame: gaps + PORTALS.spare_frames * (gaps > CORNERS), bucket: 1}

    def _casts(self, situation: Situation, gaps: int) -> bool:
        stock = Counter(situation.have) + Counter(situation.stored)
        if situation.dimension != HOME or stock[PORTALS.frame] >= gaps:
            return False
        if not situation.avoid.isdisjoint((PORTALS.frame, *self._rules.blocks_dropping("diamond"))):
            return True
        buckets = sum(stock[item] for item in (ITEMS.bucket, *ITEMS.filled_from))
        can_mine = not self._rules.blocks[PORTALS.frame].harvest_tools.isdisjoint(stock)
        return not can_mine and (LAVA_POOL in situation.near or buckets >= sum(PORTALS.casting_kit.values()))

    def _there_and_back(self, wanted: Mapping[str, int], start: Situation, gathers: Iterable[Step]) -> Route:
        errands = [step for step in gathers if step.dimension != HOME]
        extra = Counter[str]()
        for _ in range(MAX_ROUNDS):
            out = self._set_out(start, errands, extra)
            if not out.possible:
                return _joined(start, out)
            there = self._solve(_fetching(errands, out.after), out.after)
            if there.gathers:
                extra.update({step.item: step.count for step in there.gathers if step.dimension == HOME})
                continue
            back = replace(out.after, have=there.after.have, uses_left=there.after.uses_left, stored=start.stored)
            if not there.possible or self._holds(wanted, there.after):
                return _joined(start, out, there)
            back = replace(_arrived(back, HOME), near=start.near, avoid=start.avoid, stored=_left(start, out))
            if not (rest := self._solve(wanted, back)).gathers:
                return _joined(start, out, there, rest)
            errands += [step for step in rest.gathers if step.dimension != HOME]
        return Route(reason="no one trip to the Nether gets it all; ask for fewer things at once", after=start)

    def _home_first(self, wanted: Mapping[str, int], start: Situation, gathers: Iterable[Step]) -> Route:
        """What can be got on this side is got before leaving."""
        here = self._solve(_fetching([step for step in gathers if step.dimension == start.dimension], start), start)
        here = here if here.possible else Route(after=start)
        if not (back := self._crossing(here.after, HOME)).possible:
            return _joined(start, back)
        return _joined(start, here, back, self.route(wanted, back.after))

    def _set_out(self, start: Situation, errands: list[Step], extra: Counter[str]) -> Route:
        """Packed and through the portal."""
        needed = sum((Counter(step.uses) for step in errands), extra.copy())
        for item in {step.item for step in errands}:  # it is got over there
            del needed[item]
        stock = {*start.have, *start.stored}
        at_hand = [*start.have, *(entry.items[0] for entry in PORTALS.pack if not entry.against)]
        for step in errands:
            if step.tool and not any(self._serves(held, step.tool) for held in at_hand):
                needed[next((held for held in sorted(stock) if self._serves(held, step.tool)), step.tool)] = 1
        fights = any(self._is_dangerous(step.source or "") for step in errands)
        return self._packed_crossing(start, errands[0].dimension, needed, self._pack(start, fights))

    def _pack(self, start: Situation, fights: bool) -> list[Mapping[str, int]]:
        return [self._lot(entry, start) for entry in PORTALS.pack if _is_called_for(entry, fights, start.peaceful)]

    def _packed_crossing(
        self, start: Situation, to: Dimension, hold: Mapping[str, int], lots: list[Mapping[str, int]]
    ) -> Route:
        """Of the pack, what cannot be had is done without."""
        if (route := self._crossing(start, to, hold, lots)).possible or not lots:
            return route
        return self._crossing(start, to, hold, [lot for lot in lots if self._solve(lot, start).possible])

    def _crossing(
        self, start: Situation, to: Dimension, hold: Mapping[str, int] = {}, lots: Iterable[Mapping[str, int]] = ()
    ) -> Route:
        if (link := PORTALS.links.get(start.dimension)) is None or link.to != to:
            beyond = to if to not in PORTALS.links else start.dimension
            return Route(reason=f"I do not travel to or from {PORTALS.name_of(beyond)}", after=start)
        gaps = FRAME_BLOCKS if start.portal_gaps is None else start.portal_gaps
        mines = any(self._serves(item, ITEMS.pickaxes[-1]) for item in hold if item in self._rules.items)
        kit = {} if start.portal_lit else self.portal(start, gaps, cast=False if mines else None)
        packed = Counter[str]()
        for lot in (kit, *lots):
            packed |= Counter(lot)
        needed = packed + Counter(hold)
        route = self._solve(needed, start) if packed or hold else Route(after=start)
        if start.dimension != HOME and (route.gathers or any(step.enchantment for step in route.steps)):
            lacks = ", ".join(item for item, count in kit.items() if start.have.get(item, 0) < count)
            return Route(reason=f"the portal is broken, and mending it takes {lacks} from the overworld", after=start)
        if route.gathers:  # what the trip takes could only be got on the other side
            need = f"to get to {PORTALS.name_of(to)} I need {self._only_beyond(needed, start)}"
            return Route(reason=f"{need}, which I found no way to get here. Give me that first", after=start)
        if not route.possible:
            return Route(reason=f"{route.reason}, and I need it to get to {PORTALS.name_of(to)}", after=start)
        have = Counter(route.after.have) - Counter({PORTALS.frame: min(kit.get(PORTALS.frame, 0), gaps)})
        return replace(route, after=_arrived(replace(route.after, have=dict(have)), to), packed=packed)

    def _only_beyond(self, needed: Mapping[str, int], start: Situation) -> str:
        beyond = {item: count for item, count in needed.items() if self._solve({item: count}, start).gathers}
        return listed(so_many(count, item) for item, count in (beyond or needed).items())

    def _lot(self, entry: PackEntry, start: Situation) -> Mapping[str, int]:
        """What is held of it, if that is enough."""
        held = Counter[str]()
        for item in (*entry.instead, *entry.items):
            held[item] = min(start.have.get(item, 0), entry.least - held.total())
        if held.total() >= entry.least:
            return +held
        return self._choose(entry.items, entry.count - held.total() + sum(held[item] for item in entry.items), start)

    def _serves(self, item: str, tool: str) -> bool:
        own, wanted = (self._rules.items[name].tool if name in self._rules.items else None for name in (item, tool))
        return item == tool or bool(own and wanted and own.kind == wanted.kind and own.tier >= wanted.tier)

    def _is_dangerous(self, source: str) -> bool:
        return source in (*COMBAT.risks, *STRUCTURES) or (
            source in self._rules.mobs and self._rules.mobs[source].hostile
        )

    def _holds(self, wanted: Mapping[str, int], situation: Situation) -> bool:
        return all(self._rules.count(situation.have, name) >= count for name, count in wanted.items())


def _is_called_for(entry: PackEntry, fights: bool, peaceful: bool) -> bool:
    return not entry.against or (not peaceful and (fights or entry.against != "fights"))


def _fetching(errands: Iterable[Step], situation: Situation) -> dict[str, int]:
    """What is held once they are done. What one of them uses up need not be."""
    gains = Counter[str]()
    for step in errands:
        gains[step.item] += step.count
        gains.subtract(step.uses)
    return {item: situation.have.get(item, 0) + count for item, count in gains.items() if count > 0}


def _left(start: Situation, out: Route) -> dict[str, int]:
    """In the chests at home, after the packing."""
    taken = Counter({step.item: step.count for step in out.steps if not (step.source or step.uses)})
    return dict(Counter(start.stored) - taken)


def _arrived(situation: Situation, dimension: Dimension) -> Situation:
    """Just out of a portal, of which nothing else is known."""
    return replace(
        situation,
        dimension=dimension,
        near={name: 0 for name in (CREATIVE, LOOTING) if name in situation.near},
        stations=situation.stations & situation.portable,
        stored={},
        avoid=situation.avoid_beyond,
        avoid_beyond=situation.avoid,
        y=SURFACE_Y,
        portal_gaps=0,
        portal_lit=True,
    )


def _joined(start: Situation, *legs: Route) -> Route:
    if failed := next((leg for leg in legs if not leg.possible), None):
        return Route(reason=failed.reason, after=start)
    packed = sum((Counter(leg.packed) for leg in legs), Counter[str]())
    return Route(tuple(step for leg in legs for step in leg.steps), after=legs[-1].after, packed=packed)
