"""Fields: laying out, planting, bone meal and harvesting."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.lexicon import Words
from minebrain.language.order import PlayerOrder, Thing, joined
from minebrain.language.parts.places import PlacePhrase
from minebrain.language.parts.things import one_or_all, whole
from minebrain.rules import vocabulary
from minebrain.rules.knowledge import FARMING
from minebrain.rules.lookup import item_meanings

family = Family("Farm")

_CROPS = vocabulary.KINDS["crop"]


_FIELD = "(make|build|create|start|plant|sow|set up|lay out|put in) [me|us] [a|an|another] [new]"
_PATCH = "(farm|field|patch|garden|plantation)"
_FENCE = {"type": "enclosure", "where": "around field"}
_SIDES = {"small": 5, "little": 5, "big": 9, "large": 9}


@family.reads(
    f"{_FIELD} [small|little|big|large] [fenced [in]] [{{size}}]"
    f" ([{{kind:words}}] {_PATCH}|{_PATCH} (of|for) {{kind:words}})"
    " [{place}] [with a fence [and a gate] [around it]]",
    "make a wheat farm",
    "make a 5x5 carrot field by the water",
)
def _field(
    order: PlayerOrder, size: list[int] | None = None, kind: Words = (), place: PlacePhrase | None = None
) -> Json | None:
    meant = item_meanings(order.rules, " ".join(kind)) if kind else FARMING.produce
    grown = [crop for crop, seed in FARMING.seeds.items() if crop in meant or seed in meant]
    if not grown or len(size or ()) > 2:
        return None
    size = size or next(([side, side] for word, side in _SIDES.items() if order.says(word)), None)
    field = {"type": "field", "crop": grown[0], **({"size": size} if size else {}), **_where(place)}
    return joined("sequence", [field, _FENCE]) if order.says("fenced", "fence") else field


@family.reads("(fence|enclose) it [in|off] | (put|build|make) a fence (around|round) it")
def _fence_it(order: PlayerOrder) -> Json | None:
    return _FENCE if order.earlier and order.earlier[-1]["type"] == "field" else None


@family.reads(
    "(use|put|spread|apply) [{number}|some|the|your|all (the|your)] (bone meal|bonemeal) (on|to) "
    "(the (field|farm|crops)|{plants}) [{place}]",
    "use bone meal on the wheat",
)
@family.reads("(bonemeal|bone meal|fertilize|fertilise) ((the|my|our) (field|farm|crops)|{plants}) [{place}]")
def _fertilise(
    order: PlayerOrder, number: int | None = None, plants: list[Thing] | None = None, place: PlacePhrase | None = None
) -> list[Json] | None:
    rules, asked = order.rules, {"type": "fertilized", **({"count": number} if number else {}), **_where(place)}
    if plants is None:
        return [asked]
    if len(plants) > 1 or plants[0].counted or plants[0].keep or plants[0].share == "half":
        return None
    name = plants[0].name
    blocks = {rules.items[item].places for item in rules.members(name)}
    if blocks.isdisjoint((*FARMING.ripe_ages, *FARMING.trees)):
        return None
    return [{**asked, "block": name if name.startswith("#") else blocks.pop()}]


def _where(place: PlacePhrase | None) -> Json:
    return {"where": place.where} if place else {}


@family.reads("(plant|sow|grow) {plants} [{place}]", "plant 5 saplings", "plant the carrots")
def _plant(order: PlayerOrder, plants: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    if order.says("grow") and any(plant.noun != "tree" for plant in plants):
        return None  # "grow 9 wheat" asks for the crop
    where = {"where": place.where} if place else {}
    if not all(order.rules.items[item].places for plant in plants for item in order.rules.members(plant.name)):
        return None
    held = order.speaker.context.held
    plants = [whole([plant])[0] if plant.several and order.rules.count(held, plant.name) else plant for plant in plants]
    return [plant.condition(type="placed", item=plant.name, **where) for plant in one_or_all(plants)]


@family.reads("harvest [(the|my|our) (field|fields|farm)] | harvest everything")
def _harvest_all(order: PlayerOrder) -> Json:
    return Thing(_CROPS, share="all", several=True).condition(type="harvested", item=_CROPS)


@family.reads(
    "(harvest [and replant]|reap|pick|collect|gather|get|cut|farm) {things} [{place}] [and replant [it|them]]",
    "harvest the wheat",
)
def _harvest(order: PlayerOrder, things: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    """Only what stands in a field. "Get 9 wheat" may grow it first."""
    if not all(thing.name in (_CROPS, *FARMING.produce) for thing in things):
        return None
    if not order.says("harvest", "reap", "pick", "cut") and any(t.name not in (_CROPS, *FARMING.crops) for t in things):
        return None  # these grow wild too
    if order.says("harvest", "reap") and order.speaker.chat:
        things = [replace(thing, several=True) for thing in whole(things)]
    elif not place and not all(thing.share for thing in things):
        return None
    where = {"where": place.where} if place else {}
    return [thing.condition(type="harvested", item=thing.name, **where) for thing in things]
