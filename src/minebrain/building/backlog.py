"""The pieces that are still to be placed, by layer, so that choosing the next never looks at them all."""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Mapping

from minebrain.building.pieces import Piece
from minebrain.world import Pos

Wanted = Callable[[Piece], object]


class Backlog:
    """A cell is ready once `is_ready` says so. That is asked at the start, and again when a neighbour is done."""

    def __init__(self, pieces: Mapping[Pos, Piece], is_ready: Callable[[Pos, "Backlog"], bool]) -> None:
        self.left, self.kinds, self._is_ready = dict(pieces), Counter(pieces.values()), is_ready
        self._ready: dict[int, set[Pos]] = {y: set() for y in sorted({at.y for at in pieces})}
        self._waiting: dict[int, set[Pos]] = {y: set() for y in self._ready}
        for at in pieces:
            (self._ready if is_ready(at, self) else self._waiting)[at.y].add(at)

    def take(self, at: Pos) -> Piece:
        self._ready[at.y].discard(at)
        self._waiting[at.y].discard(at)
        self.kinds[piece := self.left.pop(at)] -= 1
        if not self.kinds[piece]:
            del self.kinds[piece]
        return piece

    def ready(self) -> Iterator[Pos]:
        return (at for layer in self._ready.values() for at in layer)

    def look_about(self, done: Pos) -> None:
        for at in done.neighbours():
            if at in self._waiting.get(at.y, ()) and self._is_ready(at, self):
                self._waiting[at.y].remove(at)
                self._ready[at.y].add(at)

    def lowest(self, here: Pos, wanted: Wanted, *, ready: bool = True) -> Pos | None:
        """Of the lowest cells that are ready, or of those that are not, the nearest."""
        kinds = {piece for piece in self.kinds if wanted(piece)}
        for layer in (self._ready if ready else self._waiting).values():
            cells = layer if len(kinds) == len(self.kinds) else [at for at in layer if self.left[at] in kinds]
            if cells:
                return min(cells, key=lambda at: (math.dist(at, here), at))
        return None

    def about(self, here: Pos, radius: float, top: int) -> Iterator[Pos]:
        """The ready cells nearby, each once: upwards, the farthest first, and none that would cover another."""
        for y in range(here.y - int(radius), top + 1):
            offered: set[Pos] = set()
            while near := {at for at in self._ready.get(y, ()) if math.dist(at, here) < radius} - offered:
                offered |= near
                for at in sorted(near, key=lambda at: (-math.dist(at, here), at)):
                    if at in self.left and at.offset(y=-1) not in self._ready.get(y - 1, ()):
                        yield at
