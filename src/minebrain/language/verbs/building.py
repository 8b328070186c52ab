"""Buildings, and single blocks that are put down."""

from contextlib import suppress
from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.building.files import SUFFIXES, load_blueprint
from minebrain.building.text_format import packed
from minebrain.errors import BadInput
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Words
from minebrain.language.order import NotYet, PlayerOrder, Thing, Unreadable, joined
from minebrain.language.parts import things as lists
from minebrain.language.parts.features import read_features
from minebrain.language.parts.places import PlacePhrase
from minebrain.planning.trackers.structure import MAX_BUILDINGS
from minebrain.rules.amounts import A_FEW
from minebrain.text import one_line, path_from

family = Family("Build")

BUILD = "(build|construct|put up|set up|erect|make|create|(i|we) (need|want)) [me|us]"


@family.reads(f"{BUILD} {{words}} [,] [{{place}}]")
def _build_file(order: PlayerOrder, words: Words, place: PlacePhrase | None = None) -> Json | None:
    if not words[-1].endswith(SUFFIXES):
        return None
    if order.speaker.folder is None:
        raise BadInput("A blueprint file can be named only on the command line or in a config.")
    path = path_from(order.speaker.folder, order.typed(words).strip("'"))
    blueprint, unknown = load_blueprint(order.rules, path)
    design = {"about": path.name[:200], "blueprint": packed(blueprint), "left_out": unknown or None}
    return {"type": "structure", "kind": "design", **design, **_site(place)}


@family.reads(
    f"{BUILD} {{building}} [,] [{{place}}] [for me|for us]",
    "build a 9x7 spruce house",
    "build a cobblestone wall 10 long",
)
def _build(order: PlayerOrder, building: Json, place: PlacePhrase | None = None) -> Json | None:
    """To "make a cobblestone wall" is to craft the item of that name."""
    if order.says("make", "create", "need", "want") and _names_items(order):
        return None
    if place and place.kind == "offset" and building["kind"] in ("wall", "bridge") and not order.says("of", "long"):
        raise Unreadable('Is that its length or its place? Say "20 long", or "20 blocks east of here".')
    count = building.pop("count", 1)
    return joined("sequence", _so_many(count, [{"type": "structure", **building, **_site(place)}]))


@family.reads(
    f"{BUILD} {{building}} [,] [{{place}}] with {{features:words}} [in it|inside [it]] [,] [{{there:place}}]",
    "build a house with a bed and a furnace at home",
    "build a two story house with glass windows",
)
def _build_with(
    order: PlayerOrder,
    building: Json,
    features: Words,
    place: PlacePhrase | None = None,
    there: PlacePhrase | None = None,
) -> Json | None:
    if (place and there) or (asked := read_features(features, building["kind"], order)) is None:
        return None
    fields, things = asked
    count, inside = building.pop("count", 1), "in pen" if building["kind"] == "pen" else "in house"
    if things and building["kind"] in ("wall", "bridge"):
        raise Unreadable(f'A {building["kind"]} has no inside. Say "place" for what is to stand by it.')
    if wrong := [thing for thing in things if not _can_stand(thing, order) or _is_stock(thing, order)]:
        noun = one_line(wrong[0].noun or wrong[0].name, 40)
        raise Unreadable(f'"{noun}" is no furniture. To name what it is made of, say "out of".')
    furniture = [{"type": "placed", "item": thing.name, "count": thing.count, "where": inside} for thing in things]
    structure = {"type": "structure", **building, **fields, **_site(place or there)}
    return joined("sequence", _so_many(count, [structure, *([joined("all", furniture)] if furniture else [])]))


def _so_many(count: int, parts: list[Json]) -> list[Json]:
    if count > MAX_BUILDINGS or (count > 1 and "position" in parts[0]):
        raise Unreadable(f"I can build up to {MAX_BUILDINGS} at a time, and only one at a position.")
    return parts * count


@family.reads("(build|construct) [me|us] {building} and ({other:building}|{things})")
def _build_both(
    order: PlayerOrder, building: Json, other: Json | None = None, things: list[Thing] | None = None
) -> Json | None:
    if "count" in building or "count" in (other or {}):
        return None
    second = [{"type": "structure", **other}] if other else _placed(order, things or [], None)
    return (second and joined("sequence", [{"type": "structure", **building}, *second])) or None


@family.reads("(place|put|set) [down] {things} [down] [{place}]", "place the bed", "put a chest in the house")
def _place(order: PlayerOrder, things: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    if place and place.kind == "block" and place.relation == "in":
        return None
    if not order.says("place") and any(thing.several and _is_stock(thing, order) for thing in things):
        return None  # "put the logs in the house" is likelier about storing them
    return _placed(order, things, place) if place or order.says("place", "down") else None


@family.reads("(build|construct|put up|set up) [me|us] {things} [{place}]", "build a chest")
def _build_item(order: PlayerOrder, things: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    """What cannot stand in the world, such as a pickaxe, is crafted."""
    if any(thing.noun in ("fence", "stair", "wall") and thing.count <= A_FEW for thing in things):
        return None  # more is meant than a block or two
    if order.says("it", "that", "this") and not any(order.says(thing.noun) for thing in things) and not order.earlier:
        return None  # "build it here" is not said of the logs that were fetched
    if not place and not any(thing.share or _can_stand(thing, order) for thing in things):
        return [{"type": "collect", "item": thing.name, "count": thing.count} for thing in things]
    return _placed(order, things, place)


@family.reads("(make|craft) {things} {place}")
def _make_there(order: PlayerOrder, things: list[Thing], place: PlacePhrase) -> list[Json] | Json | None:
    """ "Make a bed here". In "make a chest at the table", the table is only where it is crafted."""
    is_furniture = all(thing.exact and thing.count == 1 and _can_stand(thing, order) for thing in things)
    return _build_item(order, things, place) if is_furniture and place.kind != "block" else None


def _placed(order: PlayerOrder, things: list[Thing], place: PlacePhrase | None) -> list[Json] | None:
    if wrong := [thing for thing in things if not _can_stand(thing, order)]:
        raise Unreadable(f'"{one_line(wrong[0].noun or wrong[0].name, 40)}" is no block, so it cannot be placed.')
    where = {"where": place.where} if place else {}
    return [thing.condition(type="placed", item=thing.name, **where) for thing in lists.one_or_all(things)]


def _is_stock(thing: Thing, order: PlayerOrder) -> bool:
    return (
        all(
            name in order.rules.blocks and order.rules.blocks[name].full_cube
            for name in order.rules.members(thing.name)
        )
        and not thing.exact
    )


def _can_stand(thing: Thing, order: PlayerOrder) -> bool:
    return all(order.rules.items[item].places for item in order.rules.members(thing.name))


def _names_items(order: PlayerOrder) -> bool:
    with suppress(BadInput):
        words = [word for word in order.clause[1:] if word not in ("me", "us", "for", "need", "want")]
        return all(not thing.name.startswith("#") or thing.count > 1 for thing in lists.items(words, order))
    return False


def _site(place: PlacePhrase | None) -> Json:
    if place is None:
        return {}
    if (
        place.kind in ("box", "height")
        or place.relation == "around"
        or (place.relation == "in" and place.kind != "name")
    ):
        raise NotYet("build there", 'Say "here", "at home", "next to the house", or its middle, as in "at 10 64 -3".')
    return {"position": place.position} if place.kind == "position" else {"where": replace(place, relation="by").where}
