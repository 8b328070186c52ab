"""Opening and filling one cell, whatever water, lava or gravel lies about it."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.body.memory import Purpose
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import MAX_SLIDE, SLIDE_TICKS, dig, put, refuse_to_break, support_for
from minebrain.navigation.terrain import NavGrid
from minebrain.navigation.trips import Trip
from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.skills.earthworks.worksite import is_liquid, is_open
from minebrain.skills.survival.outfitting import obtain
from minebrain.skills.work import break_block, bring_into_sight, collect_drops, place_block, work_at
from minebrain.world import Blocks, Cause, Facing, Failure, Pos

ON_FOOT = 500  # cells searched for a way that digs nothing
DRAINING = 60  # ticks
STEPPING_ASIDE, ASK_AGAIN = 100, 6000
GRAZING = 400  # ticks that an animal is given to move on
MAX_PROP = 24  # blocks from a floor down to what bears it


def walk_to(body: Body, goal: PathGoal) -> bool:
    """Without digging or building. False if there is no such way."""
    trip = Trip(body, goal, ON_FOOT, setbacks=1, digging=False)
    try:
        while trip.advance():
            pass
    except Failure:
        return False
    return True


def open_cell(body: Body, at: Pos) -> None:
    """Dig until the cell stays empty. Liquid in it and beside it is stopped with spare blocks."""
    blocks = body.blocks
    bring_into_sight(body, at)
    for _ in range(MAX_SLIDE):
        if (block := blocks.at(at)) is None or block.name in BLOCKS.airs:
            return
        if is_liquid(blocks, at):
            _plug(body, at)
            continue
        refuse_to_break(body, at, on_request=True, sealing=True)
        if block.solid and block.harvest_tools:
            _require_pickaxe(body, at, block.harvest_tools)
        slides = bool((over := blocks.at(at.offset(y=1))) and over.falls)
        leaks = _stop_what_shows(body, at, slides)
        goal = _clear_of(at) if slides or leaks else goals.in_reach(at)
        walk_to(body, goal)
        work_at(body, goal, lambda: _breach(body, at))
        if not (slides or leaks):
            return
        body.wait(SLIDE_TICKS)
        body.wait_until(lambda: not is_liquid(blocks, at), DRAINING)
    if not is_open(blocks, at):
        raise Failure(Cause.BLOCKED, f"{blocks.name(at)} keeps coming into {at}. Dig elsewhere", blocks.name(at))


def lay(body: Body, item: str, at: Pos, purpose: Purpose = "kept", looking: Facing | None = None) -> None:
    """In place of what is there, and on a prop if nothing is there to build against."""
    bring_into_sight(body, at)
    _wait_for_players(body, at)
    body.wait_until(lambda: not _is_trodden(body, at), GRAZING, every=10)
    if (state := body.blocks.state(at)) and not state.replaceable and not is_liquid(body.blocks, at):
        if state.block.solid and state.block.harvest_tools:
            _require_pickaxe(body, at, state.block.harvest_tools)
        walk_to(body, goals.in_reach(at))
        refuse_to_break(body, at, on_request=True, sealing=True)
        work_at(body, goals.in_reach(at), lambda: dig(body, at, on_request=True, sealing=True))
    props = _props(body, at)
    for prop in props:
        _set(body, spoil(body), prop, "scaffold")
    _set(body, item if item in body.seen.carried or purpose == "kept" else spoil(body), at, purpose, looking)
    for prop in props:
        if prop.y >= at.y:
            break_block(body, prop)


def spoil(body: Body) -> str:
    """A spare block, off the ground if none is carried."""
    if not _spare(body):
        with suppress(Failure):
            collect_drops(body, ITEMS.scaffolding, enough=lambda: bool(_spare(body)))
    if item := _spare(body):
        return item
    item = ITEMS.scaffolding[0]
    raise Failure(Cause.MISSING_ITEM, f"you have no {item} or stone to fill and seal with. Get some first", item)


def leaks_into(blocks: Blocks, at: Pos) -> list[Pos]:
    """Lava counts from below too, for one would fall into it."""
    wet = [side for side in at.neighbours() if is_liquid(blocks, side)]
    return [side for side in wet if side.y >= at.y or blocks.name(side) in BLOCKS.burning]


def player_on(body: Body, at: Pos) -> str | None:
    """Who stands on the cell or in it."""
    players = (each for each in body.seen.entities if each.kind == "player")
    there = (each for each in players if each.position.cell[::2] == at[::2] and abs(each.position.cell.y - at.y) <= 1)
    return next((each.name for each in there), None)


def _is_trodden(body: Body, at: Pos) -> bool:
    mobs = (each.position for each in body.seen.entities if each.kind in body.rules.mobs)
    return any(max(abs(x - at.x - 0.5), abs(z - at.z - 0.5)) < 0.95 and -1 < at.y - y < 1 for x, y, z in mobs)


class AskedAside(dict[str, int]):
    """The tick at which each player was last asked to step aside."""


def _wait_for_players(body: Body, at: Pos) -> None:
    if not (player := player_on(body, at)):
        return
    asked = body.scratch(AskedAside)
    if body.seen.tick - asked.get(player, -ASK_AGAIN) >= ASK_AGAIN:
        asked[player] = body.seen.tick
        body.say(f"{player}, please step aside: I have to build where you stand.")
    if not body.wait_until(lambda: not player_on(body, at), STEPPING_ASIDE):
        raise Failure(Cause.BLOCKED, f"{player} is standing at {at}", "player")


def _spare(body: Body) -> str | None:
    return next((item for item in (*scaffolding(body), *ITEMS.scaffolding) if item in body.seen.carried), None)


def _set(body: Body, item: str, at: Pos, purpose: Purpose, looking: Facing | None = None) -> None:
    walk_to(body, goals.placing(at, support_for(body, at) or at))
    if is_liquid(body.blocks, at):  # kelp and seagrass give way too
        work_at(body, goals.placing(at, support_for(body, at) or at), lambda: put(body, item, at, purpose))
    else:
        place_block(body, item, at, purpose, looking=looking)


def _plug(body: Body, at: Pos) -> None:
    _set(body, spoil(body), at, "scaffold")


def _props(body: Body, at: Pos) -> list[Pos]:
    """What must stand first: one block that joins it to its neighbour across a corner, or a pier."""
    if support_for(body, at):
        return []
    if joint := next((side for side in at.neighbours() if side != body.seen.cell and _can_join(body, side)), None):
        return [joint]
    pier: list[Pos] = []
    for down in range(1, MAX_PROP):
        pier.insert(0, at.offset(y=-down))
        if support_for(body, pier[0]):
            return pier
    raise Failure(Cause.BLOCKED, f"there is nothing to build on at {at}. Choose another spot")


def _can_join(body: Body, at: Pos) -> bool:
    return bool((state := body.blocks.state(at)) and state.replaceable and support_for(body, at))


def _clear_of(at: Pos) -> PathGoal:
    """Not under the block, and near enough to reach what is behind it."""
    goal = goals.in_reach(at)

    def accepts(terrain: NavGrid, feet: Pos) -> bool:
        return 1 <= abs(feet.x - at.x) + abs(feet.z - at.z) <= 2 and goal.accepts(terrain, feet)

    return replace(goal, accepts=accepts)


def _stop_what_shows(body: Body, at: Pos, slides: bool) -> list[Pos]:
    """Plug the leaks that lie open to the air, and return those that the block hides."""
    blocks = body.blocks
    for leak in leaks_into(blocks, at):
        if is_open(blocks, leak.offset(y=1)) and body.seen.cell.y > leak.y:
            with suppress(Failure):
                _plug(body, leak)
    if leaks := leaks_into(blocks, at):
        spoil(body)
    top = at
    while slides and (over := blocks.at(top.offset(y=1))) and over.falls:
        if wet := leaks_into(blocks, top := top.offset(y=1)):
            name = blocks.name(wet[0])
            raise Failure(Cause.BLOCKED, f"the loose {over.name} over {at} holds back {name}. Dig elsewhere", name)
    return leaks


def _breach(body: Body, at: Pos) -> None:
    """A liquid that the block hides can be plugged only once it is gone. If that fails, the hole is shut again."""
    blocks = body.blocks
    if blocks.name(at) in BLOCKS.airs or is_liquid(blocks, at):
        return
    leaks = leaks_into(blocks, at)
    dig(body, at, on_request=True, sealing=True)
    if leaks := _put_in(body, _put_in(body, leaks)):  # one plug may bear the next
        name = blocks.name(leaks[0])
        _put_in(body, [at])
        raise Failure(Cause.BLOCKED, f"there is more {name} at {leaks[0]} than I can stop. Dig elsewhere", name)


def _put_in(body: Body, cells: Iterable[Pos]) -> list[Pos]:
    """From where the bot stands, the farthest first. Returns those that are still open."""
    left = []
    for at in sorted(cells, key=lambda at: (at.y, -sum(abs(a - b) for a, b in zip(at, body.seen.cell, strict=True)))):
        try:
            put(body, _spare(body) or ITEMS.scaffolding[0], at, "scaffold")
        except (Failure, Interrupted):
            left.append(at)
    return left


def _require_pickaxe(body: Body, at: Pos, able: frozenset[str]) -> None:
    """One that has worn out is made anew, if what it takes is carried."""
    if able.isdisjoint(body.seen.carried) and (tool := next((t for t in ITEMS.pickaxes[1:] if t in able), None)):
        with suppress(Failure):
            obtain(body, {tool: 1}, within=0)
    if able.isdisjoint(body.seen.carried):
        name = body.blocks.name(at)
        raise Failure(Cause.MISSING_TOOL, f"the {name} at {at} needs a tool that you lack", name)
