"""Choosing where a building goes: the least earthwork close by, clear of water and of what others have made."""

import math
from collections.abc import Collection, Iterator
from itertools import islice

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from minebrain.body import Body
from minebrain.body.memory import Site
from minebrain.building.access import access
from minebrain.building.blueprint import Blueprint
from minebrain.building.ground import FILLING, PULL, RADIUS, TREE, WALK, Grid, Ground, plots
from minebrain.building.layout import MAX_FOUNDATION, Layout, placed, survey
from minebrain.building.pieces import SIDES
from minebrain.navigation import goals
from minebrain.navigation.hands import hazard
from minebrain.navigation.protection import (
    IN_BUILDING,
    IN_PEN,
    IN_WALL,
    NO_TREE,
    bears_a_building,
    objection,
    off_limits,
    prohibition,
)
from minebrain.navigation.trips import come_up, go_to
from minebrain.skills.searching.exploring import explore
from minebrain.skills.stations import pack_up
from minebrain.skills.work import bring_into_sight
from minebrain.world import Cause, Failure, Pos

SURROUNDS = ((1, 1), (-1, -1), (1, -1), (-1, 1))  # the further looks about a place
FARTHEST = 600  # blocks walked in search of one
MOST_TRIED = 400  # sites in one look
MOST_WEIGHED = 4000  # cells of the sites that will do, before the best is taken
MAX_WAY = 10  # cells from the door to open land
OPEN_LAND = 40  # cells that can be walked to from the end of the way
BRIDGED = -60  # ticks, against the cost of the work on a site
STRUCTURES = (IN_BUILDING, IN_WALL, IN_PEN, NO_TREE)


class UnfitSite(Exception):
    """Why a building cannot stand on a site."""


def find_site(body: Body, blueprint: Blueprint, near: Pos | None = None, roams: bool = True) -> Site:
    """As close to `near` as the ground allows. Only one that `roams` goes on to search elsewhere."""
    wanted = "water or gap that the bridge would span" if blueprint.spans else "dry, free and fairly level ground"
    if near:
        bring_into_sight(body, near)
        if math.dist(near[::2], body.seen.cell[::2]) > RADIUS:
            go_to(body, goals.column(body.blocks, near.x, near.z, RADIUS))
    else:
        come_up(body)
    pack_up(body)

    def look() -> Site | None:
        return _Siting(body, body.seen.cell, blueprint).best_site()

    for x, z in ((0, 0), *SURROUNDS) if near else ():
        if near and (site := _Siting(body, near.offset(x * RADIUS, 0, z * RADIUS), blueprint, near).best_site()):
            return site
    if roams and (site := look() or explore(body, "a site", look, sight=RADIUS * 2, limit=FARTHEST)):
        return site
    raise Failure(Cause.NOT_FOUND, f"found no {wanted} near {near or 'here'}. Name a position, or another size")


def check_site(body: Body, blueprint: Blueprint, site: Site, own: Collection[Pos]) -> None:
    """Raises UnfitSite unless the building that has the `own` cells can be rebuilt to the blueprint."""
    _Siting(body, site.origin, blueprint).cost_of(site, own)


def take_site(body: Body, blueprint: Blueprint, at: Pos, turned: int | None = None) -> Site:
    """The site about a position. Unless told, it is turned whichever way takes the least work."""
    bring_into_sight(body, at)
    pack_up(body)
    land, weighed, reasons = _Siting(body, at, blueprint), [], []
    for turns in range(4) if turned is None else [turned]:
        try:
            weighed.append(land.weigh(at, turns))
        except UnfitSite as reason:
            reasons.append(reason)
    if not weighed:
        raise Failure(Cause.BLOCKED, f"it cannot be built at {at}: {reasons[0]}. Choose another position")
    return min(weighed, key=lambda pair: pair[0])[1]


