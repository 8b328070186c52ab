"""A day's odd jobs: giving, waiting, using things, farming and sleeping."""

from collections import Counter
from typing import Self

from pydantic import Field, field_validator, model_validator

from minebrain.actions.arguments import Count, PlayerName, amounts, carried_of, exactly_one, lot_of, partly
from minebrain.actions.base import Action, Guide
from minebrain.actions.moving import go_to_position
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.rules.fields import BlockName, ItemName, MobName
from minebrain.rules.knowledge import BLOCKS, FARMING
from minebrain.skills import farming
from minebrain.skills.giving import give
from minebrain.skills.mining import find_block
from minebrain.skills.seeking import pass_time
from minebrain.skills.survival.sleeping import sleep
from minebrain.skills.using import fill_bucket, use_on_block, use_on_mob
from minebrain.text import listed
from minebrain.world import TICKS_PER_DAY, TICKS_PER_SECOND, Cause, Failure, Pos

MAX_WAIT = TICKS_PER_DAY // TICKS_PER_SECOND


class Give(Action):
    """Take held items to a player."""

    action_type = "give"
    guide = Guide(
        when="a player should have them",
        when_not="before you hold them",
        examples=({"player": "Alex", "item": "torch", "count": 16}, {"player": "Steve", "item": "bread"}),
        mistake="naming no player",
        wrong={"item": "bread"},
    )

    player: PlayerName
    item: ItemName
    count: Count = 1

    def run(self, body: Body) -> str:
        carried_of(body, self.item)
        lot = lot_of(body, body.seen.carried, self.item, self.count)
        given = give(body, self.player, lot)
        if given.total() >= self.count:
            return f"{self.player} picked up {amounts(given)}"
        if given.total() == sum(lot.values()):
            failure = Failure(Cause.MISSING_ITEM, f"you have no more {self.item}. Get more first", self.item)
        else:
            message = f"{self.player} did not pick up the {self.item}. Ask them to stand still and make room"
            failure = Failure(Cause.REFUSED, message, self.item)
        raise partly(failure, given.total(), self.count, f"{self.item} given")


class WaitAWhile(Action):
    """Let time pass, perhaps following a player."""

    action_type = "wait"
    guide = Guide(
        when="a task waits for time, or for you to keep a player company",
        when_not="for furnaces or crops: smelt and farm wait",
        examples=({"seconds": 30}, {"seconds": 300, "follow": "Alex"}),
        mistake="more than a day, which is 1200 seconds",
        wrong={"seconds": 24000},
    )

    seconds: int = Field(ge=1, le=MAX_WAIT)
    follow: PlayerName | None = None

    def run(self, body: Body) -> str:
        pass_time(body, self.seconds, self.follow)
        return f"followed {self.follow} for {self.seconds} s" if self.follow else f"waited {self.seconds} s"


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
        if item == "bucket" and self.block in BLOCKS.liquids:
            fill_bucket(body, self.block)
            return None
        at = Pos(*self.position) if self.position else find_block(body, self.block or "")
        if (body.blocks.name(at) or "").endswith(("_bed", "respawn_anchor")):
            raise Failure(Cause.REFUSED, "a bed is for the sleep action. Use that")
        use_on_block(body, item, at)
        return at

    def _outcome(self, body: Body, at: Pos | None, gains: Counter[str]) -> str:
        if at is None:
            return f"used {self.item} on {self.mob or self.block} and got {amounts(gains)}"
        state = body.blocks.properties(at)
        words = [f", {key} {state[key]}" for key in ("open", "powered", "age") if key in state]
        return f"at {at} there is now {body.blocks.name(at)}{''.join(words[:1])}"


class FarmCrop(Action):
    """Grow and harvest a crop."""

    action_type = "farm"
    guide = Guide(
        when="you hold a hoe and seeds; it finds water, and takes a day or two",
        when_not="for seeds: mine short_grass",
        examples=({"item": "wheat", "count": 15}, {"item": "carrot", "count": 8}),
        mistake="naming what is made of the crop",
        wrong={"item": "bread"},
    )

    item: ItemName
    count: Count = 1

    @field_validator("item")
    @classmethod
    def _is_a_crop(cls, item: str) -> str:
        if item not in FARMING.crops:
            raise ValueError(f"only {listed(FARMING.crops)} can be farmed")
        return item

    def run(self, body: Body) -> str:
        farm = farming.Farm(body, self.item, self.count)
        try:
            farm.run()
        except Failure as failure:
            raise partly(failure, farm.got, self.count, self.item) from None
        return f"harvested {farm.got} {self.item}; {len(farm.plots)} plots are sown"


class Sleep(Action):
    """Spend the next night in a bed."""

    action_type = "sleep"
    guide = Guide(
        when="the night should pass; it places a held bed, and waits for dusk",
        when_not="with no bed",
        examples=({}, {"position": [4, 64, 2]}),
        mistake="giving a time",
        wrong={"seconds": 60},
    )

    position: Coordinates | None = None

    def run(self, body: Body) -> str:
        if self.position:
            go_to_position(body, Pos(*self.position))
        return f"slept until morning in the bed at {sleep(body)}"
