"""Right clicks."""

from collections import Counter
from typing import Self

from pydantic import model_validator

from minebrain.actions.arguments import Count, amounts, carried_of, exactly_one, partly
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.rules.fields import BlockName, ItemName, MobName
from minebrain.rules.knowledge import BLOCKS, ITEMS
from minebrain.skills.mining import find_block
from minebrain.skills.using import fill_bucket, use_on_block, use_on_mob
from minebrain.world import Cause, Failure, Pos


class UseOn(Action):
    """Use a bucket, shears, door or lever."""

    action_type = "use"
    guide = Guide(
        when="filling or pouring, milking, shearing, doors and levers; with gives, count is of that item",
        when_not="for chests, beds or hoes",
        examples=({"item": "bucket", "block": "water"}, {"item": "shears", "mob": "sheep", "count": 2}),
        mistake="naming no target",
        wrong={"item": "bucket"},
    )

    item: ItemName | None = None
    block: BlockName | None = None
    mob: MobName | None = None
    position: Coordinates | None = None
    count: Count = 1
    gives: ItemName | None = None

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        exactly_one(self, "block", "mob", "position")
        if self.item is None and (self.mob or self.block in BLOCKS.liquids or self.count > 1):
            raise ValueError("name the item to use, such as bucket or shears")
        return self

    def run(self, body: Body) -> str:
        before, at = Counter(body.seen.carried), None
        wanted = body.rules.members(self.gives) if self.gives else ()

        def gains() -> Counter[str]:
            return Counter(body.seen.carried) - before

        for uses in range(2 * self.count + 3):
            if (done := sum(gains()[item] for item in wanted) if wanted else uses) >= self.count:
                return self._outcome(body, at, gains())
            try:
                at = self._use(body, wanted)
            except Failure as failure:
                raise partly(failure, done, self.count, self.gives or "uses") from None
        raise Failure(Cause.REFUSED, f"that gave {amounts(gains())}, too little {self.gives}. Get it another way")

    def _use(self, body: Body, wanted: tuple[str, ...]) -> Pos | None:
        item = carried_of(body, self.item)[0] if self.item else None
        if item and self.mob:
            use_on_mob(body, item, self.mob, wanted)
            return None
        if item == ITEMS.bucket and self.block in BLOCKS.liquids:
            fill_bucket(body, self.block)
            return None
        at = Pos(*self.position) if self.position else find_block(body, self.block or "")
        if body.blocks.name(at) in BLOCKS.respawn_points:
            raise Failure(Cause.REFUSED, "a bed is for the sleep action. Use that")
        use_on_block(body, item, at)
        return at

    def _outcome(self, body: Body, at: Pos | None, gains: Counter[str]) -> str:
        if at is None:
            return f"used {self.item} on {self.mob or self.block} and got {amounts(gains)}"
        state = body.blocks.properties(at)
        words = [f", {key} {state[key]}" for key in ("open", "powered", "age") if key in state]
        return f"at {at} there is now {body.blocks.name(at)}{''.join(words[:1])}"
