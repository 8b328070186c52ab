"""Work that does not fit in the inventory: a trip to a chest before it, or a chest in place of the inventory."""

import math
from collections import Counter
from collections.abc import Mapping

from minebrain.body import Body
from minebrain.body.chests import whole_chests
from minebrain.body.room import Worth, droppable, provisions
from minebrain.planning.plan import STOW, Task
from minebrain.planning.routes import WOOD_TAGS, in_use
from minebrain.planning.tracker import Demand, Facts, Tracker
from minebrain.planning.trackers import AllOf, InChest, InOrder, Supply
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, STATIONS
from minebrain.skills.surroundings import CHEST_RANGE, situation_of
from minebrain.skills.work import spot_for_a_chest
from minebrain.solver import Route
from minebrain.solver.slots import most_slots, slots_for
from minebrain.world import SLOTS, Pos
from minebrain.world.chests import halves, is_weighed_down

CHEST_SLOTS = 27
AT_HAND = 24  # blocks: with a chest as near as this, even trifles are put away rather than dropped
DOUBT = 2  # slots by which a forecast may be too high: too few to go looking for trees
SLOTS_TO_MAKE_A_CHEST = 3  # logs, planks and a table


def trip_to_a_chest(body: Body, route: Route, demand: Demand, needed: Mapping[str, int]) -> list[Task]:
    """Tasks that put away what the route has no use for, if it would not fit and dropping junk is not enough."""
    rules, seen = body.rules, body.seen
    if not route.steps or (lack := most_slots(rules, route, seen.carried) - SLOTS) <= 0:
        return []
    with body.reserving(needed):
        junk = Counter(worth for worth, _ in droppable(body))
    if (lack := lack - junk[Worth.RUBBLE]) <= 0:
        return []
    chest = _chest_with_room(body, lack)
    if not chest or math.dist(chest, seen.cell) > AT_HAND:
        lack -= junk[Worth.TRIFLE]
    if lack <= 0:
        return []
    if not chest and STATIONS.storage not in seen.carried:
        free = SLOTS - len(seen.stacks) + junk[Worth.RUBBLE] + junk[Worth.TRIFLE]
        if SLOTS_TO_MAKE_A_CHEST - free >= min(lack, junk[Worth.ORDINARY] + 1):
            return []  # making one would cost more stacks than it saves, or than may be dropped
        if lack <= DOUBT and not _has_wood(body):
            return []
    if not (chest := chest or spot_for_a_chest(body)):
        return []
    tasks, free = [], _free_slots(body, chest)
    for item, spare in _luggage(body, in_use(route, demand, rules, seen.carried), needed):
        if count := min(spare, free * rules.items[item].stack_size):
            part = InChest.model_construct(item=item, count=count, mode="put", position=list(chest))
            tasks.append(Task(part.title(), part, STOW))
            free -= slots_for(rules, {item: count})
    return tasks


def still_to_stow(task: Task, facts: Facts) -> Tracker:
    """Its tracker, less what has been dropped or made into the chest since the trip was planned."""
    part = task.tracker
    if task.change == STOW and isinstance(part, InChest):
        held, due = facts.seen.carried.get(part.item, 0), part.demand(facts).spend.get(part.item, 0)
        if 0 < held < due:
            return part.model_copy(update={"count": part.count - (due - held)})
    return part


def _has_wood(body: Body) -> bool:
    situation = situation_of(body)
    at_hand = {*situation.have, *situation.stored, *situation.near}
    return any(item in at_hand for tag in WOOD_TAGS for item in body.rules.members(tag))


def _free_slots(body: Body, chest: Pos) -> int:
    size = CHEST_SLOTS * len(halves(body.blocks.state_at, chest))
    return max(size - slots_for(body.rules, body.memory.chests.get(chest, {})), 0)


def _chest_with_room(body: Body, slots: int) -> Pos | None:
    here = body.seen.cell
    allowed = {*body.memory.allowed_chests, *body.safety.chests_in(body.seen.dimension)}
    own = whole_chests(body.blocks, {*allowed, *body.memory.deposits})  # or where an owner has had it store things
    usable = (
        at
        for at in own
        if math.dist(at, here) <= CHEST_RANGE
        and body.blocks.name(at) in (*STATIONS.containers, None)
        and not is_weighed_down(body.blocks.state_at, at)
        and _free_slots(body, at) >= min(slots, CHEST_SLOTS)
    )
    return min(usable, key=lambda at: (math.dist(at, here), at), default=None)


def _luggage(body: Body, used: Mapping[str, int], needed: Mapping[str, int]) -> list[tuple[str, int]]:
    """What can stay behind: the bulkiest first, and what later tasks take last."""
    rules, carried = body.rules, body.seen.carried
    tools = sorted((rules.items[item].durability, item) for item in carried if rules.items[item].tool)
    best = {tool.kind: item for _, item in tools if (tool := rules.items[item].tool)}
    kept = dict.fromkeys((*best.values(), *ITEMS.off_hand, STATIONS.storage), 1)
    kept |= {item: rules.items[item].stack_size for item in provisions(body)}
    kept |= {item: count for item, count in needed.items() if slots_for(rules, {item: count}) <= SLOTS_TO_MAKE_A_CHEST}
    spare = {item: count - max(kept.get(item, 0), used.get(item, 0)) for item, count in carried.items()}
    whole = [(item, n) for item, n in spare.items() if n >= min(carried[item], rules.items[item].stack_size)]
    return sorted(whole, key=lambda pair: (pair[0] in needed, -slots_for(rules, dict([pair])), pair))


def slots_asked_for(goal: Tracker, rules: Rules) -> int:
    """The most that the goal wants in the inventory at once."""
    if isinstance(goal, InOrder):
        return max(slots_asked_for(part, rules) for part in goal.of)
    return sum(slots_for(rules, {part.item: part.count}) for part in goal.parts() if isinstance(part, Supply))


def into_chests(goal: Tracker) -> Tracker:
    """The goal, with what it wants held put in a chest instead."""
    if isinstance(goal, AllOf):
        return goal.model_copy(update={"of": [into_chests(part) for part in goal.of]})
    if isinstance(goal, Supply):
        return InChest.model_construct(item=goal.item, count=goal.count, mode="put")
    return goal
