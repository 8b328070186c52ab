"""Getting gear on the side, in proportion to a risk: by the solver's routes, without using up what the plan needs."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Protocol, runtime_checkable

from minebrain.body import Body
from minebrain.body.inventory import best_weapon, damage_rate
from minebrain.rules.knowledge import BLOCKS, COMBAT, ITEMS, OVERWORLD, STATIONS, Gear
from minebrain.skills.surroundings import situation_of, visible
from minebrain.solver import Situation, Step, find_route
from minebrain.text import listed
from minebrain.world import SIGHT, TICKS_PER_DAY, Cause, Failure

ERRAND_RANGE = 64  # blocks to the wood for a sword
MAX_STEPS = 60
MAX_FAILURES = 3
RETRY_AFTER = 1200  # ticks
WARY_FOR = 2 * TICKS_PER_DAY  # after a death


@runtime_checkable
class Enactor(Protocol):
    """A mechanic, as far as a skill may know it."""

    def action(self, step: Step) -> object: ...


@runtime_checkable
class Runnable(Protocol):
    def run(self, body: Body) -> str: ...


@dataclass(slots=True)
class Outfitting:
    under_way: bool = False
    failed: dict[str, int] = field(default_factory=dict)  # the tick, by item


def is_armed(body: Body) -> bool:
    return damage_rate(body, best_weapon(body)) >= damage_rate(body, ITEMS.cheap_swords[-1])


def risk_of(body: Body, danger: str | None = None, times: int = 1) -> float:
    """Of meeting a danger so many times, raised by each recent death in a fight."""
    deaths = sum(bool(loss.killer) and body.seen.tick - loss.tick < WARY_FOR for loss in body.recent.deaths)
    job = COMBAT.risks.get(danger, COMBAT.usual_risk) * times if danger else 0
    return COMBAT.scale.get(body.seen.difficulty, 1) * (job + deaths * COMBAT.death_risk)


def prepare(body: Body, risk: float, danger: str | None = None, *, spares: bool = True) -> None:
    """Get the gear that the risk is worth, as far as its materials are in sight, and report what was made."""
    state = body.scratch(Outfitting)
    if not risk or state.under_way or not body.safety.reflexes.arm:
        return
    due = [
        gear
        for gear in COMBAT.gear
        if risk >= gear.worth_from
        and (not gear.against or danger in gear.against)
        and (not gear.goes_with or gear.goes_with in body.seen.carried)
        and (spares or gear.count == 1)
        and body.seen.tick - state.failed.get(gear.item, -RETRY_AFTER) >= RETRY_AFTER
        and not _has(body, gear)
    ]
    # The first piece is wanted at once. The rest are one errand, so that ore is fetched and smelted only once.
    for lot in filter(None, (due[:1], due[1:]) if due and due[0] is COMBAT.gear[0] else (due,)):
        before = body.seen.inventory
        _get(body, lot, SIGHT if risk >= COMBAT.gear[1].worth_from else ERRAND_RANGE)
        state.failed |= {gear.item: body.seen.tick for gear in lot if not _has(body, gear)}
        gains = Counter(body.seen.inventory) - Counter(before)
        if made := [item for gear in lot for item in (gear.item, gear.makeshift) if item and gains.pop(item, 0)]:
            body.report_reflex("arm", f"made {listed(made)} to be safe")


def arm(body: Body) -> str:
    """Make a sword out of what is spare or close by, and return its name."""
    _get(body, [COMBAT.gear[0]], ERRAND_RANGE)
    if not is_armed(body):
        raise Failure(Cause.MISSING_ITEM, "there is no wood for a sword close by", "#logs")
    return best_weapon(body) or ""


def obtain(body: Body, wanted: Mapping[str, int], within: int = SIGHT) -> None:
    """Come to hold these, by the mechanics' own actions. It fails at once where that takes a search or a fight."""
    items, failures = body.rules.items, 0
    spoken_for = body.reserved.items | body.reserved.gathering
    kept = Counter(
        {
            name: count
            for name, count in body.seen.carried.items()
            if name in spoken_for and not (items[name].tool or name in STATIONS.usable or name in wanted)
        }
    )
    with _under_way(body):
        for _ in range(MAX_STEPS):
            if not (steps := _route(body, wanted, kept, within)):
                return
            try:
                _perform(body, steps[0])
            except Failure:
                if (failures := failures + 1) >= MAX_FAILURES:
                    raise
    raise Failure(Cause.TIMED_OUT, f"getting {listed(wanted)} came to no end")


def _get(body: Body, lot: list[Gear], within: int) -> None:
    """All of it in one go; failing that, whatever can be had."""
    if len(lot) > 1:
        names = dict.fromkeys(gear.item.replace("_", " ") for gear in lot)
        body.say(f"This is dangerous, so I get some gear first: {listed(names)}.")
        with suppress(Failure):
            obtain(body, {gear.item: gear.count for gear in lot}, within)
    for gear in lot:
        for item in filter(None, (gear.item, gear.makeshift)):
            with suppress(Failure):
                if not _has(body, gear):
                    obtain(body, {item: gear.count}, within)


def _has(body: Body, gear: Gear) -> bool:
    held, items = body.seen.inventory, body.rules.items
    least = items[gear.makeshift or gear.item]
    if armor := least.armor:
        pieces = (items[name].armor for name in held)
        return any(piece and piece.slot == armor.slot and piece.points >= armor.points for piece in pieces)
    if least.tool and gear.count == 1:
        return damage_rate(body, best_weapon(body)) >= damage_rate(body, least.name)
    return held.get(gear.item, 0) >= gear.count


@contextmanager
def _under_way(body: Body) -> Iterator[None]:
    state = body.scratch(Outfitting)
    before, state.under_way = state.under_way, True
    try:
        yield
    finally:
        state.under_way = before


def _route(body: Body, wanted: Mapping[str, int], kept: Counter[str], within: int) -> tuple[Step, ...]:
    situation = situation_of(body)
    # What lies in the owner's chests is not the bot's to use up unasked.
    route = find_route(body.rules, wanted, replace(situation, have=Counter(situation.have) - kept, stored={}))
    if not route.possible:
        raise Failure(Cause.MISSING_ITEM, route.reason)
    if any(step.dimension != situation.dimension for step in route.steps):
        raise Failure(Cause.NOT_FOUND, f"{listed(wanted)} takes a trip to another dimension")
    for source in dict.fromkeys(step.source for step in route.steps):
        if source and not _is_at_hand(body, source, situation, within):
            raise Failure(Cause.NOT_FOUND, f"{listed(wanted)} takes {source}, and none is close by", source)
    return route.steps


def _is_at_hand(body: Body, source: str, situation: Situation, within: int) -> bool:
    if mob := body.rules.mobs.get(source):
        return not mob.hostile and situation.near.get(source, within) < within
    if source == OVERWORLD.rock or situation.near.get(source, within) < within:
        return True
    if source in OVERWORLD.seams and body.safety.sight == "exposed":
        return within == SIGHT and source not in situation.avoid
    return source not in BLOCKS.logs and any(visible(body, body.rules.variants(source), within))


def _perform(body: Body, step: Step) -> None:
    mechanic = next(each for each in body.mechanics if each.kind == step.kind)
    if not (isinstance(mechanic, Enactor) and isinstance(action := mechanic.action(step), Runnable)):
        raise Failure(Cause.REFUSED, f"{step.item} is not got on the side. Plan for it", step.item)
    action.run(body)
