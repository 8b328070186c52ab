"""Tunnels, staircases and strip mines, from the cell where one stands before them."""

from minebrain.skills.earthworks.worksite import EARTH, Stretch, Worksite, above, across, ahead
from minebrain.world import Facing, Pos

BRANCH_EVERY = 3  # so that the two blocks between two branches are each seen from one
BRANCH = 8
_SIDEWAYS: dict[Facing, tuple[Facing, Facing]] = {
    "north": ("west", "east"),
    "south": ("east", "west"),
    "west": ("south", "north"),
    "east": ("north", "south"),
}


def tunnel(start: Pos, way: Facing, length: int, width: int = 1, height: int = 2, slope: int = 0) -> Worksite:
    """With a slope of -1 or 1 it is a staircase, and a block higher, for the head of one who jumps."""
    stretches = []
    for step in range(1, length + 1):
        row = [ahead(start, way, step, side, slope * step) for side in across(width)]
        dig = [at for feet in row for at in above(feet, height + abs(slope))]
        if slope > 0 and step == 1:
            dig.append(start.offset(y=height))
        stretches.append(Stretch(tuple(dig), {feet.offset(y=-1): EARTH for feet in row}, row[0]))
    return _lit(stretches)


def strip_mine(start: Pos, way: Facing, level: int, length: int) -> Worksite:
    """Stairs down to the level, and there a gallery with branches to both sides."""
    depth = max(start.y - level, 0)
    stretches = list(tunnel(start, way, depth, slope=-1).stretches)
    for step, stretch in enumerate(tunnel(ahead(start, way, depth, up=-depth), way, length).stretches, start=1):
        stretches.append(stretch)
        if stretch.stand and not step % BRANCH_EVERY:
            stretches += [each for side in _SIDEWAYS[way] for each in tunnel(stretch.stand, side, BRANCH).stretches]
    return _lit(stretches, veins=True)


def _lit(stretches: list[Stretch], *, veins: bool = False) -> Worksite:
    return Worksite(tuple(stretches), tuple(each.stand for each in stretches if each.stand), veins=veins)
