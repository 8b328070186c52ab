"""Searching for a kind of block that is not in sight."""

from collections.abc import Callable

from minebrain.body import Body
from minebrain.skills.searching.charting import biomes_of_blocks
from minebrain.skills.searching.exploring import explore, give_up_on, tunnel_about, why_in_vain
from minebrain.skills.searching.structures import search_structures, structure_with
from minebrain.skills.searching.superflat import WALK, FlatSearch, barrenness, is_superflat
from minebrain.skills.surroundings import visible
from minebrain.world import SIGHT, Cause, Failure, Pos


def buried_height(body: Body, name: str) -> int | None:
    """The height to dig at for a block that is found underground."""
    facts = body.blocks.facts
    return None if name in facts.shallow else facts.depths.get(name, body.rules.best_height(name))


def search(body: Body, names: tuple[str, ...], look: Callable[[], Pos | None]) -> Pos | None:
    """Go where such blocks are found, until `look` finds one."""
    corners = [body.seen.cell.offset(x, 0, z) for x in (-24, 24) for z in (-24, 24)]
    if not all(map(body.blocks.at, corners)):  # just after joining, the chunks are still on their way
        body.wait_until(lambda: all(map(body.blocks.at, corners)), 200, every=10)
        if found := look():
            return found
    if structure := structure_with(names[0], body.seen.dimension):
        return search_structures(body, structure, look)
    if not _occurs(body, names):
        return None
    if barrenness(body.blocks, body.seen.cell):
        return _search_superflat(body, names, look)
    height = body.seen.cell.y - 8 if names[0] == body.blocks.facts.rock else buried_height(body, names[0])
    if height is not None and body.safety.sight == "exposed":
        return tunnel_about(body, height, look)
    height = None if is_superflat(body.blocks, body.seen.cell) else height  # there is no more below than is in sight
    if height is not None and body.seen.cell.y - height > SIGHT // 2 and (found := tunnel_about(body, height, look, 1)):
        return found
    return explore(body, names[0], look, sight=SIGHT, biomes=biomes_of_blocks(body.rules, names))


def not_found(body: Body, names: tuple[str, ...]) -> Failure:
    give_up_on(body, names)
    why = why_in_vain(body) if _occurs(body, names) else "none is in sight, and it does not occur in nature"
    why = barrenness(body.blocks, body.seen.cell) or why
    return Failure(Cause.NOT_FOUND, f"there is no {names[0]} that the bot may use: {why}. Use something else", names[0])


def find_block(body: Body, name: str) -> Pos:
    """The nearest block of a name or tag, after a search if none is in sight and it occurs in nature."""
    names = tuple(variant for member in body.rules.block_members(name) for variant in body.rules.variants(member))

    def look() -> Pos | None:
        return next((at for _, at in visible(body, names, SIGHT)), None)

    if found := look() or search(body, names, look):
        return found
    raise not_found(body, names)


def _occurs(body: Body, names: tuple[str, ...]) -> bool:
    blocks = [body.rules.blocks[name] for name in names]
    return any(block.is_natural_in(body.seen.dimension) for block in blocks)


def _search_superflat(body: Body, names: tuple[str, ...], look: Callable[[], Pos | None]) -> Pos | None:
    """Nothing is buried there, and one short walk shows all that grows."""
    flat = body.scratch(FlatSearch)
    if flat.walked or body.rules.blocks[names[0]].best_tool == "pickaxe":
        return None
    found = explore(body, names[0], look, sight=SIGHT, limit=WALK)
    flat.walked = found is None
    return found
