"""A blueprint on a site: what belongs where in the world, how the world differs, and what mending that takes."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from minebrain.body.memory import Memory, Site
from minebrain.building.blueprint import Blueprint
from minebrain.building.pieces import AIR, Piece
from minebrain.rules import Block, Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import Blocks, Pos, SectionKey

FILL = Piece("dirt")  # what foundations and scaffolding are made of, for want of other spare blocks
MAX_FOUNDATION = 8  # blocks deep
REACHED_FROM_THE_GROUND = 6  # layers
ARMS_LENGTH = 3
WIDE = 12  # blocks each way
MAX_LOAD = 768  # blocks fetched at a time, which leaves room for their ingredients
MAX_KINDS = 12
MAX_BUCKETS = 6  # filled at a time; between two sources, water makes a third
_UNLOADED = 0xFFFF  # in place of a state

_Fault = tuple[bool, str | None]  # whether the piece is still to be placed, and what is in its way
_RIGHT: _Fault = (False, None)


class Layout:
    """The site's origin is the middle of the building, at the height of the feet of one who stands there."""

    def __init__(self, blueprint: Blueprint, site: Site) -> None:
        self.blueprint, self.site = blueprint, site
        turned = {piece: piece.turned(site.turns) for piece in set(blueprint.cells.values())}
        self.cells = {self.place(at): turned[piece] for at, piece in blueprint.cells.items()}
        self.low, self.high = (Pos(*map(end, zip(*self.cells, strict=True))) for end in (min, max))
        # The cell under each column that rests on the ground.
        self.footings = [self.place(at) for at in footings(blueprint)]
        for step in site.way:
            self.footings.append(step.offset(y=-1))
            self.cells = {step.offset(y=rise): AIR for rise in range(3)} | self.cells
        self.cells = dict.fromkeys(site.razed, AIR) | self.cells
        for at in site.spared:
            self.cells.pop(at, None)

    @property
    def grounds(self) -> dict[Pos, Pos]:
        """The boxes of ground under and about it and its way, by their lowest and highest corners."""
        origin, low, high = self.site.origin, self.low, self.high
        boxes = {step.offset(-2, -3, -2): step.offset(2, -1, 2) for step in self.site.way}
        return boxes | {Pos(low.x - 2, low.y - 3, low.z - 2): Pos(high.x + 2, origin.y - 1, high.z + 2)}

    @cached_property
    def cell_reader(self) -> "CellReader":
        return CellReader(list(self.cells))

    @cached_property
    def entries(self) -> list[tuple[Pos, Piece]]:
        return list(self.cells.items())

    @cached_property
    def footing_reader(self) -> "CellReader":
        return CellReader(self.footings)

    @cached_property
    def pieces(self) -> tuple[list[Piece], NDArray[np.intp]]:
        """The kinds of piece, and each cell's among them."""
        kinds: dict[Piece, int] = {}
        numbers = [kinds.setdefault(piece, len(kinds)) for piece in self.cells.values()]
        return list(kinds), np.array(numbers, np.intp)

    @cached_property
    def _footing_heights(self) -> dict[tuple[int, ...], int]:
        return {at[::2]: at.y for at in self.footings}

    def rests_on(self, at: Pos) -> bool:
        return at.y <= self._footing_heights.get(at[::2], at.y - 1)

    def hides(self, at: Pos) -> bool:
        """Whether the column is too far in to be reached from beside the building."""
        return min(at.x - self.low.x, at.z - self.low.z, self.high.x - at.x, self.high.z - at.z) > ARMS_LENGTH

    def place(self, at: Pos) -> Pos:
        return self.site.origin.offset(*placed(self.blueprint, at, self.site.turns))


