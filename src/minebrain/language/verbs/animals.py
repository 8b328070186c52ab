"""Killing animals, and keeping them."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing, Unreadable
from minebrain.language.parts.places import PlacePhrase
from minebrain.planning.trackers.deeds import MONSTERS
from minebrain.planning.trackers.farms import ANIMALS
from minebrain.rules.knowledge import FARMING, FISHING, MOBS

family = Family("Hunt")

PEN = "pen"
FISH, A_FEW_FISH = "#fishes", 8
COMBS = 3
_HIVE = "(a|the) (hive|beehive|bee hive|bee nest)"


@family.reads(
    "(kill|hunt [down]|slay|attack|fight|slaughter|butcher|murder|take out|get rid of) {mobs} [{place}] [for me]",
    "kill 2 cows",
    "kill that zombie",
    "kill the monsters around here",
)
def _kill(order: PlayerOrder, mobs: list[Thing], place: PlacePhrase | None = None) -> list[Json]:
    return _kills(mobs, place)


def _kills(mobs: list[Thing], place: PlacePhrase | None, **how: bool) -> list[Json]:
    """With no number, "monsters" are those in sight."""
    where = {"where": place.where} if place else {}
    mobs = [
        replace(mob, share="all", several=True) if mob.name == MONSTERS and not mob.counted else mob for mob in mobs
    ]
    return [mob.condition(type="kill", mob=mob.name, **where, **how) for mob in mobs]


@family.reads("shoot [down] {mobs} [{place}] [with (a|the|your) bow]", "shoot 2 zombies")
@family.reads("(kill|hunt|slay|attack) {mobs} [{place}] (with|using) (a|the|your) bow [and (arrow|arrows)]")
def _shoot(order: PlayerOrder, mobs: list[Thing], place: PlacePhrase | None = None) -> list[Json]:
    if dodging := [mob.name for mob in mobs if mob.name in MOBS.teleporting]:
        raise Unreadable(f'No arrow hits an {dodging[0]}. Say "kill", and I will use a sword.')
    return _kills(mobs, place, bow=True)


@family.reads("(shear|sheer) {mobs} [{place}]", "shear 2 sheep", "shear the sheep")
def _shear(order: PlayerOrder, mobs: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    """A number of them is looked for, wherever they are."""
    if len(mobs) > 1 or mobs[0].name not in MOBS.woolly:
        return None
    if place or (mobs[0].share and mobs[0].several):
        return _tended("sheared", mobs, place)
    return [{"type": "deed", "deed": "sheared", "count": mobs[0].count if mobs[0].counted else 1}]


@family.reads("(shear|sheer) (the|my|our) [whole] flock")
def _shear_flock(order: PlayerOrder) -> Json:
    return {"type": "tended", "how": "sheared", "mob": MOBS.woolly[0]}


@family.reads(f"(shear|sheer) {_HIVE} | (harvest|collect) the (honeycomb|honeycombs) [from {_HIVE}]")
@family.reads(f"(harvest|collect|bottle) [the|some] honey [from {_HIVE}]", "harvest the honey")
def _harvest_hive(order: PlayerOrder) -> Json:
    """What one full hive gives."""
    item, count = ("honey_bottle", 1) if order.says("honey") else ("honeycomb", COMBS)
    return {"type": "collect", "item": item, "count": count}


@family.reads("(fish|(go|start) fishing|go fish) [for (me|us|a while|a bit)]", "go fishing")
@family.reads("(catch|fish|fish for|go fishing for) [me|us] {things}", "catch 5 fish", "fish for 2 salmon")
def _fish(order: PlayerOrder, things: list[Thing] | None = None) -> list[Json] | None:
    """Any fish is caught with a rod. A kind that is named is got in whatever way is best."""
    things = things or [Thing(FISH, counted=False, several=True)]
    parts: list[Json] = []
    for thing in things:
        if thing.share or not any(map(FISHING.chance_of, order.rules.members(thing.name))):
            return None
        any_fish, count = thing.name == FISH, thing.count if thing.counted else A_FEW_FISH
        kind = {"type": "deed", "deed": "fished"} if any_fish else {"type": "collect", "item": thing.name}
        parts.append({**kind, "count": count if any_fish else thing.count})
    return parts


@family.reads("(feed|breed) [all] (the|my|our) (animals|livestock) [{place}]", "feed the animals")
def _tend_all(order: PlayerOrder, place: PlacePhrase | None = None) -> list[Json] | None:
    return _tended("fed" if order.says("feed") else "bred", [Thing(ANIMALS, counted=False, several=True)], place)


@family.reads("feed {mobs} [{place}]", "feed the cows")
def _feed(order: PlayerOrder, mobs: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    return _tended("fed", mobs, place)


@family.reads("(breed|mate) {mobs} [{place}]", "breed the cows")
@family.reads("(breed|mate) them")
def _breed(order: PlayerOrder, mobs: list[Thing] | None = None, place: PlacePhrase | None = None) -> list[Json] | None:
    """ "Breed 2 cows" names the parents, and "2 more cows" the young."""
    if mobs is None:
        penned = (part for part in order.earlier if part["type"] in ("penned", "tended"))
        return [{"type": "tended", "how": "bred", "mob": part["mob"]} for part in penned] or None
    young = [mob if mob.more else replace(mob, count=(mob.count + 1) // 2) for mob in mobs]
    return _tended("bred", young, place)


@family.reads("(cull|thin out) {mobs} [{place}]", "cull the cows")
def _cull(order: PlayerOrder, mobs: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    return _tended("culled", mobs, place)


@family.reads("(get|take|collect|gather|harvest) {things} from {spot}", "get 5 beef from the pen")
def _meat(order: PlayerOrder, things: list[Thing], spot: PlacePhrase) -> list[Json] | None:
    drops = {drop.item: mob for mob in reversed(list(FARMING.feeds)) for drop in order.rules.mobs[mob].drops}
    if spot.target != PEN or not all(thing.name in drops and not thing.share for thing in things):
        return None
    culled = {"type": "tended", "how": "culled", "where": _in(spot)}
    return [{**culled, "mob": drops[thing.name], "item": thing.name, "count": thing.count} for thing in things]


@family.reads(
    "(bring|lead|lure|herd|put|get|take|move|drive|fetch) {mobs} [back] ((to|in|into|inside) {spot}|home)",
    "bring 2 cows to the pen",
)
@family.reads("(pen|pen up|round up) {mobs}")
def _pen(order: PlayerOrder, mobs: list[Thing], spot: PlacePhrase | None = None) -> list[Json] | None:
    if (spot and PEN not in spot.target.split()) or any(mob.share == "half" for mob in mobs):
        return None
    if any(mob.name not in FARMING.feeds for mob in mobs):
        return None
    where = {"where": _in(spot)} if spot else {}
    return [{"type": "penned", "mob": mob.name, **_head(mob), "more": True, **where} for mob in mobs]


@family.reads("keep [at least] {mobs} (in|inside) {spot}", "keep 4 cows in the pen")
def _keep_penned(order: PlayerOrder, mobs: list[Thing], spot: PlacePhrase) -> Json | None:
    if PEN not in spot.target.split() or not all(mob.exact and mob.name in FARMING.feeds for mob in mobs):
        return None
    return {
        "type": "kept",
        "of": [{"type": "penned", "mob": m.name, "count": m.count, "where": _in(spot)} for m in mobs],
    }


def _in(spot: PlacePhrase) -> str:
    return f"in {spot.target}"


def _head(mob: Thing) -> Json:
    return {"count": mob.count} if mob.counted else {} if mob.several else {"count": 1}


def _tended(how: str, mobs: list[Thing], place: PlacePhrase | None) -> list[Json] | None:
    if any(mob.share == "half" or mob.name == MONSTERS for mob in mobs):
        return None
    where = {"where": place.where} if place else {}
    return [{"type": "tended", "how": how, "mob": mob.name, **_head(mob), **where} for mob in mobs]
