"""The shape of a nether portal, as the game judges it."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from typing import Literal

from minebrain.rules.knowledge import PORTALS
from minebrain.world.cuboid import Cuboid
from minebrain.world.geometry import Pos

Axis = Literal["x", "z"]
NameAt = Callable[[Pos], str | None]

AXES: tuple[Axis, ...] = ("x", "z")


@dataclass(frozen=True, slots=True)
class PortalFrame:
    """Where a portal stands, or is to. The sizes are those of its inside."""

    corner: Pos  # the lowest cell of the inside
    axis: Axis  # along which it is wide
    width: int = PORTALS.widths.start
    height: int = PORTALS.heights.start

    def cell(self, along: int, up: int, out: int = 0) -> Pos:
        return self.corner.offset(along, up, out) if self.axis == "x" else self.corner.offset(out, up, along)

    @property
    def inside(self) -> list[Pos]:
        return [self.cell(along, up) for up, along in product(range(self.height), range(self.width))]

    @property
    def rim(self) -> list[Pos]:
        """The cells that must be obsidian, from the bottom up."""
        sides = [self.cell(along, up) for up in range(self.height) for along in (-1, self.width)]
        bottom, top = ([self.cell(along, up) for along in range(self.width)] for up in (-1, self.height))
        return bottom + sides + top

    @property
    def corners(self) -> list[Pos]:
        """They may be anything."""
        return [self.cell(along, up) for up in (-1, self.height) for along in (-1, self.width)]

    @property
    def box(self) -> Cuboid:
        return Cuboid(self.cell(-1, -1), self.cell(self.width, self.height))

    def gaps(self, name_at: NameAt) -> list[Pos]:
        return [at for at in self.rim if name_at(at) != PORTALS.frame]

    def is_lit(self, name_at: NameAt) -> bool:
        return all(name_at(at) == PORTALS.block for at in self.inside)


def frame_about(name_at: NameAt, at: Pos) -> PortalFrame | None:
    """The whole frame that the cell is inside of, if nothing is in its way."""

    def run(start: Pos, step: Pos) -> int:
        """How many hollow cells follow one another from there."""
        cells = (start.offset(step.x * n, step.y * n, step.z * n) for n in range(PORTALS.heights.stop))
        return next((n for n, cell in enumerate(cells) if name_at(cell) not in PORTALS.hollow), PORTALS.heights.stop)

    if not (fall := run(at, Pos(0, -1, 0))):
        return None
    for axis, (x, z) in zip(AXES, ((1, 0), (0, 1)), strict=True):
        back = run(foot := at.offset(y=1 - fall), Pos(-x, 0, -z)) - 1
        corner = foot.offset(-x * back, 0, -z * back)
        frame = PortalFrame(corner, axis, run(corner, Pos(x, 0, z)), run(corner, Pos(0, 1, 0)))
        fits = frame.width in PORTALS.widths and frame.height in PORTALS.heights
        if fits and not frame.gaps(name_at) and all(name_at(cell) in PORTALS.hollow for cell in frame.inside):
            return frame
    return None
