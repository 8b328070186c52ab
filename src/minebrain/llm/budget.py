"""What a run may spend, and what it has spent."""

import threading
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from minebrain.llm.faults import OutOfBudget
from minebrain.llm.model import Cost
from minebrain.world.geometry import TICKS_PER_SECOND


class Limits(BaseModel):
    """The most that one run may use."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    calls: int = Field(default=600, ge=0, description="Requests to a model, retries included.")
    tokens: int = Field(default=4_000_000, ge=0, description="Tokens, read and written.")
    money: float = Field(default=10.0, ge=0, description="In the currency of the model's prices.")
    game_minutes: float = Field(default=600.0, gt=0, description="Game time, at 1,200 ticks a minute.")
    wall_minutes: float = Field(default=720.0, gt=0, description="Real time.")


class Meter:
    """One run's totals, which may start from those of `to_json`. Askers on several threads can share it."""

    def __init__(
        self,
        limits: Limits | None = None,
        carried: Mapping[str, Any] | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._clock = clock
        self._in_flight: list[Cost] = []
        self._lock = threading.Lock()
        self.carry_on(limits or Limits(), carried or {})

    def carry_on(self, limits: Limits, carried: Mapping[str, Any]) -> None:
        """Go on under these limits from these totals. Totals that are not given start from nothing."""
        with self._lock:
            self.limits = limits
            self.calls: int = carried.get("model_calls", 0)
            self.tokens: int = carried.get("tokens", 0)
            self.money: float = carried.get("money", 0.0)
            # By the question's name: how many replies were "ok", and how many had each fault.
            self.replies: defaultdict[str, Counter[str]] = defaultdict(Counter)
            self.replies.update({name: Counter(tally) for name, tally in carried.get("replies", {}).items()})
            self._began: float = self._clock() - carried.get("wall_s", 0.0)

    @property
    def wall_s(self) -> float:
        return self._clock() - self._began

    @property
    def wall_s_left(self) -> float:
        return self.limits.wall_minutes * 60 - self.wall_s

    def check(self, ticks: int | None = None) -> None:
        """Raise OutOfBudget if time is up. The other limits stop only requests, so the last answer is still used."""
        if ticks is not None and ticks >= self.limits.game_minutes * 60 * TICKS_PER_SECOND:
            raise _spent(f"Reached the limit of {self.limits.game_minutes:g} game minutes", "game_minutes")
        if self.wall_s_left <= 0:
            raise _spent(f"Reached the limit of {self.limits.wall_minutes:g} minutes on the clock", "wall_minutes")

    def admit(self, worst: Cost) -> None:
        """Count a request that is about to be sent, unless at its worst it would pass a limit."""
        with self._lock:
            promised = [*self._in_flight, worst]
            if self.calls >= self.limits.calls:
                raise _spent(f"Reached the limit of {self.limits.calls:,} model calls", "calls")
            if self.tokens + sum(cost.tokens for cost in promised) > self.limits.tokens:
                raise _spent(f"The next request could pass the limit of {self.limits.tokens:,} tokens", "tokens")
            if self.money + sum(cost.money for cost in promised) > self.limits.money:
                raise _spent(f"The next request could pass the spending limit of {self.limits.money:g}", "money")
            self.calls += 1
            self._in_flight = promised

    def settle(self, worst: Cost, actual: Cost) -> None:
        with self._lock:
            self._in_flight.remove(worst)
            self.tokens += actual.tokens
            self.money = round(self.money + actual.money, 9)

    def tally(self, name: str, verdict: str) -> None:
        with self._lock:
            self.replies[name][verdict] += 1

    def to_json(self) -> dict[str, Any]:
        with self._lock:
            return {
                "model_calls": self.calls,
                "tokens": self.tokens,
                "money": self.money,
                "wall_s": round(self.wall_s, 3),
                "replies": {name: dict(tally) for name, tally in self.replies.items()},
            }


def _spent(what: str, setting: str) -> OutOfBudget:
    return OutOfBudget(f"{what}. To go further, raise the `{setting}` limit.")