class _Siting(Ground):
    """The ground about a spot, for one building."""

    def __init__(self, body: Body, centre: Pos, blueprint: Blueprint, near: Pos | None = None) -> None:
        super().__init__(body, centre)
        self.blueprint, self.near = blueprint, near or centre
        self.pull = PULL if near and not blueprint.spans else WALK

    def best_site(self) -> Site | None:
        weighed: list[tuple[float, Site]] = []
        for origin, turns in islice(self._candidates(), MOST_TRIED):
            try:
                cost, site = self.weigh(origin, turns)
            except UnfitSite:
                continue
            door = site.way[0] if site.way and self.pull == PULL else origin  # so it faces where it is wanted
            cost += self.pull * (math.dist(origin, self.near) + math.dist(door, self.near)) / 2
            if all(cost < other for other, _ in weighed) and self._adjoins_someones(site):  # slow, so only of the best
                continue
            weighed.append((cost, site))
            if len(weighed) * len(self.blueprint.cells) >= MOST_WEIGHED:
                break
        return min(weighed, key=lambda pair: pair[0])[1] if weighed else None

    def weigh(self, origin: Pos, turns: int) -> tuple[float, Site]:
        """The cost of preparing the site. Raises Unfit."""
        site = Site(origin, turns, self._way(origin, turns))
        return self.cost_of(site), site

    def cost_of(self, site: Site, own: Collection[Pos] = ()) -> float:
        body, terrain = self.body, self.terrain
        plan = Layout(self.blueprint, site)
        found = survey(plan, body.blocks, body.memory)
        if not body.blocks.min_y < plan.low.y <= plan.high.y <= body.blocks.max_y:
            raise UnfitSite("it would reach out of the world")
        holes = set(found.holes)
        if any(top.offset(y=1 - MAX_FOUNDATION) in holes for top in plan.footings):
            raise UnfitSite("it would hang in the air")
        changed = {*found.missing, *found.in_the_way, *holes}
        for at in changed:
            self._check_free(at)
        own_part = {at for at in plan.cells.keys() - changed if at in body.memory.placed}  # from an earlier try
        for at in {beside for cell in changed for beside in cell.neighbours()} | changed | plan.cells.keys():
            if at not in own_part and at not in own and self._is_built(at):
                raise UnfitSite(f"the {body.blocks.name(at)} at {at} was built by someone")
        cost = FILLING * len(holes) + FILLING * len(found.missing)
        for at, name in found.in_the_way.items():
            cell = terrain.cell(at)
            is_its_own = at in own or (own and bears_a_building(body, at) and not terrain[cell].crafted)
            if reason := (not is_its_own and objection(body, terrain, cell)) or hazard(terrain, cell):
                raise UnfitSite(f"the {name} at {at} is in the way, and {reason}")
            cost += 10 + min(body.rules.dig_ticks(name, tool) for tool in (None, *body.seen.carried))
        return cost

    def _adjoins_someones(self, site: Site) -> bool:
        """Whether it would stand on or against a building, a wall or a pen that is made of natural blocks."""
        plan, terrain = Layout(self.blueprint, site), self.terrain
        lowest = (at for at in plan.cells if at.y <= site.origin.y)
        cells = {terrain.cell(beside) for at in lowest for beside in at.neighbours()}
        return any(terrain[cell].cube and prohibition(self.body, terrain, cell) in STRUCTURES for cell in sorted(cells))

    def _check_free(self, at: Pos) -> None:
        body, stuff = self.body, self.terrain[self.terrain.cell(at)]
        if stuff.block is None:
            raise UnfitSite(f"{at} is out of sight")
        if stuff.lava or (stuff.water and not self.blueprint.spans):
            raise UnfitSite(f"there is {stuff.block.name} at {at}")
        if off_limits(body, at):
            raise UnfitSite(f"{at} is in a protected area")

    def _is_built(self, at: Pos) -> bool:
        stuff = self.terrain[self.terrain.cell(at)]
        purpose = self.body.memory.purpose_of(at, stuff.block.name if stuff.block else None)
        return purpose == "kept" or (stuff.crafted and purpose is None)

    def _way(self, origin: Pos, turns: int) -> tuple[Pos, ...]:
        """The cells from the door, straight on and a step up or down at a time, to where the land is open."""
        blueprint = self.blueprint
        if blueprint.spans or not (entrance := access(self.body.rules, blueprint).entrance):
            return ()
        at, out = entrance
        while (at := at._replace(y=0)) in blueprint.cells:
            at = at.offset(*out)
        way: list[Pos] = []
        y = origin.y
        for _ in range(MAX_WAY):
            step = origin.offset(*placed(blueprint, at, turns))
            ground = self.height(step.x, step.z)
            y += (ground > y) - (ground < y) if way else 0
            way.append(step._replace(y=y))
            if y == ground and self._is_open(way[-1], origin, turns):
                return tuple(way)
            at = at.offset(*out)
        raise UnfitSite("its door would lead nowhere")

    def _is_open(self, start: Pos, origin: Pos, turns: int) -> bool:
        size = self.blueprint.size
        a, b = (origin.offset(*placed(self.blueprint, at, turns)) for at in (Pos(0, 0, 0), size.offset(-1, 0, -1)))
        reached = [start]
        for at in reached:
            for x, _, z in (at.offset(*side) for side in SIDES):
                to = Pos(x, self.height(x, z), z)
                indoors = min(a.x, b.x) <= x <= max(a.x, b.x) and min(a.z, b.z) <= z <= max(a.z, b.z)
                if abs(to.y - at.y) <= 1 and not indoors and to not in reached and self.is_clear(to, 2):
                    reached.append(to)
            if len(reached) >= OPEN_LAND:
                return True
        return False

    def _candidates(self) -> Iterator[tuple[Pos, int]]:
        """Origins and turns, the most promising first, from the heights alone."""
        blueprint, size = self.blueprint, self.blueprint.size
        reach = RADIUS + max(size.x, size.z) // 2
        corner = self.centre.offset(-reach, 0, -reach)
        heights, dry, clear = self.grids(reach, min(size.y, 6), spaced=not blueprint.spans)
        ranked = []
        for turns in range(2 if blueprint.spans else 4):
            ends = [placed(blueprint, at, turns) for at in (Pos(0, 0, 0), size.offset(-1, 0, -1))]
            west, north = min(end.x for end in ends), min(end.z for end in ends)
            shape = (size.z, size.x) if turns % 2 else (size.x, size.z)
            views = [sliding_window_view(grid, shape) for grid in (heights, dry, clear)]
            if turns % 2:
                views = [view.swapaxes(2, 3) for view in views]
            levels, costs = (_crossings if blueprint.spans else plots)(*views)
            xs, zs = np.indices(costs.shape)
            costs = costs + self.pull * np.hypot(
                corner.x + xs - west - self.near.x, corner.z + zs - north - self.near.z
            )
            for index in np.argsort(costs, axis=None, kind="stable")[:MOST_TRIED].tolist():
                x, z = divmod(index, costs.shape[1])
                if math.isfinite(cost := costs.item(x, z)):
                    ranked.append((cost, Pos(corner.x + x - west, int(levels[x, z]), corner.z + z - north), turns))
        return (entry[1:] for entry in sorted(ranked))


def _crossings(heights: Grid, dry: Grid, clear: Grid) -> tuple[Grid, Grid]:
    """Likewise for a bridge: both ends on land of about one height, and as much water or gap between as can be."""
    ends = heights[:, :, :, [0, -1]]
    levels = ends.max(axis=(2, 3))
    above = heights - levels[:, :, None, None]
    spanned = (np.logical_not(dry) | (above < -1)).all(axis=2).sum(axis=2)
    costs = BRIDGED * spanned * heights.shape[2] + FILLING * above.clip(min=0).sum(axis=(2, 3))
    landed = dry[:, :, :, [0, -1]].all(axis=(2, 3)) & (levels - ends.min(axis=(2, 3)) <= 1)
    return levels, np.where(landed & (spanned > 0), costs + TREE * (dry > clear).sum(axis=(2, 3)), np.inf)
