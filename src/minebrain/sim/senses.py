"""What one player's client knows."""

import math
from bisect import bisect
from collections.abc import Callable
from itertools import filterfalse, repeat
from operator import attrgetter

from minebrain.sim.player import Player
from minebrain.world import SIGHT, Entity, Observation

_ITEM_RANGE = 96.0  # vanilla tracks mobs and players as far as the chunks go
_POSITION, _STACK = attrgetter("position"), attrgetter("stack")


class Senses:
    def __init__(self, player: Player) -> None:
        self._player = player
        self._entities: tuple[Entity, ...] = ()
        self._as_of = -1

    def observe(self) -> Observation:
        player = self._player
        level, vitals, inventory = player.level, player.vitals, player.inventory
        if self._as_of != level.entity_changes:
            self._as_of, self._entities = level.entity_changes, self._tracked()
        return Observation(
            tick=level.clock.tick,
            day=level.clock.day,
            time_of_day=level.clock.time_of_day,
            position=player.position,
            health=vitals.health,
            food=vitals.food,
            air=max(vitals.air, 0),
            stacks=inventory.stacks,
            carried=inventory.counts,
            held=inventory.held,
            worn={slot: stack.item for slot, stack in inventory.worn.items()},
            entities=self._entities,
            biome=level.grid.terrain.biome(player.cell.x, player.cell.z),
            difficulty=level.difficulty,
            burning=vitals.burning,
            sleeping=player.asleep_since is not None,
        )

    def _tracked(self) -> tuple[Entity, ...]:
        """The nearest first. This runs after nearly every poll, over a hundred entities, so its loops are C's."""
        others = dict(self._player.level.entities)
        del others[self._player.id]
        entities = list(others.values())
        distances = list(map(math.dist, map(_POSITION, entities), repeat(self._player.position)))
        distance: Callable[[int], float] = distances.__getitem__
        order = sorted(range(len(entities)), key=distance)
        near, far = bisect(order, _ITEM_RANGE, key=distance), bisect(order, float(SIGHT), key=distance)
        distant = filterfalse(_STACK, map(entities.__getitem__, order[near:far]))
        return (*map(entities.__getitem__, order[:near]), *distant)
