"""Gathering blocks: choose the cheapest one, break it, pick up the drop, and search when there is none."""

import math
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from functools import partial
from itertools import islice, takewhile

import numpy as np

from minebrain.body import Body
from minebrain.body.inventory import require_tool
from minebrain.body.memory import note
from minebrain.body.reservations import Quarry
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import hazard
from minebrain.navigation.protection import PROTECTED_AREA, SOMEONES, objection
from minebrain.navigation.terrain import UP, NavGrid, surface_height
from minebrain.navigation.trips import TUNNELLING, depth, effort
from minebrain.rules import Drop
from minebrain.rules.enchanting.gear import SILK_TOUCH
from minebrain.rules.knowledge import BLOCKS, FARMING, ITEMS, OVERWORLD
from minebrain.skills.felling import fell, finish_half_cut_trees, is_tree
from minebrain.skills.obsidian import WATER_BUCKET, can_be_doused, fetch_water, mine_under_water, needs_water
from minebrain.skills.passing_over import pass_over_block
from minebrain.skills.searching.exploring import give_up_on, go_ashore
from minebrain.skills.searching.prospecting import not_found, search
from minebrain.skills.surroundings import is_free_to_take, visible
from minebrain.skills.survival.toolmaking import can_renew_pickaxe, renew_tools
from minebrain.skills.tidying import take_down_scaffolding
from minebrain.skills.work import break_block, collect_drops, drops_about, is_ripe, pick, reap
from minebrain.world import SIGHT, Cause, Failure, Pos

CANDIDATES = 24
VEIN = 4  # steps between two blocks that are got on one trip
NEXT_DOOR = 4  # blocks; drops are picked up before going farther
EXPOSED_RADIUS = 20
MAX_MISSES = 12  # blocks in a row that could not be got
IN_VIEW = 32
TALLEST_STALK = 16
MAX_DIVE = 5
WORTH_A_WALK, WALK_A_BLOCK = 12, 4  # from so many blocks on, each is worth so many steps to dry land
MAX_WET = 40_000  # blocks that one look for dry ones goes through
STONE_CLOSE_BY = 10
MAX_FALSE_ORES = 2
FALSE_ORES = "This server sends false ores, so from now on I mine only what is open to the air."


def _any_of(items: Collection[str], drops: Iterable[Drop]) -> bool:
    return any(drop.item in items for drop in drops)


def _has_silk_touch(body: Body, block: str) -> bool:
    tools = (stack for stack in body.seen.stacks if body.rules.items[stack.item].tool)
    return any(tool.components.level(SILK_TOUCH) and body.rules.can_harvest(block, tool.item) for tool in tools)


