"""Crafting, smelting and cooking. Each makes so many more than there are."""

from contextlib import suppress
from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.errors import BadInput
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Word, Words
from minebrain.language.order import NearMiss, PlayerOrder, Thing, Unreadable, joined
from minebrain.language.parts import things as lists
from minebrain.language.verbs.getting import FOR_ME, gained
from minebrain.rules import Rules, vocabulary
from minebrain.rules.knowledge import ITEMS
from minebrain.rules.names import Ambiguous

family = Family("Make")

CRAFT = "(craft|make|create|produce|forge|whip up)"
SMELT = "(smelt|cook|roast|bake|melt|grill|fry) [up|down]"
FURNACE = "[in (the|a|your|my) (furnace|oven)]"


@family.reads(f"{SMELT} [me|us] {{raw}} {FURNACE} {FOR_ME}", "smelt 10 raw iron", "cook the beef")
def _smelt(order: PlayerOrder, raw: list[Thing]) -> list[Json]:
    """Who names what goes into the furnace counts that. Who names what comes out counts that."""
    rules, parts = order.rules, []
    for thing in raw:
        goes_in = any(rules.smelted(item) for item in rules.members(thing.name)) and thing.name != lists.EVERYTHING
        if thing.name == vocabulary.RAW["meat"] and not thing.share and not _is_held(thing, order):
            count = thing.count if thing.exact else vocabulary.USEFUL["meals"]
            parts.append(gained(order, Thing(vocabulary.KINDS["food"], count), "collect"))
        elif goes_in and (thing.name not in rules.smeltings or (thing.share and _is_held(thing, order))):
            if thing.name == vocabulary.RAW["meat"] and not thing.exact:
                thing = replace(thing, counted=False)
            (thing,) = lists.whole([thing]) if _is_held(thing, order) else [thing]
            parts.append(thing.condition(type="used", item=thing.name, how="smelted"))
        elif thing.share and (inputs := _held_inputs(thing.name, order)):
            parts += [thing.condition(type="used", item=item, how="smelted") for item in inputs]
        elif not thing.share and (
            thing.name in rules.smeltings or (order.says("bake", "cook") and _is_food(thing, rules))
        ):
            parts.append(gained(order, thing, "collect"))
        else:
            raise Unreadable(f"I cannot tell what to put in the furnace for {thing.noun or 'that'}. Name the raw item.")
    return parts


@family.reads(
    f"({CRAFT}|{SMELT}) [me|us] {{things}} (from|out of|using|with) {{source:raw}}", "make 8 planks from the logs"
)
def _make_from(order: PlayerOrder, things: list[Thing], source: list[Thing]) -> Json | None:
    if len(things) > 1 or len(source) > 1:
        return None
    if source[0].share and not order.says("raw", "ore"):  # "with that iron"
        source = [_as_metal(source[0], things[0], order.rules)]
    return _converted(order, source[0], things[0])


@family.reads(f"({SMELT}|burn) {{things:raw}} for {{words}} | burn {{things:raw}} (into|to) {{words}}")
def _smelt_for(order: PlayerOrder, things: list[Thing], words: Words) -> Json | None:
    products = lists.items(words, order)
    is_smelted = len(things) == len(products) == 1 and _how(things[0].name, products[0].name, order.rules) == "smelted"
    return _converted(order, things[0], products[0]) if is_smelted else None


@family.reads(
    f"({CRAFT}|{SMELT}|turn|convert|cut|chop) {{things:raw}} (into|to|in to) {{words}}", "turn the logs into planks"
)
def _make_into(order: PlayerOrder, things: list[Thing], words: Words) -> Json | None:
    """ "9 iron ingots into a block" is a block of iron."""
    if len(things) > 1:
        return None
    source, rules = things[0], order.rules
    material = source.name.lstrip("#").removeprefix("raw_").partition("_")[0]
    try:
        products = lists.items(words, order)
    except BadInput:
        products = lists.items([*words[:-1], Word(material), words[-1]], order)
    if len(products) == 1 and products[0].name.startswith("#") and not _how(source.name, products[0].name, rules):
        with suppress(BadInput):  # "slabs" alone are of wood
            products = lists.items([*words[:-1], Word(material), words[-1]], order)
    return _converted(order, _as_metal(source, products[0], rules), products[0]) if len(products) == 1 else None


