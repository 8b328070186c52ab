"""Getting things by whatever way is best."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Word, Words
from minebrain.language.order import PlayerOrder, Thing, Unreadable, joined
from minebrain.language.parts.things import items
from minebrain.language.verbs.giving import deliveries, mined, sure_drop
from minebrain.rules import vocabulary
from minebrain.rules.amounts import leading_quantity
from minebrain.rules.knowledge import ITEMS
from minebrain.rules.lookup import Ambiguous

family = Family("Get")

GET = "get|fetch|grab|obtain|acquire"
FOR_ME = "[for (me|us|yourself)]"
_HANDED_OVER = ("get", "fetch", "grab", "make", "craft", "cook", "bake", "whip")  # with "me"


@family.reads(
    f"({GET}|collect|gather|mine|chop|cut) [me|us] {{wanted:words}} [,] (but not|except|other than) {{words}}"
)
def _get_other(order: PlayerOrder, wanted: Words, words: Words) -> None:
    """Asks which of the other kinds, since the player knows which grows near."""
    rules, (thing, *others) = order.rules, items(wanted, order)
    if others or thing.share or (thing.noun == "tree" and thing.exact):
        return
    unwanted = items([Word("everything"), Word("except"), *words], order)[0].keep
    banned = {item for name in unwanted for item in rules.members(name)}
    members = rules.members(thing.name)
    kinds = [log for log in vocabulary.LOGS.values() if log in members] or members
    if not banned.isdisjoint(kinds) and len(left := [kind for kind in kinds if kind not in banned]) > 1:
        name = leading_quantity(list(wanted))[1].split()
        raise Ambiguous(order.typed([wanted[-len(name)], *words]), left)


@family.reads(
    f"({GET}|find|(stock|load|top) up on|[i|we] (need|want)|(id|i would) like) [me|us|yourself] {{things}} {FOR_ME}",
    "get 10 oak logs and a chest",
    "get food",
)
def _get(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    """In chat, so many more. On the command line, so many in all."""
    if order.clause[0] in ("i", "we") and order.clause[2:] in (["it"], ["them"]):
        return None  # "leave the cows, we need them"
    kind = "collect" if order.speaker.chat and not order.says("total") else "inventory"
    return [gained(order, _numbered(thing), "collect" if thing.more else kind) for thing in things]


@family.reads(f"({GET}|collect|gather|mine|chop|dig|make|craft) {{things}} (until|till|til) (you|u) have {{number}}")
def _get_up_to(order: PlayerOrder, things: list[Thing], number: int) -> Json | None:
    if len(things) > 1 or things[0].exact or things[0].share or things[0].noun == "tree":
        return None
    item = things[0].name
    if order.says("mine", "dig"):
        item = sure_drop(item, order.rules) or item
    return gained(order, replace(things[0], name=item, count=number, exact=True), "inventory")


@family.reads(f"(collect|gather|farm|grow|harvest|pick) [me|us|up] {{things}} {FOR_ME}", "collect 2 stacks of sand")
def _collect(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    if order.says("harvest", "pick") and any(thing.share for thing in things):
        return None
    return [gained(order, _numbered(thing), "collect") for thing in things]


@family.reads("(have|make sure (you|u) have|get up to) {things} [in total|in your inventory]", "have 64 torches")
def _have(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    if order.clause[0] == "have" and order.says("my", "this", "these"):
        return None  # "have my sword" is a gift
    return [gained(order, _numbered(thing), "collect" if thing.more else "inventory") for thing in things]


@family.reads(f"({GET}|collect|gather|make|craft) {{things}} for {{player:known_player}}")
def _get_for(order: PlayerOrder, things: list[Thing], player: str) -> list[Json]:
    return deliveries(order, things, player)


@family.reads(f"({GET}|make|craft) {{player:known_player}} {{things}}")
def _get_them(order: PlayerOrder, player: str, things: list[Thing]) -> list[Json] | None:
    is_another = player in order.speaker.context.players and not order.says("me", "us")
    return deliveries(order, list(map(_numbered, things)), player) if is_another else None


@family.reads("hunt [for] [some] (food|meat)")
def _hunt(order: PlayerOrder) -> Json:
    return gained(order, Thing(vocabulary.KINDS["food"]), "collect")


def gained(order: PlayerOrder, thing: Thing, kind: str) -> Json:
    """A `collect` or an `inventory` tracker, or a delivery where "get me" hands things over."""
    for_me = order.clause[0] in ("i", "id") or (order.says("me") and order.clause[0] in _HANDED_OVER)
    if order.speaker.hand_over and for_me and not order.says("yourself"):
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
