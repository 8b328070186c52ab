"""Nether portals, and going through them."""

from minebrain.actions.registry import Json
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, joined
from minebrain.language.parts.places import PlacePhrase
from minebrain.rules.knowledge import STRUCTURES

family = Family("Travel")

GO = "(go|walk|head|travel|return|come|get)"
THE = "(the|this|that|my|our|your)"
PORTAL = "[nether] portal [to the nether]"


@family.reads(f"{GO} [back] (to|into) [the] (nether|overworld)", "go to the nether", "go back to the overworld")
@family.reads("(enter|visit) [the] (nether|overworld)")
def _go_to(order: PlayerOrder) -> Json:
    return {"type": "location", "where": "overworld" if order.says("overworld") else "nether"}


@family.reads(f"(leave|exit|{GO} [back] (out of|from)) [the] nether")
def _leave(order: PlayerOrder) -> Json:
    return {"type": "location", "where": "overworld"}


@family.reads(
    f"(use|take|enter|(go|walk|step|come|hop|jump|get) [back] (through|into|in)) {THE} {PORTAL}",
    "go through the portal",
)
def _go_through(order: PlayerOrder) -> Json:
    return {"type": "location", "where": "nether" if order.says("to") else "other side"}


@family.reads("(use|enter|(go|walk|step|hop|jump) (through|into|in)) it | (go|walk|step) through")
def _go_through_it(order: PlayerOrder) -> list[Json] | Json | None:
    return _go_through(order) if order.earlier and order.earlier[-1]["type"] == "portal" else None


@family.reads("(find [me|us]|locate|(look|search) for|go to) (a|the) [nearest] [nether] fortress", "find a fortress")
def _find_fortress(order: PlayerOrder) -> Json:
    """A client knows one only by its blocks."""
    bricks = {"type": "location", "block": STRUCTURES["fortress"].landmarks[0]}
    return joined("sequence", [{"type": "location", "where": "nether"}, bricks])


@family.reads(
    f"(build|make|create|construct|set up|put up|cast) [and light] [me|us] (a|the|another) [new] {PORTAL} [{{place}}]"
    " [and light it] [(with|from|using) (lava [and water]|buckets|obsidian)]",
    "build a nether portal",
    "cast a portal",
)
def _build(order: PlayerOrder, place: PlacePhrase | None = None) -> Json | None:
    return _work("cast" if order.says("cast", "lava", "buckets") else "build", place)


@family.reads(
    f"(light|relight|ignite|activate|repair|fix|mend|rebuild|finish) [up] {THE} {PORTAL} [{{place}}]",
    "light the portal",
)
def _light(order: PlayerOrder, place: PlacePhrase | None = None) -> Json | None:
    return _work("light", place)


def _work(work: str, place: PlacePhrase | None) -> Json | None:
    if place and place.kind in ("box", "height"):
        return None
    return {"type": "portal", "work": work, **({"where": place.where} if place else {})}
