"""The shape of the ground. A height is that of the feet of one who stands there."""

from minebrain.navigation.terrain import surface_height
from minebrain.world import AHEAD, Blocks, Pos

REACH = 24  # blocks in each direction
BUMP = 1  # a change of height that is not worth telling
MAX_STRETCHES = 3  # in a direction
MAP_STEPS = (-8, -4, 0, 4, 8)


def lie_of_the_land(blocks: Blocks, feet: Pos) -> str:
    """As in "grass_block at y 63; surface east: y 64 to x 5, y 70 to x 14, y 64 to x 24; else level"."""
    underfoot = f"{blocks.name(feet.offset(y=-1)) or 'unseen ground'} at y {feet.y - 1}"
    if (surface := _surface(blocks, feet.x, feet.z)) is not None and surface > feet.y + 2:
        return f"{underfoot}; covered, up to y {surface - 1}"
    slopes = []
    for facing, step in AHEAD.items():
        if len(stretches := _stretches(blocks, feet, step)) > 1:
            told = (f"y {height} to {'x' if step.x else 'z'} {end}" for height, end in stretches)
            slopes.append(f"{facing} {', '.join(told)}")
    if not slopes:
        return f"{underfoot}; level for {REACH} blocks"
    return f"{underfoot}; surface {'; '.join(slopes)}" + "; else level" * (len(slopes) < len(AHEAD))


def surface_map(blocks: Blocks, centre: Pos) -> str:
    rows = (
        f"z {centre.z + z}: " + " ".join(str(_surface(blocks, centre.x + x, centre.z + z) or "?") for x in MAP_STEPS)
        for z in MAP_STEPS
    )
    return f"Surface y at x {' '.join(str(centre.x + x) for x in MAP_STEPS)}, for {'; '.join(rows)}"


def _stretches(blocks: Blocks, feet: Pos, step: Pos) -> list[tuple[int, int]]:
    """Each height along a line, and the x or z at which it ends. Of a long slope, only the turning points."""
    stretches = [(feet.y, feet.x if step.x else feet.z)]
    for far in range(1, REACH + 1):
        x, z = feet.x + step.x * far, feet.z + step.z * far
        if (height := _surface(blocks, x, z)) is None:
            break
        last, end = stretches[-1][0], x if step.x else z
        goes_on = len(stretches) > 1 and (height - last) * (last - stretches[-2][0]) > 0
        if goes_on or abs(height - last) <= BUMP:
            stretches[-1] = (height if goes_on else last, end)
        elif len(stretches) == MAX_STRETCHES:
            break
        else:
            stretches.append((height, end))
    return stretches


def _surface(blocks: Blocks, x: int, z: int) -> int | None:
    return None if blocks.at(Pos(x, blocks.min_y, z)) is None else surface_height(blocks, x, z)
