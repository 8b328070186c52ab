"""How a builder gets within reach of its work, and where its blocks come from."""

from abc import ABC, abstractmethod
from collections.abc import Mapping

from minebrain.body import Body
from minebrain.building.layout import Layout
from minebrain.building.pieces import Click, Piece
from minebrain.world import Pos


class Footing(ABC):
    def __init__(self, body: Body, plan: Layout) -> None:
        self.body, self.plan = body, plan
        self.breached: list[Pos] = []  # the building's own blocks that were broken to get through, in order

    @abstractmethod
    def supply(self, item: str, wanted: Mapping[str, int]) -> str | None:
        """What to use for an item or a tag, if there is any. `wanted` is what the rest of the work takes."""

    @abstractmethod
    def spare_block(self) -> str | None:
        """For foundations and props."""

    @abstractmethod
    def take_in_hand(self, item: str) -> None: ...

    @abstractmethod
    def can_place(self, at: Pos, piece: Piece, click: Click) -> bool:
        """From where the bot is."""

    @abstractmethod
    def go_to_place(self, at: Pos, piece: Piece, click: Click, keep_free: Pos | None = None) -> None: ...

    @abstractmethod
    def go_to_break(self, at: Pos) -> None: ...

    @abstractmethod
    def can_break(self, at: Pos) -> bool:
        """From where the bot is."""

    @abstractmethod
    def go_to_unbuild(self, at: Pos) -> None:
        """Where the bot loses no way down when this scaffolding goes."""

    @abstractmethod
    def end_round(self) -> None: ...

    def leave(self) -> None:  # noqa: B027
        """When the work ends or has to wait for materials."""

    def highest_along_with(self, first: Pos) -> int:
        """The last layer that is worked on from the spot to which the bot went for this block."""
        return first.y

    def must_wait(self, at: Pos, left: Mapping[Pos, Piece]) -> bool:
        """Whether a piece here would hide one of those that are left."""
        return False

    def is_scaffold(self, at: Pos) -> bool:
        return self.body.memory.purpose_of(at, self.body.blocks.name(at)) == "scaffold"

    def is_over_the_site(self, at: Pos, margin: int = 0) -> bool:
        low, high = self.plan.low, self.plan.high
        beside = low.x - margin <= at.x <= high.x + margin and low.z - margin <= at.z <= high.z + margin
        return beside and at.y >= low.y
