"""Making one item of another by hand: stripping, waxing, carving, dyeing and the like."""

from collections.abc import Callable
from functools import partial

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing, Unreadable
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS, ITEMS, MOBS, REWORKING
from minebrain.rules.nouns import plural
from minebrain.rules.reworking import AXE, clicks, patina

family = Family("Rework")

_CLICKED_WITH = {"strip": AXE, "scrape": AXE, "unwax": AXE, "wax": REWORKING.wax, "carve": ITEMS.shears}
_COLOURS = {colour.replace("_", " "): colour for colour in sorted(MOBS.dye_colours, key=len, reverse=True)}

Product = Callable[[str], str | None]


@family.reads(f"({'|'.join(_CLICKED_WITH)}) {{things}}", "strip 4 oak logs", "wax 2 copper blocks", "carve a pumpkin")
def _click(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    by = next(by for verb, by in _CLICKED_WITH.items() if order.says(verb))

    def product(item: str) -> str | None:
        if order.says("unwax") and not item.startswith(REWORKING.waxed):
            return None
        return next((click.makes for click in clicks(order.rules).get(item, ()) if click.by == by), None)

    return _made(order, things, product)


@family.reads("(oxidise|oxidize) {things}", "oxidise 4 copper blocks")
def _oxidise(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    return _made(order, things, lambda item: stages[-1] if item in (stages := patina(order.rules, item))[:-1] else None)


@family.reads("harden {things}", "harden 8 red concrete powder")
def _harden(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    return _made(order, things, BLOCKS.placing.hardened)


@family.reads(f"(dye|colour|color) {{things}} ({'|'.join(_COLOURS)})", "dye 3 white wool red")
def _dye(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    colour = next(name for words, name in _COLOURS.items() if " ".join(order.clause).endswith(words))
    return _made(order, things, partial(_dyed, order.rules, f"{colour}_dye"))


@family.reads("fill [up] (a|{number}) [glass] (bottle|bottles) [up] with water", "fill 3 bottles with water")
def _fill(order: PlayerOrder, number: int = 1) -> Json:
    return {"type": "collect", "item": REWORKING.bottle.full, "count": number}


@family.reads(
    "(get|mine|collect) {things} (with|using) [a] silk touch [pickaxe] | silk touch {things}",
    "mine 3 diamond ore with silk touch",
)
def _whole(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    """Only for blocks that come no other way, since the solver would take any other first."""
    rules = order.rules
    blocks = [rules.blocks.get(thing.name) for thing in things]
    if not all(block and block.silk_drops and not block.shear_drops for block in blocks):
        return None
    if any(
        thing.share or rules.blocks_dropping(thing.name) or thing.name in (*rules.recipes, *rules.smeltings)
        for thing in things
    ):
        return None
    return [{"type": "collect", "item": thing.name, "count": thing.count} for thing in things]


def _dyed(rules: Rules, dye: str, item: str) -> str | None:
    """In a pair, or eight about one dye."""
    recipe = rules.match([[dye, item]]) or rules.match([[item] * 3, [item, dye, item], [item] * 3])
    return recipe.output if recipe and recipe.output.startswith(dye.removesuffix("dye")) else None


def _made(order: PlayerOrder, things: list[Thing], product: Product) -> list[Json] | None:
    """So many more of what each becomes. "The logs" are those that are carried: what stands is not changed."""
    held, parts = order.speaker.context.held, []
    for thing in things:
        kinds = {item: made for item in order.rules.members(thing.name) if (made := product(item))}
        if not kinds or thing.keep or thing.share == "half":
            return None
        carried = sorted((item for item in kinds if held.get(item)), key=lambda item: -held[item])
        if thing.share and not carried:
            raise Unreadable(f"I carry no {plural(thing.name)}, and do that only to what I carry. Give a number.")
        if thing.share and thing.several:
            parts += [{"type": "collect", "item": kinds[item], "count": held[item]} for item in carried]
        elif carried or len(set(kinds.values())) == 1:
            parts.append({"type": "collect", "item": kinds[(carried or list(kinds))[0]], "count": thing.count})
        else:
            raise Unreadable(f"Say which kind, such as {plural(next(iter(kinds)))}.")
    return parts
