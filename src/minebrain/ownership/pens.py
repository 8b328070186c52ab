"""Pens and fields: ground that an animal could not walk out of, and ground that is tilled."""

from minebrain.ownership.structure import BuiltStructure
from minebrain.ownership.survey import SIDES, BlockSurvey, Cell
from minebrain.ownership.walls import is_wall
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.world import Pos

WIDEST = 32  # blocks from where the search began
WIDEST_PASTURE = 96
LARGEST_POND = 300  # blocks of water
MAX_FIELD = 4000
DEEPEST_DROP = 3
_FURROWS = [(x * far, y, z * far) for far in (1, 2) for x, z in SIDES for y in (0, 1, -1)]  # across a ditch, too


def pen_about(survey: BlockSurvey, start: Cell) -> BuiltStructure | None:
    """The enclosure in which an animal with its feet in this cell would stand."""
    inside, stack = {start}, [start]
    barriers: set[Cell] = set()
    while stack:  # depth first, which leaves open land by the shortest way
        x, _, z = here = stack.pop()
        if max(abs(x - start[0]), abs(z - start[2])) > WIDEST:
            fenced = is_walled_in(survey, start, WIDEST_PASTURE)
            return _pen(survey, inside, barriers, whole=False) if fenced else None
        for dx, dz in SIDES:
            cell, passable = _step(survey, here, dx, dz)
            if not passable:
                barriers.add(cell)
            elif cell not in inside:
                inside.add(cell)
                stack.append(cell)
    return _pen(survey, inside, barriers, whole=True) if any(_is_built(survey, cell) for cell in barriers) else None


def _pen(survey: BlockSurvey, inside: set[Cell], barriers: set[Cell], *, whole: bool) -> BuiltStructure:
    gates = frozenset(Pos(*cell) for cell in barriers if survey[cell].entrance)
    return BuiltStructure("pen", frozenset(Pos(*cell) for cell in inside), gates, whole)


def _is_built(survey: BlockSurvey, at: Cell) -> bool:
    return survey[at].crafted or is_wall(survey, at)


def _step(survey: BlockSurvey, at: Cell, dx: int, dz: int) -> tuple[Cell, bool]:
    """Where a step leads, or else what is in its way. A gate is in the way even while it stands open."""
    x, y, z = at[0] + dx, at[1], at[2] + dz
    if (matter := survey[x, y, z]).solid:
        above = survey[x, y + 1, z]
        if matter.fence or matter.entrance or matter.name is None:
            return (x, y, z), False
        return ((x, y + 1, z) if above.crafted else (x, y, z), False) if above.solid else ((x, y + 1, z), True)
    for feet in range(y, y - DEEPEST_DROP - 1, -1):
        if (below := survey[x, feet - 1, z]).solid or below.name in BLOCKS.liquids:
            return ((x, feet - 1, z), False) if below.fence else ((x, feet, z), True)
    return (x, y, z), False


def is_walled_in(survey: BlockSurvey, at: Cell, within: int) -> bool:
    """Whether a straight walk ends at something built, in each of the four directions."""
    return all(_meets_fence(survey, at, dx, dz, within) for dx, dz in SIDES)


def _meets_fence(survey: BlockSurvey, at: Cell, dx: int, dz: int, within: int) -> bool:
    for _ in range(within):
        cell, passable = _step(survey, at, dx, dz)
        if not passable and ((built := _is_built(survey, cell)) or not survey[cell].log):  # past a tree
            return built
        at = cell
    return False


def is_pond(survey: BlockSurvey, start: Cell) -> bool:
    """Whether the water there is too little to be wild fishes' home."""
    water, queue = {start}, [Pos(*start)]
    for cell in queue:
        if len(water) > LARGEST_POND:
            return False
        beside = [each for each in cell.neighbours() if each not in water and survey[each].name in BLOCKS.watery]
        water.update(beside)
        queue += beside
    return True


def field_about(survey: BlockSurvey, soil: Pos) -> BuiltStructure | None:
    """The farmland that is joined to this block of it."""
    if survey[soil].name != FARMING.farmland:
        return None
    plots, queue = {soil}, [soil]
    for plot in queue:
        for step in _FURROWS if len(plots) < MAX_FIELD else ():
            if (at := plot.offset(*step)) not in plots and survey[at].name == FARMING.farmland:
                plots.add(at)
                queue.append(at)
    pen = pen_about(survey, soil.offset(y=1))
    gates = pen.entrances if pen else frozenset()
    return BuiltStructure("field", frozenset(plot.offset(y=1) for plot in plots), gates, len(plots) < MAX_FIELD)
