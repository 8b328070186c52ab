"""The creative inventory."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.solver import Step, Way
from minebrain.solver.route import CREATIVE


@dataclass(frozen=True)
class CreativeInventory(Mechanic):
    kind = "creative"

    is_open: bool = False

    def given(self, rules: Rules, stock: Collection[str], near: Collection[str]) -> "CreativeInventory":
        return CreativeInventory(CREATIVE in near)

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if self.is_open:
            yield Way(cost=0)

    def describe(self, step: Step) -> str:
        return f"Take {step.count} {step.item} from the creative inventory"
