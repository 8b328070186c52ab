"""Right clicks."""

from collections import Counter
from typing import Literal, Self

from pydantic import model_validator

from minebrain.actions.arguments import Count, amounts, carried_of, exactly_one, partly
from minebrain.actions.base import Action, Guide
from minebrain.actions.hunting import within
from minebrain.actions.where import NEARBY, Where, WhereText
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.rules.fields import BlockName, ItemName, MobName
from minebrain.rules.knowledge import BARTERING, BLOCKS, FARMING, FISHING, ITEMS
from minebrain.skills.farms import herding, husbandry
from minebrain.skills.farms.fertilising import fertilise, unripe
from minebrain.skills.nether.bartering import barter
from minebrain.skills.searching.prospecting import find_block
from minebrain.skills.using import fill_bucket, use_on_block, use_on_mob
from minebrain.skills.wildlife.angling import angle
from minebrain.world import Cause, Entity, Failure, Pos


class UseOn(Action):
    """Use a bucket, shears, bone meal, food, door or lever."""

    action_type = "use"
    guide = Guide(
        when="filling, pouring, milking, fishing, shearing, feeding, doors, levers; with gives, count is of that item",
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
    where: WhereText | None = None
    to: Literal["lead", "breed"] | None = None

    @model_validator(mode="after")
    def _one_target(self) -> Self:
        exactly_one(self, "block", "mob", "position")
        if self.item is None and (self.mob or self.block in BLOCKS.liquids or self.count > 1):
            raise ValueError("name the item to use, such as bucket or shears")
        if self.to and not self._feeds:
            raise ValueError(f"to {self.to} a mob, item is its food, such as wheat for a cow")
        if self.where and not (self._feeds or self._fertilises or self._shears_a_flock):
            raise ValueError("where is for food, shears with no gives, and bone meal; leave it out")
        return self

    @property
    def _feeds(self) -> bool:
        return self.item in FARMING.feeds.get(self.mob or "", ())

    @property
    def _fertilises(self) -> bool:
        return self.item == FARMING.fertiliser and self.block is not None

    @property
    def _shears_a_flock(self) -> bool:
        return bool(self.where and self.mob and self.item == ITEMS.shears and not self.gives)

    def _lead(self, body: Body, food: str, kind: str) -> str:
        if (pen := herding.pen_in(body.blocks, (self.where or Where("in", "pen")).reached(body).bounds)) is None:
            raise Failure(Cause.NOT_FOUND, "that is no pen that would hold an animal. Close its fence first")
        drove = herding.Drove(body, kind, food, pen, self.count)
        try:
            drove.run()
        except Failure as failure:
            raise partly(failure, max(drove.got, 0), self.count, kind) from None
        return f"led {drove.got} {kind} into the pen, and shut it"

    def _tend(self, body: Body, item: str) -> str:
        where = (self.where or NEARBY).reached(body)

        def flock() -> list[Entity]:
            return [mob for mob in within(body.seen.entities, where) if mob.kind == self.mob]

        if self.block:
            plants = unripe(body.blocks, body.rules.block_members(self.block), where.bounds)
            words, done = "used {} bone meal on", fertilise(body, plants, self.count)
        elif not self._feeds:
            words, done = "sheared {}", husbandry.shear_flock(body, flock, self.count)
        elif self.to:
            words, done = "bred {}", husbandry.breed(body, item, flock, self.count)
        else:
            words, done = "fed {}", husbandry.feed(body, item, flock, self.count)
        if not done:
            raise Failure(Cause.REFUSED, f"no {self.mob or self.block} there is ready for {item}. Try again later")
        return f"{words.format(done)} {self.mob or self.block}"

    def _fish(self, body: Body) -> str:
        wanted = body.rules.members(self.gives) if self.gives else FISHING.fish
        if not (chance := sum(map(FISHING.chance_of, wanted))):
            raise Failure(Cause.REFUSED, f"fishing never brings {self.gives}. Get it another way", self.gives)
        before = Counter(body.seen.carried)

        def got() -> int:
            return sum(body.seen.carried.get(item, 0) - before[item] for item in wanted)

        try:
            angle(body, wanted, lambda: got() >= self.count, round((2 * self.count + 8) / chance))
        except Failure as failure:
            raise partly(failure, got(), self.count, self.gives or "fish") from None
        return f"caught {amounts(Counter(body.seen.carried) - before)}"

    def _barter(self, body: Body) -> str:
        wanted = body.rules.members(self.gives) if self.gives else None
        if wanted and not any(map(BARTERING.mean_of, wanted)):
            raise Failure(Cause.REFUSED, f"no piglin gives {self.gives}. Get it another way", self.gives)
        before, deeds = Counter(body.seen.carried), body.ledger.deeds["bartered"]

        def got() -> int:
            if wanted:
                return sum(body.seen.carried.get(item, 0) - before[item] for item in wanted)
            return body.ledger.deeds["bartered"] - deeds

        try:
            barter(body, lambda: got() >= self.count, wanted)
        except Failure as failure:
            raise partly(failure, got(), self.count, self.gives or "barters") from None
        return f"bartered for {amounts(Counter(body.seen.carried) - before)}"

    def run(self, body: Body) -> str:
        if (self.item, self.mob) == (BARTERING.price, BARTERING.mob):
            return self._barter(body)
        if self.item == FISHING.rod and self.block == FISHING.water:
            return self._fish(body)
        if self.item and (self._feeds or self._fertilises or self._shears_a_flock):
            item = carried_of(body, self.item)[0]
            return self._lead(body, item, str(self.mob)) if self.to == "lead" else self._tend(body, item)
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
        if item == ITEMS.bucket and self.block and self.block in ITEMS.filled_from.values():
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
