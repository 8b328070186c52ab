"""What has just happened to the body: blows, drops, stalls, gifts and a death."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from minebrain.body.ledger import Ledger, delivery
from minebrain.body.speech import Speech
from minebrain.world import Collected, Heard, Pos

DESPAWN = 6000  # ticks that a dropped item lasts
LONG_AGO = -1000
FATAL_WITHIN = 100  # ticks from a blow to a death that is put down to it


@dataclass(slots=True)
class Loss:
    at: Pos
    cause: str
    tick: int
    killer: str | None = None  # the kind of mob
    dimension: str = "overworld"
    told: bool = False  # Died has been raised
    repeated: bool = False  # it happened on the way back to an earlier one


@dataclass(slots=True)
class Gifts:
    """What was thrown to a player and still lies there."""

    lying: Counter[str] = field(default_factory=Counter)
    thrown_at: int = 0

    def enter_pickup(self, ledger: Ledger, event: Collected, tick: int) -> None:
        item = event.stack.item
        if tick - self.thrown_at > DESPAWN:
            self.lying.clear()
        if count := min(self.lying[item], event.stack.count):
            self.lying[item] -= count
            if event.player:
                ledger.delivered[delivery(item, event.player)] += count
                for name, _ in event.stack.components.enchantments:
                    ledger.delivered[delivery(f"{item} with {name}", event.player)] += count
                ledger.spent[item] += count


@dataclass(slots=True)
class Recent:
    stalls: int = 0  # walks in a row that got nowhere
    last_drop: int = LONG_AGO  # the tick of the last dig or kill
    last_hurt: int = LONG_AGO
    blows: dict[int, int] = field(default_factory=dict)  # the tick at which the bot last hit each entity
    attackers: dict[int | None, int] = field(default_factory=dict)  # and at which each last hit the bot
    dug: dict[Pos, str] = field(default_factory=dict)  # what was in each cell that the bot has cleared
    discarded: set[str] = field(default_factory=set)  # the kinds that it has dropped for room
    loss: Loss | None = None
    gifts: Gifts = field(default_factory=Gifts)
    struck_by: tuple[str | None, int] = None, LONG_AGO  # the kind of the last attacker, and when
    deaths: list[Loss] = field(default_factory=list)  # the last few

    def enter_death(self, at: Pos, cause: str, tick: int, mobs: Iterable[str], dimension: str) -> None:
        """The killer is the mob that the game names, or else one that had just struck."""
        (kind, struck), words = self.struck_by, f" {cause.lower().replace('_', ' ')} "
        named = max((mob for mob in mobs if f" {mob.replace('_', ' ')} " in words), key=len, default=None)
        self.loss = Loss(at, cause, tick, named or (kind if tick - struck <= FATAL_WITHIN else None), dimension)
        self.deaths = [*self.deaths[-7:], self.loss]


@dataclass(frozen=True, slots=True)
class ShortTerm:
    """What a body has in mind beside its memory. A simulator's snapshot keeps it."""

    recent: Recent
    speech: Speech
    heard: list[Heard]
    notes: list[str]
    scratches: list[tuple[str, Any]]  # each after its dimension
