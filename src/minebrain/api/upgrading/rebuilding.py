"""A world made again from the land that a run saw, and from the changes that its journal tells of."""

import math
from contextlib import suppress
from typing import cast

import numpy as np

from minebrain.api.recording import Recording
from minebrain.api.upgrading.new_world import packed
from minebrain.api.upgrading.past import ChestUse, Moment, chest_use, moments
from minebrain.journal import Event
from minebrain.journal.land import Patch, read_patches, written_state
from minebrain.rules import Dimension
from minebrain.rules.knowledge import FARMING, STATIONS
from minebrain.rules.knowledge.landscape import block_of, state_of
from minebrain.sim import SimWorld
from minebrain.sim.furnishing import furnish
from minebrain.sim.level import Level
from minebrain.sim.mechanics import support
from minebrain.sim.slots import Slots, fresh
from minebrain.sim.snapshot.remains import KeptAnimal, KeptPlayer, KeptStack, put_cells, states_in
from minebrain.sim.terrain import MAX_Y, MIN_Y, REGION
from minebrain.world import SLOTS, TICKS_PER_DAY, Pos, SectionKey
from minebrain.world.chests import halves
from minebrain.world.cuboid import Cuboid

MOST_HELD = 10_000  # of an item
BY_THE_PEN = 6  # blocks, within which its animals are the nearest mobs


def rebuild(record: Recording, world: SimWorld) -> list[Patch]:
    """`world` is new. Returns the plans of the run's buildings."""
    patches = [patch for patch, _ in read_patches(record.directory) if patch and patch.after > record.began]
    plans = [patch for patch in patches if patch.site and patch.palette]
    seen_after = {}
    for place, patch in {(patch.dimension, patch.key): patch for patch in patches if not patch.site}.items():
        with suppress(KeyError, ValueError):  # the journal is whole without it
            _put_section(world.universe.level(cast(Dimension, patch.dimension)), patch)
            seen_after[place] = patch.after
    story = list(moments(record))
    _put_later_blocks(world, story, seen_after, plans)
    _fill_chests(world, story)
    _put_livestock(world, story)
    _put_bots(world, record, story)
    world.universe.refresh()
    return plans


def cells_of(plan: Patch) -> dict[Pos, str]:
    indices = plan.indices()
    return {Pos(*plan.low).offset(x, y, z): plan.palette[indices[y, z, x]] for y, z, x in np.argwhere(indices).tolist()}


def _put_section(level: Level, patch: Patch) -> None:
    """A picture leaves out some of a state, so a cell that looks the same stays as the seed made it."""
    if not MIN_Y <= patch.low[1] <= MAX_Y:
        return
    there = level.grid.section(patch.key)
    states, where = np.unique(there.ravel(), return_inverse=True)
    numbers = {written: number for number, written in enumerate(patch.palette)}
    as_seen = np.array([numbers.get(written_state(level.rules, state), -1) for state in states.tolist()])
    if (differs := as_seen[where].reshape(there.shape) != patch.indices()).any():
        put_cells(level, patch.key, states_in(patch, level.rules), differs)


def _put_later_blocks(
    world: SimWorld, story: list[Moment], seen_after: dict[tuple[str, SectionKey], int], plans: list[Patch]
) -> None:
    """The journal does not say which way a block faces, but a building's plan does."""
    planned = {(plan.dimension, at): written for plan in plans for at, written in cells_of(plan).items()}
    for number, event, dimension, _ in story:
        if event["type"] not in ("block_placed", "block_broken"):
            continue
        at, level = Pos(*event["at"]), world.universe.level(dimension)
        if number < seen_after.get((dimension, (at.x >> 4, at.y >> 4, at.z >> 4)), 0) or not MIN_Y <= at.y <= MAX_Y:
            continue
        if event["type"] == "block_broken":
            for cell in filter(None, (support.other_half(level.grid, at), at)):
                level.grid.put(cell, "air")
            continue
        name, written = event["block"], planned.get((dimension, at), "")
        level.grid.put(at, name, state := state_of(written))
        if level.grid.state(*at).get("half") == "lower":
            level.grid.put(at.offset(y=1), name, state | {"half": "upper"})
        for beside in at.neighbours() if state.get("part") == "foot" else ():
            if block_of(head := planned.get((dimension, beside), "")) == block_of(written) and "head" in head:
                level.grid.put(beside, name, state_of(head))
        level.farming.tend(at)


