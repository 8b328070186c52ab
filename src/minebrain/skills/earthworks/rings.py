"""A fence or a wall about a box. It follows the ground, and is nowhere low enough to be stepped over."""

from minebrain.skills.earthworks.land import ground_level
from minebrain.skills.earthworks.worksite import Stretch, Worksite, ahead, is_firm, steps
from minebrain.world import AHEAD, Blocks, Facing, Pos
from minebrain.world.cuboid import Cuboid

MAX_RISE = 3  # above its usual height, beside higher ground


def outline(inside: Cuboid) -> list[Pos]:
    """The cells just outside the box, clockwise."""
    (west, y, north), (east, _, south) = inside.low.offset(-1, 0, -1), inside.high.offset(1, 0, 1)
    return [
        *(Pos(x, y, north) for x in range(west, east)),
        *(Pos(east, y, z) for z in range(north, south)),
        *(Pos(x, y, south) for x in range(east, west, -1)),
        *(Pos(west, y, z) for z in range(south, north, -1)),
    ]


def side_towards(inside: Cuboid, at: Pos) -> Facing:
    beyond: dict[Facing, int] = {
        "south": at.z - inside.high.z,
        "north": inside.low.z - at.z,
        "west": inside.low.x - at.x,
        "east": at.x - inside.high.x,
    }
    return max(beyond, key=beyond.__getitem__)


def survey_ring(blocks: Blocks, inside: Cuboid, height: int, side: Facing, by: Pos | None = None) -> list[Pos]:
    """The gate's cell, and then those of the ring. What stands on the line already, such as a tree, is part of it."""
    posts = [ground_level(blocks, at) for at in outline(inside)]
    reach = [AHEAD[side].x * at.x + AHEAD[side].z * at.z for at in posts]
    row = [at for at, far in zip(posts, reach, strict=True) if far == max(reach)]
    ends = Cuboid.about(row)
    row = [at for at in row if at[::2] not in (ends.low[::2], ends.high[::2])]

    def awkwardness(at: Pos) -> tuple[int, int]:
        through = [at, *(ground_level(blocks, ahead(at, side, step)) for step in (1, -1))]
        blocked = sum(is_firm(blocks, cell) + is_firm(blocks, cell.offset(y=1)) for cell in through)
        return 4 * blocked + sum(abs(cell.y - at.y) for cell in through), steps(
            at, (by or ends.middle)._replace(y=at.y)
        )

    gate = min(row, key=awkwardness)
    start, cells = posts.index(gate), [gate]
    for post in posts[start + 1 :] + posts[:start]:
        highest = max(ground_level(blocks, ahead(post, way)).y for way in AHEAD)
        column = (post.offset(y=up) for up in range(height + min(max(highest - post.y, 0), MAX_RISE)))
        cells += [at for at in column if not is_firm(blocks, at)]
    return cells


def ring(cells: list[Pos], block: str, gate: str | None, side: Facing) -> Worksite:
    """With no gate, a gap is left. That is made first, so that the bot does not shut itself in."""
    way_in, *rest = cells
    entrance = Stretch((way_in.offset(y=1),), {way_in: gate}) if gate else Stretch((way_in.offset(y=1), way_in))
    posts: dict[tuple[int, int], dict[Pos, str]] = {}
    for at in rest:
        posts.setdefault(at[::2], {})[at] = block
    return Worksite((entrance, *(Stretch(lay=post) for post in posts.values())), gate=side)