class CellReader:
    """Reads the same cells again and again, a section at a time."""

    def __init__(self, cells: list[Pos]) -> None:
        self.cells = cells
        found: dict[SectionKey, list[tuple[int, int]]] = defaultdict(list)
        for number, (x, y, z) in enumerate(cells):
            found[x >> 4, y >> 4, z >> 4].append((number, (y & 15) << 8 | (z & 15) << 4 | x & 15))
        self._by_section = {key: np.array(pairs).T.copy() for key, pairs in found.items()}

    def states(self, blocks: Blocks) -> NDArray[np.intp]:
        states = np.full(len(self.cells), _UNLOADED, np.intp)
        for key, (numbers, places) in self._by_section.items():
            if (section := blocks.section(key)) is not None:
                states[numbers] = section.take(places)
        return states


@lru_cache(maxsize=8)
def layout(blueprint: Blueprint, site: Site) -> Layout:
    return Layout(blueprint, site)


def is_wide(blueprint: Blueprint) -> bool:
    return min(blueprint.size[::2]) >= WIDE and blueprint.sunk <= 1


def placed(blueprint: Blueprint, at: Pos, turns: int) -> Pos:
    """Where a cell of the blueprint lies from the origin."""
    x, z = at.x - blueprint.size.x // 2, at.z - blueprint.size.z // 2
    for _ in range(turns):
        x, z = -z, x
    return Pos(x, at.y, z)


@lru_cache(maxsize=8)
def footings(blueprint: Blueprint) -> list[Pos]:
    lowest: dict[tuple[int, int], int] = {}
    for x, y, z in blueprint.cells:
        if y <= 0 and (not blueprint.spans or z in (0, blueprint.size.z - 1)):
            lowest[x, z] = min(y, lowest.get((x, z), 0))
    return [Pos(x, y - 1, z) for (x, z), y in lowest.items()]


@dataclass(frozen=True, slots=True)
class SiteDiff:
    missing: dict[Pos, Piece]  # what is still to be placed
    holes: list[Pos]  # in the foundation
    in_the_way: dict[Pos, str]

    @property
    def faults(self) -> int:
        return len(self.missing) + len(self.holes) + len(self.in_the_way)


def survey(plan: Layout, blocks: Blocks, memory: Memory) -> SiteDiff:
    """Where the chunks are not loaded, the bot goes by what it remembers placing."""
    rules, found = blocks.rules, _faulty_cells(plan, blocks, memory)
    for at, name in list(found.in_the_way.items()) if plan.site.finished else ():
        if plan.cells[at].is_air and memory.purpose_of(at, name) == "kept":
            del found.in_the_way[at]  # furniture
    states = plan.footing_reader.states(blocks).tolist()
    loose = {state for state in set(states) - {_UNLOADED} if not _bears(rules.states.blocks[state])}
    for top in (top for top, state in zip(plan.footings, states, strict=True) if state in loose):
        if top.offset(y=1) in memory.placed and _bears(blocks.state_at(*top.offset(y=1)).block) and plan.hides(top):
            continue  # a hollow under a floor that is laid, such as a creeper leaves, can be neither seen nor reached
        for at in (top.offset(y=-depth) for depth in range(MAX_FOUNDATION)):
            if (block := blocks.at(at)) is None or _bears(block):
                break
            found.holes.append(at)
            if not _gives_way(blocks, at):
                found.in_the_way[at] = block.name
    return found


def _faulty_cells(plan: Layout, blocks: Blocks, memory: Memory) -> SiteDiff:
    """A building is surveyed at every report, so one cell answers for all that have its piece and its state."""
    cells, (kinds, numbers), states = plan.cell_reader.cells, plan.pieces, plan.cell_reader.states(blocks)
    air = kinds.index(AIR) if AIR in kinds else -1
    asked = np.flatnonzero((states != blocks.rules.blocks[AIR.block].id) | (numbers != air))
    pairs, firsts, groups = np.unique(numbers[asked] << 16 | states[asked], return_index=True, return_inverse=True)
    verdicts = [
        _RIGHT if pair & _UNLOADED == _UNLOADED else _fault(plan, blocks, cells[at], kinds[pair >> 16])
        for pair, at in zip(pairs.tolist(), asked[firsts].tolist(), strict=True)
    ]
    lacking = asked[np.array([is_missing for is_missing, _ in verdicts], bool)[groups]]
    blocked = np.array([obstacle is not None for _, obstacle in verdicts], bool)[groups]
    obstacles = zip(asked[blocked].tolist(), groups[blocked].tolist(), strict=True)
    found = SiteDiff(
        dict(map(plan.entries.__getitem__, lacking.tolist())),
        [],
        {cells[number]: verdicts[group][1] or "" for number, group in obstacles},
    )
    for number in () if plan.site.finished else np.flatnonzero(states == _UNLOADED).tolist():
        at, piece = plan.entries[number]
        if piece.needs_placing and at not in memory.placed:
            found.missing[at] = piece
    for at in [at for at, entry in memory.placed.items() if entry[1] == "scaffold" and at in plan.cells]:
        if blocks.at(at):
            is_missing, obstacle = _fault(plan, blocks, at, plan.cells[at], is_scaffold=True)
            found.missing.update({at: plan.cells[at]} if is_missing else {})
            found.in_the_way.update({at: obstacle} if obstacle else {})
    return found


