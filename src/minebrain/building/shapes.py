"""Drawing a building with a few shapes. The built-in blueprints and a model's designs are both made so."""

from collections.abc import Iterator
from itertools import product

from minebrain.building.pieces import AIR, Piece, variety
from minebrain.rules import Rules
from minebrain.world import Pos

Corner = tuple[int, int, int]


class Drawing:
    """Each shape lies between two opposite corners, both included, and is drawn over the earlier ones."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.cells: dict[Pos, Piece] = {}

    def box(self, a: Corner, b: Corner, piece: Piece) -> None:
        self.cells |= dict.fromkeys(_between(a, b), piece)

    def walls(self, a: Corner, b: Corner, piece: Piece) -> None:
        """The four sides, with air between them where nothing is drawn yet."""
        for at in _between(a, b):
            if at.x in (a[0], b[0]) or at.z in (a[2], b[2]):
                self.cells[at] = piece
            else:
                self.cells.setdefault(at, AIR)

    def roof(self, a: Corner, b: Corner, piece: Piece, eaves: bool = False) -> None:
        """A gable roof over the area, from the lower corner's height up, with its ridge along the longer side."""
        (west, east), (base, _), (north, south) = (sorted(pair) for pair in zip(a, b, strict=True))
        turned = east - west > south - north
        (left, right), (front, back) = ((north, south), (west, east)) if turned else ((west, east), (north, south))
        stairs, slab = (variety(self.rules, piece.block, shape) for shape in ("stairs", "slab"))
        overhang = int(eaves and stairs is not None)
        for across, along in product(range(left - overhang, right + overhang + 1), range(front, back + 1)):
            rise = min(across - left, right - across)
            x, z = (along, across) if turned else (across, along)
            for y in range(base, base + rise):
                if along in (front, back) or (stairs is None and y == base + rise - 1):
                    self.cells[Pos(x, y, z)] = piece
                else:
                    self.cells.setdefault(Pos(x, y, z), AIR)
            if across - left == right - across:
                top = Piece(slab).having(type="bottom") if slab else piece
            else:
                rising = ("south", "north") if turned else ("east", "west")
                facing = rising[across - left > right - across]
                top = Piece(stairs).having(facing=facing, half="bottom") if stairs else piece
            self.cells[Pos(x, base + rise, z)] = top


def _between(a: Corner, b: Corner) -> Iterator[Pos]:
    return (Pos(*at) for at in product(*(range(min(pair), max(pair) + 1) for pair in zip(a, b, strict=True))))
