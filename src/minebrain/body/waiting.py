"""How a skill says that it only waits, so that other goals may run meanwhile."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from minebrain.body.body import Body


@dataclass(slots=True)
class SpareTime:
    ticks: int = 0


@contextmanager
def only_waiting(body: Body, ticks: int) -> Iterator[None]:
    """Within the block the action may be dropped for other work, and is then begun again after about `ticks`.

    So whatever it waits for must be found again from the world or from memory.
    """
    spare = body.scratch(SpareTime)
    before, spare.ticks = spare.ticks, ticks
    try:
        yield
    finally:
        spare.ticks = before
