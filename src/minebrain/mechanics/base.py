"""What a mechanic is, and how a step of a route finds its own."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, ClassVar

from minebrain.rules.knowledge import PORTALS
from minebrain.solver import Step, WaySource

if TYPE_CHECKING:
    from minebrain.actions import Action


class Mechanic(WaySource):
    """Subclass this with a `kind`, `ways`, and either `action` or `make(body, item, count) -> str`."""

    takes_tags: ClassVar[bool] = False  # its action can be asked for "#logs"

    def action(self, step: Step) -> Action | dict[str, Any]:
        """What does a step. By default `craft`, which hands the work to the mechanic's `make`."""
        from minebrain.actions import CraftItem

        return CraftItem.model_construct(item=step.item, count=step.count)

    def describe(self, step: Step) -> str:
        """A short title, such as "Mine 3 oak_log"."""
        return f"{self.kind.replace('_', ' ').capitalize()} {step.count} {step.item}"


def mechanic_of(step: Step, mechanics: Iterable[WaySource]) -> Mechanic:
    return next(each for each in mechanics if each.kind == step.kind and isinstance(each, Mechanic))


def describe(step: Step, mechanics: Iterable[WaySource]) -> str:
    there = "" if step.dimension == "overworld" else f" in {PORTALS.name_of(step.dimension)}"
    return mechanic_of(step, mechanics).describe(step) + there


def action_for(step: Step, mechanics: Iterable[WaySource]) -> dict[str, Any]:
    """As a model would write it, for as much of the step as can be carried."""
    from minebrain.actions.arguments import MAX_CARRIED
    from minebrain.actions.base import as_written

    return as_written(mechanic_of(step, mechanics).action(replace(step, count=min(step.count, MAX_CARRIED))))
