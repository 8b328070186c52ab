"""What a picture can be of: a bot's surroundings, a building, all of a base, or a blueprint."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from minebrain.body.home import HOME_RANGE
from minebrain.journal import View
from minebrain.journal.fields import Box, Cell
from minebrain.journal.land import paletted
from minebrain.rules import load_rules
from minebrain.rules.looks import Colour
from minebrain.ui.pictures.isometric import Diorama, Figure
from minebrain.ui.pictures.land import RecordedLand, paste
from minebrain.ui.pictures.palette import AIR, UNSEEN, BlockPalette, Grid
from minebrain.world import Pos

ABOUT_A_BOT = 12  # blocks
MARGIN = 5  # about a building
MAX_SIDE = 112
TREETOPS = 14
CREW_COLOURS: tuple[Colour, ...] = ((37, 132, 255), (226, 62, 168), (250, 140, 22), (146, 96, 240), (16, 184, 176))
PLAYER, MONSTER, ANIMAL = (244, 244, 240), (196, 48, 48), (232, 214, 190)


class Subject(NamedTuple):
    name: str
    kind: str  # "bot", "base", "plot", or "site" for a building that is under way
    dimension: str
    box: Box
    left: int = 0  # blocks still to be placed


def bots(view: View) -> Iterator[tuple[View, Colour]]:
    for index, bot in enumerate([view, *view.members.values()]):
        yield bot, CREW_COLOURS[index % len(CREW_COLOURS)]


def subjects(land: RecordedLand, view: View) -> list[Subject]:
    found = [
        Subject(bot.name or "bot", "bot", bot.dimension, (at, at))
        for bot, _ in bots(view)
        if bot.state and (at := bot.state.position)
    ]
    dimension, sites = view.dimension, []
    for site in land.sites(dimension, view.events):
        (x, y, z), (width, height, length) = site.low, site.size
        box = site.low, (x + width - 1, y + height - 1, z + length - 1)
        left = np.count_nonzero(_to_be_placed(land, dimension, box, land.blocks(dimension, box, view.events), view))
        sites.append(Subject(f"{site.site}", "site", dimension, box, int(left)))
    plots = [Subject(name, "plot", dimension, box) for name, box in view.plots.items()]
    sites = [site._replace(name=f"new {site.name}") if site.name in view.plots else site for site in sites]
    if built := [each.box for each in (*plots, *sites)]:
        near = [box for box in built if max(abs(box[0][axis] - built[0][0][axis]) for axis in (0, 2)) <= HOME_RANGE]
        if len(near) > 1:
            found.append(Subject("everything", "base", dimension, _about([corner for box in near for corner in box])))
    return [*found, *sites, *plots]


def diorama(land: RecordedLand, view: View, subject: Subject, inside: bool = False) -> Diorama:
    """With `inside`, all that is over head height is left out. So it is for a bot that is indoors or underground."""
    (x0, floor, z0), (x1, roof, z1) = subject.box
    margin, palette = ABOUT_A_BOT if subject.kind == "bot" else MARGIN, land.palette
    low = x0 - margin, floor - margin - 2, z0 - margin
    high = min(x1 + margin, x0 + MAX_SIDE), min(roof + TREETOPS, floor + MAX_SIDE), min(z1 + margin, z0 + MAX_SIDE)
    blocks = land.blocks(subject.dimension, (low, high), view.events)
    planned = _to_be_placed(land, subject.dimension, (low, high), blocks, view)
    ground = palette.where(blocks, lambda model: model.is_ground) & (blocks != UNSEEN)
    # What was not seen is drawn only under what was, so that no land floats.
    under_ground = np.logical_or.accumulate(ground[::-1])[::-1]
    is_mapped = (blocks != UNSEEN).mean() > 0.1
    blocks[(blocks == UNSEEN) & ~(under_ground & is_mapped)] = AIR
    head, top, cut = floor - low[1] + 2, len(blocks), None
    overhead = palette.where(blocks[head:, margin, margin], lambda model: model.is_cover)
    if inside or subject.dimension == "the_nether" or (subject.kind == "bot" and overhead.any()):
        top, cut = head, ground[head] & ground[head - 1]
    lowest_ground = int(under_ground.sum(axis=0).min()) if cut is None else head - 4
    bottom = min(max(lowest_ground - 2, 0), head - 4)
    focus = np.zeros(blocks.shape, bool)
    for box in _worth_seeing(land, view, subject):
        sides = (np.subtract(box[1], box[0]) + 1)[[1, 2, 0]].clip(1, MAX_SIDE)
        paste(focus, np.ones(sides, bool), np.subtract(box[0], low)[[1, 2, 0]])
    corner = low[0], low[1] + bottom, low[2]
    shown = Diorama(palette, blocks[bottom:top], planned[bottom:top], cut, focus=focus[bottom:top])
    height, length, width = shown.blocks.shape
    for figure in _figures(view, subject.dimension):
        x, y, z = (own - least for own, least in zip(figure.at, corner, strict=True))
        if 0 <= x < width and 0 <= y < height and 0 <= z < length:
            shown.figures.append(figure._replace(at=(x, y, z), pinned=figure.pinned and subject.kind == "bot"))
    return shown


def on_a_lawn(pieces: Mapping[Pos, str], inside: bool = False) -> Diorama:
    """A blueprint, whose layer 0 stands on the ground."""
    low, kinds, cells = paletted(pieces)
    palette, sunk = BlockPalette(), max(-low.y, 1)
    building = palette.numbers(kinds)[cells]
    blocks = np.zeros((sunk + max(low.y + len(cells), 2), cells.shape[1] + 4, cells.shape[2] + 4), np.uint16)
    paste(blocks, building, np.array((sunk + low.y, 2, 2)))
    for layer in range(sunk):
        blocks[layer][blocks[layer] == AIR] = palette.number("grass_block" if layer == sunk - 1 else "dirt")
    return Diorama(palette, blocks[: sunk + 2] if inside else blocks)


def _worth_seeing(land: RecordedLand, view: View, subject: Subject) -> list[Box]:
    built = [each.box for each in subjects(land, view) if each.kind in ("plot", "site")]
    (x, y, z), _ = subject.box
    about_a_bot = (x - 2, y, z - 2), (x + 2, y + 1, z + 2)
    return {"base": built, "bot": [about_a_bot, *built]}.get(subject.kind, [subject.box])


def _to_be_placed(land: RecordedLand, dimension: str, box: Box, blocks: Grid, view: View) -> Grid:
    planned = np.zeros_like(blocks)
    for site in land.sites(dimension, view.events):
        plan = np.zeros_like(blocks)
        paste(plan, land.cells_of(site), np.subtract(site.low, box[0])[[1, 2, 0]])
        planned = np.where(plan != AIR, plan, planned)
    names = np.unique([model.name for model in land.palette.models], return_inverse=True)[1]
    vacant = land.palette.where(blocks, lambda model: model.is_vacant) | (blocks == UNSEEN)
    return np.where(vacant & (names[planned] != names[blocks]), planned, AIR).astype(np.uint16)


def _figures(view: View, dimension: str) -> Iterator[Figure]:
    here = [(bot, colour) for bot, colour in bots(view) if bot.dimension == dimension]
    crew = {bot.name for bot, _ in here if bot.name}
    for bot, _ in here:
        yield from (Figure(at, PLAYER, True) for name, at in bot.players.items() if name not in crew)
        for kind, at in bot.mobs:
            if kind != "player":
                yield Figure(at, MONSTER if is_monster(kind) else ANIMAL, upright=False)
    for bot, colour in here:
        if bot.state and bot.state.position:
            yield Figure(bot.state.position, colour, upright=True, pinned=True)


def is_monster(kind: str) -> bool:
    return (mob := load_rules().mobs.get(kind)) is not None and mob.hostile


def _about(cells: list[Cell]) -> Box:
    x, y, z = zip(*cells, strict=True)
    return (min(x), min(y), min(z)), (max(x), max(y), max(z))
