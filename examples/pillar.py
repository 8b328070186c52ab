"""An extension: one action and one tracker. `minebrain run examples/pillar.toml` plays it."""

from pydantic import Field

from minebrain import Action, ActionFailed, Body, Demand, Facts, ItemName, Pos, Reading, Tracker, run_action


class RaisePillar(Action):
    """Stack held blocks into a pillar at a position."""

    action_type = "raise_pillar"

    item: ItemName
    position: list[int] = Field(min_length=3, max_length=3)
    height: int = Field(3, ge=1, le=4)

    def run(self, body: Body) -> str:
        foot = Pos(*self.position)
        missing = [foot.offset(y=up) for up in range(self.height) if body.blocks.name(foot.offset(y=up)) != self.item]
        if body.seen.inventory.get(self.item, 0) < len(missing):
            raise ActionFailed(f"it takes {len(missing)} {self.item}. Get them first")
        for cell in missing:
            run_action(body, "place_block", item=self.item, position=cell)
        return f"raised a pillar at {foot}"


class Pillar(Tracker):
    """A pillar stands two blocks east of where the goal was given."""

    type = "pillar"

    item: ItemName
    height: int = Field(3, ge=1, le=4)

    def read(self, facts: Facts) -> Reading:
        return Reading.counted(self._standing(facts), self.height, f"{self.item} in the pillar")

    # With the next two, the solver gathers the blocks and the offline brain needs no model.
    def demand(self, facts: Facts) -> Demand:
        return Demand(spend={self.item: self.height - self._standing(facts)})

    def suggest(self, facts: Facts) -> dict[str, object]:
        foot = list(facts.origin.offset(x=2))
        return {"action_type": "raise_pillar", "item": self.item, "position": foot, "height": self.height}

    def _standing(self, facts: Facts) -> int:
        return sum(facts.blocks.name(facts.origin.offset(x=2, y=up)) == self.item for up in range(self.height))