class Mining:
    """Until `count` of the blocks are broken and their drops are held; or, given an `item`, `count` of that."""

    def __init__(self, body: Body, names: tuple[str, ...], count: int, item: str | None = None) -> None:
        self.body, self.names, self.count, self.by_item = body, names, count, item is not None
        rules = body.rules
        drops = [drop for name in names for drop in rules.blocks[name].drops]
        if item:
            drops = [drop for drop in drops if drop.item in rules.members(item)]
            self.items = frozenset(rules.members(item))
        else:
            sure = [drop for drop in drops if drop.chance == 1 and drop.least]
            self.items = frozenset(drop.item for drop in drops if sure or drop.chance == 1)
            drops = sure
        silken = [name for name in names if _any_of(self.items, rules.blocks[name].silk_drops)]
        sheared = any(_any_of(self.items, rules.blocks[name].shear_drops) for name in names)
        self._silk = not drops and bool(item and silken) and not (sheared and not _has_silk_touch(body, names[0]))
        self._shear = bool(item) and not drops and not self._silk
        if self._silk:
            self.names = names = tuple(silken)
        self._each = max((drop.mean for drop in drops), default=float(self._shear or self._silk))  # what a block yields
        self._carried, self._broken = body.seen.carried, dict(body.ledger.broken)
        self._quarry = Quarry(names)
        self._team = body.team
        self._false_ores = 0
        self._unclaimed: set[Pos] = set()  # only for choosing: the one that is chosen is judged again before the dig
        self._only_wet_from: Pos | None = None  # where the bot stood when it saw none on dry land
        self._toppled = 0  # plants that were picked, and the parts of stalks that came down with the one cut
        self._passed: tuple[Pos, str] | None = None  # the nearest that is someone's, and why
        self._swept = (0, 0)  # blocks broken and items gained when the drops were last picked up

    @property
    def broken(self) -> int:
        return self._toppled + sum(
            self.body.ledger.broken.get(name, 0) - self._broken.get(name, 0) for name in self.names
        )

    @property
    def gains(self) -> Counter[str]:
        return Counter(self.body.seen.carried) - Counter(self._carried)

    @property
    def gained(self) -> int:
        carried = self.body.seen.carried
        return sum(carried.get(item, 0) - self._carried.get(item, 0) for item in self.items)

    @property
    def got(self) -> int:
        """How much of `count` is done."""
        if self.by_item:
            return self.gained
        return min(self.broken, self.gained) if self._each else self.broken

    def run(self) -> None:
        with self.body.reserving(gathering=self.items, quarry=self._quarry):
            self._mine()
            self._team.release()
            if self.names[0] in BLOCKS.logs:
                finish_half_cut_trees(self.body)
        take_down_scaffolding(self.body, coming_down=True)

    def _mine(self) -> None:
        body, misses = self.body, 0
        most = (
            self.count * 3 + 20 if not self._each or self._each >= 1 else math.ceil((self.count * 2 + 8) / self._each)
        )
        while self.got < self.count:
            if self._drops_would_do() or (self._team.me.winds_up and self.broken > self._swept[0]):
                self._sweep()
                continue
            if self.broken >= most:
                raise Failure(Cause.NOT_FOUND, f"{self.broken} blocks gave too little. Try again, or elsewhere")
            try:
                self._prepare()
            except Failure:
                self._sweep()
                raise
            at = self._choose()
            if self.broken > self._swept[0] and (at is None or math.dist(at, body.seen.cell) > NEXT_DOOR + 1):
                self._sweep()
                continue
            at = at or self._search()
            self._team.claim(at)
            self._team.me.lying = self._lying
            try:
                self._take(at)
                misses = 0
                self._notice_false_ore(at)
            except Failure as failure:
                self._unclaimed.clear()
                note(body.memory.unreachable, at, self.names[0])
                if failure.cause == Cause.NO_PATH:
                    for _, other in list(visible(body, self.names, 3, at)):
                        note(body.memory.unreachable, other, self.names[0])
                    if misses == MAX_MISSES // 2 and body.blocks.state_at(*body.seen.cell).fluid == "water":
                        with suppress(Failure):  # no shaft can be sunk from the sea
                            go_ashore(body, SIGHT * 2)
                if (misses := misses + 1) >= MAX_MISSES:
                    give_up_on(body, self.names)
                    raise
        if self.broken > self._swept[0] and self.names[0] in BLOCKS.logs:  # the rest of the last tree
            with suppress(Failure):
                self._sweep()
        for name in self.names:
            body.memory.in_vain.pop(name, None)

    def _take(self, at: Pos) -> None:
        if needs_water(NavGrid(self.body.blocks, at), at):
            mine_under_water(self.body, at)
            return
        body, name = self.body, self.body.blocks.name(at)
        if is_tree(body, at):
            fell(body, at)
        elif name in FARMING.crops_by_block:
            reap(body, at)
        elif (fruit := FARMING.fruits.get(str(name))) and fruit.picked and self.by_item:
            pick(body, at)
            self._toppled += 1
        elif name in BLOCKS.ownership.stalks:
            above = takewhile(lambda up: body.blocks.name(at.offset(y=up)) == name, range(1, TALLEST_STALK))
            toppling = len(list(above))
            break_block(body, at, self._stance(at))
            self._toppled += toppling
        else:
            break_block(body, at, self._stance(at))

    def _lying(self) -> dict[str, int]:
        """What it has broken and not yet picked up, as the kind that it has most of."""
        due = self._swept[1] + int((self.broken - self._swept[0]) * self._each)
        kinds = sorted(self.items, key=lambda item: (-self.body.seen.carried.get(item, 0), item))
        return dict.fromkeys(kinds[:1], max(due - self.gained, 0))

    def _notice_false_ore(self, at: Pos) -> None:
        """Against x-ray, a server sends ore that is not there, and tells the truth as a player comes close."""
        body, block = self.body, self.body.blocks.at(at)
        turned = block and block.full_cube and not block.falls and block.name not in self.names
        if turned and self.names[0].endswith("_ore") and at not in body.memory.placed:
            self._false_ores += 1
        if self._false_ores >= MAX_FALSE_ORES and body.safety.sight == "all":
            body.safety = body.safety.model_copy(update={"sight": "exposed"})
            body.journal.log("notice", message=FALSE_ORES)
            body.say(FALSE_ORES)

    def _prepare(self) -> None:
        body = self.body
        left = max(self.count - self.got, 1)
        self._quarry.left = math.ceil(left / self._each) if self.by_item else left
        if self._silk and not _has_silk_touch(body, self.names[0]):
            message = f"{self.names[0]} drops that only to a tool with Silk Touch. Enchant one first"
            raise Failure(Cause.MISSING_TOOL, message, self.names[0])
        if self._shear and ITEMS.shears not in body.seen.carried:
            message = f"{self.names[0]} drops that only to shears. Craft them first"
            raise Failure(Cause.MISSING_TOOL, message, ITEMS.shears)
        renew_tools(body, self.names[0], self._quarry.left, partial(dig_stone, body))
        self._quarry.renewable = can_renew_pickaxe(body, self.names[0])
        require_tool(body, self.names[0])
        if len(self.items) == 1:
            make_room(body, next(iter(self.items)))

    def _drops_would_do(self) -> bool:
        broken, gained = self.broken - self._swept[0], self._swept[1]
        if not broken:
            return False
        if self._each >= 1 and self.by_item:
            return gained + broken * self._each >= self.count
        if self.by_item:
            return any(drop.stack for drop in drops_about(self.body, self.items, self.body.seen.cell, 10))
        return min(self.broken, gained + broken * math.ceil(self._each)) >= self.count

    def _sweep(self) -> None:
        due = self._swept[1] + (self.broken - self._swept[0]) * self._each
        if self.items:
            # Where a block yields several, or by chance, only an empty floor shows that all are in.
            collect_drops(self.body, self.items, radius=10, enough=lambda: self._each == 1 and self.gained >= due)
        self._swept = self.broken, self.gained
        self._team.release()

    def _stance(self, at: Pos) -> PathGoal:
        harmful = self.names[0] in BLOCKS.prickly
        return goals.in_reach(at) if self._is_wet(at) or harmful or self._each < 0.1 else goals.beside(at)

    def _choose(self) -> Pos | None:
        """The best block. Where one that is someone's lies in plain view and much nearer, the bot says so."""
        self._passed, here = None, self.body.seen.cell
        at = self._cheapest()
        if at and self._is_wet(at) and self._quarry.left >= WORTH_A_WALK:
            at = self._on_dry_land() or at
        if self._passed and math.dist(self._passed[0], here) <= min(
            IN_VIEW, math.dist(at, here) - 1 if at else IN_VIEW
        ):
            pass_over_block(self.body, *self._passed)
        return at

    def _is_wet(self, at: Pos) -> bool:
        return self.body.blocks.state_at(*at.offset(y=1)).fluid == "water"  # under seagrass or coral too

    def _on_dry_land(self) -> Pos | None:
        """Digging under water takes five times as long, so for a large amount a beach is worth the walk."""
        body, here = self.body, self.body.seen.cell
        if self._only_wet_from and math.dist(self._only_wet_from, here) < SIGHT // 2:
            return None
        terrain, radius = NavGrid(body.blocks, here), min(SIGHT, self._quarry.left * WALK_A_BLOCK)
        for at in islice(body.blocks.find(self.names, here, radius), MAX_WET):
            above = terrain[terrain.cell(at) + UP]
            if above.free and not above.water and self._suits(terrain, at):
                return at
        self._only_wet_from = here
        return None

    def _cheapest(self) -> Pos | None:
        """Nearly all blocks are nobody's, so at first that is asked only of the nearest and of the best."""
        terrain = NavGrid(self.body.blocks, self.body.seen.cell)
        if (best := self._best_of(candidates := self._candidates(self._can_be_dug))) is None:
            return None
        if self._is_unclaimed(terrain, candidates[0]) and self._is_unclaimed(terrain, best):
            return best
        return self._best_of(self._candidates(self._suits))

    def _candidates(self, suits: Callable[[NavGrid, Pos], bool]) -> list[Pos]:
        """The nearest first; or only one that is at hand."""
        body, here = self.body, self.body.seen.cell
        candidates: list[Pos] = []
        hidden = body.safety.sight == "exposed" and self.names[0].endswith("_ore")
        farthest = math.inf
        for terrain, at in visible(body, self.names, EXPOSED_RADIUS if hidden else SIGHT):
            if len(candidates) == CANDIDATES or (far := math.dist(at, here)) > farthest:
                break
            if suits(terrain, at):
                if at.y >= here.y and self._stance(at).reached(terrain, here):
                    return [at]
                candidates.append(at)
                farthest = min(farthest, far + min(far, 12))
        return candidates

    def _best_of(self, candidates: list[Pos]) -> Pos | None:
        body, here = self.body, self.body.seen.cell
        if len(candidates) < 2:
            return next(iter(candidates), None)
        here_depth, wanted = depth(body, here), self._quarry.left
        diggings = [spot for mate in body.team.near for spot in mate.spots[-1:] if depth(body, spot) > MAX_DIVE]
        cells = np.array(candidates)
        veins = dict(zip(candidates, (abs(cells[:, None] - cells).sum(2) <= VEIN).sum(1).tolist(), strict=True))

        def cost(at: Pos) -> float:
            """The ticks to get there, shared among the blocks of its vein, and those that it takes to get at."""
            x, y, z = at
            under = surface_height(body.blocks, x, z) - y
            stand = Pos(x, min(max(here.y, y - 4), y + 1), z)
            trip = effort(here, here_depth, stand, max(under - 1, 0))[0]
            if under > MAX_DIVE:  # a crew has to meet again, and each would dig half of the way
                trip += min((math.dist(at, spot) for spot in diggings), default=0) * TUNNELLING / 2
            climb, dive = max(-under - 4, 0) * 60, 300 * self._is_wet(at)
            sink = 60 * (wanted > 16 and y < here.y)  # a quarry spreads out, which keeps the way home short
            return float((trip + 40) / min(veins[at], wanted) ** 0.7 + climb + dive + sink)

        return min(candidates, key=cost)

    def _suits(self, terrain: NavGrid, at: Pos) -> bool:
        return self._can_be_dug(terrain, at) and self._is_unclaimed(terrain, at)

    def _can_be_dug(self, terrain: NavGrid, at: Pos) -> bool:
        cell = terrain.cell(at)
        if (crop := FARMING.crops_by_block.get(self.names[0])) and not is_ripe(self.body, at, crop):
            return False
        fruit = FARMING.fruits.get(self.names[0])
        if fruit and self.by_item and not fruit.is_ripe(self.body.blocks.properties(at)):
            return False
        facts = self.body.blocks.facts
        if facts.water_boils and self.names[0] in facts.shallow and at.y < facts.sea_level:
            return False  # it is also found above the lava sea, which is hard to get under
        if needs_water(terrain, at):
            return WATER_BUCKET in self.body.seen.carried and self._can_douse(terrain, at)
        if terrain[cell + UP].falls or terrain[cell - UP].lava or terrain[cell + MAX_DIVE * UP].water:
            return False
        return not (hazard(terrain, cell) or at in self.body.memory.unreachable or self._team.is_claimed(at))

    def _is_unclaimed(self, terrain: NavGrid, at: Pos) -> bool:
        if at in self._unclaimed:
            return True
        if (reason := objection(self.body, terrain, cell := terrain.cell(at))) is None:
            self._unclaimed.add(at)
        if reason in (*SOMEONES, PROTECTED_AREA) and not self._passed and terrain.open_to_air(cell):
            self._passed = at, str(reason)
        return reason is None

    def _can_douse(self, terrain: NavGrid, at: Pos) -> bool:
        return is_free_to_take(self.body, terrain, at) and can_be_doused(self.body, terrain, at)

    def _search(self) -> Pos:
        def look() -> Pos | None:
            if self.names[0] in BLOCKS.crusts and any(
                self._can_douse(*spot) for spot in visible(self.body, self.names, SIGHT)
            ):
                fetch_water(self.body, self.names[0])
            self._prepare()
            return self._choose()

        if found := (self.names[0] in BLOCKS.crusts and look()) or search(self.body, self.names, look):
            return found
        raise not_found(self.body, self.names)


def dig_stone(body: Body, count: int) -> None:
    """Get cobblestone in the midst of other work, if there is stone close by."""
    rock = OVERWORLD.rock
    quarry = body.reserved.quarry
    if (quarry and rock in quarry.blocks) or not any(visible(body, (rock,), STONE_CLOSE_BY)):
        raise Failure(Cause.NOT_FOUND, f"no {rock} is close by. Get some first", rock)
    Mining(body, (rock,), count, ITEMS.materials[rock]).run()
