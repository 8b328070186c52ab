"""What lies ready where the settings let the bot help itself: ripe crops, and the coal in a furnace."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import FARMING, STATIONS
from minebrain.solver import Needs, Step, Way
from minebrain.solver.route import SHARED_FURNACE, ripe

if TYPE_CHECKING:
    from minebrain.body import Body


class Reaping(Mechanic):
    kind = "reap"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if crop := FARMING.crops.get(item):
            yield Way(needs=Needs(place=crop.block, sighting=ripe(crop.block)), cost=0.1)

    def describe(self, step: Step) -> str:
        return f"Harvest {step.count} {step.item} in the shared area"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.farms.gleaning import reap_shared

        return f"harvested {reap_shared(body, FARMING.crops[item], item, count)} {item}, and sowed the field again"


class FuelFetching(Mechanic):
    kind = "fetch_fuel"

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        if item == STATIONS.usual_fuel:
            yield Way(needs=Needs(place=STATIONS.smelting, sighting=SHARED_FURNACE), cost=0.1)

    def describe(self, step: Step) -> str:
        return f"Take {step.count} {step.item} from a shared furnace"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.stations import fetch_fuel

        return f"took {fetch_fuel(body, item, count)} {item} from a shared furnace"