@family.reads(f"{CRAFT} [me|us|yourself] {{things}} [,] (using|with|from|out of) {{source:words}} (in|from) {{chest}}")
def _make_from_chest(order: PlayerOrder, things: list[Thing], source: Words, chest: Json) -> Json | None:
    """Takes out what one recipe for each needs of it."""
    try:
        options = [thing.name for thing in lists.items(source, order)]
    except Ambiguous as doubt:
        options = list(doubt.options)
    if len(things) > 1 or things[0].share:
        return None
    for recipe in order.rules.recipes.get(things[0].name, ()):
        for part, item in ((part, item) for part in recipe.ingredients for item in options):
            if set(order.rules.members(item)) & set(part.options):
                count = part.count * -(-things[0].count // recipe.count)
                taken = {"type": "container", "mode": "take", "item": item, "count": count, **chest}
                return joined("sequence", [taken, gained(order, things[0], "collect")])
    return None


@family.reads(f"{CRAFT} [me|us|yourself] {{things}} {FOR_ME}", "craft an iron pickaxe", "make a set of stone tools")
def _craft(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    if order.says("all", "every", "rest") or any(
        thing.share == "half" or thing.keep or thing.name == lists.EVERYTHING for thing in things
    ):
        return None
    return [gained(order, replace(thing, share=None), "collect") for thing in things]


@family.reads(f"cut [me|us] {{things}} {FOR_ME}")
def _cut(order: PlayerOrder, things: list[Thing]) -> list[Json] | Json | None:
    is_stonework = all(order.rules.cuttings_to(thing.name) and not thing.share for thing in things)
    return _craft(order, things) if is_stonework else None


@family.reads(f"({CRAFT}|cut) {{words}} (on|in|at|with|using) (the|a|my|your) stonecutter")
def _at_the_stonecutter(order: PlayerOrder, words: Words) -> None:
    """No condition can say at which station a thing was made, so the order without it is offered."""
    for named in (words, [*words[:-1], Word(ITEMS.materials["stone"]), words[-1]]):
        things = []
        with suppress(BadInput):
            things = lists.items(named, order)
        if things and all(order.rules.cuttings_to(thing.name) for thing in things):
            offer = f"make {' '.join(named)}"
            raise NearMiss(f'I use a stonecutter only where it saves stone. The nearest is "{offer}".', offer)


@family.reads(f"{CRAFT} [me|us|yourself] {{words}} (of|out of|from|with|using) {{material:word}}")
def _craft_of(order: PlayerOrder, words: Words, material: Words) -> list[Json] | Json | None:
    """ "A pickaxe out of iron" is an iron pickaxe."""
    with suppress(BadInput):
        return _craft(order, lists.items([*words[:-1], *material, words[-1]], order))
    return None


@family.reads("upgrade (the|your|my|a|an) [diamond] {gear:word} (to|with) netherite")
def _upgrade(order: PlayerOrder, gear: Words) -> list[Json] | Json | None:
    return _craft(order, lists.items([Word("a"), Word("netherite"), *gear], order))


@family.reads("(put|throw|stick|place) {raw} (in|into) (the|a|your|my) (furnace|oven)")
def _load_furnace(order: PlayerOrder, raw: list[Thing]) -> list[Json]:
    if not all(any(map(order.rules.smelted, order.rules.members(thing.name))) for thing in raw):
        raise Unreadable('I fuel a furnace myself. Say what to smelt, as in "smelt the raw iron".')
    return [thing.condition(type="used", item=thing.name, how="smelted") for thing in lists.whole(raw)]


def _as_metal(source: Thing, product: Thing, rules: Rules) -> Thing:
    """ "Iron" is ingots, where the product is not made of raw iron."""
    way = source.name.startswith("raw_") and not _how(source.name, product.name, rules) and rules.smelted(source.name)
    return replace(source, name=way.output) if way else source


def _converted(order: PlayerOrder, source: Thing, product: Thing) -> Json | None:
    rules = order.rules
    if source.keep or product.keep or (how := _how(source.name, product.name, rules)) is None:
        return None
    if product.counted or (not product.several and not source.counted):
        return {"type": "craft", "item": product.name, "count": product.count, "using": source.name}
    return lists.whole([source])[0].condition(type="used", item=source.name, how=how, into=product.name)


def _how(source: str, product: str, rules: Rules) -> str | None:
    """How the one becomes the other in a single step, if it does."""
    sources, products = set(rules.members(source)), rules.members(product)
    if any((way := rules.smelted(item)) and way.output in products for item in sources):
        return "smelted"
    parts = (part for item in products for recipe in rules.recipes.get(item, ()) for part in recipe.ingredients)
    return "crafted" if any(sources.intersection(part.options) for part in parts) else None


def _is_held(thing: Thing, order: PlayerOrder) -> bool:
    return order.rules.count(order.speaker.context.held, thing.name) > 0


def _is_food(thing: Thing, rules: Rules) -> bool:
    return any(
        rules.items[item].food or item in rules.blocks for item in rules.members(thing.name) if item in rules.recipes
    )


def _held_inputs(product: str, order: PlayerOrder) -> list[str]:
    """ "Cook the steaks" is said of raw beef."""
    inputs = (item for way in order.rules.smeltings.get(product, ()) for item in way.inputs)
    return [item for item in inputs if item in order.speaker.context.held and not order.rules.items[item].durability]
