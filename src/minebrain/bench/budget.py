"""One model budget for a whole bench. Workers ask the main process before each request."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from minebrain.llm import Limits, Meter, OutOfBudget
from minebrain.llm.model import Cost

SHARED_LIMITS = ("calls", "tokens", "money")

# A request's worst cost; once it is answered, its worst and its actual cost. The reply is "", or why it is refused.
Claim = Sequence[Sequence[Any]]
AskBudget = Callable[[Claim], str]


class SharedBudget:
    """A request whose worker dies is never settled, and so stays counted at its worst."""

    def __init__(
        self,
        limits: Limits,
        carried: Mapping[str, Any] | None = None,
        save: Callable[[dict[str, Any]], None] = lambda spent: None,
    ) -> None:
        self._meter = Meter(limits, carried)
        self._unsettled: list[Cost] = []
        self._save = save

    def answer(self, claim: Claim) -> str:
        worst, *actual = (Cost(*cost) for cost in claim)
        if actual:
            self._meter.settle(worst, *actual)
            self._unsettled.remove(worst)
        else:
            try:
                self._meter.admit(worst)
            except OutOfBudget as limit:
                return f"{limit} It holds for the whole bench."
            self._unsettled.append(worst)
        self._save(self.spent)
        return ""

    @property
    def spent(self) -> dict[str, Any]:
        return {
            "model_calls": self._meter.calls,
            "tokens": self._meter.tokens + sum(cost.tokens for cost in self._unsettled),
            "money": round(self._meter.money + sum(cost.money for cost in self._unsettled), 9),
        }


class SharedMeter(Meter):
    """An episode's own totals, with each request drawn from the shared budget."""

    def __init__(self, limits: Limits, ask_budget: AskBudget) -> None:
        super().__init__(limits)
        self.was_refused = False
        self._ask_budget = ask_budget

    def admit(self, worst: Cost) -> None:
        if refusal := self._ask_budget([list(worst)]):
            self.was_refused = True
            raise OutOfBudget(refusal)
        super().admit(worst)

    def settle(self, worst: Cost, actual: Cost) -> None:
        super().settle(worst, actual)
        self._ask_budget([list(worst), list(actual)])
