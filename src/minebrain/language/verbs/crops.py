"""Planting and harvesting."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing
from minebrain.language.parts.places import PlacePhrase
from minebrain.language.parts.things import one_or_all, whole
from minebrain.rules import vocabulary
from minebrain.rules.knowledge import FARMING

family = Family("Farm")

_CROPS = vocabulary.KINDS["crop"]


@family.reads("(plant|sow) {plants} [{place}]", "plant 5 saplings", "plant the carrots")
def _plant(order: PlayerOrder, plants: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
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
    if not all(thing.name in (_CROPS, *FARMING.crops) for thing in things):
        return None
    if order.says("harvest", "reap") and order.speaker.chat:
        things = [replace(thing, several=True) for thing in whole(things)]
    elif not place and not all(thing.share for thing in things):
        return None
    where = {"where": place.where} if place else {}
    return [thing.condition(type="harvested", item=thing.name, **where) for thing in things]
