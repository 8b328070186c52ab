"""A primitive as an order for the facade.

A server ignores what it does not allow, without a word. So whatever the rules can tell beforehand fails here, at once
and with its reason.
"""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, fields
from typing import Any

from minebrain.rules import Block
from minebrain.world import (
    REACH,
    TICKS_PER_SECOND,
    Attack,
    Blocks,
    Cause,
    Container,
    Craft,
    Dig,
    Eat,
    Equip,
    Failure,
    Furnace,
    Observation,
    Place,
    Pos,
    Primitive,
    Toss,
    Use,
    Wait,
    Walk,
    reach_to,
)

BASE_SECONDS = 15.0
FIST_TICKS = 5
_NOTHING_TO_DIG = ("air", "cave_air", "void_air", "water", "lava")
_FURNACES = ("furnace", "blast_furnace", "smoker")
_CONTAINERS = ("chest", "trapped_chest", "barrel")
_ALWAYS_EDIBLE = ("golden_apple", "enchanted_golden_apple", "chorus_fruit", "honey_bottle", "suspicious_stew")


@dataclass(frozen=True, slots=True)
class Order:
    request: dict[str, Any]
    seconds: float  # its deadline


def order_for(primitive: Primitive, blocks: Blocks, seen: Observation) -> Order:
    """Raises Failure for what cannot work."""
    request = {field.name: getattr(primitive, field.name) for field in fields(primitive)}
    request["verb"] = type(primitive).__name__.lower()
    scene = _Scene(blocks, seen)
    seconds = BASE_SECONDS
    match primitive:
        case Walk(path):
            request["path"] = [[int(n) for n in cell] for cell in path]
            seconds += 1.5 * len(path)
        case Wait(ticks):
            seconds += ticks / TICKS_PER_SECOND
        case Dig(at):
            request |= scene.dig(at)
            seconds += request["ticks"][True][True] / TICKS_PER_SECOND
        case Place():
            request |= scene.place(primitive)
        case Craft():
            request["output"] = scene.craft(primitive)
            seconds += 2 * primitive.times
        case Equip(item, slot) if item is not None and slot not in ("hand", "off_hand"):
            scene.wear(item, slot)
        case Use(at) if at is not None:
            scene.in_reach(at)
        case Eat():
            scene.eat()
        case Furnace(at):
            scene.station(at, _FURNACES)
        case Container(at, put, take):
            scene.station(at, _CONTAINERS)
            request |= {"put": dict(put), "take": dict(take)}
            seconds += len(put) + len(take)
        case Attack():
            request["ticks"] = scene.held.attack_ticks if scene.held else FIST_TICKS
        case Toss(item, count):
            scene.have(item, count)
    return Order(request, seconds)


class _Scene:
    def __init__(self, blocks: Blocks, seen: Observation) -> None:
        self.blocks = blocks
        self.rules = blocks.rules
        self.seen = seen
        self.held = self.rules.items.get(seen.held or "")

    def in_reach(self, at: Pos) -> Block:
        block = self.blocks.at(at)
        if block is None or reach_to(self.seen.position, at) > REACH + 0.05:
            raise Failure(Cause.OUT_OF_REACH, f"{at} is out of reach.", block.name if block else None)
        return block

    def have(self, item: str, count: int) -> None:
        if (held := self.seen.carried.get(item, 0)) < count:
            raise Failure(Cause.MISSING_ITEM, f"That takes {count} {item}, and the bot has {held}.", item)

    def station(self, at: Pos, kinds: Collection[str]) -> None:
        if (block := self.in_reach(at)).name not in kinds:
            wanted = next(iter(kinds))
            raise Failure(Cause.MISSING_STATION, f"There is {block.name} at {at}, not a {wanted}.", wanted)

    def dig(self, at: Pos) -> dict[str, object]:
        block = self.in_reach(at)
        if block.name in _NOTHING_TO_DIG:
            raise Failure(Cause.NOT_FOUND, f"There is nothing to dig at {at}.", block.name)
        if block.hardness is None:
            raise Failure(Cause.REFUSED, f"{block.name} cannot be broken.", block.name)
        buried_in = at in (self.seen.cell, self.seen.cell.offset(y=1))
        if not buried_in and all(side is None or side.full_cube for side in map(self.blocks.at, at.neighbours())):
            raise Failure(Cause.BLOCKED, f"The {block.name} at {at} is covered on every side.", block.name)
        tool = self.held.name if self.held else None
        ticks = [
            [self.rules.dig_ticks(block.name, tool, submerged=wet, airborne=aloft) for aloft in (False, True)]
            for wet in (False, True)
        ]
        return {"ticks": ticks, "falls": block.falls}

    def place(self, place: Place) -> dict[str, object]:
        at = place.at
        if self.held is None or (block := self.rules.blocks.get(self.held.places or "")) is None:
            raise Failure(Cause.MISSING_ITEM, "The bot holds no block to place.", self.seen.held)
        support = self.in_reach(place.against)
        if place.against not in at.neighbours() or support.replaceable:
            raise Failure(Cause.REFUSED, f"There is nothing at {place.against} to place against.", block.name)
        if (there := self.blocks.at(at)) is None or not there.replaceable:
            raise Failure(Cause.BLOCKED, f"{at} is not free.", there.name if there else None)
        if block.solid:
            if at == self.seen.cell.offset(y=1):
                raise Failure(Cause.BLOCKED, f"The bot's own head is at {at}.", block.name)
            if at == self.seen.cell and (roof := self.blocks.at(at.offset(y=2))) and roof.full_cube:
                raise Failure(Cause.BLOCKED, f"There is no room to jump at {at}.", roof.name)
        return {"solid": block.solid, "cube": block.full_cube, "falls": block.falls}

    def craft(self, craft: Craft) -> str:
        if craft.table is not None:
            self.station(craft.table, ("crafting_table",))
        if (recipe := self.rules.match(craft.rows)) is None:
            raise Failure(Cause.REFUSED, "That grid makes nothing.")
        if craft.table is None and max(len(craft.rows), *map(len, craft.rows)) > 2:
            raise Failure(Cause.MISSING_STATION, f"{recipe.output} needs a crafting table.", "crafting_table")
        for item, count in Counter(cell for row in craft.rows for cell in row if cell).items():
            self.have(item, count * craft.times)
        return recipe.output

    def wear(self, item: str, slot: str) -> None:
        if self.seen.worn.get(slot) != item:
            self.have(item, 1)
        if (facts := self.rules.items.get(item)) and (facts.armor is None or facts.armor.slot != slot):
            raise Failure(Cause.REFUSED, f"{item} cannot be worn on the {slot}.", item)

    def eat(self) -> None:
        if self.held is None or self.held.food is None:
            raise Failure(Cause.MISSING_ITEM, "The bot holds nothing to eat.", self.seen.held)
        if self.seen.food >= 20 and self.held.name not in _ALWAYS_EDIBLE:
            raise Failure(Cause.REFUSED, "The bot is not hungry.", self.held.name)
