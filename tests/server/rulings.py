"""What the server asks of the shared rules while it runs, so that it holds no second copy of them."""

from dataclasses import asdict, replace

from minebrain.rules import load_rules
from minebrain.rules.enchanting.gear import as_enchanted
from minebrain.rules.enchanting.table import table_offers
from minebrain.rules.knowledge import ITEMS
from minebrain.rules.potions import Bottle, mixed
from minebrain.world import Components, Pos, Stack
from minebrain.world.portals import frame_about
from minebrain.world.stations.combining import on_anvil, on_grindstone
from minebrain.world.stations.enchanting import shelves_about
from tests.server.tables import VERSION


def _stack(fields):
    enchantments = tuple(map(tuple, fields["components"]["enchantments"]))
    return Stack(**fields | {"components": Components(**fields["components"] | {"enchantments": enchantments})})


def mix(item, number, ingredient):
    made = mixed(Bottle(item, ITEMS.potions[number]), ingredient)
    return made and (made.item, ITEMS.potions.index(made.potion))


def portal(at, around):
    names = {tuple(cell): name for cell, name in around}
    frame = frame_about(lambda cell: names.get(cell, "air"), Pos(*at))
    return frame and {"axis": frame.axis, "inside": frame.inside}


def table(seed, laid, around):
    rules, stack = load_rules(VERSION), _stack(laid)
    states = {tuple(cell): rules.states.of(rules.blocks[name]) for cell, name in around}
    shelves = shelves_about(lambda *cell: states[cell], Pos(0, 0, 0))
    offers = [] if stack.components.enchantments else table_offers(seed, stack.item, shelves)
    enchanted = replace(stack, item=as_enchanted(stack.item))
    return [
        asdict(offer) | {"result": asdict(replace(enchanted, components=replace(stack.components, enchantments=given)))}
        for offer, given in offers
    ]


def combine(station, first, second):
    work = on_grindstone if station == "grindstone" else on_anvil
    combined = work(load_rules(VERSION), _stack(first), second and _stack(second))
    return combined and asdict(combined)


RULINGS = {"table": table, "combine": combine, "portal": portal, "mix": mix}
