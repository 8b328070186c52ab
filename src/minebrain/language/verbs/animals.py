"""Killing and shearing."""

from dataclasses import replace

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing
from minebrain.language.parts.places import PlacePhrase
from minebrain.language.parts.things import MONSTERS
from minebrain.rules.knowledge import MOBS

family = Family("Hunt")


@family.reads(
    "(kill|hunt [down]|slay|attack|fight|slaughter|butcher|murder|take out|get rid of) {mobs} [{place}] [for me]",
    "kill 2 cows",
    "kill that zombie",
    "kill the monsters around here",
)
def _kill(order: PlayerOrder, mobs: list[Thing], place: PlacePhrase | None = None) -> list[Json]:
    """With no number, "monsters" are those in sight."""
    where = {"where": place.where} if place else {}
    mobs = [
        replace(mob, share="all", several=True) if mob.name == MONSTERS and not mob.counted else mob for mob in mobs
    ]
    return [mob.condition(type="kill", mob=mob.name, **where) for mob in mobs]


@family.reads("(shear|sheer) {mobs}", "shear 2 sheep")
def _shear(order: PlayerOrder, mobs: list[Thing]) -> Json | None:
    """ "The sheep" may be one."""
    if len(mobs) > 1 or mobs[0].name not in MOBS.woolly or order.says("all", "every", "half", "these", "those"):
        return None
    return {"type": "deed", "deed": "sheared", "count": mobs[0].count if mobs[0].counted else 1}
