"""Storing and fetching."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, Self

from pydantic import PrivateAttr, ValidationInfo, model_validator

from minebrain.actions.arguments import Count, PlaceName, amounts, carried_of, lot_of, partly, refuse_unused
from minebrain.actions.base import Action, Guide
from minebrain.actions.moving import go_to_position, saved_place
from minebrain.body import Body
from minebrain.body.chests import MAX_CHESTS, chests_by, free_stock, overflow_of, whole_chests
from minebrain.body.room import make_room
from minebrain.body.safety import Coordinates
from minebrain.navigation.protection import may_take_from
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.storage.chests import add_chest, open_chest
from minebrain.skills.storage.sorting import sort_chests
from minebrain.skills.surroundings import CHEST_RANGE
from minebrain.skills.survival.wearing import unworn
from minebrain.skills.work import bring_into_sight, place_nearby
from minebrain.world import Cause, Container, Failure, Pos
from minebrain.world.chests import is_weighed_down

MAX_ADDED = 2  # chests in one action


class UseChest(Action):
    """Put items in a chest, take them out, look inside, or sort those by it."""

    action_type = "use_chest"
    guide = Guide(
        when="storing or fetching; the nearest allowed chest is the default",
        when_not="to take from others' chests",
        examples=(
            {"mode": "put", "item": "coal", "count": 9, "place": "home"},
            {"mode": "look", "position": [4, 64, 2]},
        ),
        mistake="taking without an item",
        wrong={"mode": "take"},
    )

    mode: Literal["put", "take", "look", "sort"]
    item: ItemName | None = None
    count: Count = 1
    position: Coordinates | None = None
    place: PlaceName | None = None
    _spills: bool = PrivateAttr(False)

    def spilling(self) -> "UseChest":
        """The action that goes on to the chests about when one is full, and adds one when all are."""
        action = self.model_copy()
        action._spills = True
        return action

    @model_validator(mode="after")
    def _has_item(self, info: ValidationInfo) -> Self:
        if self.mode in ("put", "take") and self.item is None:
            raise ValueError(f"name the item to {self.mode}")
        if self.mode == "look":
            refuse_unused(self, info, "a look shows all that is inside", "item", "count")
        if self.mode == "sort":
            refuse_unused(self, info, "all that is inside is sorted", "item", "count")
        if self.position:
            refuse_unused(self, info, "position says which chest", "place")
        return self

    def run(self, body: Body) -> str:
        if self.mode == "put" and self.item:
            unworn(body, self.item, self.count)
            carried_of(body, self.item)
        chests = whole_chests(body.blocks, self._chests(body))
        if self.mode == "sort":
            return _sort(body, chests[0])
        if self.mode == "look" or self.item is None:
            return f"the chest at {chests[0]} holds {amounts(open_chest(body, Container(chests[0])), most=27)}"
        moved = Counter[str]()
        for at in self._with_overflow(body, chests, self.item) if self._spills and self.mode == "put" else chests:
            moved += self._move(body, at, self.item, self.count - moved.total())
            if moved.total() >= self.count:
                return f"{'put' if self.mode == 'put' else 'took'} {amounts(moved)}, at the chest at {at}"
        if self.mode == "take" and any(body.rules.count(body.memory.chests.get(at, {}), self.item) for at in chests):
            kept = any(body.rules.count(_withheld(body, at), self.item) for at in chests)
            message = f"an owner had the {self.item} stored, and has not said to use it. Get it elsewhere"
            no_room = Failure(Cause.NO_ROOM, f"the inventory has no room for more {self.item}", self.item)
            failure = Failure(Cause.PROTECTED, message, self.item) if kept else no_room
        elif self.mode == "take":
            holds = amounts(body.memory.chests.get(chests[0], {}))
            failure = Failure(Cause.MISSING_ITEM, f"the chest has no more {self.item}; it holds {holds}", self.item)
        elif body.rules.count(body.seen.carried, self.item):
            failure = Failure(Cause.NO_ROOM, "the chest is full. Place another", self.item)
        else:
            failure = Failure(Cause.MISSING_ITEM, f"you have no more {self.item}. Get more first", self.item)
        raise partly(failure, moved.total(), self.count, f"{self.item} moved")

    def _with_overflow(self, body: Body, chests: list[Pos], item: str) -> Iterator[Pos]:
        """Of those at a place, the ones that hold such items come first, so that sorted chests stay sorted."""
        if self.place:
            chests = sorted(chests, key=lambda at: not body.rules.count(body.memory.chests.get(at, {}), item))
        for at in whole_chests(body.blocks, [*chests, *overflow_of(body.blocks, body.memory, chests[0])]):
            if body.rules.count(body.seen.carried, item):
                yield at
        for _ in range(MAX_ADDED):
            if body.rules.count(body.seen.carried, item):
                yield whole_chests(body.blocks, [add_chest(body, chests[0])])[0]

    def _chests(self, body: Body) -> list[Pos]:
        """Where to try, the likeliest first."""
        here = body.seen.cell
        if self.position or self.place:
            named = self._at(body, Pos(*self.position)) if self.position else self._by_place(body, self.place or "")
            if usable := [
                at for at in named if self.mode != "take" or at in body.reserved.chests or may_take_from(body, at)
            ]:
                return usable
            message = f"the chest at {named[0]} is not the bot's. Its owner can allow it, in the config's chests"
            raise Failure(Cause.PROTECTED, message, STATIONS.storage)
        allowed = body.memory.allowed_chests | {*body.safety.chests_in(body.seen.dimension)}
        chests = [
            at
            for at in whole_chests(body.blocks, allowed)
            if math.dist(at, here) <= CHEST_RANGE and body.blocks.name(at) in (*STATIONS.containers, None)
        ]
        if not chests and self.mode == "put" and STATIONS.storage in body.seen.carried:
            return [place_nearby(body, STATIONS.storage)]
        if not chests:
            message = "no chest that the bot may use is near. Place one, or give the position of one"
            raise Failure(Cause.MISSING_STATION, message, STATIONS.storage)

        def lacks(at: Pos) -> bool:
            return self.mode == "take" and not body.rules.count(free_stock(body.memory, at), self.item or "")

        return sorted(chests, key=lambda at: (lacks(at), math.dist(at, here), at))[:MAX_CHESTS]

    def _at(self, body: Body, at: Pos) -> list[Pos]:
        bring_into_sight(body, at)  # only then is it known whether it has another half
        return whole_chests(body.blocks, [at])

    def _by_place(self, body: Body, place: str) -> list[Pos]:
        bring_into_sight(body, site := saved_place(body, place))
        if not chests_by(body.blocks, body.memory, site):
            go_to_position(body, site)
        if chests := chests_by(body.blocks, body.memory, site):
            return chests
        if self.mode == "put" and STATIONS.storage in body.seen.carried:
            return [place_nearby(body, STATIONS.storage)]
        raise Failure(
            Cause.MISSING_STATION, f'there is no chest at "{place}". Craft one and bring it', STATIONS.storage
        )

    def _move(self, body: Body, at: Pos, name: str, count: int) -> Counter[str]:
        stock = body.seen.carried if self.mode == "put" else open_chest(body, Container(at))
        to_spare = Counter(stock) - Counter(_withheld(body, at) if self.mode == "take" else {})
        if not (lot := lot_of(body, to_spare, name, count)):
            return Counter()
        if self.mode == "take":
            make_room(body, next(iter(lot)))
            return Counter(stock) - Counter(open_chest(body, Container(at, take=lot)))
        # The books tell what went in. A look beforehand would double the time on a server.
        deeds = body.ledger.deeds
        before = {item: deeds[f"put>{item}"] for item in lot}
        open_chest(body, Container(at, put=lot))
        return +Counter({item: deeds[f"put>{item}"] - before[item] for item in lot})


def _withheld(body: Body, chest: Pos) -> Mapping[str, int]:
    """What an owner had stored there, unless an owner's goal says to take from it."""
    return {} if chest in body.reserved.chests else body.memory.deposits.get(chest, {})


def _sort(body: Body, first: Pos) -> str:
    bring_into_sight(body, first)
    about = (at for at in chests_by(body.blocks, body.memory, first) if not is_weighed_down(body.blocks.state_at, at))
    chests = [at for at in about if at in body.reserved.chests or may_take_from(body, at)]
    if not chests[1:]:
        raise Failure(Cause.REFUSED, "sorting takes two chests that the bot may take from", STATIONS.storage)
    sort_chests(body, chests)
    return f"sorted {len(chests)} chests"
