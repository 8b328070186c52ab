"""Wearing, holding and eating."""

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing, Unreadable
from minebrain.language.parts.things import EVERYTHING, one_or_all
from minebrain.rules import vocabulary

family = Family("Wear and eat")

_FOOD, _ARMOUR = vocabulary.KINDS["food"], vocabulary.KINDS["armor"]


@family.reads("(take off|unequip|remove) {things} | take {things} off", "take off your helmet")
def _take_off(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    names = [_ARMOUR if thing.name == EVERYTHING and order.says("off") else thing.name for thing in things]
    if any(thing.keep for thing in things) or not all(_is_armour(name, order) for name in names):
        return None
    return [{"type": "state", "not_wearing": name} for name in names]


@family.reads("(wear|put on|equip|hold|wield|switch to|take out|get out) {things} | put {things} on", "wear iron boots")
def _equip(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    if any(thing.keep or (thing.counted and thing.count > 1) or thing.name == EVERYTHING for thing in things):
        return None
    names = [name for thing in things for name in (_carried(order) if thing.name == _ARMOUR else [thing.name])]
    worn = order.says("wear", "on")
    return [
        {
            "type": "state",
            "wearing" if worn or (_is_armour(name, order) and not order.says("hold")) else "holding": name,
        }
        for name in names
    ]


@family.reads("(eat [up|something]|have something to eat|feed yourself) | eat {things}", "eat", "eat 2 bread")
def _eat(order: PlayerOrder, things: list[Thing] | None = None) -> list[Json] | None:
    rules, eaten = order.rules, []
    for thing in one_or_all(things or [Thing(_FOOD)]):
        if not any(rules.items[item].food for item in rules.members(thing.name)):
            raise Unreadable(f"Nobody can eat {thing.noun}.")
        meal = thing if thing.exact or order.says("all", "half") else Thing(thing.name)
        eaten.append(meal.condition(type="used", item=thing.name, how="eaten"))
    return eaten


def _is_armour(name: str, order: PlayerOrder) -> bool:
    return any(order.rules.items[item].armor for item in order.rules.members(name))


def _carried(order: PlayerOrder) -> list[str]:
    """The best piece for each part of the body."""
    items = (order.rules.items[name] for name in order.speaker.context.held)
    pieces = sorted((item.armor.points, item.armor.slot, item.name) for item in items if item.armor)
    if not pieces:
        raise Unreadable('I carry no armour to put on. Name its kind, as in "wear iron armor".')
    return list({slot: name for _, slot, name in pieces}.values())
