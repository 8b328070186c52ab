"""What the work in hand has set aside, so that skills and reflexes leave it be."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minebrain.world import Entity, Pos


@dataclass(slots=True)
class Quarry:
    """The blocks being mined, and how many more. Tools are saved for them."""

    blocks: tuple[str, ...] = ()
    left: int = 0
    renewable: bool = False  # more tools can be made on the spot, so none is saved


@dataclass(frozen=True, slots=True)
class Permit:
    """What an owner's order names, and the bot may therefore break or kill although it is someone's.

    It opens no protected area to digging, and never covers a player, a villager or a pet.
    """

    cells: frozenset[Pos] = frozenset()
    boxes: tuple[tuple[Pos, Pos], ...] = ()  # each by two opposite corners
    blocks: frozenset[str] = frozenset()  # if any are given, only these kinds in the cells and boxes
    mobs: frozenset[str] = frozenset()  # kinds
    entities: frozenset[int] = frozenset()
    portal: bool = False  # one may be lit inside a build

    def allows_block(self, at: Pos, name: str) -> bool:
        if not (self.cells or self.boxes) or (self.blocks and name not in self.blocks):
            return False
        spans = (zip(at, *box, strict=True) for box in self.boxes)
        return at in self.cells or any(all(min(a, b) <= n <= max(a, b) for n, a, b in span) for span in spans)

    def allows_mob(self, mob: Entity) -> bool:
        return mob.kind in self.mobs or mob.id in self.entities


@dataclass(frozen=True, slots=True)
class Reserved:
    items: frozenset[str] = frozenset()  # that the plan needs
    amounts: Mapping[str, int] = field(default_factory=dict)  # of those items; of any other, all that there is
    chests: frozenset[Pos] = frozenset()  # that the goal says to take from
    storing: frozenset[str] = frozenset()  # items that an owner has told it to put in a chest
    places: frozenset[str] = frozenset()  # that the goal's condition rests on
    gathering: frozenset[str] = frozenset()  # items being collected, of which none is used up
    props: frozenset[str] = frozenset()  # blocks to stand on for a moment, though they are needed
    spared: frozenset[str] = frozenset()  # tools that are not to be worn down, while there is another
    packed: frozenset[str] = frozenset()  # of the items, those that are the bot's own to wear
    permits: frozenset[Permit] = frozenset()
    quarry: Quarry | None = None
