"""Putting things in chests, and taking them out."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Word, Words
from minebrain.language.order import PlayerOrder, Thing, joined
from minebrain.language.parts.places import PlacePhrase
from minebrain.language.parts.things import EVERYTHING, items, whole
from minebrain.language.verbs.giving import deliveries

family = Family("Store")

PUT = "(put|store|deposit|stash|place|dump|drop|throw|chuck|stick|leave|move|unload|empty|bring|take|add)"
TAKE = "(take|get|fetch|grab|withdraw|remove|pull|collect|bring|give|hand)"
_ALL = [Thing(EVERYTHING, share="all", several=True)]


@family.reads(
    f"{PUT} [away] {{things}} [back|away|off] (in|into|inside|to|in to) {{chest}}",
    "put the logs in the chest",
    "put everything except your tools in the home chest",
)
@family.reads("drop off {things} (at|in) {chest} | drop {things} off at {chest}")
@family.reads("(store|deposit|stash|unload|put away) {things} | put {things} away", "deposit all")
def _put(order: PlayerOrder, things: list[Thing], chest: Json | None = None) -> list[Json]:
    return _moved("put", things, chest or {})


@family.reads(f"{PUT} [away] {{what:words}} (in|into|inside) {{chest}} [,] (but|except) {{kept:words}}")
def _put_all_but(order: PlayerOrder, what: Words, chest: Json, kept: Words) -> list[Json]:
    return _moved("put", items([*what, Word("but"), *(kept[1:] if kept[0] == "for" else kept)], order), chest)


@family.reads("put {things} back | put back {things}")
def _put_back(order: PlayerOrder, things: list[Thing]) -> list[Json] | None:
    """Into the chest that the order has taken something from."""
    parts = (part for whole in order.earlier for part in whole.get("of", [whole]))
    if (taken := next((part for part in parts if part.get("mode") == "take"), None)) is None:
        return None
    return _moved("put", things, {key: taken[key] for key in ("place", "position") if key in taken})


@family.reads("(store|deposit|stash|unload|drop off) {things} {place} | drop {things} off {place} | unload {place}")
def _put_at(order: PlayerOrder, place: PlacePhrase, things: list[Thing] = _ALL) -> list[Json] | None:
    return None if place.site is None else _moved("put", things, place.site)


@family.reads("(bring|take|carry) {things} [back] home")
def _take_home(order: PlayerOrder, things: list[Thing]) -> list[Json]:
    return _moved("put", things, {"place": "home"})


@family.reads("empty your (inventory|inv|pockets) | unload")
def _unload(order: PlayerOrder) -> list[Json]:
    return _moved("put", _ALL, {})


@family.reads(
    f"{TAKE} [me|us] [out] {{things}} (from|out of|out from) {{chest}}",
    "take 5 coal from the chest",
)
@family.reads(
    "(take|get|fetch|grab|bring|give) [me|us] {things} [thats|that is|that are] in {chest} | withdraw {things}"
)
def _take(order: PlayerOrder, things: list[Thing], chest: Json | None = None) -> list[Json] | Json:
    taken = _moved("take", things, chest or {})
    for_me = order.clause[1] in ("me", "us") and order.speaker.hand_over
    if for_me or order.clause[0] in ("bring", "give", "hand"):
        return joined("sequence", [*taken, *deliveries(order, list(map(_as_taken, whole(things))), order.me)])
    return taken


@family.reads("(empty|clear|loot) [out] {chest}", "empty the chest")
def _empty(order: PlayerOrder, chest: Json) -> list[Json]:
    return _moved("take", _ALL, chest)


@family.reads("(stock|fill|restock) [up] {chest} [up] with {things}", "stock the chest with 64 logs")
@family.reads("top (up {chest}|{chest} up) to {things}")
def _stock(order: PlayerOrder, chest: Json, things: list[Thing]) -> list[Json] | None:
    if not all(thing.counted or thing.share for thing in things):
        return None  # to the brim, or with those held?
    return [
        thing.condition(
            type="container", mode="put" if thing.share or thing.more else "holds", item=thing.name, **chest
        )
        for thing in things
    ]


def _as_taken(thing: Thing) -> Thing:
    """All that came out of the chest, and none that was held before."""
    return replace(thing, share="all", spare=0, gained=True) if thing.share else thing


def _moved(mode: str, things: list[Thing], chest: Json) -> list[Json]:
    return [thing.condition(type="container", mode=mode, item=thing.name, **chest) for thing in whole(things)]
