"""One bot's part of the crew's goal."""

from collections.abc import Mapping
from dataclasses import dataclass

from minebrain.language.wording import read_back
from minebrain.planning.tracker import Tracker
from minebrain.planning.trackers import AllOf, Inventory


@dataclass(frozen=True, slots=True, eq=False)
class Assignment:
    brief: str
    tracker: Tracker
    actions: frozenset[str] | None = None  # None for all that the member is allowed
    by: str = "solver"
    from_owner: bool = False  # it is a part of an owner's very order, and lifts protection as that does
    pooled: bool = False  # a share of the materials, which shrinks and grows with what the others get
    member: str | None = None  # who is meant to do it; another does if that one cannot

    @classmethod
    def of(cls, tracker: Tracker, from_owner: bool = False) -> "Assignment":
        return cls(read_back(tracker), tracker, from_owner=from_owner)

    @classmethod
    def to_hold(cls, items: Mapping[str, int], actions: frozenset[str] | None = None) -> "Assignment":
        parts: list[Tracker] = [Inventory.model_construct(item=item, count=count) for item, count in items.items()]
        tracker = parts[0] if len(parts) == 1 else AllOf.model_construct(of=parts)
        return cls(read_back(tracker), tracker, actions, pooled=True)
