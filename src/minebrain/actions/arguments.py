"""Argument types and wording that several actions share."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel, Field, StringConstraints, ValidationInfo

from minebrain.body import Body
from minebrain.body.inventory import carried_of as carried_of
from minebrain.skills.work import partly as partly
from minebrain.text import listed, one_line
from minebrain.world import SLOTS

MAX_CARRIED = SLOTS * 64  # no one action handles more than an inventory holds
Count = Annotated[int, Field(ge=1, le=MAX_CARRIED)]


def _place_name(text: str) -> str:
    if not (name := one_line(text).lower()):
        raise ValueError('a place needs a name, such as "home"')
    return name


PlaceName = Annotated[str, StringConstraints(min_length=1, max_length=40), AfterValidator(_place_name)]
PlayerName = Annotated[str, StringConstraints(min_length=1, max_length=40), AfterValidator(one_line)]


def exactly_one(arguments: BaseModel, *fields: str) -> None:
    """A strict schema has the model write every field, so the mend speaks of null."""
    given = [field for field in fields if getattr(arguments, field) is not None]
    if not given:
        raise ValueError(f"give exactly one of {listed(fields)}")
    if len(given) > 1:
        raise ValueError(f"{listed(given)} cannot go together. Keep one, and leave the rest out or null")


def refuse_unused(arguments: BaseModel, info: ValidationInfo, why: str, *fields: str) -> None:
    """An argument that would be ignored is refused. What an earlier release accepted and stored is still read."""
    given = [field for field in fields if getattr(arguments, field) != type(arguments).model_fields[field].default]
    if given and not (info.context or {}).get("stored"):
        raise ValueError(f"{listed(given)} would be ignored, as {why}. Leave it out")


def amounts(counts: Mapping[str, int], most: int = 6) -> str:
    """As in "3 oak_log and 1 apple", the largest first."""
    ranked = sorted(counts.items(), key=lambda pair: (-pair[1], pair[0]))
    rest = [f"{len(ranked) - most} other kinds"] if len(ranked) > most else []
    return listed([f"{count} {item}" for item, count in ranked[:most]] + rest)


def lot_of(body: Body, stock: Mapping[str, int], name: str, count: int) -> dict[str, int]:
    """Up to `count` of an item or tag, out of the stock."""
    lot: dict[str, int] = {}
    for item in body.rules.members(name):
        if (part := min(stock.get(item, 0), count - sum(lot.values()))) > 0:
            lot[item] = part
    return lot
