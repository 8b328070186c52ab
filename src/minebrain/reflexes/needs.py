"""Seeing to food, wounds, a weapon and armour before they are missed."""

from collections import Counter
from functools import lru_cache

from minebrain.body import Body, Reflex
from minebrain.navigation.lava import has_lava_sea
from minebrain.navigation.protection import is_fair_game
from minebrain.navigation.trips import SHALLOW, depth
from minebrain.rules import Rules
from minebrain.rules.knowledge import COMBAT, HOURS, MOBS, SHIELD
from minebrain.skills.survival.feeding import HEALS_FROM, STARVING, best_food, eat, rations
from minebrain.skills.survival.fighting import FIT, LOW_HEALTH
from minebrain.skills.survival.guarding import BOWSHOT, has_shield, incoming
from minebrain.skills.survival.hunting import FORAGING_RANGE, forage, game_for
from minebrain.skills.survival.outfitting import Outfitting, arm, is_armed, risk_of
from minebrain.skills.survival.sheltering import burrow
from minebrain.skills.survival.threats import distance, in_sight, monsters_about
from minebrain.skills.survival.wearing import TakenOff, appeasing_piece
from minebrain.text import listed
from minebrain.world import FULL, Cause, Equip, Failure, Observation, Slot

PECKISH = 14
FAMISHED = 3
WOUNDED = 12
APPEASING = 100  # the armour points that a piece is worth which keeps piglins friendly


def _meal(body: Body, seen: Observation) -> str | None:
    # A full stomach heals fastest.
    if seen.food >= (PECKISH + 1 if seen.health >= FIT else HEALS_FROM if seen.health > WOUNDED else FULL):
        return None
    if (food := best_food(body, desperate=seen.food <= STARVING or seen.health <= LOW_HEALTH + 3)) is None:
        return None
    about = monsters_about(body, seen.position, BOWSHOT)
    close = (mob for mob in about if mob.kind in MOBS.archers or distance(body, mob) <= 9)
    return None if incoming(body) or any(in_sight(body, mob) for mob in close) else food


def _eat(body: Body) -> str:
    eaten = Counter[str]()
    while eaten.total() < FULL and (item := _meal(body, body.seen)):
        eat(body, item)
        eaten[item] += 1
    return f"ate {listed(f'{count} {item}' for item, count in eaten.items())}"


def _is_dark_outside(body: Body, seen: Observation) -> bool:
    return seen.time_of_day in HOURS.dusk_to_dawn and is_outside(body, seen)


def _night_is_too_much(body: Body) -> bool:
    """Killed in a fight this very night, and out in the dark again without the gear that this calls for."""
    seen, loss = body.seen, body.recent.deaths[-1]
    tonight = loss.killer and seen.tick - loss.tick < len(HOURS.unsafe) and seen.time_of_day in HOURS.unsafe
    return bool(tonight) and risk_of(body) >= COMBAT.hiding_from and not has_shield(body) and is_outside(body, seen)


def is_outside(body: Body, seen: Observation) -> bool:
    """Where the night brings monsters."""
    return seen.difficulty != "peaceful" and body.blocks.facts.roof is None and depth(body, seen.cell) <= SHALLOW


def _needs_shelter(body: Body, seen: Observation) -> bool:
    if seen.health > LOW_HEALTH + 2:
        return bool(body.recent.deaths) and _night_is_too_much(body)
    heals = seen.food >= HEALS_FROM and seen.tick - body.recent.last_hurt < 200
    return heals or (seen.food < HEALS_FROM and _is_dark_outside(body, seen))


def _shelter(body: Body) -> str:
    dark = _is_dark_outside(body, body.seen)
    outclassed = bool(body.recent.deaths) and _night_is_too_much(body)
    burrow(body)
    if outclassed:
        body.wait_until(lambda: body.seen.time_of_day not in HOURS.unsafe, 2 * len(HOURS.unsafe), every=100)
        return "was killed in the night, and hid in a hole until morning"

    night = range(HOURS.dusk_to_dawn.start, HOURS.unsafe.stop)  # until the last of the undead has burnt

    def safe() -> bool:
        seen = body.seen
        return seen.health >= FIT or (seen.food < HEALS_FROM and not (dark and seen.time_of_day in night))

    body.wait_until(safe, len(night), every=100)
    return "was badly hurt, and hid in a hole for a while"


def _needs_sword(body: Body, seen: Observation) -> bool:
    if seen.time_of_day not in HOURS.dusk_to_dawn or body.scratch(Outfitting).under_way:
        return False
    return not is_armed(body) and _is_dark_outside(body, seen)


def _needs_food(body: Body, seen: Observation) -> bool:
    weak = seen.food < HEALS_FROM and seen.health < FIT
    if (seen.food > STARVING + 4 and not weak) or rations(body) or _meal(body, seen):
        return False
    # Game that is close by is taken early; a search waits until there is no choice.
    game = game_for(body)
    close = any(
        entity.kind in game and distance(body, entity) < 32 and is_fair_game(body, entity) for entity in seen.entities
    )
    return seen.food <= FAMISHED or (close and depth(body, seen.cell) <= SHALLOW)


def _forage(body: Body) -> str:
    return f"killed {forage(body, FORAGING_RANGE if body.seen.food <= FAMISHED else 0)} animals for food"


@lru_cache(maxsize=4)
def _wearable(rules: Rules) -> frozenset[str]:
    return frozenset([SHIELD.item, *(item.name for item in rules.items.values() if item.armor)])


def _better_armor(body: Body, seen: Observation) -> str | None:
    items = body.rules.items
    if _wearable(body.rules).isdisjoint(seen.carried):  # nearly always
        return None
    token = appeasing_piece(body, seen)

    def worth(item: str | None) -> float:
        armor = body.rules.items[item].armor if item else None
        return armor.points + armor.toughness / 10 + APPEASING * (item == token) if armor else 0

    kept = frozenset() if has_lava_sea(body.blocks) else body.reserved.items - body.reserved.packed
    spare = SHIELD.item in seen.carried and SHIELD.item not in kept
    if spare and "off_hand" not in seen.worn and SHIELD.item not in body.scratch(TakenOff).items:
        return SHIELD.item
    for item in seen.carried:
        # A piece that the plan needs may be meant for a chest or a player.
        if (
            (armor := items[item].armor)
            and item not in kept
            and item not in body.scratch(TakenOff).items
            and worth(item) > worth(seen.worn.get(armor.slot))
        ):
            return item
    return None


def _wear_armor(body: Body) -> str:
    item = _better_armor(body, body.seen) or ""
    armor = body.rules.items[item].armor
    slot: Slot = armor.slot if armor else "off_hand"
    body.do(Equip(item, slot))
    if body.seen.worn.get(slot) != item:
        raise Failure(Cause.REFUSED, f"the {item} would not go on")
    return f"put on the {item}"


EAT = Reflex("eat", _meal, _eat, "eating")
ARMOR = Reflex("armor", _better_armor, _wear_armor, "putting on armour", rest=1200)
SHELTER = Reflex("shelter", _needs_shelter, _shelter, "hiding until my wounds heal or the night ends", rest=100)
FORAGE = Reflex("forage", _needs_food, _forage, "hunting for food", rest=1200)
ARM = Reflex("arm", _needs_sword, lambda body: f"made a {arm(body)} for the night", "making a sword", rest=600)
