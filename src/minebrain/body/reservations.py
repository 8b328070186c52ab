"""What the work in hand has set aside, so that skills and reflexes leave it be."""

from dataclasses import dataclass

from minebrain.world import Pos


@dataclass(slots=True)
class Quarry:
    """The blocks being mined, and how many more. Tools are saved for them."""

    blocks: tuple[str, ...] = ()
    left: int = 0


@dataclass(frozen=True, slots=True)
class Reserved:
    items: frozenset[str] = frozenset()  # that the plan needs
    chests: frozenset[Pos] = frozenset()  # that the goal says to take from
    places: frozenset[str] = frozenset()  # that the goal's condition rests on
    gathering: frozenset[str] = frozenset()  # items being collected, of which none is used up
    quarry: Quarry | None = None
