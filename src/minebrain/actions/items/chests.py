"""Storing and fetching."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Literal, Self

from pydantic import ValidationInfo, model_validator

from minebrain.actions.arguments import Count, PlaceName, amounts, carried_of, lot_of, partly, refuse_unused
from minebrain.actions.base import Action, Guide
from minebrain.actions.moving import go_to_position, saved_place
from minebrain.body import Body
from minebrain.body.chests import MAX_CHESTS, chests_by, whole_chests
from minebrain.body.room import make_room
from minebrain.body.safety import Coordinates
from minebrain.navigation import goals
from minebrain.navigation.protection import may_take_from
from minebrain.navigation.terrain import NavGrid
from minebrain.rules.fields import ItemName
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.surroundings import CHEST_RANGE
from minebrain.skills.survival.wearing import unworn
from minebrain.skills.work import bring_into_sight, place_nearby, work_at
from minebrain.world import Cause, Container, Failure, Pos
from minebrain.world.chests import halves
from minebrain.world.preconditions import check_lid


class UseChest(Action):
    """Put items in a chest, take them out, or look inside."""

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

    mode: Literal["put", "take", "look"]
    item: ItemName | None = None
    count: Count = 1
    position: Coordinates | None = None
    place: PlaceName | None = None

    @model_validator(mode="after")
    def _has_item(self, info: ValidationInfo) -> Self:
        if self.mode != "look" and self.item is None:
            raise ValueError(f"name the item to {self.mode}")
        if self.mode == "look":
            refuse_unused(self, info, "a look shows all that is inside", "item", "count")
        if self.position:
            refuse_unused(self, info, "position says which chest", "place")
        return self

    def run(self, body: Body) -> str:
        if self.mode == "put" and self.item:
            unworn(body, self.item, self.count)
            carried_of(body, self.item)
        chests = whole_chests(body.blocks, self._chests(body))
        if self.mode == "look" or self.item is None:
            return f"the chest at {chests[0]} holds {amounts(_open(body, Container(chests[0])), most=27)}"
        moved = Counter[str]()
        for at in chests:
            moved += self._move(body, at, self.item, self.count - moved.total())
            if moved.total() >= self.count:
                return f"{'put' if self.mode == 'put' else 'took'} {amounts(moved)}, at the chest at {at}"
        if self.mode == "take":
            holds = amounts(body.memory.chests.get(chests[0], {}))
            failure = Failure(Cause.MISSING_ITEM, f"the chest has no more {self.item}; it holds {holds}", self.item)
        elif body.rules.count(body.seen.carried, self.item):
            failure = Failure(Cause.NO_ROOM, "the chest is full. Place another", self.item)
        else:
            failure = Failure(Cause.MISSING_ITEM, f"you have no more {self.item}. Get more first", self.item)
        raise partly(failure, moved.total(), self.count, f"{self.item} moved")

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
        allowed = body.memory.allowed_chests | {Pos(*at) for at in body.safety.chests}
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
            return self.mode == "take" and not body.rules.count(body.memory.chests.get(at, {}), self.item or "")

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
        stock = body.seen.carried if self.mode == "put" else _open(body, Container(at))
        if not (lot := lot_of(body, stock, name, count)):
            return Counter()
        if self.mode == "take":
            make_room(body, next(iter(lot)))
        inside = Counter(stock if self.mode == "take" else _open(body, Container(at)))
        after = Counter(_open(body, Container(at, put=lot) if self.mode == "put" else Container(at, take=lot)))
        return after - inside if self.mode == "put" else inside - after


def _open(body: Body, job: Container) -> Mapping[str, int]:
    bring_into_sight(body, job.at)
    if (name := body.blocks.name(job.at)) not in STATIONS.containers:
        body.memory.chests.pop(job.at, None)
        raise Failure(
            Cause.NOT_FOUND, f"there is {name} at {job.at}, not a chest. Use find_block first", STATIONS.storage
        )
    check_lid(body.blocks.state_at, job.at)
    terrain, here = NavGrid(body.blocks, job.at), body.seen.cell
    cells = halves(body.blocks.state_at, job.at)
    half = min(cells, key=lambda at: (not terrain.open_to_air(terrain.cell(at)), math.dist(at, here)))
    contents = work_at(body, goals.in_reach(half), lambda: body.do(replace(job, at=half))).contents
    body.ledger.deeds[f"opened>{job.at}"] += 1
    return contents
