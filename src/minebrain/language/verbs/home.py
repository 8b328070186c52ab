"""Setting up a base, and looking after its buildings and chests."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.lexicon import words_of
from minebrain.language.order import PlayerOrder, Thing
from minebrain.language.parts.places import PlacePhrase
from minebrain.rules import vocabulary

family = Family("Base")

IT = "(it|this|that|{spot})"


@family.reads(
    "(set up|setup|build|make|start|create|establish|(i|we) (need|want)) [me|us] [a|our|my|your|the] "
    "[new|small|simple|starter|little|home] (base|homestead) [{place}] [for me|for us]",
    "set up a base",
)
def _set_up(order: PlayerOrder, place: PlacePhrase | None = None) -> Json | None:
    if place and (place.kind in ("box", "height") or place.relation == "around"):
        return None
    return {"type": "home", "work": "set_up", **({"where": replace(place, relation="by").where} if place else {})}


@family.reads(f"furnish {IT}", "furnish the house")
def _furnish(order: PlayerOrder, spot: PlacePhrase | None = None) -> Json | None:
    return _work("furnish", spot)


@family.reads(f"furnish {IT} with {{things}}")
def _furnish_with(order: PlayerOrder, things: list[Thing], spot: PlacePhrase | None = None) -> list[Json]:
    where = replace(spot, relation="in").where if spot else "in house"
    return [thing.condition(type="placed", item=thing.name, where=where) for thing in things]


@family.reads(
    f"(repair|fix|mend|patch|rebuild) [up] [the (roof|walls|wall|holes|hole) (of|in)] {IT} [up]", "repair the house"
)
def _repair(order: PlayerOrder, spot: PlacePhrase | None = None) -> Json | None:
    if spot and spot.target in ("roof", "floor", "ceiling") and spot.target not in order.speaker.context.places:
        spot = None  # of the building by the speaker
    return _work("repair", spot)


@family.reads(f"keep {IT} (repaired|in repair|in good repair)")
def _keep_repaired(order: PlayerOrder, spot: PlacePhrase | None = None) -> Json | None:
    return (work := _work("repair", spot)) and {"type": "kept", "of": [work]}


@family.reads(f"make {IT} [a bit|a little] (bigger|larger) | (extend|enlarge|expand) {IT}", "make the house bigger")
def _extend(order: PlayerOrder, spot: PlacePhrase | None = None) -> Json | None:
    return None if spot and spot.target == "home" else _work("extend", spot)


@family.reads("fence it [in|off] | (put|build) a fence (around|round) it")
def _fence_it(order: PlayerOrder) -> Json | None:
    """What this line builds, or else what the last order was about."""
    said = order.text if order.earlier else order.speaker.context.last_order
    nouns = [word for word in words_of(said) if word == "base" or word in vocabulary.PLACES or word == "farm"]
    if nouns[-1:] == ["base"]:
        return {"type": "enclosure", "where": "around home"}
    return (
        {"type": "enclosure", "where": "around house"}
        if nouns and vocabulary.PLACES.get(nouns[-1]) == "house"
        else None
    )


@family.reads("(sort|organize|organise|tidy) [out|up] {chest} [out|up]", "sort the chests")
def _sort(order: PlayerOrder, chest: Json) -> Json:
    where = chest.get("place") or " ".join(map(str, chest.get("position", ())))
    return {"type": "home", "work": "sort", **({"where": f"by {where}"} if where else {})}


def _work(work: str, spot: PlacePhrase | None) -> Json | None:
    if spot and spot.kind not in ("structure", "name", "position"):
        return None
    return {"type": "home", "work": work, **({"where": spot.where} if spot else {})}
