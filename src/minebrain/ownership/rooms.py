"""Buildings: the air under a roof, found from a door or a bed, or from thin walls on three sides."""

from collections.abc import Iterable, Iterator

from minebrain.ownership.structure import BuiltStructure
from minebrain.ownership.survey import SIDES, BlockSurvey, Cell
from minebrain.ownership.walls import THICKEST, faces
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import FACES, Pos

MAX_ROOM = 5000  # cells of air
WIDEST = 24  # blocks from where the search began
FABRIC = 3  # how far walls and eaves reach from the air inside
ROOF = 5
FOUNDATION = 2
_NEAR = [(x, z) for x in range(-FABRIC, FABRIC + 1) for z in range(-FABRIC, FABRIC + 1)]
# From a block of a wall, a corner or a roof to the air inside.
_INWARDS = [(0, 0)] + [
    (x * far, z * far) for far in range(1, THICKEST + 1) for x in (-1, 0, 1) for z in (-1, 0, 1) if x or z
]


def building_from(survey: BlockSurvey, starts: Iterable[Cell]) -> BuiltStructure | None:
    """The rooms that these cells lie in, with those behind their doors."""
    inside: set[Cell] = set()
    doors: set[Cell] = set()
    whole, waiting = True, list(starts)
    for start in waiting:
        if start in inside or survey[start].solid or survey.roof_over(start) is None:
            continue
        air, ways, ended = _flood(survey, start)
        inside |= air
        if not (whole := ended and len(inside) <= MAX_ROOM):
            doors |= ways
            break
        waiting += [beside for door in ways - doors for beside in Pos(*door).neighbours()]
        doors |= ways
    if not inside:
        return None
    entrances = (Pos(x, y, z) for x, y, z in doors if survey[x, y - 1, z].name != survey[x, y, z].name)
    return BuiltStructure("building", frozenset(Pos(*cell) for cell in inside), frozenset(entrances), whole)


def _flood(survey: BlockSurvey, start: Cell) -> tuple[set[Cell], set[Cell], bool]:
    """The sheltered air that is joined to the cell, its doors, and whether that is all of it."""
    air: set[Cell] = set()
    doors: set[Cell] = set()
    queue, queued, ended = [start], {start}, True
    for x, y, z in queue:
        if len(air) > MAX_ROOM or max(abs(x - start[0]), abs(y - start[1]), abs(z - start[2])) > WIDEST:
            ended = False
            continue
        around = [(x + dx, y + dy, z + dz) for dx, dy, dz in FACES]
        onward = [cell for cell in around if not survey[cell].solid]
        if any(survey.roof_over(cell) is None for cell in onward):  # a window, or the shade of the eaves
            continue
        air.add((x, y, z))
        doors.update(cell for cell in around if survey[cell].entrance)
        # The bot's own mine is no part of the house that it starts from.
        queue += (new := [cell for cell in onward if cell not in queued and cell not in survey.dug])
        queued.update(new)
    return air, doors, ended


def is_part_of(building: BuiltStructure, at: Pos) -> bool:
    """Whether the cell is in the building's walls, roof or floor."""
    (x, y, z), low, high = at, building.low, building.high
    if not (low.x - FABRIC <= x <= high.x + FABRIC and low.z - FABRIC <= z <= high.z + FABRIC):
        return False
    for dx, dz in _NEAR:
        if span := building.columns.get((x + dx, z + dz)):
            under = FOUNDATION if max(abs(dx), abs(dz)) <= 1 else 0
            if span[0] - under <= y <= span[1] + ROOF:
                return True
    return False


def air_beside(survey: BlockSurvey, at: Cell) -> Iterator[Cell]:
    """Where a room would be, if this block were its floor, its wall or its roof."""
    x, y, z = at
    cells = [(x, y + 1, z)]
    if _stands_proud(survey, at):
        cells += [(x + dx, y - down, z + dz) for down in range(ROOF) for dx, dz in _INWARDS]
    return (cell for cell in cells if survey[cell].was_open)


def _stands_proud(survey: BlockSurvey, at: Cell) -> bool:
    """It has air under it, or lies in an upright face. Most of the land does neither."""
    x, y, z = at
    if any(survey[x, y - down, z].was_open for down in range(1, ROOF)):
        return True
    tall = survey[x, y + 1, z].solid
    return any(
        survey[x + dx, y, z + dz].was_open and (tall or survey[x + dx, y - 1, z + dz].was_open) for dx, dz in SIDES
    )


def is_in_hut(survey: BlockSurvey, at: Cell) -> bool:
    """A thin roof, and thin walls on three sides or more. A cave or an overhang has the hill behind it."""
    x, floor, z = at
    if survey[at].name in BLOCKS.watery:  # a frozen lake has a thin roof too
        return False
    if (roof := survey.roof_over(at)) is None or not survey[x, roof, z].masonry:
        return False
    if not any(survey[x, roof + up, z].was_open for up in range(1, ROOF + 1)):
        return False
    while floor > at[1] - WIDEST and not survey[x, floor - 1, z].solid:
        floor -= 1
    missing = 0
    for dx, dz in SIDES:
        missing += not any(_meets_wall(survey, (x, y, z), dx, dz) for y in range(floor, min(floor + 3, roof)))
        if missing > 1:
            return False
    return roof - floor >= 2


def _meets_wall(survey: BlockSurvey, at: Cell, dx: int, dz: int) -> bool:
    x, y, z = at
    for far in range(1, WIDEST):
        if (matter := survey[cell := (x + dx * far, y, z + dz * far)]).solid:
            high = survey[cell[0], y + 1, cell[2]].solid
            return matter.masonry and high and faces(survey, cell, dx, dz) is not None
        if survey.roof_over(cell) is None:
            break
    return False
