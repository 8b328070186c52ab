"""Reading an event's fields. One that is missing or of the wrong kind counts as empty."""

import math
from itertools import islice
from typing import Any

from minebrain.text import one_line

MAX_ENTRIES = 200  # goals, tasks, mobs, places and kinds of item

Cell = tuple[int, int, int]
Box = tuple[Cell, Cell]


def as_text(value: object, limit: int = 500) -> str:
    if not isinstance(value, str):
        return str(value) if type(value) is int else ""
    # Nearly all text is fit to show as it is, and this test is much the quicker.
    return value if len(value) <= limit and value.isprintable() else one_line(value[: limit * 2], limit)


def as_texts(given: dict[str, Any], *names: str) -> list[str]:
    return [as_text(given.get(name)) for name in names]


def as_number(value: object) -> float:
    return value if isinstance(value, int | float) and abs(value) < 1e15 else 0


def as_list(value: object) -> list[Any]:
    return value[:MAX_ENTRIES] if isinstance(value, list) else []


def as_counts(value: object) -> dict[str, int]:
    return {item: int(as_number(count)) for item, count in as_entries(value)}


def as_cell(value: object) -> Cell | None:
    if not isinstance(value, list) or len(value) != 3:
        return None
    x, y, z = value
    return math.floor(as_number(x)), math.floor(as_number(y)), math.floor(as_number(z))


def as_box(value: object) -> Box | None:
    """From any two opposite corners, the lowest and the highest."""
    if not (
        isinstance(value, list) and len(value) == 2 and (one := as_cell(value[0])) and (other := as_cell(value[1]))
    ):
        return None
    (x0, x1), (y0, y1), (z0, z1) = map(sorted, zip(one, other, strict=True))
    return (x0, y0, z0), (x1, y1, z1)


def as_entries(value: object) -> list[tuple[str, object]]:
    return (
        [(as_text(key), entry) for key, entry in islice(value.items(), MAX_ENTRIES)] if isinstance(value, dict) else []
    )
