"""Trackers that count items."""

from typing import Annotated

from pydantic import Field

from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, claim, tallied
from minebrain.rules.fields import ItemName
from minebrain.world import SLOTS

MAX_TRACKED = 100_000  # below the solver's limit, since it is asked for this on top of what is held
Count = Annotated[int, Field(ge=1, le=MAX_TRACKED)]


class Supply(Tracker):
    """A number of one item or tag."""

    item: ItemName
    count: Count = 1

    def title(self) -> str:
        return f"Get {self.count} {self.item.lstrip('#')}"

    def _counted(self, facts: Facts, have: int, what: str, credited: int) -> Reading:
        """A reading that claims `credited` new items, however they came, so that no later task counts them too."""
        names = facts.rules.members(self.item)
        claims = {**claim(facts, "gained", names, credited), **claim(facts, "crafted", names, credited)}
        return Reading.counted(have, self.count, what, claims)

    def dimension(self, facts: Facts) -> str | None:
        return None

    def _tallied(self, facts: Facts, page: str) -> int:
        return tallied(facts, page, facts.rules.members(self.item))


class Inventory(Supply):
    """That many are held."""

    type = "inventory"

    def read(self, facts: Facts) -> Reading:
        have = facts.rules.count(facts.seen.inventory, self.item) + facts.rules.count(facts.credit, self.item)
        had_before = max(have - self._tallied(facts, "gained"), 0)
        return self._counted(facts, have, self.item, self.count - had_before)

    def describe(self) -> str:
        return f"at least {self.count} {self.item} in the inventory"

    def demand(self, facts: Facts) -> Demand:
        return Demand(hold={self.item: max(self.count - facts.rules.count(facts.credit, self.item), 0)})

    def flaw(self, facts: Facts) -> str | None:
        stack = max((facts.rules.items[item].stack_size for item in facts.rules.members(self.item)), default=1)
        if self.count > SLOTS * stack:
            return f"an inventory holds at most {SLOTS * stack} {self.item}. Put them in a chest instead"
        return None


class Collect(Supply):
    """That many more were gained since the plan began."""

    type = "collect"

    def read(self, facts: Facts) -> Reading:
        return self._counted(facts, self._tallied(facts, "gained"), f"{self.item} gained", self.count)

    def describe(self) -> str:
        return f"{self.count} more {self.item} gained"

    def demand(self, facts: Facts) -> Demand:
        return Demand(gain={self.item: max(self.count - self._tallied(facts, "gained"), 0)})