def _fill_chests(world: SimWorld, story: list[Moment]) -> None:
    """Where a message names one chest for several, or none, the nearest ones stand in."""
    known: dict[Dimension, dict[Pos, None]] = {}
    places: dict[str | None, Pos] = {}
    for moment in story:
        event, chests = moment.event, known.setdefault(moment.dimension, {})
        if event["type"] == "state":
            places[event.get("bot")] = Pos(*event["position"])
        elif event["type"] == "block_placed" and event["block"] in STATIONS.containers:
            chests[Pos(*event["at"])] = None
        elif use := chest_use(moment):
            near = use.at or places.get(event.get("bot"), world.player.cell)
            chests[near] = None
            _use(world.universe.level(moment.dimension), sorted(chests, key=lambda at: math.dist(at, near)), use)


def _use(level: Level, cells: list[Pos], use: ChestUse) -> None:
    standing = [at for at in cells if level.grid.block(*at).name in STATIONS.containers]
    if use.mode == "look" or not standing or (use.at and use.at != standing[0]):  # or it has been broken since
        return
    chests = [chest_at(level, at) for at in dict.fromkeys(halves(level.grid.block_state, at)[0] for at in standing)]
    for name, left in use.items.items():
        for item in level.rules.members(name):
            for chest in chests:
                if use.mode == "take":
                    left -= sum(stack.count for stack in chest.remove(item, left))
                elif left:
                    left = chest.add(fresh(level.rules, item, left))


def chest_at(level: Level, at: Pos) -> Slots:
    """With what a save or a structure had in it."""
    if at not in level.chests:
        furnish(level, at.x // REGION, at.z // REGION)
    return level.chest(at)


def _put_livestock(world: SimWorld, story: list[Moment]) -> None:
    """For each pen, as they were last seen from close by."""
    pens: dict[Dimension, list[Cuboid]] = {}
    herds: dict[tuple[Dimension, Cuboid], list[KeptAnimal]] = {}
    for _, event, dimension, _ in story:
        if event["type"] == "places":
            plots = event["plots"].items()
            pens[dimension] = [Cuboid(Pos(*low), Pos(*high)) for name, (low, high) in plots if "pen" in name.split()]
        for pen in pens.get(dimension, ()) if event["type"] == "state" else ():
            if pen.gap(Pos(*event["position"])) <= BY_THE_PEN:
                herds[dimension, pen] = [
                    KeptAnimal(kind=each["kind"], at=tuple(each["position"]))
                    for each in event["entities"]
                    if each["kind"] in FARMING.feeds and pen.gap(Pos(*each["position"])) <= 1
                ]
    for (dimension, _), herd in herds.items():
        for animal in herd:
            animal.put_back(world.universe.level(dimension))


def _put_bots(world: SimWorld, record: Recording, story: list[Moment]) -> None:
    last = record.events[-1]
    states: dict[str, Event] = {
        event.get("bot", world.username): event for _, event, _, _ in story if event["type"] == "state"
    }
    held: dict[str, dict[str, int]] = {bot["name"]: bot["inventory"] for bot in last.get("result", {}).get("bots", ())}
    for name, state in states.items():
        slots, inventory = Slots(world.rules, SLOTS), {name: state["inventory"], **held}[name]
        for item, count in packed(inventory, world.rules).items():
            slots.add(fresh(world.rules, item, min(count, MOST_HELD)))
        KeptPlayer(
            name=name,
            dimension=state.get("dimension", "overworld"),
            at=tuple(state["position"]),
            stacks=[KeptStack.of(stack) for stack in slots.stacks],
            health=max(state["health"], 1),
            food=state["food"],
        ).put_back(world.universe)
    lead = states[world.username]
    world.universe.clock.set_time((lead["day"] - 1) * TICKS_PER_DAY + lead["time_of_day"] + last["tick"] - lead["tick"])
