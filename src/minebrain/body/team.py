"""What the bots of a crew see of one another, so that no two go for one thing. A lone bot has no mates."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from minebrain.world import Observation, Pos

if TYPE_CHECKING:
    from minebrain.body.body import Body

ELBOW_ROOM = 3  # blocks about a spot that go with it: the rest of a tree, or of a vein
TREE_HEIGHT = 8
PATIENCE = 60  # ticks for a mate to step aside
HALF_WIDTH, HEIGHT = 0.3, 1.8


@dataclass(slots=True, eq=False)
class Mate:
    """It can be read while its bot is cut off from the world."""

    name: str = ""
    look: Callable[[], Observation | None] = lambda: None
    stations: Collection[Pos] = ()  # that it has set up
    spots: list[Pos] = field(default_factory=list)  # the blocks that it works on, and those whose drops still lie
    lying: Callable[[], dict[str, int]] = dict  # about what those drops come to
    winds_up: bool = False  # it should pick them up, and begin nothing new
    prey: int | None = None  # the mob that it hunts
    in_the_way_at: Pos | None = None  # where another wants to put a block

    @property
    def seen(self) -> Observation | None:
        """None while it is not in the game."""
        return self.look()

    def fills(self, at: Pos) -> bool:
        if (seen := self.seen) is None:
            return False
        x, y, z = seen.position
        beside = max(abs(x - at.x - 0.5), abs(z - at.z - 0.5)) < 0.5 + HALF_WIDTH
        return beside and at.y - HEIGHT < y < at.y + 1


class Team:
    def __init__(self) -> None:
        self.me = Mate()
        self.mates: list[Mate] = []

    def has(self, name: str | None) -> bool:
        return any(mate.name.casefold() == (name or "").casefold() for mate in self.mates)

    @property
    def near(self) -> list[Mate]:
        """Those in the same dimension."""
        mine = self.me.seen
        return [mate for mate in self.mates if mine and mate.seen and mate.seen.dimension == mine.dimension]

    def claim(self, at: Pos) -> None:
        if self.mates:
            self.me.spots.append(at)

    def release(self) -> None:
        self.me.spots.clear()
        self.me.lying, self.me.prey = dict, None

    def is_claimed(self, at: Pos, room: int = ELBOW_ROOM) -> bool:
        """Whether a mate works there, or stands on it."""
        return bool(self.mates) and any(
            mate.fills(at.offset(y=1)) or any(_goes_with(at, spot, room) for spot in mate.spots) for mate in self.near
        )

    def hunts(self, mob: int) -> bool:
        return any(mate.prey == mob for mate in self.mates)

    def is_their_drop(self, at: Pos) -> bool:
        """It lies by a mate's work, and nearer to that than to the bot's own."""
        theirs = [
            math.dist(at[::2], spot[::2])
            for mate in self.near
            for spot in mate.spots
            if _goes_with(at, spot, ELBOW_ROOM)
        ]
        return bool(theirs) and all(min(theirs) < math.dist(at[::2], spot[::2]) for spot in self.me.spots)


def _goes_with(at: Pos, spot: Pos, room: int) -> bool:
    return max(abs(at.x - spot.x), abs(at.z - spot.z)) <= room and abs(at.y - spot.y) <= (room and TREE_HEIGHT)


def ask_for_room(body: Body, at: Pos) -> None:
    """Have any mate step out of the cell, and give it a moment."""
    if in_the_way := [mate for mate in body.team.near if mate.fills(at)]:
        for mate in in_the_way:
            mate.in_the_way_at = at
        body.wait_until(lambda: not any(mate.fills(at) for mate in in_the_way), PATIENCE)
