"""Saying what the bot leaves alone as someone's, and how to allow it."""

import math
from collections import Counter
from collections.abc import Collection

from minebrain.body import Body
from minebrain.navigation.protection import (
    IN_PEN,
    PROTECTED_AREA,
    in_shared_area,
    is_fair_game,
    kept,
    off_limits,
    spared,
)
from minebrain.rules.knowledge import BREWING, FARMING, MOBS, STATIONS
from minebrain.rules.nouns import plural, so_many
from minebrain.skills.stations import someones_station
from minebrain.skills.work import is_ripe
from minebrain.world import Entity, Pos

QUIET = 6000  # ticks before it speaks of the same kind again
IN_SIGHT = 32


class Mentioned(dict[str, int]):
    """When each kind of block or mob was last spoken of."""


def pass_over_block(body: Body, at: Pos, reason: str) -> None:
    name, where = str(body.blocks.name(at)), " ".join(map(str, at))
    remedy = (
        "take the area out of safety.protected"
        if reason == PROTECTED_AREA
        else f'an owner can say "break {where}", or set safety.breaks to "anything"'
    )
    _mention(body, name, _leaving(name, at, reason, remedy))


def pass_over_stations(body: Body, kinds: Collection[str | None]) -> None:
    """Where the work takes a furnace or a brewing stand, and the only one close by is someone's."""
    for kind in (STATIONS.smelting, BREWING.stand):
        if kind in kinds and (at := someones_station(body, kind)):
            reason = "it may hold someone's things, so I will use one of my own"
            remedy = "put it in a safety.shared area of my config"
            _mention(body, f"using {kind}", _leaving(kind, at, reason, remedy))


def pass_over_crops(body: Body, blocks: Collection[str | None]) -> None:
    """Where the bot is to grow a crop that stands ripe in someone's field close by."""
    for item, crop in FARMING.crops.items():
        plants = body.blocks.find((crop.block,), body.seen.cell, IN_SIGHT) if crop.block in blocks else ()
        theirs = (at for at in plants if at not in body.memory.placed and not in_shared_area(body, at))
        if at := next((at for at in theirs if is_ripe(body, at, crop) and not off_limits(body, at)), None):
            reason = "I did not sow it, so I will grow my own"
            remedy = f'an owner can say "harvest the {plural(item)} instead"'
            _mention(body, crop.block, _leaving("field", at, reason, remedy))


def pass_over_animals(body: Body, kinds: Collection[str]) -> None:
    """If the nearest of these kinds is someone's livestock."""
    mob = next((mob for mob in body.seen.entities if mob.kind in kinds and not spared(mob)), None)
    if mob and math.dist(mob.position, body.seen.position) <= IN_SIGHT and not is_fair_game(body, mob):
        name = mob.kind.replace("_", " ")
        reason = kept(body, mob) or IN_PEN
        remedy = f'an owner can say "kill 1 {name}"'
        _mention(body, mob.kind, _leaving(name, mob.position.cell, reason, remedy))


def pass_over_spared(body: Body, mobs: Collection[Entity]) -> None:
    """Those that no order lets it kill."""
    for kind, count in Counter(mob.kind for mob in mobs).items():
        why = f"I never attack {plural(kind) if kind in MOBS.never_attacked else 'one that is young, tamed or named'}"
        _mention(body, f"spared {kind}", f"I am leaving {so_many(count, kind)} alone: {why}.")


def _leaving(name: str, at: Pos, reason: str, remedy: str) -> str:
    return f"I am leaving the {name.replace('_', ' ')} at {at.x} {at.y} {at.z} alone: {reason}. To allow it, {remedy}."


def _mention(body: Body, kind: str, message: str) -> None:
    mentioned, now = body.scratch(Mentioned), body.seen.tick
    if now - mentioned.get(kind, -QUIET) >= QUIET:
        mentioned[kind] = now
        body.journal.log("notice", message=message)
        body.notes.append(message)
        body.say(message)