def _fault(plan: Layout, blocks: Blocks, at: Pos, piece: Piece, is_scaffold: bool = False) -> _Fault:
    block = blocks.state_at(*at).block
    if piece.is_air and (block.name == AIR.block or (plan.blueprint.has_water and _flows(blocks, at))):
        return _RIGHT
    if piece.is_air and block.name in BLOCKS.layered and not _gives_way(blocks, at):
        return False, block.name  # deep snow hides the floor, and is too high for a doorway
    if piece.is_met_by(block, blocks.rules) and piece.is_turned_right(blocks, at) and not is_scaffold:
        return _RIGHT
    in_the_way = piece.is_air or not _gives_way(blocks, at) or block.name in BLOCKS.placing.clinging
    return piece.needs_placing, block.name if in_the_way else None


def _bears(block: Block) -> bool:
    return block.solid and not block.name.endswith("_leaves")


def _gives_way(blocks: Blocks, at: Pos) -> bool:
    state = blocks.state(at)
    return state is not None and state.replaceable


def _flows(blocks: Blocks, at: Pos) -> bool:
    return blocks.name(at) in BLOCKS.placing.poured and blocks.properties(at).get("level") != "0"


@lru_cache(maxsize=8)
def unbegun(blueprint: Blueprint) -> SiteDiff:
    """How things stand before there is a site."""
    return SiteDiff({at: piece for at, piece in blueprint.cells.items() if piece.needs_placing}, [], {})


def bill(rules: Rules, blueprint: Blueprint, found: SiteDiff) -> dict[str, int]:
    """The next load of materials, from the ground up, with the foundation and the scaffolding."""
    items: Counter[str] = Counter()
    for count, at in enumerate(sorted(found.missing, key=lambda at: (found.missing[at].is_poured, at.y))):
        needed = (piece := found.missing[at]).items(rules)
        if count >= MAX_LOAD or (needed[0] not in items and len(items) >= MAX_KINDS):
            break
        if not (piece.is_poured and items[needed[0]] >= MAX_BUCKETS):
            items.update(needed)
    items[FILL.block] += min(len(found.holes), MAX_LOAD // 3)
    if found.missing:
        items[FILL.block] += scaffolding_for(rules, blueprint)
    return dict(+items)


@lru_cache(maxsize=8)
def scaffolding_for(rules: Rules, blueprint: Blueprint) -> int:
    """Blocks for a pillar or two to stand on, and for props to place against."""
    cells, height = blueprint.cells, blueprint.size.y
    held = {at for at in cells if at.y < 0}
    solid = {at for at, piece in cells.items() if not piece.is_air}
    waiting = sorted(solid - held, key=lambda at: at.y)
    for at in waiting:  # each block that gets a hold offers one to its neighbours
        against = (at.offset(*click.step) for click in cells[at].clicks(rules))
        if at not in held and any(cell in held or cell.y < 0 for cell in against):
            held.add(at)
            waiting += [cell for cell in at.neighbours() if cell in solid and cell not in held]
    props = 8 if solid - held else 0
    return props + (2 * height if height > REACHED_FROM_THE_GROUND else 0)
