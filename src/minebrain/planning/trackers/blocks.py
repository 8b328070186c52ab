"""The tracker for one block of the world."""

from minebrain.actions import Action, MineAt, PlaceBlock, UseOn
from minebrain.body.reservations import Permit
from minebrain.body.safety import Coordinates
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker
from minebrain.rules.fields import BlockName
from minebrain.rules.knowledge import BLOCKS, FARMING, ITEMS
from minebrain.world import Pos

AIR = BLOCKS.airs[0]


class BlockAt(Tracker):
    """That block, or air, is at the position."""

    type = "block"

    block: BlockName
    position: Coordinates

    def read(self, facts: Facts) -> Reading:
        found = facts.blocks.name(at := Pos(*self.position))
        done = found in facts.rules.block_members(self.block) or (self.block == AIR and found in BLOCKS.airs)
        return Reading(done, float(done), f"{found or 'nothing in sight'} at {at}")

    def describe(self) -> str:
        return f"{self.block} is at {Pos(*self.position)}"

    def _item(self, facts: Facts) -> str | None:
        if self.block.startswith("#"):
            return self.block
        if self.block in ITEMS.made_with:
            return ITEMS.made_with[self.block]
        return next((item.name for item in facts.rules.items.values() if item.places == self.block), None)

    def demand(self, facts: Facts) -> Demand:
        if self.block == AIR or self.read(facts).done or not (item := self._item(facts)):
            return Demand()
        return Demand(hold={item: 1}) if self.block == FARMING.farmland else Demand(spend={item: 1})

    def _in_the_way(self, facts: Facts) -> Pos | None:
        at = Pos(*self.position)
        if self.block == FARMING.farmland:  # a hoe works only under air
            above = at.offset(y=1)
            return None if facts.blocks.name(above) in (AIR, None) else above
        there = facts.blocks.at(at)
        return at if self.block == AIR or (there and not there.replaceable) else None

    def suggest(self, facts: Facts) -> Action | None:
        if obstacle := self._in_the_way(facts):
            return MineAt.model_construct(position=list(obstacle))
        if (item := self._item(facts)) is None:
            return None
        action = UseOn if self.block in ITEMS.made_with else PlaceBlock
        return action.model_construct(item=item, position=self.position)

    def permits(self, facts: Facts) -> list[Permit]:
        return [Permit(cells=frozenset([Pos(*self.position)]))] if self.block == AIR else []

    def flaw(self, facts: Facts) -> str | None:
        found = facts.blocks.name(at := Pos(*self.position))
        if self.block == FARMING.farmland and found and found not in (*FARMING.tilled, FARMING.farmland):
            return f"{found} is at {at}, and only dirt and grass can be tilled"
        return outside_the_world(at, facts)


def outside_the_world(at: Pos, facts: Facts) -> str | None:
    low, high = facts.blocks.min_y, facts.blocks.max_y
    return None if low <= at.y <= high else f"the world's heights are {low} to {high}"
