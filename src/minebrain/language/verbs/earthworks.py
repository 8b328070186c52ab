"""Holes, level ground, tunnels, mines, paths, floors, walls around things and bridges over water."""

from minebrain.actions.registry import Json
from minebrain.building.pieces import variety
from minebrain.language.grammar import Family
from minebrain.language.order import PlayerOrder, Thing, Unreadable
from minebrain.language.parts.places import PlacePhrase
from minebrain.language.parts.works import Works
from minebrain.rules.knowledge import BLOCKS, ITEMS, OVERWORLD

family = Family("Dig and pave")

DIG = "(dig [out]|excavate|mine [out]|make|create|build|bore|start) [me|us]"
LAY = "(build|make|create|construct|lay [down|out]|put [up|down|in]|place|set up|add) [me|us]"
LAND = "[the|this|that|an|some] (ground|land|area|terrain|hill|spot)"


def _work(kind: str, place: PlacePhrase | None = None, **fields: object) -> Json:
    where = {"where": _where(place)} if place else {}
    return {"type": "earthwork", "kind": kind, **where, **{name: v for name, v in fields.items() if v is not None}}


def _where(place: PlacePhrase) -> str:
    return place.where if place.adjective else place.target


def _sides(size: list[int] | None) -> Json:
    return dict(zip(("width", "length", "height"), size or (), strict=False))


@family.reads("(dig [out]|excavate|mine out|hollow out) [the (area|box)] {spot}", "dig out 8 61 0 to 12 63 4")
def _dig_out(order: PlayerOrder, spot: PlacePhrase) -> Json | None:
    return _work("dig", spot) if spot.kind in ("box", "here") else None


@family.reads("(dig [out]|excavate) [a|an] {size} [area] [{place}]", "dig 3x3")
def _dig_size(order: PlayerOrder, size: list[int], place: PlacePhrase | None = None) -> Json:
    return _work("dig", place, **_sides(size))


@family.reads(f"{DIG} {{digging}} [{{place}}]", "dig a 5x5 hole", "dig a tunnel north 20 blocks", "dig a mine")
@family.reads(f"{DIG} {{digging}} (through|into) (the|this|that) (hill|mountain|rock|cliff)")
@family.reads(f"{DIG} {{digging}} [{{place}}] for {{blocks}}")
def _dig(
    order: PlayerOrder, digging: Works, place: PlacePhrase | None = None, blocks: list[Thing] | None = None
) -> Json | None:
    if place and place.kind == "offset" and not order.says("hole", "pit", "of"):
        return None  # "a tunnel 20 blocks east" is that long
    if blocks:
        return _for_ore(order, digging, place, blocks) if digging.kind == "mine" else None
    if digging.kind == "stairs" and not (order.says("dig", "excavate", "mine", "down") or "to" in digging.fields):
        if order.says("make", "create"):  # the item
            return None
        raise Unreadable('Say where they lead, as in "dig stairs down to y 40" or "build stairs up to y 70".')
    return _work(digging.kind, place, **digging.fields)


@family.reads("(tunnel|dig|mine) {heading}", "dig down to y 11")
def _dig_towards(order: PlayerOrder, heading: Works) -> Json | None:
    return _work(heading.kind, **heading.fields)


@family.reads(
    "([go|start|do some] (strip|branch) (mine|mining)|stripmine|strip-mine|go mining) [{heading:bearing}] "
    "[for {blocks}] [{more:bearing}]",
    "strip mine for diamonds",
)
def _strip_mine(
    order: PlayerOrder, heading: Json | None = None, blocks: list[Thing] | None = None, more: Json | None = None
) -> Json | None:
    mine = Works("mine", {**(heading or {}), **(more or {})})
    return _for_ore(order, mine, None, blocks) if blocks else _work("mine", **mine.fields)


def _for_ore(order: PlayerOrder, mine: Works, place: PlacePhrase | None, blocks: list[Thing]) -> Json | None:
    rules, (wanted, *others) = order.rules, blocks
    smelted_from = [item for way in rules.smeltings.get(wanted.name, ()) for item in way.inputs]
    sources = [*rules.block_members(wanted.name)]
    sources += [block for item in (wanted.name, *smelted_from) for block in rules.blocks_dropping(item)]
    ore = min((name for name in sources if name in BLOCKS.ores), key=len, default=None)
    if others or ore is None or wanted.keep:
        return None
    if wanted.exact:  # a number is a wish for the ore, and not for the mine
        drop = rules.blocks[ore].drops[0].item
        return None if mine.fields or place else {"type": "collect", "item": drop, "count": wanted.count}
    return _work("mine", place, **mine.fields, block=ore)


