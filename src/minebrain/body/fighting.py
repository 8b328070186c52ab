"""Fighting one mob, fleeing, and hunting many."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from minebrain.body import goals
from minebrain.body.exploring import FAR, come_up, explore, give_up_on
from minebrain.body.feeding import HEALS_FROM
from minebrain.body.interruptions import Interrupted
from minebrain.body.inventory import best_weapon, hold
from minebrain.body.navigation import Trip, depth, effort
from minebrain.body.outfitting import arm, is_armed
from minebrain.body.protection import spared
from minebrain.body.work import collect_drops
from minebrain.world import ATTACK_REACH, EYE_HEIGHT, Attack, Cause, Entity, Failure, Vec

if TYPE_CHECKING:
    from minebrain.body.body import Body

MOB_SIGHT = 48  # a server tells of mobs about this far away
MAX_ROUNDS = 120  # blows and approaches in one fight
MAX_ESCAPES = 12  # mobs in a row that got away
CREEPER_CALMS_AT = 8
FIT = 16  # the health to go into a fight with
NIGHT = range(13_000, 23_000)
WORTH_A_DIG = 1500  # ticks that the way to a monster in a cave may take


def distance(body: Body, entity: Entity) -> float:
    return math.dist(entity.position, body.seen.position)


def in_sight(body: Body, entity: Entity) -> bool:
    """Whether no block stands between the bot's eyes and the entity's middle."""
    (x, y, z), (to_x, to_y, to_z) = body.seen.position, entity.position
    y, to_y = y + EYE_HEIGHT, to_y + 0.9
    steps = math.ceil(distance(body, entity) * 2)
    for step in range(1, steps):
        part = step / steps
        point = Vec(x + (to_x - x) * part, y + (to_y - y) * part - 0.2, z + (to_z - z) * part)
        if (block := body.blocks.at(point.cell)) is None or block.full_cube:
            return False
    return True


def fight(body: Body, target: Entity, *, rounds: int = MAX_ROUNDS, unless: Callable[[], bool] = lambda: False) -> bool:
    """Chase and hit the mob. True if the bot killed it; False if it is gone, or `unless` came true."""
    if reason := spared(target):
        raise Failure(Cause.PROTECTED, f"{reason}. Choose another target", target.kind)
    kills, stalls = body.ledger.kills[target.kind], 0
    for _ in range(rounds):
        if body.ledger.kills[target.kind] > kills and target.id not in body.blows:
            return True
        if (mob := body.entity(target.id)) is None or unless():
            body.wait_until(lambda: mob is not None or target.id not in body.blows, 4)
            return body.ledger.kills[target.kind] > kills
        far = distance(body, mob)
        try:
            if far < 3 * ATTACK_REACH and (weapon := best_weapon(body)):
                hold(body, weapon)  # early, since a weapon has to charge
            if far <= ATTACK_REACH and (far < 1.5 or in_sight(body, mob)):
                body.do(Attack(mob.id))
                if mob.kind == "creeper" and body.entity(mob.id):
                    flee(body, mob, CREEPER_CALMS_AT)
                continue
            start = body.seen.cell
            goal = goals.near(mob.position.cell, 2 if far > ATTACK_REACH + 0.5 else 1)
            if not Trip(body, goal, budget=400 if far < 12 else 1500).advance(steps=max(int(far * 0.6), 2)):
                body.wait(2)
            stalls = stalls + 1 if body.seen.cell == start else 0
        except Interrupted:
            continue
        except Failure:
            stalls += 1
        if stalls > 3:
            break
    raise Failure(Cause.NO_PATH, f"the {target.kind} cannot be got at. Try another", target.kind)


def flee(body: Body, threat: Entity, blocks: int) -> bool:
    """Run one leg. False if the bot is cornered."""
    start = body.seen.cell
    Trip(body, goals.away_from(threat.position.cell, blocks), budget=200, digging=False).advance()
    return body.seen.cell != start


class Hunt:
    """Until `count` mobs of these kinds are killed; or, given `items`, until `count` of those are gained."""

    def __init__(self, body: Body, kinds: tuple[str, ...], count: int, items: Collection[str] = ()) -> None:
        self.body, self.kinds, self.count, self.items = body, kinds, count, items
        self._hostile = body.rules.mobs[kinds[0]].hostile
        self._carried, self._kills = Counter(body.seen.carried), Counter(body.ledger.kills)
        self._escaped: set[int] = set()

    @property
    def killed(self) -> int:
        return sum(self.body.ledger.kills[kind] - self._kills[kind] for kind in self.kinds)

    @property
    def gains(self) -> Counter[str]:
        return Counter(self.body.seen.carried) - self._carried

    @property
    def got(self) -> int:
        return sum(self.gains[item] for item in self.items) if self.items else self.killed

    def run(self, *, search: int = FAR) -> None:
        """Where none is in sight, walk up to `search` blocks for one."""
        body, escapes, looted = self.body, 0, 0
        loot = {drop.item for kind in self.kinds for drop in body.rules.mobs[kind].drops} | set(self.items)
        while True:
            if self.killed > looted:
                looted = self.killed
                with suppress(Failure):
                    collect_drops(body, loot)
            if self.got >= self.count:
                return
            if escapes >= MAX_ESCAPES or self.killed >= self.count * 6 + 20:
                raise Failure(Cause.NOT_FOUND, f"the hunt for {self.kinds[0]} gave too little. Try elsewhere")
            if self._hostile:
                self._get_ready()
            if (target := self.quarry() or (self._search(search) if search else None)) is None:
                give_up_on(body, self.kinds if search >= FAR else ())
                raise Failure(Cause.NOT_FOUND, f"found no {self.kinds[0]} that may be killed. Use something else")
            with suppress(Failure):
                if fight(body, target):
                    escapes = 0
                    continue
            escapes += 1
            self._escaped.add(target.id)

    def _get_ready(self) -> None:
        body = self.body
        if not is_armed(body) and body.seen.difficulty != "peaceful" and body.conduct.reflexes.arm:
            with suppress(Failure):
                arm(body)
        body.wait_until(lambda: body.seen.health >= FIT or body.seen.food < HEALS_FROM, 1200, every=20)

    def quarry(self) -> Entity | None:
        body, here = self.body, self.body.seen.cell

        def ticks_to(mob: Entity) -> float:
            at = mob.position.cell
            return effort(here, depth(body, here), at, depth(body, at))[0]

        fair = [(ticks_to(mob), mob.id, mob) for mob in body.seen.entities if self._is_fair_game(mob)]
        ticks, _, mob = min(fair, default=(0, 0, None))
        return None if self._hostile and ticks > WORTH_A_DIG else mob

    def _is_fair_game(self, mob: Entity) -> bool:
        if mob.kind not in self.kinds or mob.id in self._escaped or spared(mob) or (mob.baby and not self._hostile):
            return False
        wools = [item for item in self.items if item.endswith("_wool")]
        return mob.kind != "sheep" or not wools or mob.wool in wools

    def _search(self, limit: int) -> Entity | None:
        """Monsters are met in the caves that the search passes over by day, and in the open once night has come."""
        body, kind = self.body, self.kinds[0]
        if body.rules.mobs[kind].dimension != body.seen.dimension:
            return None
        if self._hostile and body.seen.difficulty == "peaceful":
            give_up_on(body, self.kinds)
            raise Failure(Cause.NOT_FOUND, f"there is no {kind} on peaceful difficulty. Use something else", kind)
        come_up(body)
        if not self._hostile:
            return explore(body, kind, self.quarry, sight=MOB_SIGHT, limit=limit)
        for _ in range(4):
            until_night = 0 if body.seen.time_of_day in NIGHT else (NIGHT.start - body.seen.time_of_day) % 24_000
            body.wait_until(lambda: self.quarry() is not None, min(until_night, 4500), every=100)
            if mob := self.quarry() or explore(body, kind, self.quarry, sight=MOB_SIGHT, limit=800):
                return mob
        return None
