"""Hunting: finding mobs, killing them and picking up what they drop."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from itertools import islice

from minebrain.body import Body
from minebrain.body.room import make_room, room_for
from minebrain.navigation.protection import is_fair_game, kept
from minebrain.navigation.trips import SHALLOW, come_up, depth, effort
from minebrain.rules.knowledge import ARCHERY, COMBAT, HOURS, MOBS, SPAWNS
from minebrain.skills.nether.haunts import hunt_at_spawner, search_haunts, structure_spawning
from minebrain.skills.passing_over import pass_over_animals
from minebrain.skills.searching.exploring import FAR, give_up_on, why_in_vain
from minebrain.skills.survival.archery import shoot_down
from minebrain.skills.survival.feeding import HEALS_FROM, STARVING, rations
from minebrain.skills.survival.fighting import FIT, LOW_HEALTH, fight
from minebrain.skills.survival.outfitting import obtain, prepare, risk_of
from minebrain.skills.survival.threats import died_near, distance, is_afloat, monsters_about
from minebrain.skills.wildlife.tracking import MOB_SIGHT, STAYS_WITHIN, search_for_animal, search_for_monster
from minebrain.skills.work import collect_drops
from minebrain.world import Cause, Entity, Failure

FORAGING_RANGE = 500
PROVISIONS = 6  # pieces of meat
CHOICE = 12  # of the nearest, among which the easiest is taken
MAX_ESCAPES = 12  # mobs in a row that got away
WORTH_A_DIG = 1500  # ticks that the way to a monster in a cave may take
_SPAWNS = SPAWNS["overworld"]


class Hunt:
    """Until `count` mobs of these kinds are killed; or, given `items`, until `count` of those are gained."""

    def __init__(self, body: Body, kinds: tuple[str, ...], count: int, items: Collection[str] = ()) -> None:
        self.body, self.kinds, self.count, self.items = body, kinds, count, items
        self._hostile = body.rules.mobs[kinds[0]].hostile or kinds[0] in MOBS.neutral
        self._carried, self._kills = Counter(body.seen.carried), Counter(body.ledger.kills)
        self._escaped: set[int] = set()
        self.among: set[int] | None = None  # the only entities that are meant
        self.with_bow = False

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
        body, escapes, looted, searches = self.body, 0, 0, 0
        loot = {drop.item for kind in self.kinds for drop in body.rules.mobs[kind].drops} | set(self.items)
        pass_over_animals(body, self.kinds)
        if search and self.kinds[0] in MOBS.hovering and (lair := structure_spawning(self.kinds[0], body)):
            self._get_ready()
            hunt_at_spawner(body, lair, self.items or loot, lambda: self.got >= self.count)
        while True:
            if self.killed > looted:
                looted = self.killed
                with suppress(Failure):
                    collect_drops(body, loot)
            if self.got >= self.count:
                return
            if escapes >= MAX_ESCAPES or self.killed >= self.count * 6 + 20:
                raise Failure(Cause.NOT_FOUND, f"the hunt for {self.kinds[0]} gave too little. Try elsewhere")
            if self.items:
                make_room(body, max(self.items, key=lambda item: room_for(body, item)))
            if self._hostile:
                self._get_ready()
            target = self.quarry()
            if target and search and _SPAWNS.is_in_cave_pools(target.kind) and distance(body, target) >= STAYS_WITHIN:
                target = None  # it would be gone before the bot had dug there
            if target is None and search and self._search(search) and searches < self.count * 6 + 20:
                searches += 1
                continue  # the search may have cost health, or the sword
            if target is None:
                give_up_on(body, self.kinds if search >= FAR else ())
                why = f": {why_in_vain(body)}" if search and not self._hostile else ""
                raise Failure(Cause.NOT_FOUND, f"found no {self.kinds[0]} that may be killed{why}. Use something else")
            body.team.me.prey = target.id
            for item in (ARCHERY.bow, ARCHERY.arrow) if self.with_bow else ():
                if item not in body.seen.carried:
                    raise Failure(Cause.MISSING_ITEM, f"you have no {item}. Craft some first", item)
            with suppress(Failure):
                if (shoot_down if self.with_bow else fight)(body, target, unless=partial(self._turns_bad, target.id)):
                    escapes = 0
                    continue
            escapes += 1
            self._escaped.add(target.id)

    def _turns_bad(self, target: int) -> bool:
        body, mob = self.body, self.body.entity(target)
        if not self._hostile or mob is None:
            return False
        return body.seen.health <= LOW_HEALTH + 3 or is_afloat(body, mob) or self._is_well_guarded(mob)

    def _get_ready(self) -> None:
        body, kind = self.body, self.kinds[0]
        if body.seen.difficulty == "peaceful":
            return
        risk, night = risk_of(body, kind, self.count), body.seen.time_of_day in HOURS.night
        prepare(body, risk, kind, spares=not self.killed)
        if body.safety.reflexes.forage and rations(body) < PROVISIONS // 2:
            with suppress(Failure):
                roams = not night and self.among is None  # those that were pointed out would not wait
                forage(body, FORAGING_RANGE if roams else 0, 2 * PROVISIONS)  # wounds take a lot of meat to heal
            if risk >= COMBAT.cooking_from and not night:
                _cook(body)
        body.wait_until(lambda: body.seen.health >= FIT or body.seen.food < HEALS_FROM, 1200, every=20)

    def quarry(self) -> Entity | None:
        body, here = self.body, self.body.seen.cell

        def ticks_to(mob: Entity) -> float:
            at = mob.position.cell
            company = len(monsters_about(body, mob.position, 12)) - 1 if self._hostile else 0
            return (
                effort(here, depth(body, here), at, depth(body, at))[0] + company * 300 + 2000 * bool(kept(body, mob))
            )

        fair = [(ticks_to(mob), mob.id, mob) for mob in islice(filter(self._is_fair_game, body.seen.entities), CHOICE)]
        ticks, _, mob = min(fair, default=(0, 0, None))
        return None if mob and self._hostile and ticks > WORTH_A_DIG and mob.kind not in MOBS.swooping else mob

    def _is_fair_game(self, mob: Entity) -> bool:
        if self.body.team.hunts(mob.id):
            return False
        if mob.kind not in self.kinds or mob.id in self._escaped or (mob.baby and not self._hostile):
            return False
        if not is_fair_game(self.body, mob) or (self.among is not None and mob.id not in self.among):
            return False
        if self._hostile and depth(self.body, mob.position.cell) > SHALLOW and not self._goes_into_caves(mob):
            return False
        if (self._hostile or self.body.seen.health < FIT) and self._is_well_guarded(mob):
            return False
        if self._hostile and (died_near(self.body, mob.position) or is_afloat(self.body, mob)):
            return False
        wools = [item for item in self.items if item.endswith("_wool")]
        return mob.kind not in MOBS.woolly or not wools or mob.wool in wools

    def _is_well_guarded(self, mob: Entity) -> bool:
        others = [other for other in monsters_about(self.body, mob.position, 12) if other.id != mob.id]
        return len(others) > 1 or (mob.kind in MOBS.archers and any(other.kind in MOBS.archers for other in others))

    def _goes_into_caves(self, mob: Entity) -> bool:
        """Not without a pickaxe for the way, nor after a creeper, from which there is no room to run."""
        return mob.kind not in MOBS.exploding and any(item.endswith("_pickaxe") for item in self.body.seen.carried)

    def _search(self, limit: int) -> Entity | None:
        body, kind = self.body, self.kinds[0]
        if body.rules.mobs[kind].dimension != body.seen.dimension:
            return None
        if self._hostile and body.seen.difficulty == "peaceful":
            give_up_on(body, self.kinds)
            raise Failure(Cause.NOT_FOUND, f"there is no {kind} on peaceful difficulty. Use something else", kind)
        if body.blocks.facts.roof is not None:  # there is no night to wait for
            come_up(body)
            return search_haunts(body, kind, self.quarry, MOB_SIGHT, limit)
        if _SPAWNS.comes_by_night(kind):
            return search_for_monster(body, kind, self.quarry)
        return search_for_animal(body, kind, self.quarry, limit)


def _cook(body: Body) -> None:
    carried, rules = body.seen.carried, body.rules
    raw = (item for item in carried if rules.items[item].food and item not in body.reserved.items)
    meals = {way.output: carried[item] + carried.get(way.output, 0) for item in raw if (way := rules.smelted(item))}
    with suppress(Failure):
        obtain(body, {meal: count for meal, count in meals.items() if rules.items[meal].food})


def game_for(body: Body) -> tuple[str, ...]:
    """Raw chicken may make the bot ill, so it is a last resort."""
    return MOBS.livestock + MOBS.risky_meat if body.seen.food <= STARVING else MOBS.livestock


def forage(body: Body, search: int, pieces: int = PROVISIONS) -> int:
    """Hunt for meat, and return the number of animals killed."""
    kinds = game_for(body)
    meats = [drop.item for kind in kinds for drop in body.rules.mobs[kind].drops if body.rules.items[drop.item].food]
    hunt = Hunt(body, kinds, pieces, meats)
    try:
        hunt.run(search=search)
    except Failure:
        if not hunt.killed:
            raise
    return hunt.killed
