"""What the bot does without a decision. The most urgent reflex that is due borrows control, and hands it back."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from minebrain.body import goals
from minebrain.body.feeding import FULL, HEALS_FROM, STARVING, best_food, eat, rations
from minebrain.body.fighting import ARCHERS, FIT, LOW_HEALTH, distance, fight, flee, in_sight, monsters_about
from minebrain.body.goals import Goal
from minebrain.body.hands import dig
from minebrain.body.hunting import FORAGING_RANGE, forage, game_for
from minebrain.body.navigation import SHALLOW, Trip, depth, go_to
from minebrain.body.outfitting import arm, is_armed
from minebrain.body.protection import spared
from minebrain.body.sheltering import burrow
from minebrain.body.terrain import SIDES, UP, Terrain
from minebrain.text import listed
from minebrain.world import EYE_HEIGHT, Cause, Entity, Equip, Failure, Observation, Pos, Walk

if TYPE_CHECKING:
    from minebrain.body.body import Body

SHORT_OF_AIR = 120
DUSK_TO_DAWN = range(12_000, 23_500)
PECKISH = 14
FAMISHED = 3
WARY_WITHIN = 4.5
BOWSHOT = 18
GRUDGE = 60  # ticks for which a mob that hit the bot is a threat at any distance
STUCK_AFTER = 3
# These leave alone whoever leaves them alone.
NEUTRAL = ("enderman", "zombified_piglin", "piglin")
TOO_STRONG = ("warden", "ravager", "wither", "ender_dragon", "elder_guardian", "creaking")


@dataclass(frozen=True, slots=True)
class Reflex:
    name: str  # its switch in Conduct.reflexes
    due: Callable[[Body, Observation], object]
    run: Callable[[Body], str]  # says what it did
    rest: int = 200  # ticks before it tries again after failing


def _eyes(seen: Observation) -> Pos:
    x, y, z = seen.position
    return Pos(math.floor(x), math.floor(y + EYE_HEIGHT), math.floor(z))


def _peril(body: Body, seen: Observation) -> str | None:
    if seen.air < SHORT_OF_AIR and body.blocks.name(_eyes(seen)) != "air":
        return "water"
    # The blocks are read only when something hurts, since this is asked at every poll.
    if seen.burning or seen.tick - body.last_hurt < 20:
        if body.blocks.name(seen.cell) in ("lava", "fire"):
            return body.blocks.name(seen.cell)
        if (block := body.blocks.at(_eyes(seen))) and block.full_cube and not block.name.endswith("_leaves"):
            return block.name
    return None


def _escape(body: Body) -> str:
    peril, start = _peril(body, body.seen), body.seen.cell
    if peril == "water":
        breathing = Goal(start, lambda x, y, z: 0, lambda terrain, feet: not terrain[terrain.cell(feet) + UP].water)
        go_to(body, breathing, budget=1500, setbacks=2)
        body.wait_until(lambda: body.seen.air >= 2 * SHORT_OF_AIR, 60, every=10)
        return "came up for air"
    if peril in ("lava", "fire"):
        _wade_out(body)
    else:
        with suppress(Failure):
            _step_aside(body)
        for at in [_eyes(body.seen), body.seen.cell] * 8:  # more may fall in
            if (block := body.blocks.at(at)) and block.full_cube:
                dig(body, at)
    if _peril(body, body.seen):
        raise Failure(Cause.BLOCKED, f"the bot is still in the {peril}")
    return f"got out of the {peril} at {start}"


def _wade_out(body: Body) -> None:
    """The shortest way out, through the lava that the pathfinder never enters."""
    terrain = Terrain(body.blocks, body.seen.cell)
    paths, reached = [[terrain.cell(body.seen.cell)]], set()
    for path in paths:
        cell = path[-1]
        if terrain[cell].free and terrain.holds_up(cell):
            body.do(Walk(tuple(map(terrain.pos, path[1:]))))
            return
        if not terrain[cell].lava and len(path) > 1:
            continue
        steps = [UP] if terrain[cell + UP].lava else [side + UP * terrain[cell + side].floor for side in SIDES]
        for to in (cell + step for step in steps):
            if len(path) < 12 and to not in reached and all(terrain[c].free or terrain[c].lava for c in (to, to + UP)):
                reached.add(to)
                paths.append([*path, to])


def _step_aside(body: Body) -> None:
    terrain = Terrain(body.blocks, body.seen.cell)
    for to in (terrain.cell(body.seen.cell) + side for side in SIDES):
        if terrain[to].free and terrain[to + UP].free and terrain.holds_up(to):
            body.do(Walk((terrain.pos(to),)))
            return


def _threat(body: Body, seen: Observation) -> Entity | None:
    under_attack = seen.tick - body.last_hurt < GRUDGE
    nearest = None
    for entity in seen.entities:
        far = math.dist(entity.position, seen.position)
        if far > (BOWSHOT if under_attack else WARY_WITHIN):
            break
        if (mob := body.rules.mobs.get(entity.kind)) is None:
            continue
        guilty = seen.tick - body.attackers.get(entity.id, -GRUDGE) < GRUDGE
        suspect = far <= WARY_WITHIN or seen.tick - body.attackers.get(None, -GRUDGE) < GRUDGE
        if guilty or (mob.hostile and entity.kind not in NEUTRAL and suspect and in_sight(body, entity)):
            if entity.kind == "creeper" and far <= WARY_WITHIN:
                return entity
            nearest = nearest or entity
    return nearest


def _defend(body: Body) -> str:
    threat = _threat(body, body.seen)
    assert threat is not None

    def outmatched() -> bool:
        odds = sum(in_sight(body, mob) for mob in monsters_about(body, body.seen.position, 8))
        if odds > 1 and body.seen.health < 6 * odds:
            return True
        if threat.kind == "creeper" or not is_armed(body):
            return body.seen.health <= LOW_HEALTH
        # With a sword, it is safer to finish what cannot be outrun: a spider, or an archer at close quarters.
        cornered = threat.kind == "spider" or (threat.kind in ARCHERS and distance(body, threat) < 2 * WARY_WITHIN)
        return body.seen.health <= LOW_HEALTH - 2 and not cornered

    def outflanked() -> bool:
        other = _threat(body, body.seen)
        if other is None or other.id == threat.id:
            return False
        return other.kind == "creeper" or distance(body, other) < 3

    if spared(threat) or threat.kind in TOO_STRONG or outmatched():
        if flee(body, threat, BOWSHOT + 6):
            return f"fled from a {threat.kind}"
        if fight(body, threat, rounds=60):
            return f"killed a {threat.kind} when cornered"
    elif fight(body, threat, rounds=200, unless=lambda: outmatched() or outflanked()):
        return f"killed a {threat.kind}"
    return ""


def _meal(body: Body, seen: Observation) -> str | None:
    if seen.food > PECKISH and (seen.food >= HEALS_FROM or seen.health >= FIT):
        return None
    if any(in_sight(body, mob) for mob in monsters_about(body, seen.position, 9)):
        return None
    return best_food(body, desperate=seen.food <= STARVING or seen.health <= LOW_HEALTH + 3)


def _eat(body: Body) -> str:
    eaten = Counter[str]()
    while eaten.total() < FULL and (item := _meal(body, body.seen)):
        eat(body, item)
        eaten[item] += 1
    return f"ate {listed(f'{count} {item}' for item, count in eaten.items())}"


def _is_dark_outside(body: Body, seen: Observation) -> bool:
    return seen.time_of_day in DUSK_TO_DAWN and seen.difficulty != "peaceful" and depth(body, seen.cell) <= SHALLOW


def _needs_shelter(body: Body, seen: Observation) -> bool:
    if seen.health > LOW_HEALTH + 2:
        return False
    heals = seen.food >= HEALS_FROM and seen.tick - body.last_hurt < 200
    return heals or (seen.food < HEALS_FROM and _is_dark_outside(body, seen))


def _shelter(body: Body) -> str:
    dark = _is_dark_outside(body, body.seen)
    burrow(body)

    def safe() -> bool:
        seen = body.seen
        return seen.health >= FIT or (seen.food < HEALS_FROM and not (dark and seen.time_of_day in DUSK_TO_DAWN))

    body.wait_until(safe, len(DUSK_TO_DAWN), every=100)
    return "was badly hurt, and hid in a hole for a while"


def _needs_sword(body: Body, seen: Observation) -> bool:
    return seen.time_of_day in DUSK_TO_DAWN and not is_armed(body) and _is_dark_outside(body, seen)


def _needs_food(body: Body, seen: Observation) -> bool:
    weak = seen.food < HEALS_FROM and seen.health < FIT
    if (seen.food > STARVING + 4 and not weak) or rations(body) or _meal(body, seen):
        return False
    # Game that is close by is taken early; a search waits until there is no choice.
    game = game_for(body)
    close = any(entity.kind in game and distance(body, entity) < 32 and not spared(entity) for entity in seen.entities)
    return seen.food <= FAMISHED or (close and depth(body, seen.cell) <= SHALLOW)


def _forage(body: Body) -> str:
    return f"killed {forage(body, FORAGING_RANGE if body.seen.food <= FAMISHED else 0)} animals for food"


def _better_armor(body: Body, seen: Observation) -> str | None:
    def worth(item: str | None) -> float:
        armor = body.rules.items[item].armor if item else None
        return armor.points + armor.toughness / 10 if armor else 0

    items = body.rules.items
    for item in seen.carried:
        # A piece that the plan needs may be meant for a chest or a player.
        if (armor := items[item].armor) and item not in body.keep and worth(item) > worth(seen.worn.get(armor.slot)):
            return item
    return None


def _wear_armor(body: Body) -> str:
    item = _better_armor(body, body.seen) or ""
    armor = body.rules.items[item].armor
    assert armor is not None
    body.do(Equip(item, armor.slot))
    if body.seen.worn.get(armor.slot) != item:
        raise Failure(Cause.REFUSED, f"the {item} would not go on")
    return f"put on the {item}"


def _unstick(body: Body) -> str:
    start, body.stalls = body.seen.cell, 0
    for at in (start.offset(y=1), start):
        if (block := body.blocks.at(at)) and not block.replaceable:
            with suppress(Failure):
                dig(body, at)
    with suppress(Failure):
        body.do(Walk(()))
    trip = Trip(body, goals.away_from(start, 2), budget=200, setbacks=3)
    while trip.advance():
        body.stalls = 0
    return f"was stuck at {start} and worked free"


BY_URGENCY = (
    Reflex("escape", _peril, _escape, rest=4),
    Reflex("defend", _threat, _defend, rest=30),
    Reflex("eat", _meal, _eat),
    Reflex("armor", _better_armor, _wear_armor, rest=1200),
    Reflex("unstick", lambda body, seen: body.stalls >= STUCK_AFTER, _unstick),
    Reflex("shelter", _needs_shelter, _shelter, rest=100),
    Reflex("forage", _needs_food, _forage, rest=1200),
    Reflex("arm", _needs_sword, lambda body: f"made a {arm(body)} for the night", rest=600),
)
