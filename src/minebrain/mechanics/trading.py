"""Deals with villagers, at the offers that the bot has seen."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import TRADING
from minebrain.solver import Needs, Step, Way
from minebrain.solver.ways import Deal

if TYPE_CHECKING:
    from minebrain.actions import Action

DEAL_SECONDS = 5


@dataclass(frozen=True)
class Trading(Mechanic):
    kind = "trade"

    deals: tuple[Deal, ...] = ()

    def offered(self, deals: tuple[Deal, ...]) -> Trading:
        return Trading(deals)

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for deal in self.deals:
            if deal.item == item:
                yield Way(needs=Needs(items=dict(deal.price)), yields=deal.amount, cost=DEAL_SECONDS)

    def action(self, step: Step) -> Action:
        from minebrain.actions import TradeItems

        sold = next(iter(step.uses)) if step.item == TRADING.currency else None
        return TradeItems.model_construct(buy=step.item, sell=sold, count=step.count)

    def describe(self, step: Step) -> str:
        return (
            f"Trade {' and '.join(f'{count} {item}' for item, count in step.uses.items())} for {step.count} {step.item}"
        )
