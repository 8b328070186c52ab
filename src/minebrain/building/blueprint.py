"""A blueprint: which piece belongs in which cell."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from minebrain.building.pieces import AIR, Piece, turned
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.rules.knowledge import BLOCKS
from minebrain.world import AHEAD, Pos

MAX_SIDE = 64
MAX_VOLUME = 100_000
MAX_BLOCKS = 16_000  # the bot remembers 20,000 of its own


@dataclass(frozen=True, eq=False)
class Blueprint:
    """x and z start at 0, and layer 0 stands on the ground. A cell that is not listed may hold anything."""

    cells: Mapping[Pos, Piece]
    spans: bool = False  # only its north and south ends rest on the ground, as a bridge's do

    @cached_property
    def size(self) -> Pos:
        """The width, the height above the ground, and the length."""
        return Pos(*(max(along) + 1 for along in zip(*self.cells, strict=True)))

    @cached_property
    def sunk(self) -> int:
        """How many layers lie in the ground."""
        return max(-min(at.y for at in self.cells), 0)

    @cached_property
    def digest(self) -> str:
        listing = sorted((*at, str(piece)) for at, piece in self.cells.items())
        return hashlib.sha256(repr((listing, self.spans)).encode()).hexdigest()[:16]

    def materials(self, rules: Rules) -> Counter[str]:
        """The items or tags that its blocks take. A block that no item places is listed under its own name."""
        items: Counter[str] = Counter()
        for piece, count in Counter(self.cells.values()).items():
            items.update(dict.fromkeys(piece.items(rules) if piece.needs_placing else (), count))
        return items

    @cached_property
    def has_water(self) -> bool:
        return any(piece.is_poured for piece in set(self.cells.values()))


def check_size(width: int, height: int, length: int) -> None:
    if max(width, height, length) > MAX_SIDE or width * height * length > MAX_VOLUME:
        raise BadInput(
            f"It is {width} wide, {length} long and {height} high. The limits are {MAX_SIDE} blocks a side and "
            f"{MAX_VOLUME:,} cells in all. Make it smaller, or split it."
        )


def check_blocks(count: int) -> None:
    if count > MAX_BLOCKS:
        raise BadInput(f"It has {count:,} blocks, and the limit is {MAX_BLOCKS:,}. Make it smaller, or split it.")


def drawn(rules: Rules, cells: Mapping[Pos, Piece], spans: bool = False) -> Blueprint:
    """The blueprint of these cells, moved to the origin, with both halves of every door, tall plant and bed."""
    if not (count := sum(not piece.is_air for piece in cells.values())):
        raise BadInput("It has no blocks. Add some.")
    check_blocks(count)
    whole = _with_both_halves(rules, cells)
    low, high = (Pos(*map(end, zip(*whole, strict=True))) for end in (min, max))
    check_size(high.x - low.x + 1, high.y - min(low.y, 0) + 1, high.z - low.z + 1)
    return Blueprint({at.offset(-low.x, 0, -low.z): whole[at] for at in sorted(whole)}, spans)


def ground_layer(rules: Rules, cells: Mapping[Pos, Piece]) -> int:
    """Which layer stands on the ground: the second if a door is in it, since the first is then a floor."""
    doors = [at.y for at, piece in cells.items() if piece.is_door(rules)]
    return int(min(doors, default=0) == 1)


def lowered(cells: Mapping[Pos, Piece], layers: int) -> dict[Pos, Piece]:
    return {at.offset(y=-layers): piece for at, piece in cells.items()}


def _with_both_halves(rules: Rules, cells: Mapping[Pos, Piece]) -> dict[Pos, Piece]:
    whole, paired = dict(cells), set[Pos]()

    def foot_first(at: Pos) -> tuple[bool, int, int]:
        ahead = AHEAD[cells[at].facing or "north"]
        return cells[at].comes_free, at.y, at.x * ahead.x + at.z * ahead.z

    def is_twofold(name: str) -> bool:
        return name.endswith(("_door", "_bed", "_fence_gate")) or name in BLOCKS.placing.tall_plants

    kinds = {piece for piece in set(cells.values()) if is_twofold(piece.like(rules).name)}
    for at in sorted((at for at, piece in cells.items() if piece in kinds), key=foot_first):
        piece, name = cells[at], cells[at].like(rules).name
        if at in paired:
            continue
        if piece.comes_free:
            raise BadInput(f"The {piece.block} at {at} lacks its other half. Draw all of it.")
        beside_walls = all(cells.get(at.offset(z=side), AIR).like(rules).solid for side in (-1, 1))
        facing = piece.facing or turned("north", beside_walls and not name.endswith("_bed"))
        if name not in BLOCKS.placing.tall_plants:
            piece = whole[at] = piece.having(facing=facing)
        if name.endswith("_gate"):
            continue
        upright = not name.endswith("_bed")
        second = at.offset(y=1) if upright else at.offset(*AHEAD[facing])
        if second in paired or cells.get(second, AIR).block not in (AIR.block, piece.block):
            raise BadInput(f"The {piece.block} at {at} also needs the cell {second}. Leave that free.")
        whole[at] = piece.having(half="lower") if upright else piece.having(part="foot")
        whole[second] = piece.having(half="upper") if upright else piece.having(part="head")
        paired.add(second)
    return whole
