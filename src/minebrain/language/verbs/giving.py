"""Handing things to a player, and dropping them."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing
from minebrain.language.parts.things import whole
from minebrain.rules import Rules

family = Family("Give")

DOWN = "on the (ground|floor)"
GIVE = "(give|bring|hand|pass|deliver|send|toss|throw|drop|lend)"


@family.reads(f"({GIVE}|take|return) {{things}} [back|over] to {{player}}", "give 3 apples to Alex")
@family.reads("(give|bring [back]|hand over) {things} [here|back|over|over here] | hand {things} over")
@family.reads("(gimme|gimmie|gib|(can|could|may) i (have|get|borrow)|let me have|lemme have) {things} [back]")
def _give_to(order: PlayerOrder, things: list[Thing], player: str | None = None) -> list[Json]:
    return deliveries(order, things, player or order.me)


@family.reads("share {things} with {player}")
def _share(order: PlayerOrder, things: list[Thing], player: str) -> list[Json]:
    """To share "your food" is to give half of it."""
    halved = [replace(thing, share="half") if thing.share and thing.several else thing for thing in things]
    return deliveries(order, halved, player)


@family.reads(f"{GIVE} {{player}} [back] {{things}} [back]", "bring me 16 torches", "give me the diamonds")
def _give(order: PlayerOrder, player: str, things: list[Thing]) -> list[Json] | None:
    """After "drop" or "throw", a word that is not known is no player."""
    known = player in (order.speaker.name, *order.speaker.context.players)
    if not known and order.says("drop", "throw", "toss"):
        return None
    return deliveries(order, things, player)


@family.reads(
    f"(drop|toss|discard|dump|ditch|trash|(throw|toss|chuck) (away|out)|get rid of) {{things}} [{DOWN}]",
    "drop 5 cobblestone",
    "drop everything",
)
@family.reads(f"(throw|toss|chuck) {{things}} (away|out|{DOWN})")
def _drop(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    if order.says("rid") and any(thing.noun == "tree" or thing.name in order.rules.mobs for thing in things):
        return None  # "the trees" and "the chickens" are not what the bot carries
    return [thing.condition(type="used", item=thing.name, how="dropped") for thing in whole(things)]


def deliveries(order: PlayerOrder, things: list[Thing], player: str) -> list[Json]:
    return [
        thing.condition(
            type="delivered", player=player, item=thing.name if thing.share else mined(thing.name, order.rules)
        )
        for thing in things
    ]


def mined(item: str, rules: Rules) -> str:
    """Who asks for an ore wants what it drops."""
    return (item.endswith("_ore") and sure_drop(item, rules)) or item


def sure_drop(block: str, rules: Rules) -> str | None:
    drops = rules.blocks[block].drops if block in rules.blocks else ()
    return next((drop.item for drop in drops if drop.chance == 1), None)
