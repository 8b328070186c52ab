"""Meeting an arrow or a blast: with the shield, or from behind cover."""

import math
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import scaffolding
from minebrain.body.preemption import Interrupted
from minebrain.navigation import goals
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import put
from minebrain.navigation.lava import is_at_brink
from minebrain.navigation.trips import Trip, arrived
from minebrain.rules.knowledge import BOW, COMBAT, FUSE, MOBS, SHIELD
from minebrain.skills.survival.threats import distance, in_sight
from minebrain.world import Entity, Failure, RaiseShield, Vec, standing_in

BOWSHOT = BOW.range + 3
POLL = 2  # ticks that a change may go unseen
LAG = 2 * POLL + 4  # a start seen late, the wait for the next poll, and the end of a step
LONGEST_PARRY = 60
COVER_WITHIN = 6  # blocks


class Blows(dict[int, tuple[Entity, int, int]]):
    """By mob: how it was last seen poised, the tick at which it can first strike, and that by which it has."""


def has_shield(body: Body) -> bool:
    return body.seen.worn.get("off_hand") == SHIELD.item


def is_feared(body: Body, mob: Entity) -> bool:
    """From beyond a bowshot: a flyer that has hit the bot, or whose next hit would knock it over an edge."""
    return mob.kind in MOBS.flying_archers and (
        mob.id in body.recent.attackers or is_at_brink(body.blocks, body.seen.cell)
    )


def incoming(body: Body) -> list[Entity]:
    """The mobs against whose arrow or blast the shield has to be up now. Ask at every poll, to see them begin."""
    if not has_shield(body):
        return []
    seen, blows = body.seen, body.scratch(Blows)
    now = seen.tick
    for mob in seen.entities:
        if not mob.poised:
            continue
        if (far := math.dist(mob.position, seen.position)) > BOWSHOT and not is_feared(body, mob):
            continue
        bursts, shot = mob.kind in MOBS.exploding, COMBAT.shot_of(mob.kind)
        if bursts or (mob.kind in MOBS.archers and not shot.magic):
            flight = 0 if bursts else math.ceil(far / shot.speed)
            ready = blows[mob.id][1] if mob.id in blows else now + (FUSE.ticks if bursts else shot.draw)
            blows[mob.id] = mob, ready, now + POLL + flight  # a drawn bow is held until there is a clear shot
    due = []
    for mob, ready, over in list(blows.values()):
        if now >= over:
            del blows[mob.id]
        elif mob.kind in MOBS.exploding:
            # Its fuse may have been burning before, so close by there is no waiting for the last moment.
            far = distance(body, mob)
            if far < 2 * FUSE.blast and ready - now <= SHIELD.delay + LAG * (2 if far <= FUSE.lit_within else 1):
                due.append(mob)
        elif ready + (over - now - POLL) - now <= SHIELD.delay + LAG and in_sight(body, mob):
            due.append(mob)
    return due


def parry(body: Body) -> bool:
    """Raise the shield for as long as something is about to strike, and say whether anything was."""
    if not (mobs := incoming(body)):
        return False
    # The shield covers half the circle, so it faces between them. A blast counts for more than any arrows.
    x, y, z = here = body.seen.position
    for mob in mobs:
        weight = (10 if mob.kind in MOBS.exploding else 1) / max(distance(body, mob), 0.1)
        x, z = x + (mob.position.x - here.x) * weight, z + (mob.position.z - here.z) * weight
    if len(mobs) > 2 and not any(mob.kind in MOBS.exploding for mob in mobs):
        x, z = _facing_most(here, mobs)

    def faces(mob: Entity) -> bool:
        now = body.seen.position  # a blow may have moved the bot
        return (mob.position.x - now.x) * (x - here.x) + (mob.position.z - now.z) * (z - here.z) > 0

    def is_over() -> bool:
        due = incoming(body)
        return not any(map(faces, due)) or any(mob.kind in MOBS.exploding and not faces(mob) for mob in due)

    with suppress(Interrupted), body.watching(is_over):
        body.do(RaiseShield(Vec(x, y, z), LONGEST_PARRY))
    return True


def _facing_most(here: Vec, mobs: list[Entity]) -> tuple[float, float]:
    """A spot to face, of sixteen, that has the most of them well in front."""
    bearings = [math.atan2(mob.position.z - here.z, mob.position.x - here.x) for mob in mobs]
    turns = (step * math.tau / 16 for step in range(16))
    best = max(turns, key=lambda turn: sum(min(max(math.cos(turn - each), 0) * 4, 1) for each in bearings))
    return here.x + math.cos(best), here.z + math.sin(best)


def take_cover(body: Body, archer: Entity) -> bool:
    """Get out of its sight: behind what stands close by, or behind two blocks put up for it. False if neither works."""
    start = body.seen.cell
    hidden = PathGoal(
        start,
        goals.near(start, COVER_WITHIN).estimate,
        lambda _, feet: not in_sight(body, archer, standing_in(feet)),
    )
    with suppress(Failure, Interrupted):
        Trip(body, hidden, budget=60, digging=False).advance()
        if not arrived(body, hidden):
            _put_up_wall(body, archer)
    if in_sight(body, archer):
        return False
    body.recent.attackers.pop(archer.id, None)  # there is time to eat, or to dig in
    return True


def _put_up_wall(body: Body, archer: Entity) -> None:
    here = body.seen.cell
    dx, dz = archer.position.x - here.x - 0.5, archer.position.z - here.z - 0.5
    longer = max(abs(dx), abs(dz), 0.1)
    foot = here.offset(round(dx / longer), 0, round(dz / longer))
    for at in (foot, foot.offset(y=1)):
        if (block := body.blocks.at(at)) and block.replaceable and (spare := scaffolding(body)):
            put(body, next(iter(spare)), at, "scaffold")
