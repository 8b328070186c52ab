"""What one player's client knows."""

from math import dist
from operator import itemgetter

from minebrain.sim.player import Player
from minebrain.world import SIGHT, Entity, Observation

_ITEM_RANGE = 96.0  # vanilla tracks mobs and players as far as the chunks go


class Observer:
    def __init__(self, player: Player) -> None:
        self._player, self._level = player, player.level
        self._entities: tuple[Entity, ...] = ()
        self._near: dict[int, tuple[float, int, Entity]] = {}  # by id, each after its distance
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
            self._near, news = {}, list(entities.values())
        else:
            news = [entities[id] for id in self._changed if id in entities]
            for id in self._changed:
                self._near.pop(id, None)
        self._changed.clear()
        self._near |= {
            entity.id: (far, entity.id, entity)
            for entity in news
            if (far := dist(entity.position, here)) <= (_ITEM_RANGE if entity.stack else SIGHT)
        }
        self._near.pop(me, None)
        self._entities = tuple(map(itemgetter(2), sorted(self._near.values())))
