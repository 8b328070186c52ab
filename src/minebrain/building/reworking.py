"""Work on a building that stands. Its furniture, and whatever else a player has put in it, stays."""

from dataclasses import replace

from minebrain.body import Body
from minebrain.body.memory import Site
from minebrain.building.access import access
from minebrain.building.blueprint import Blueprint
from minebrain.building.layout import Layout, placed
from minebrain.building.siting import UnfitSite, check_site
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import Blocks, Pos
from minebrain.world.cuboid import Cuboid


def for_repair(blocks: Blocks, blueprint: Blueprint, site: Site) -> Site:
    """The site with only the gaps left to work on."""
    cells = Layout(blueprint, whole := replace(site, way=())).cells
    return replace(whole, spared=tuple(at for at, piece in cells.items() if piece.is_air or _is_taken(blocks, at)))


def for_extension(body: Body, name: str, old: Blueprint, new: Blueprint) -> Site:
    """The site on which the larger one has its door where the door is. Raises UnfitSite."""
    blocks, memory = body.blocks, body.memory
    site = memory.buildings[name].site
    was, will_be = (placed(each, min(access(body.rules, each).doors), site.turns) for each in (old, new))
    larger = replace(site, origin=site.origin.offset(was.x - will_be.x, 0, was.z - will_be.z), finished=False)
    before, after = Layout(old, site).cells, Layout(new, larger).cells
    for other, plot in memory.plots.items():
        if other != name and any(at._replace(y=plot[0].y) in Cuboid(*plot).grown(1) for at in after.keys() - before):
            raise UnfitSite(f"the {other} is in the way")
    for at in before.keys() & after.keys():
        if before[at] != after[at] and _is_taken(blocks, at) and (before[at].is_air or at not in memory.placed):
            raise UnfitSite(f"the {blocks.name(at)} at {at} was put there by someone")
    spared = [at for at, piece in before.items() if after.get(at) == piece and _is_taken(blocks, at)]
    razed = [at for at, piece in before.items() if at not in after and at in memory.placed and not piece.is_air]
    larger = replace(larger, spared=tuple(spared), razed=tuple(razed))
    torches = (at for at, (block, _) in memory.placed.items() if block in BLOCKS.glowing)
    check_site(body, new, larger, {*before, *torches})
    return larger


def _is_taken(blocks: Blocks, at: Pos) -> bool:
    state = blocks.state(at)
    return state is not None and not state.replaceable
