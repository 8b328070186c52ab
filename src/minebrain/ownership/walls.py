"""Walls and paths of natural blocks, which give themselves away by being thin and straight."""

from minebrain.ownership.survey import SIDES, BlockSurvey, Cell
from minebrain.rules.knowledge import BLOCKS, FARMING

THICKEST = 2
HIGHEST = 12
SHORTEST = 5
SHORTEST_LINE = 8  # of a kerb or a path
WIDEST_GAP = 2  # a window or a gateway
WIDEST_PATH = 3
_AXES = SIDES[:2]


def faces(survey: BlockSurvey, at: Cell, dx: int, dz: int) -> tuple[int, int] | None:
    """The steps back and forth to the open air, if the block is part of something thin in this direction."""
    x, y, z = at
    for ahead in range(1, THICKEST + 1):
        if survey[x + dx * ahead, y, z + dz * ahead].was_open:
            for back in range(1, THICKEST + 2 - ahead):
                if survey[x - dx * back, y, z - dz * back].was_open:
                    return back, ahead
            break
    return None


def is_wall(survey: BlockSurvey, at: Cell) -> bool:
    """Whether the block lies in the run of a free-standing wall, or stands on one as a battlement does."""
    x, top, z = at
    if not survey[at].masonry or survey[at].name in BLOCKS.ownership.heaped:
        return False
    for dx, dz in _AXES:
        for y in range(top, top - HIGHEST, -1):
            if not survey[x, y, z].solid or (sides := faces(survey, (x, y, z), dx, dz)) is None:
                break
            if _runs_on(survey, (x, y, z), dx, dz, sides):
                return True
    return False


def adjoins_wall(survey: BlockSurvey, at: Cell) -> bool:
    """A wall itself, the ground under it, or a corner."""
    x, y, z = at
    if is_wall(survey, at) or is_wall(survey, (x, y + 1, z)):
        return True
    return any(
        is_wall(survey, (x + dx, y, z + dz))
        or (survey[x + dx, y, z + dz].masonry and is_wall(survey, (x + 2 * dx, y, z + 2 * dz)))
        for dx, dz in SIDES
    )


def _runs_on(survey: BlockSurvey, at: Cell, dx: int, dz: int, sides: tuple[int, int]) -> bool:
    def open_faces(x: int, y: int, z: int) -> int:
        if not survey[x, y, z].masonry:
            return 0
        back, ahead = (x - dx * sides[0], y, z - dz * sides[0]), (x + dx * sides[1], y, z + dz * sides[1])
        return survey[back].was_open + survey[ahead].was_open

    x, y, z = at
    name = survey[at].name
    laid = name not in BLOCKS.ownership.topsoil and name != survey[x, y - 1, z].name and survey[x, y - 1, z].solid
    high = thin = low = 0
    for way in (1, -1):
        gap = 0
        for step in range(way < 0, SHORTEST_LINE):
            a, c = x + dz * step * way, z + dx * step * way
            if not (bare := open_faces(a, y, c)):
                if (gap := gap + 1) > WIDEST_GAP:
                    break
                continue
            second = max(open_faces(a, y + 1, c), open_faces(a, y - 1, c))
            gap, high, thin = 0, high + bool(second), thin + (bare == second == 2)
            low += laid and bare == 2 and survey[a, y, c].name == name
    return (high >= SHORTEST and thin >= 3) or low >= SHORTEST_LINE - 2 * bool(high)


def is_path(survey: BlockSurvey, at: Cell) -> bool:
    """Whether the block lies in a straight strip that is set into the turf, or at a bend of one."""
    x, y, z = at
    name = survey[at].name
    if name in FARMING.soils or name in BLOCKS.ownership.never_masonry or not survey[x, y + 1, z].was_open:
        return False
    bends = ((x + dx * far, y, z + dz * far) for far in range(WIDEST_PATH + 1) for dx, dz in (SIDES if far else _AXES))
    return any(survey[cell].name == name and _is_strip(survey, cell, *axis) for cell in bends for axis in _AXES)


def _is_strip(survey: BlockSurvey, at: Cell, dx: int, dz: int) -> bool:
    name, y = survey[at].name, at[1]

    def verges(x: int, z: int) -> tuple[int, ...] | None:
        found = []
        for way in (1, -1):
            across = (survey[x + dx * far * way, y, z + dz * far * way].name for far in range(WIDEST_PATH + 1))
            far, other = next(((far, other) for far, other in enumerate(across) if other != name), (0, None))
            if not far or other not in FARMING.soils:
                return None
            found.append(far)
        return tuple(found) if sum(found) <= WIDEST_PATH + 1 and not survey[x, y + 1, z].solid else None

    if (edges := verges(at[0], at[2])) is None:
        return False
    steps = range(1 - SHORTEST_LINE, SHORTEST_LINE)
    return sum(verges(at[0] + dz * step, at[2] + dx * step) == edges for step in steps) >= SHORTEST_LINE - 1
