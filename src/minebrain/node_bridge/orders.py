"""A primitive as an order for the facade.

A server ignores what it does not allow, without a word. So whatever the rules can tell beforehand fails here, at once
and with its reason. An order's `allowed` says that nothing but protection is left to explain a refusal.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any

from minebrain.rules import Block
from minebrain.rules.enchanting.gear import EFFICIENCY
from minebrain.rules.knowledge import ARCHERY, BLOCKS, BREWING, ENCHANTING, FARMING, FISHING, ITEMS, SMITHING, STATIONS
from minebrain.world import (
    TICKS_PER_SECOND,
    Attack,
    Blocks,
    Brew,
    Cause,
    Combine,
    Container,
    Craft,
    Cut,
    Dig,
    Eat,
    Enchant,
    Equip,
    Failure,
    Fish,
    Fly,
    Furnace,
    Observation,
    PickCreative,
    Place,
    Pos,
    Primitive,
    RaiseShield,
    RideBoat,
    Shoot,
    Smith,
    Stack,
    Toss,
    Trade,
    Use,
    Wait,
    Walk,
    boats,
    preconditions,
    wildlife,
)
from minebrain.world.stations.brewing import check_brew, check_smith
from minebrain.world.stations.combining import COMBINING_STATIONS, check_combine
from minebrain.world.stations.enchanting import copy_to_enchant

BASE_SECONDS = 15.0
FIST_TICKS = 5
_REACH_SLACK = 0.05  # a real body is never quite in the middle of its cell


@dataclass(frozen=True, slots=True)
class Order:
    request: dict[str, Any]
    seconds: float  # its deadline


def order_for(primitive: Primitive, blocks: Blocks, seen: Observation) -> Order:
    """Raises Failure for what cannot work."""
    request = {field.name: getattr(primitive, field.name) for field in fields(primitive)}
    request["verb"] = type(primitive).__name__.lower()
    checker = _Checker(blocks, seen)
    seconds = BASE_SECONDS
    match primitive:
        case Walk(path, sneaking):
            request["path"] = [[int(n) for n in cell] for cell in path]
            request["sneaking"] = sneaking
            seconds += 1.5 * len(path)
        case Fly(path):
            preconditions.check_creative(seen.creative)
            for start, to in zip((seen.cell, *path), path, strict=False):
                preconditions.check_flight(blocks.state_at, start, to)
            request["path"] = [[int(n) for n in cell] for cell in path]
            seconds += len(path)
        case PickCreative():
            preconditions.check_creative(seen.creative)
            preconditions.check_pick(blocks.rules, primitive)
        case RideBoat(start, end):
            boats.check_row(blocks.state_at, seen.position, seen.held, primitive)
            request["draught"] = boats.DRAUGHT
            seconds += 2 * math.dist(start, end) * boats.TICKS_A_BLOCK / TICKS_PER_SECOND
        case Wait(ticks):
            seconds += ticks / TICKS_PER_SECOND
        case Dig(at):
            request |= checker.dig(at)
            seconds += request["ticks"][True][True] / TICKS_PER_SECOND
        case Place():
            request |= checker.place(primitive)
        case Craft():
            if primitive.table is not None:
                request["aim"] = checker.station(primitive.table, (STATIONS.crafting,))
            request["output"] = preconditions.recipe_for(blocks.rules, primitive, seen.carried).output
            seconds += 2 * primitive.times
        case Cut(at, source):
            request["aim"] = checker.station(at, (STATIONS.cutting,))
            preconditions.cutting_for(blocks.rules, primitive, seen.carried)
            request["choices"] = sum(cutting.input == source for cutting in blocks.rules.cuttings)
            seconds += request["choices"] + 2 * primitive.times
        case Equip(item, slot) if item is not None and slot not in ("hand", "off_hand"):
            checker.wear(item, slot)
        case Use(at) if at is not None:
            request["allowed"] = checker.answers_a_click(at)
            request["aim"] = checker.aim(at)
        case Use(entity=entity) if entity is not None:
            request["height"] = checker.aim_at_mob(entity)
        case Eat():
            preconditions.item_to_eat(blocks.rules, seen.held, seen.food)
        case Furnace(at):
            request["aim"] = checker.station(at, STATIONS.furnaces)
        case Container(at, put, take):
            request["aim"] = checker.station(at, STATIONS.containers)
            request |= {"put": dict(put), "take": dict(take)}
            seconds += len(put) + len(take)
        case Enchant(at, item, row):
            request["aim"] = checker.station(at, (ENCHANTING.table,))
            request["target"] = _described(copy_to_enchant(seen.stacks, item))
            request["reagent"] = ENCHANTING.reagent
            if row is not None and not seen.creative:
                preconditions.check_has(seen.carried, ENCHANTING.reagent, row + 1)
        case Combine(at, first, second):
            request["aim"] = checker.station(at, COMBINING_STATIONS)
            level = ENCHANTING.too_expensive if seen.creative else seen.level
            combined = check_combine(blocks.rules, checker.loaded(at).name, primitive, seen.stacks, level)
            second = second and replace(second, count=combined.used)
            request |= {"first": _described(first), "second": second and _described(second)}
        case Brew(at, bottles, _, fuel):
            request["aim"] = checker.station(at, (BREWING.stand,))
            check_brew(primitive, seen.stacks, seen.carried)
            request["bottles"] = [(item, _known_as(potion)) for item, potion in bottles]
            request["fuel"] = BREWING.fuel if fuel else None
        case Smith(at, base):
            request["aim"] = checker.station(at, (SMITHING.table,))
            request |= {"inputs": check_smith(blocks.rules, primitive, seen.carried), "base": _described(base)}
        case Equip(potion=str(potion)):
            request["potion"] = _known_as(potion)
        case Trade(entity, _, times):
            request["height"] = checker.aim_at_mob(entity)
            seconds += 2 * times
        case Attack(entity):
            request["height"] = checker.aim_at_mob(entity)
            request["ticks"] = checker.held.attack_ticks if checker.held else FIST_TICKS
        case Shoot(entity):
            at_mob = next((mob.position for mob in seen.entities if mob.id == entity), seen.position)
            wildlife.check_bow(seen.held, seen.carried.get(ARCHERY.arrow, 0) + seen.creative, seen.position, at_mob)
            request |= {"height": checker.aim_at_mob(entity), **vars(ARCHERY)}
        case Fish(at):
            request["point"] = wildlife.check_cast(blocks.state_at, seen.position, seen.held, at)
            request["patience"] = 2 * (FISHING.bite.stop + FISHING.approach.stop)
            seconds += request["patience"] / TICKS_PER_SECOND
        case RaiseShield(_, ticks):
            preconditions.check_shield(seen.worn)
            seconds += ticks / TICKS_PER_SECOND
        case Toss(item, count):
            preconditions.copy_to_toss(seen.stacks, primitive)
            request["potion"] = primitive.potion and _known_as(primitive.potion)
            preconditions.check_has(seen.carried, item, count)
    return Order(request, seconds)


def _known_as(potion: str) -> list[str | int]:
    """A server names a potion, or since 1.20.5 numbers it."""
    return [potion, ITEMS.potions.index(potion)] if potion in ITEMS.potions else [potion]


def _described(stack: Stack) -> dict[str, object]:
    """Enough for the facade to tell it from other copies."""
    return {
        "name": stack.item,
        "count": stack.count,
        "usesLeft": stack.uses_left,
        "enchantments": stack.components.enchantments,
    }


class _Checker:
    def __init__(self, blocks: Blocks, seen: Observation) -> None:
        self.blocks = blocks
        self.rules = blocks.rules
        self.seen = seen
        self.held = self.rules.items.get(seen.held or "")

    def loaded(self, at: Pos) -> Block:
        if (block := self.blocks.at(at)) is None:
            raise Failure(Cause.OUT_OF_REACH, f"the server has not sent the block at {at}")
        return block

    def in_reach(self, at: Pos) -> Block:
        preconditions.check_reach(self.seen.position, at, _REACH_SLACK)
        return self.loaded(at)

    def aim(self, at: Pos) -> dict[str, object]:
        return preconditions.check_sight(self.blocks.state_at, self.seen.position, at)._asdict()

    def aim_at_mob(self, entity: int) -> float | None:
        """How far above its feet. The facade tells of one that is gone."""
        if (mob := next((mob for mob in self.seen.entities if mob.id == entity), None)) is None:
            return None
        point = preconditions.check_sight_of_mob(self.blocks.state_at, self.seen.position, mob.kind, mob.position)
        return point[1] - mob.position.y

    def station(self, at: Pos, kinds: Sequence[str]) -> dict[str, object]:
        preconditions.check_station(self.in_reach(at), at, kinds)
        preconditions.check_lid(self.blocks.state_at, at)
        return self.aim(at)

    def answers_a_click(self, at: Pos) -> bool:
        name, state = self.in_reach(at).name, self.blocks.properties(at)
        if self.held and self.held.tool and self.held.tool.kind == "hoe" and name in FARMING.tilled:
            return self.blocks.name(at.offset(y=1)) in BLOCKS.airs
        if name in BLOCKS.toggled:
            return not name.startswith("iron_")
        # A button that is down does nothing, and a bed says why it will not have the bot.
        return (name in BLOCKS.switches and state["powered"] == "false") or "occupied" in state

    def dig(self, at: Pos) -> dict[str, object]:
        block = self.in_reach(at)
        preconditions.check_dig(block, at, self.seen.creative)
        if self.seen.creative:
            return {"ticks": [[0, 0], [0, 0]], "falls": block.falls, "aim": self.aim(at)}
        tool = self.held.name if self.held else None
        efficiency = stack.components.level(EFFICIENCY) if (stack := self.seen.equipped.get("hand")) else 0
        ticks = [
            [
                self.rules.dig_ticks(block.name, tool, submerged=wet, airborne=aloft, efficiency=efficiency)
                for aloft in (False, True)
            ]
            for wet in (False, True)
        ]
        return {"ticks": ticks, "falls": block.falls, "aim": self.aim(at)}

    def place(self, place: Place) -> dict[str, object]:
        at, block = place.at, preconditions.block_to_place(self.rules, self.seen.held)
        preconditions.check_against(place, block, self.in_reach(place.against))
        there = self.loaded(at)
        preconditions.check_free(self.blocks.state(at) or self.rules.states.of(there), at)
        if self.blocks.properties(at).get("layers", "1") != "1":
            raise Failure(Cause.BLOCKED, f"the {there.name} at {at} is too deep to give way", there.name)
        if at.y > self.blocks.max_y:
            raise Failure(Cause.REFUSED, f"{at} is above the top of the world", block.name)
        if block.solid:
            if at == self.seen.cell.offset(y=1):
                raise Failure(Cause.BLOCKED, f"The bot's own head is at {at}.", block.name)
            if at == self.seen.cell and (roof := self.blocks.at(at.offset(y=2))) and roof.full_cube:
                raise Failure(Cause.BLOCKED, f"There is no room to jump at {at}.", roof.name)
        point = preconditions.check_sight_to_place(self.blocks.state_at, self.seen.position, place)
        sneak = preconditions.sneaks_to_place(block, self.loaded(place.against))
        return {
            "point": point,
            "sneak": sneak,
            "solid": block.solid,
            "allowed": self.would_stand(block, place),
            "falls": block.falls,
        }

    def would_stand(self, block: Block, place: Place) -> bool:
        """False where it may lack support or room."""
        if block.full_cube or block.tall or block.name in STATIONS.containers or block.name in BLOCKS.low_floors:
            return True
        floor, above = self.loaded(place.against), self.loaded(place.at.offset(y=1))
        firm = floor.full_cube and floor.name not in BLOCKS.see_through and place.against.y < place.at.y
        return firm and block.name in BLOCKS.support.on_floors and above.name in BLOCKS.airs

    def wear(self, item: str, slot: str) -> None:
        if self.seen.worn.get(slot) != item:
            preconditions.check_has(self.seen.carried, item, 1)
        if facts := self.rules.items.get(item):
            preconditions.check_wearable(facts, slot)
