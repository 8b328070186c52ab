"""Getting things by whatever way is best."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing, Unreadable, joined
from minebrain.language.verbs.giving import deliveries, mined
from minebrain.rules import vocabulary
from minebrain.rules.knowledge import ITEMS

family = Family("Get")

GET = "get|fetch|grab|obtain|acquire"
FOR_ME = "[for (me|us|yourself)]"


@family.reads(
    f"({GET}|find|stock up on|[i|we] (need|want)|(id|i would) like) [me|us|yourself] {{things}} {FOR_ME}",
    "get 10 oak logs and a chest",
    "get food",
)
def _get(order: PlayerOrder, things: list[Thing]) -> list[Json]:
    """In chat, so many more. On the command line, so many in all."""
    kind = "collect" if order.speaker.chat and not order.says("total") else "inventory"
    return [gained(order, _numbered(thing), "collect" if thing.more else kind) for thing in things]


@family.reads(f"(collect|gather|farm|grow|harvest|pick) [me|us|up] {{things}} {FOR_ME}", "collect 2 stacks of sand")
def _collect(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    if order.says("harvest", "pick") and any(thing.share for thing in things):
        return None
    return [gained(order, _numbered(thing), "collect") for thing in things]


@family.reads("(have|make sure (you|u) have|get up to) {things} [in total|in your inventory]", "have 64 torches")
def _have(order: PlayerOrder, things: list[Thing]) -> list[Json]:
    return [gained(order, _numbered(thing), "collect" if thing.more else "inventory") for thing in things]


@family.reads(f"({GET}|collect|gather|make|craft) {{things}} for {{player:known_player}}")
def _get_for(order: PlayerOrder, things: list[Thing], player: str) -> list[Json]:
    return deliveries(order, things, player)


@family.reads("hunt [for] [some] (food|meat)")
def _hunt(order: PlayerOrder) -> Json:
    return gained(order, Thing(vocabulary.KINDS["food"]), "collect")


def gained(order: PlayerOrder, thing: Thing, kind: str) -> Json:
    """A `collect` or an `inventory` tracker, or a delivery where "get me" hands things over."""
    if order.speaker.hand_over and order.says("me") and order.clause[0] in ("get", "fetch", "grab", "make", "craft"):
        return deliveries(order, [thing], order.me)[0]
    if thing.name == vocabulary.KINDS["food"] or (thing.noun == "meat" and thing.name != vocabulary.KINDS["raw meat"]):
        count = thing.count if thing.exact else max(thing.count, vocabulary.USEFUL["meals"])
        return joined("any", [{"type": kind, "item": meal, "count": count} for meal in ITEMS.meals])
    return {"type": kind, "item": mined(thing.name, order.rules), "count": thing.count}


def _numbered(thing: Thing) -> Thing:
    """ "The pickaxe" is one. "The logs" may lie anywhere."""
    if thing.share and thing.several:
        raise Unreadable('I cannot tell which you mean. Give a number, or say where, as in "from the chest".')
    return replace(thing, share=None)