@family.reads("(flatten|level) [out] [a|an|the] {size} [area|patch|square] [{place}]")
@family.reads(f"(flatten|level) [out] [{LAND}] ([{{place}}] [,] {{size}}|{{size}} {{place}})")
@family.reads(f"(flatten|level) [out] [{LAND}] {{place:spot}}", "flatten 0 63 0 to 9 63 9")
@family.reads(f"(flatten|level) [out] [{LAND}] [out] [{{place}}]", "flatten the ground")
@family.reads(f"(clear [out] [the|this|an] (area|land)|make {LAND} (flat|level)) [{{place}}]")
def _flatten(order: PlayerOrder, size: list[int] | None = None, place: PlacePhrase | None = None) -> Json | None:
    if place and ((place.kind in ("structure", "block") and not place.relation) or order.says("clear")):
        return None  # "flatten the house" is to pull it down, and clearing a box is not levelling it
    if place and place.kind == "name" and not (place.relation or place.target in order.speaker.context.places):
        return None
    return None if size and len(size) > 2 else _work("flatten", place, **_sides(size))


@family.reads(
    "fill [in|up] (the|this|that) [creeper] (hole|pit|crater|pond|ditch|trench) [in|up] [{place}] [with {material}]",
    "fill in the hole",
)
@family.reads("fill [in|up] [the (area|box)] {place:spot} [with {material}]", "fill 0 60 0 to 4 63 4 with dirt")
def _fill(order: PlayerOrder, place: PlacePhrase | None = None, material: str | None = None) -> Json | None:
    hole = order.says("hole", "pit", "crater", "pond", "ditch", "trench")
    if (not hole and (place is None or place.kind != "box")) or (place and not place.relation and place.kind == "name"):
        return None
    if place and material and not (hole or order.says("in", "up")):
        return {"type": "area", "where": place.target, "block": material}
    return _work("fill", place, block=material)


@family.reads(
    f"({LAY}|pave) {{paving}} [from {{start:spot}}] to {{end:spot}} [(with|out of|of|using) {{material}}]",
    "build a path from here to the house",
)
@family.reads(f"({LAY}|pave) {{paving}} between {{start:spot}} and {{end:spot}}")
def _path(
    order: PlayerOrder, paving: Works, end: PlacePhrase, start: PlacePhrase | None = None, material: str | None = None
) -> Json | None:
    if paving.kind != "path" or (material and "block" in paving.fields):
        return None
    return _work("path", start, **{"block": material, **paving.fields}, to=_where(end))


@family.reads(
    f"{LAY} {{paving}} [{{place}}|(over|on|for) {{over:spot}}] [(with|out of|of|using) {{material}}]",
    "build a 5x5 floor",
    "build a roof",
)
def _floor(
    order: PlayerOrder,
    paving: Works,
    place: PlacePhrase | None = None,
    over: PlacePhrase | None = None,
    material: str | None = None,
) -> Json | None:
    if paving.kind == "path" and not (place or over):
        raise Unreadable('Say where it leads, as in "build a path from here to the house".')
    if paving.kind not in ("floor", "roof") or (material and "block" in paving.fields):
        return None
    return _work(paving.kind, place or over, **{"block": material, **paving.fields})


@family.reads(
    f"({LAY} {{paving}}|bridge) [over|across] [the|this|that] (river|water|lake|stream|pond|ravine|gap|lava|gorge) "
    "[{place}|{direction}] [(with|out of|of|using) {material}]",
    "build a bridge over the river",
)
def _bridge(
    order: PlayerOrder,
    paving: Works | None = None,
    place: PlacePhrase | None = None,
    direction: str | None = None,
    material: str | None = None,
) -> Json | None:
    fields = paving.fields if paving else {}
    if (paving and paving.kind != "bridge") or (material and "block" in fields):
        return None
    return _work("bridge", place, **{"block": material, **fields}, direction=direction)


@family.reads(
    f"{LAY} {{paving}} [with a gate] [all] (around|round) {{spot}} [with a gate] [(out of|of|using) {{material}}]",
    "build a wall around the house",
)
@family.reads("(surround|enclose) {spot} with {paving}")
@family.reads("(fence|wall|enclose) [in|off] {spot} [in|off]", "fence in the field")
@family.reads("(build|construct|put up) [me|us] {paving} [here]")
def _enclose(
    order: PlayerOrder, spot: PlacePhrase | None = None, paving: Works | None = None, material: str | None = None
) -> Json | None:
    paving = paving or Works("wall" if order.clause[0] == "wall" else "fence", {})
    fields = dict(paving.fields)
    if paving.kind not in ("fence", "wall") or (spot is None and paving.kind == "wall"):
        return None
    if fields.keys() - {"block", "height"} or (material and "block" in fields):
        return None
    if paving.kind == "wall":
        fields.setdefault("block", material or ITEMS.materials[OVERWORLD.rock])
    elif named := fields.get("block", material):
        if not (fence := variety(order.rules, named, "fence") or variety(order.rules, named, "wall")):
            raise Unreadable("There is no fence of that. Name a wood, or ask for a wall.")
        fields["block"] = fence
    return {"type": "enclosure", "where": _where(spot) if spot else "here", **fields}
