"""A shift that puts a building up: each bot gets a share of its blocks, and places them itself."""

import math
from collections.abc import Sequence
from dataclasses import replace

from minebrain.bot.crew.assignment import Assignment
from minebrain.bot.crew.chores import SiteWork, come_closer, keeps_off_sites
from minebrain.bot.crew.member import CrewMember
from minebrain.bot.crew.shift import Shift
from minebrain.bot.crew.splitting import Candidate, Items
from minebrain.building.layout import layout
from minebrain.planning.manager import PlanManager
from minebrain.planning.trackers.structure import Structure
from minebrain.world import Pos

WORTH_SHARING = 12  # blocks
PLACING = 14  # ticks a block, with the walking
PAUSE = 20  # ticks after a try in which nothing could be placed
ABOUT = 6  # blocks from the walls, where one waits


class BuildingShift(Shift):
    def __init__(self, crew: Sequence[CrewMember], manager: PlanManager, structure: Structure) -> None:
        super().__init__(crew, manager, SiteWork.action_type)
        self._structure = structure
        self.job = structure.commission(self.facts)
        self._steps = 0  # blocks placed or cleared
        self._last_try: dict[
            str, tuple[int, int]
        ] = {}  # by bot: that count when it last began, and the tick that it ended
        self._on_site: set[str] = set()
        self._needed: Items = {}

    def materials(self) -> Items:
        self._needed = dict(self._structure.demand(self.facts).spend)
        return self._needed

    def candidates(self) -> list[Candidate]:
        return [replace(each, placing=PLACING) for each in super().candidates()]

    def take(self, assignments: Sequence[Assignment], topped_up: bool) -> None:
        """Those who are named do their other tasks first, and then get and place their share."""
        self.waiting = [each for each in assignments if not isinstance(each.tracker, Structure)]
        self._allowed = {str(each.member): each.actions for each in assignments if each not in self.waiting}
        named = {each.member for each in assignments}
        self.crew = [bot for bot in self.crew if bot is self.lead or topped_up or bot.name in named]

    def meeting_point(self) -> Pos:
        return self.job.site.origin if self.job and self.job.site else self.lead.body.seen.cell

    def is_worth_it(self) -> bool:
        if not self.job or len(self.present) < 2 or self.lead.body.seen.creative:
            return False
        if sum(self.materials().values()) < WORTH_SHARING:
            return False
        if self.job.site is None:
            self.lead.do(SiteWork.on(self.job))
            self.job = self._structure.commission(self.facts)
        return bool(self.job and self.job.site)

    def is_settled(self) -> bool:
        tried = (self._last_try.get(bot.name, (-1,))[0] == self._steps for bot in self.present if self._has_blocks(bot))
        return not self._on_site and all(tried)

    def spend_turn(self, member: CrewMember) -> None:
        assert self.job and self.job.site
        body, plan = member.body, layout(self.job.blueprint, self.job.site)
        steps, tick = self._last_try.get(member.name, (-1, -PAUSE))
        if self._has_blocks(member) and steps != self._steps and body.seen.tick - tick >= PAUSE:
            self._build(member)
            return
        reach = math.ceil(math.dist(plan.low[::2], plan.high[::2]) / 2) + 2
        away = math.dist(body.seen.cell[::2], self.job.site.origin[::2])
        if not keeps_off_sites(body) and away > reach + ABOUT:
            come_closer(body, self.job.site.origin, reach + ABOUT - 2)
        body.idle()

    def _has_blocks(self, bot: CrewMember) -> bool:
        return any(self.rules.count(bot.carried, name) for name in self._needed)

    def _build(self, member: CrewMember) -> None:
        assert self.job
        work, steps = SiteWork.on(self.job, self._count_step), self._steps
        self._on_site.add(member.name)
        try:
            with member.body.reserving(self._needed):
                member.do(work)
        finally:
            self._on_site.discard(member.name)
        self._last_try[member.name] = steps, member.body.seen.tick
        self.is_stale = self.is_stale or steps != self._steps

    def _count_step(self) -> None:
        self._steps += 1
