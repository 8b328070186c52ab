"""What one player's client knows."""

from bisect import bisect, insort
from itertools import repeat
from math import dist, inf
from operator import attrgetter, itemgetter

from minebrain.sim.player import Player
from minebrain.world import SIGHT, Entity, Observation

_ITEM_RANGE = 96.0  # vanilla tracks mobs and players as far as the chunks go
_POSITION, _STACK = attrgetter("position"), attrgetter("stack")


class Observer:
    def __init__(self, player: Player) -> None:
        self._player, self._level = player, player.level
        self._entities: tuple[Entity, ...] = ()
        self._near: list[tuple[float, int, Entity]] = []  # each after its distance and its id, in order
        self._changed = {player.id}
        self._level.watchers[player.id] = self._changed

    def observe(self) -> Observation:
        player = self._player
        level, vitals, inventory = player.level, player.vitals, player.inventory
        if level is not self._level:
            self._level, level.watchers[player.id] = level, self._level.watchers.pop(player.id)
            self._changed.add(player.id)
        if self._changed:
            self._catch_up()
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
            biome=level.grid.terrain.biome(player.cell.x, player.cell.z, player.cell.y),
            dimension=level.dimension,
            difficulty=level.difficulty,
            burning=vitals.burning,
            sleeping=player.asleep_since is not None,
            world_spawn=level.grid.terrain.spawn,
            creative=player.creative,
            effects=vitals.effects,
            level=player.experience.level,
            equipped=inventory.equipped,
        )

    def _catch_up(self) -> None:
        """This runs after nearly every poll, so a player who has not moved measures only what has."""
        me, here, entities = self._player.id, self._player.position, self._player.level.entities
        if me in self._changed:
            distances = map(dist, map(_POSITION, entities.values()), repeat(here))
            near = sorted(zip(distances, entities, entities.values(), strict=True))
            if me in entities:
                near.remove((0.0, me, entities[me]))
        else:
            near, ids = self._near, list(map(itemgetter(1), self._near))
            for index in sorted(map(ids.index, self._changed.intersection(ids)), reverse=True):
                del near[index]
            for id in self._changed & entities.keys():
                insort(near, (dist(entities[id].position, here), id, entities[id]))
        self._changed.clear()
        close, seen = bisect(near, (_ITEM_RANGE, inf)), bisect(near, (SIGHT, inf))
        del near[seen:]
        if any(map(_STACK, map(itemgetter(2), near[close:]))):
            near[close:] = [entry for entry in near[close:] if not entry[2].stack]
        self._near, self._entities = near, tuple(map(itemgetter(2), near))
