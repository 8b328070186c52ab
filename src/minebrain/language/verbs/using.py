"""Light, doors, levers and buckets."""

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing
from minebrain.language.parts.places import HERE, PlacePhrase
from minebrain.rules import vocabulary
from minebrain.rules.knowledge import BLOCKS, ITEMS

family = Family("Use")

TORCHES = "[with torches]"


@family.reads(f"(light|torch) (up [it]|it up) {TORCHES} | make [some] light | (place|put) [some] torches around")
@family.reads(f"(light|torch) [up] ({{spot}}|{{spot:place}}) [up] {TORCHES}", "light up the area")
@family.reads("(spawnproof|spawn-proof|spawn proof|mobproof|mob-proof|mob proof) ({spot}|{spot:place})")
def _light(order: PlayerOrder, spot: PlacePhrase | None = None) -> Json | None:
    """The area is where the goal has last sent the bot, or else where it begins."""
    if spot and spot.kind != HERE:
        return None if spot.site is None else {"type": "lit", **spot.site}
    last = next((part for part in reversed(order.earlier) if part["type"] == "location"), {})
    return {"type": "lit", **{key: last[key] for key in ("place", "position") if key in last}}


@family.reads(
    "(open|close|shut|pull|flip|(turn|switch) (on|off)) {blocks} [{place}]", "open the gate", "pull the lever"
)
@family.reads("(turn|switch) {blocks} (on|off)")
def _switch(order: PlayerOrder, blocks: list[Thing], place: PlacePhrase | None = None) -> list[Json] | None:
    site = place.site if place else {}
    names = [name for block in blocks for name in order.rules.block_members(block.name) or [block.name]]
    if site is None or any(block.several for block in blocks) or not all(name in BLOCKS.toggled for name in names):
        return None
    on = not order.says("close", "shut", "off")
    return [{"type": "switch", "block": block.name, "on": on, **site} for block in blocks]


@family.reads(
    f"fill [up] ((a|the|your|{{number}}) (bucket|buckets)|it) [up] with ({'|'.join(vocabulary.LIQUIDS)})",
    "fill a bucket with water",
)
@family.reads("(get|fetch|grab|collect) [some] (water|lava) | milk (a|the) cow")
def _fill(order: PlayerOrder, number: int = 1) -> Json | None:
    if order.says("it") and [thing.name for thing in order.spoken_of] != [ITEMS.bucket]:
        return None
    item = next(bucket for liquid, bucket in vocabulary.LIQUIDS.items() if order.says(liquid))
    return {"type": "collect", "item": item, "count": number}
