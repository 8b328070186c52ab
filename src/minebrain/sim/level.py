"""The world that players share: its blocks, its time, and all that lies or lives in it."""

import random
from collections.abc import Iterable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Literal

from minebrain.rules import Drop, Rules
from minebrain.sim import support
from minebrain.sim.clock import Clock
from minebrain.sim.drops import Drops, fall_ticks
from minebrain.sim.farming import CROPS, Farming
from minebrain.sim.grid import LIQUIDS, NO_STATE, Grid, State
from minebrain.sim.liquids import Liquids
from minebrain.sim.oven import Oven
from minebrain.sim.slots import Slots, fresh
from minebrain.sim.terrain import make_terrain
from minebrain.world import FACES, SIGHT, Entity, Event, Pos, Stack, Vec

if TYPE_CHECKING:
    from minebrain.sim.mobs.creature import Creature
    from minebrain.sim.player import Player

Difficulty = Literal["peaceful", "easy", "normal", "hard"]


class Level:
    def __init__(self, seed: int, rules: Rules, difficulty: Difficulty, *, flat: bool) -> None:
        self.rules, self.difficulty = rules, difficulty
        self._seed = seed
        self.clock = Clock()
        self.grid = Grid(make_terrain(seed, rules, flat=flat), rules)
        self.players: list[Player] = []
        self.creatures: dict[int, Creature] = {}
        self.entities: dict[int, Entity] = {}  # how players, creatures and drops look to a client
        self.watchers: list[set[int]] = []  # for each client, the entities that it has not seen as they are now
        self.entity_ids = count(1)
        self.chests: dict[Pos, Slots] = {}
        self.ovens: dict[Pos, Oven] = {}
        self.protected: list[tuple[Pos, Pos]] = []  # each by its lowest and its highest corner
        self.loot_dice, self.mob_dice = self.dice("loot"), self.dice("mobs")
        self.drops, self.liquids, self.farming = Drops(self), Liquids(self), Farming(self)

    def dice(self, purpose: str) -> random.Random:
        """A stream of its own, so that one more zombie does not change what the gravel drops."""
        return random.Random(f"{self._seed} {purpose}")

    @property
    def bots(self) -> "list[Player]":
        """The players who are really playing. Mobs, hunger and the night concern only them."""
        return [player for player in self.players if not player.scripted]

    def show(self, entity: Entity) -> None:
        self.entities[entity.id] = entity
        for changed in self.watchers:
            changed.add(entity.id)

    def hide(self, entity: int) -> None:
        self.entities.pop(entity, None)
        for changed in self.watchers:
            changed.add(entity)

    def announce(self, event: Event, at: Vec) -> None:
        for bot in self.bots:
            if abs(bot.position.x - at.x) <= SIGHT and abs(bot.position.z - at.z) <= SIGHT:
                bot.events.append(event)

    def is_protected(self, at: Pos) -> bool:
        return any(all(a <= b <= c for a, b, c in zip(low, at, high, strict=True)) for low, high in self.protected)

    def set_block(self, at: Pos, name: str, state: State = NO_STATE) -> None:
        """Change a cell, and let everything around it respond."""
        self.grid.put(at, name, state)
        x, y, z = at
        wet = self._respond(x, y, z)
        for dx, dy, dz in FACES:
            wet |= self._respond(x + dx, y + dy, z + dz)
        if wet:
            self.liquids.disturb(at)
        self.jostle(at)

    def jostle(self, at: Pos) -> None:
        """Let whatever rests on or in a changed cell fall, choke or breathe again."""
        self.drops.resettle(at)
        self.farming.tend(at)
        for player in self.players:
            if abs(player.cell.x - at.x) <= 1 and abs(player.cell.z - at.z) <= 1:
                player.settle()

    def break_block(self, at: Pos, tool: str | None = None, *, yields: bool = True) -> None:
        name, state = self.grid.block(*at).name, self.grid.state(*at)
        stacks = self.loot(self._drops_of(name, state, tool)) if yields else []
        if (store := self.chests.pop(at, None) or self.ovens.pop(at, None)) is not None:
            stacks += store.empty()
        twin = support.other_half(self.grid, at)
        if twin is not None:
            self.grid.put(twin, "air")
        self.set_block(at, "air")
        if twin is not None:
            self.set_block(twin, "air")
        for stack in stacks:
            self.drops.scatter(stack, Vec(at.x + 0.5, at.y + 0.4, at.z + 0.5))

    def loot(self, drops: Iterable[Drop]) -> list[Stack]:
        won = [drop for drop in drops if drop.chance >= 1 or self.loot_dice.random() < drop.chance]
        counts: dict[str, int] = {}
        for drop in won:
            if all(other.replaces != drop.item for other in won):
                spread = int(self.loot_dice.random() * (drop.most - drop.least + 1))
                counts[drop.item] = counts.get(drop.item, 0) + drop.least + spread
        return [fresh(self.rules, item, amount) for item, amount in counts.items() if amount]

    def _drops_of(self, name: str, state: State, tool: str | None) -> Iterable[Drop]:
        if name in CROPS and int(state["age"]) < CROPS[name].ripe:
            return [Drop(CROPS[name].seed)]
        return self.rules.drops(name, tool) * (2 if state.get("type") == "double" else 1)

    def _respond(self, x: int, y: int, z: int) -> bool:
        """Book what a block does when it or its neighbour has changed, and tell whether it is a liquid."""
        block = self.grid.block(x, y, z)
        if block.falls:
            self.clock.after(2, partial(self._fall, Pos(x, y, z)))
        elif not block.full_cube and support.needs_support(block.name):
            self.clock.after(1, partial(self._pop, Pos(x, y, z)))
        return block.name in LIQUIDS

    def _pop(self, at: Pos) -> None:
        if not support.is_supported(self.grid, at, self.grid.block(*at).name, self.grid.state(*at)):
            self.break_block(at)

    def _fall(self, at: Pos) -> None:
        block = self.grid.block(*at)
        if block.falls and self.grid.block(at.x, at.y - 1, at.z).replaceable:
            self.set_block(at, "air")
            self.clock.after(fall_ticks(at.y - self._floor_under(at).y), partial(self._land, at, block.name))

    def _land(self, start: Pos, name: str) -> None:
        at = self._floor_under(start)
        if self.grid.block(*at).replaceable:
            self.set_block(at, name)
        else:
            self.drops.scatter(fresh(self.rules, name, 1), Vec(at.x + 0.5, at.y + 0.4, at.z + 0.5))

    def _floor_under(self, at: Pos) -> Pos:
        x, y, z = at
        while not self.grid.block(x, y - 1, z).solid:
            y -= 1
        return Pos(x, y, z)
