"""Amounts that depend on the moment: all, half, everything. They become numbers when the order is taken up."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping
from typing import Any, ClassVar, Literal, Self

from pydantic import Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from minebrain.actions import Action
from minebrain.body import Body
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Facts, Reading, Tracker, tallied
from minebrain.planning.trackers.compound import MAX_PARTS, AllOf, Part
from minebrain.rules.fields import ItemName
from minebrain.rules.groups import EVERYTHING
from minebrain.rules.nouns import plural
from minebrain.text import listed


class Countable(Tracker):
    """A tracker with a `count` that a portion can fill in."""

    subject: ClassVar[str] = "item"  # the field that says what is counted

    @abstractmethod
    def stock(self, facts: Facts) -> Mapping[str, int] | None:
        """What there is for it now, by kind. None until the bot has had a look."""

    def look(self, facts: Facts) -> Action | dict[str, Any] | None:
        """The action that lets it know its stock."""
        return self.suggest(facts)

    def none_there(self, facts: Facts) -> str:
        name = getattr(self, self.subject)
        return "I have nothing to spare" if name == EVERYTHING else f"I have no {plural(name)}"

    def say_what_is_left_out(self, facts: Facts, body: Body) -> None:
        """Of what a player would count, but `stock` does not."""

    def lot(self, name: str, count: int, facts: Facts) -> Tracker:
        return self.model_copy(update={self.subject: name, "count": count})


def held(facts: Facts, name: str) -> dict[str, int]:
    """What is worn counts only where it is named."""
    stock = facts.seen.carried if name == EVERYTHING else facts.seen.inventory
    return among(stock, name, facts)


def among(stock: Mapping[str, int], name: str, facts: Facts) -> dict[str, int]:
    members = set(facts.rules.members(name))
    return {item: count for item, count in sorted(stock.items()) if count and item in members}


class Portion(Tracker):
    """One tracker, counting all, half or one of what is held, in the chest or in sight, less keep."""

    type = "portion"

    of: list[Part] = Field(min_length=1, max_length=1)
    share: Literal["all", "half", "one"] = "all"
    keep: list[ItemName] = Field([], max_length=MAX_PARTS, fail_fast=True)
    spare: SkipJsonSchema[int | None] = Field(None, ge=1)  # so many are left: "all but 2"
    gained: SkipJsonSchema[bool | None] = None  # of what is held, only what this order took out or made

    @model_validator(mode="after")
    def _can_be_counted(self) -> Self:
        part = self.of[0]
        if not isinstance(part, Countable) or getattr(part, "mode", None) == "holds":
            raise ValueError(
                "a portion is of delivered, container (put or take), used, placed, broken, harvested or kill"
            )
        if dict(part)["count"] != 1:
            raise ValueError("a portion works out the count itself; leave count at 1")
        if self.keep and part.subject != "item":
            raise ValueError("keep is only for items; leave it out")
        return self

    @property
    def part(self) -> Countable:
        assert isinstance(self.of[0], Countable)
        return self.of[0]

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        part = self.part.taken_up(facts, body)
        assert isinstance(part, Countable)
        if (stock := part.stock(facts)) is None:
            return self if part is self.part else self.model_copy(update={"of": [part]})
        if self.share != "one" or not stock:
            part.say_what_is_left_out(facts, body)
        kept = {item for name in self.keep for item in facts.rules.members(name)}
        lots = {name: count for name, count in stock.items() if count and name not in kept}
        if self.gained:
            lots = dict(Counter(lots) & Counter({name: tallied(facts, "taken or made", [name]) for name in lots}))
        if not lots:
            only_kept = f"there is nothing but the {listed(self.keep)} to keep"
            raise Blocked(only_kept if stock and self.keep else part.none_there(facts))
        if self.spare and not (lots := dict(Counter(list(Counter(lots).elements())[self.spare :]))):
            raise Blocked(f"there are no more than the {self.spare} to keep")
        parts = [part.lot(name, count, facts) for name, count in self._shares(lots).items() if count]
        return parts[0] if len(parts) == 1 else AllOf.model_construct(of=parts)

    def _shares(self, lots: dict[str, int]) -> dict[str, int]:
        """Half is half of each kind, with the odd ones going each way in turn."""
        if self.share == "all":
            return lots
        if self.share == "one":
            return {next(iter(lots)): 1}
        odd = [name for name, count in lots.items() if count % 2]
        return {name: count // 2 + (name in odd[::2]) for name, count in lots.items()}

    def read(self, facts: Facts) -> Reading:
        return Reading(False, 0, "not counted yet")

    def describe(self) -> str:
        but = f" except {listed(self.keep)}" if self.keep else f" but {self.spare}" * bool(self.spare)
        return f"{self.share} of it{but}: {self.part.describe().removeprefix('1 ')}"

    def title(self) -> str:
        return "See how much there is"

    def suggest(self, facts: Facts) -> Action | dict[str, Any] | None:
        return self.part.look(facts)
