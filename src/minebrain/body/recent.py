"""What has just happened to the body: blows, drops, stalls, gifts and a death. None of it outlives a run."""

from collections import Counter
from dataclasses import dataclass, field

from minebrain.body.ledger import Ledger, delivery
from minebrain.world import Collected, Pos

DESPAWN = 6000  # ticks that a dropped item lasts
LONG_AGO = -1000


@dataclass(slots=True)
class Loss:
    at: Pos
    cause: str
    tick: int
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
                ledger.spent[item] += count


@dataclass(slots=True)
class Recent:
    stalls: int = 0  # walks in a row that got nowhere
    last_drop: int = LONG_AGO  # the tick of the last dig or kill
    last_hurt: int = LONG_AGO
    blows: dict[int, int] = field(default_factory=dict)  # the tick at which the bot last hit each entity
    attackers: dict[int | None, int] = field(default_factory=dict)  # and at which each last hit the bot
    dug: dict[Pos, str] = field(default_factory=dict)  # what was in each cell that the bot has cleared
    loss: Loss | None = None
    gifts: Gifts = field(default_factory=Gifts)
