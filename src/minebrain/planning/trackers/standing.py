"""Conditions that are kept true. A goal that has one never completes: it rests while the condition holds."""

import math
from collections.abc import Iterator
from typing import Self

from pydantic import model_validator

from minebrain.actions import Action, Guard, Move, WaitAWhile
from minebrain.actions.arguments import PlayerName, exactly_one
from minebrain.actions.where import WhereText
from minebrain.body import Body
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Facts, Reading, Tracker
from minebrain.planning.trackers.compound import AllOf
from minebrain.planning.trackers.deliveries import InChest
from minebrain.planning.trackers.located import fixed
from minebrain.skills.survival.sentry import ABOUT_A_PLACE, ABOUT_A_PLAYER, intruders
from minebrain.world import Entity, Pos

LEASH = 5  # blocks from a player or a spot
BEAT = 12  # blocks from the middle of what it guards
FOLLOW_SECONDS = 3  # between two readings


class Kept(AllOf):
    """A standing order: all are made true again whenever they stop holding."""

    type = "kept"

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        """Parts that have nothing to work on now are left out. Raises Blocked if that leaves none."""
        parts, idle = [], None
        for part, own, reading in self._readings(facts):
            try:
                parts.append(_with_one_chest(part if reading.done else _by_memory(part).taken_up(own, body), own))
            except Blocked as reason:
                idle = reason
        if idle and not parts:
            raise idle
        return self.model_copy(update={"of": parts}) if idle else self._with(parts)

    def describe(self) -> str:
        return f"always: {super().describe()}"


class Post(Tracker):
    """A standing order: the bot stays by a player or where; with guard, no monster is near them."""

    type = "at_post"

    player: PlayerName | None = None
    where: WhereText | None = None
    guard: bool = False

    @model_validator(mode="after")
    def _one_post(self) -> Self:
        exactly_one(self, "player", "where")
        return self

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        where = self.where and fixed(self.where, facts, body)
        return self if where == self.where else self.model_copy(update={"where": where})

    def spot(self, facts: Facts) -> Pos | None:
        if self.player:
            return facts.where_is(self.player)
        box = self.where and self.where.box
        return box.middle._replace(y=box.low.y) if box else None

    def threats(self, facts: Facts) -> list[Entity]:
        spot = self.spot(facts) if self.guard else None
        return (
            intruders(facts.rules, facts.seen, spot, ABOUT_A_PLAYER if self.player else ABOUT_A_PLACE) if spot else []
        )

    def is_manned(self, facts: Facts) -> bool:
        spot = self.spot(facts)
        return spot is not None and math.dist(spot, facts.seen.cell) <= (BEAT if self.guard and self.where else LEASH)

    def read(self, facts: Facts) -> Reading:
        if threats := self.threats(facts):
            return Reading(False, 0, f"a {threats[0].kind} is near")
        there = self.is_manned(facts)
        return Reading(there, float(there), f"{'at' if there else 'away from'} its post")

    def describe(self) -> str:
        return f"the bot {'guards' if self.guard else 'is by'} {self.player or self.where}"

    def title(self) -> str:
        return f"{'Guard' if self.guard else 'Stay by'} {self.player or self.where}"

    def suggest(self, facts: Facts) -> Action:
        spot = self.spot(facts)
        if spot and self.threats(facts):
            return Guard.model_construct(player=self.player, position=None if self.player else list(spot))
        return self.way_there(facts)

    def way_there(self, facts: Facts) -> Action:
        if self.player:
            return WaitAWhile.model_construct(seconds=FOLLOW_SECONDS, follow=self.player)
        spot = self.spot(facts)
        return Move.model_construct(position=list(spot)) if spot else Move.model_construct(where=self.where)


def standing_parts(condition: Tracker) -> Iterator[Kept | Post]:
    if isinstance(condition, Kept | Post):
        yield condition
    elif isinstance(condition, AllOf):
        yield from (found for part in condition.of for found in standing_parts(part))


def _by_memory(part: Tracker) -> Tracker:
    """A standing order looks in its chest at its own times."""
    is_open = isinstance(part, InChest) and part.mode == "holds" and part.recounts is None
    return part.model_copy(update={"recounts": False}) if is_open else part


def _with_one_chest(part: Tracker, facts: Facts) -> Tracker:
    """Otherwise what lies in the bot's other chests would pass for this one's stock."""
    if isinstance(part, InChest) and not (part.place or part.position) and (chests := part.chests(facts)):
        return part.model_copy(update={"position": list(chests[0])})
    return part
