"""The facade's JSON as observations, events and outcomes."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from minebrain.rules.enchanting.table import TableOffer
from minebrain.rules.knowledge import ITEMS, TRADING
from minebrain.text import one_line
from minebrain.world import (
    TICKS_PER_DAY,
    Cause,
    Collected,
    Components,
    Death,
    Entity,
    Event,
    Failure,
    Heard,
    Hurt,
    Observation,
    Outcome,
    Pos,
    Slain,
    Stack,
    TradeOffer,
    Vec,
)

Json = Mapping[str, Any]


def read_observation(state: Json, tick: int) -> Observation:
    stacks = tuple(_read_stack(*stack) for stack in state["stacks"])
    carried: Counter[str] = Counter()
    for stack in stacks:
        carried[stack.item] += stack.count
    days, time_of_day = divmod(state["time"], TICKS_PER_DAY)
    return Observation(
        tick=tick,
        day=days + 1,
        time_of_day=time_of_day,
        position=Vec(*state["position"]),
        health=state["health"],
        food=state["food"],
        air=state["air"],
        stacks=stacks,
        carried=dict(carried),
        held=state["held"],
        worn=state["worn"],
        entities=tuple(map(_read_entity, state["entities"])),
        biome=one_line(state["biome"], 60),
        dimension=one_line(state["dimension"], 60),
        difficulty=state["difficulty"],
        burning=state["burning"],
        sleeping=state["sleeping"],
        world_spawn=state["spawn"] and Pos(*state["spawn"]),
        creative=state.get("mode") == "creative",
        level=state["level"],
        effects=frozenset(one_line(name, 64) for name in state["effects"]),
        equipped={slot: _read_stack(*stack) for slot, stack in state["equipped"].items() if stack},
    )


def _read_stack(item: str, count: int, uses_left: int | None = None, components: Json | None = None) -> Stack:
    if components is None:
        return Stack(item, count, uses_left)
    potion, name = components["potion"], components["name"]
    if isinstance(potion, int):
        potion = ITEMS.potions[potion] if 0 <= potion < len(ITEMS.potions) else f"unknown_{potion}"
    enchantments = tuple((one_line(enchantment, 64), level) for enchantment, level in components["enchantments"])
    read = Components(
        enchantments, one_line(potion or "", 64) or None, one_line(name or "", 64) or None, components["repairCost"]
    )
    return Stack(item, count, uses_left, read)


def _read_entity(entity: Json) -> Entity:
    name, stack = entity.get("name"), entity.get("stack")
    return Entity(
        id=entity["id"],
        kind=entity["kind"],
        position=Vec(*entity["position"]),
        name=None if name is None else one_line(name, 64),
        stack=_read_stack(*stack) if stack else None,
        tamed=entity.get("tamed", False),
        baby=entity.get("baby", False),
        wool=entity.get("wool"),
        poised=entity.get("poised", False),
        profession=_read_profession(entity.get("profession")),
    )


def _read_profession(number: int | None) -> str | None:
    name = dict(enumerate(TRADING.numbered)).get(number or 0)
    return name if name in TRADING.professions else None


def read_event(event: Json) -> Event:
    match event["type"]:
        case "heard":
            return Heard(one_line(event["player"], 64), one_line(event["text"]), event["whispered"])
        case "hurt":
            return Hurt(event["by"])
        case "death":
            return Death(Pos(*event["at"]), one_line(event["cause"], 200))
        case "slain":
            return Slain(event["entity"], event["kind"])
        case _:
            return Collected(_read_stack(*event["stack"]), event["player"])


def read_outcome(outcome: Json) -> Outcome:
    trades = tuple(
        TradeOffer(tuple(map(tuple, price)), _read_stack(*goods), left)
        for price, goods, left in outcome.get("trades", ())
    )
    if "failure" in outcome:
        cause, message, subject = outcome["failure"]
        return Outcome(Failure(Cause(cause), one_line(message), subject), trade_offers=trades)
    slots = {part: (item, count) for part, (item, count) in outcome.get("slots", {}).items()}
    rows = tuple(
        TableOffer(row, needs, one_line(name, 64), level) for row, needs, name, level in outcome.get("rows", ())
    )
    return Outcome(contents=outcome.get("contents", {}), slots=slots, table_offers=rows, trade_offers=trades)
