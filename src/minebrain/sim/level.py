"""One dimension, which players share: its blocks, and all that lies or lives in it."""

import math
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Literal

from minebrain.rules import Dimension, Drop, Rules
from minebrain.rules.enchanting.fortune import with_fortune
from minebrain.rules.enchanting.gear import FORTUNE, SILK_TOUCH
from minebrain.rules.knowledge import BLOCKS, FARMING, PORTALS, STATIONS
from minebrain.sim.clock import Clock
from minebrain.sim.grid import NO_STATE, Grid, State
from minebrain.sim.mechanics import chests, portals, support
from minebrain.sim.mechanics.brewing import BrewingStand
from minebrain.sim.mechanics.drops import DroppedItems, fall_ticks
from minebrain.sim.mechanics.farming import Farming
from minebrain.sim.mechanics.furnace import FurnaceEntity
from minebrain.sim.mechanics.greenery import GrassSpread, LeafDecay, WildGrowth
from minebrain.sim.mechanics.liquids import Liquids
from minebrain.sim.mechanics.weathering import Weathering
from minebrain.sim.slots import Slots, fresh
from minebrain.sim.terrain import Terrain
from minebrain.world import FACES, PLAIN, SIGHT, Components, Entity, Event, Pos, Stack, Vec
from minebrain.world.chests import halves

if TYPE_CHECKING:
    from minebrain.sim.mobs.creature import Creature
    from minebrain.sim.player import Player

Difficulty = Literal["peaceful", "easy", "normal", "hard"]

_FIRE_LASTS = 600  # ticks


@dataclass(frozen=True, slots=True)
class SharedState:
    """What all the levels of a universe have in common."""

    seed: int
    rules: Rules
    difficulty: Difficulty
    clock: Clock = field(default_factory=Clock)
    entity_ids: Iterator[int] = field(default_factory=partial(count, 1))


class Level:
    def __init__(self, shared: SharedState, dimension: Dimension, terrain: Terrain) -> None:
        self.rules, self.difficulty, self.dimension = shared.rules, shared.difficulty, dimension
        self.clock, self.entity_ids = shared.clock, shared.entity_ids
        self._seed = f"{shared.seed}" if dimension == "overworld" else f"{shared.seed} {dimension}"
        self.grid = Grid(terrain, shared.rules)
        self.players: list[Player] = []
        self.creatures: dict[int, Creature] = {}
        self.entities: dict[int, Entity] = {}  # how players, creatures and drops look to a client
        self.watchers: dict[int, set[int]] = {}  # by player, the entities that its client has not seen as they are now
        self.chests: dict[Pos, Slots] = {}
        self.furnaces: dict[Pos, FurnaceEntity] = {}
        self.stands: dict[Pos, BrewingStand] = {}
        self.job_sites: set[Pos] = set()  # that villagers have taken
        self.protected: list[tuple[Pos, Pos]] = []  # each by its lowest and its highest corner
        self.loot_dice, self.mob_dice = self.dice("loot"), self.dice("mobs")
        self.drops, self.liquids, self.farming = DroppedItems(self), Liquids(self), Farming(self)
        self.weathering = Weathering(self)
        self._leaves, self._grass, self._growth = LeafDecay(self), GrassSpread(self), WildGrowth(self)

    def dice(self, purpose: str) -> random.Random:
        """A stream of its own, so that one more zombie does not change what the gravel drops."""
        return random.Random(f"{self._seed} {purpose}")

    @property
    def bots(self) -> "list[Player]":
        """The players who are really playing. Mobs, hunger and the night concern only them."""
        return [player for player in self.players if not player.scripted]

    def show(self, entity: Entity) -> None:
        self.entities[entity.id] = entity
        for changed in self.watchers.values():
            changed.add(entity.id)

    def hide(self, entity: int) -> None:
        self.entities.pop(entity, None)
        for changed in self.watchers.values():
            changed.add(entity)

    def announce(self, event: Event, at: Vec) -> None:
        for bot in self.bots:
            if abs(bot.position.x - at.x) <= SIGHT and abs(bot.position.z - at.z) <= SIGHT:
                bot.events.append(event)

    def chest(self, at: Pos) -> Slots:
        """The whole of it, by either half."""
        parts = [self.chest_half(half) for half in halves(self.grid.block_state, at)]
        return parts[0] if len(parts) == 1 else chests.DoubleChest(self.rules, parts)

    def chest_half(self, at: Pos) -> Slots:
        return self.chests.setdefault(at, Slots(self.rules, STATIONS.container_slots))

    def is_protected(self, at: Pos) -> bool:
        return any(all(a <= b <= c for a, b, c in zip(low, at, high, strict=True)) for low, high in self.protected)

    def standing_room(self, middle: Pos, away: int, turn: int) -> Pos:
        """A cell about so far from `middle`, nearer if there is none, starting in one of eight directions."""
        grid = self.grid
        for distance in range(away, 0, -1):
            for eighth in range(turn, turn + 8):
                angle = eighth * math.tau / 8
                x, z = middle.x + round(math.cos(angle) * distance), middle.z + round(math.sin(angle) * distance)
                for y in (middle.y + rise for rise in (0, 1, -1, 2, -2)):
                    if grid.has_room(x, y, z) and grid.block(x, y - 1, z).full_cube:
                        return Pos(x, y, z)
        return middle

    def set_block(self, at: Pos, name: str, state: State = NO_STATE) -> None:
        """Change a cell, and let everything around it respond."""
        if (hardened := BLOCKS.placing.hardened(name)) and self.grid.block_state(*at).fluid == "water":
            name = hardened
        self.grid.put(at, name, state)
        self._leaves.notice(at, name)
        self._grass.tend(at)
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
        self._growth.tend(at)
        self.weathering.tend(at)
        for player in self.players:
            if abs(player.cell.x - at.x) <= 1 and abs(player.cell.z - at.z) <= 1:
                player.settle()

    def break_block(
        self, at: Pos, tool: str | None = None, *, yields: bool = True, components: Components = PLAIN
    ) -> None:
        name, state = self.grid.block(*at).name, self.grid.state(*at)
        stacks = self.loot(self._drops_of(name, state, tool, components)) if yields else []
        if (store := self.chests.pop(at, None) or self.furnaces.pop(at, None) or self.stands.pop(at, None)) is not None:
            stacks += store.empty()
        chests.part(self.grid, at)
        self._leaves.notice(at, name)
        twin = support.other_half(self.grid, at)
        left = "water" if self.grid.block_state(*at).fluid == "water" and name not in BLOCKS.liquids else "air"
        if twin is not None:
            self.grid.put(twin, "air")
        below = self.grid.block(at.x, at.y - 1, at.z)
        melts = name in BLOCKS.melting and (below.solid or below.name in BLOCKS.liquids)
        melts &= not components.level(SILK_TOUCH)
        self.set_block(at, "water" if melts else left)
        if twin is not None:
            self.set_block(twin, left)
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

    def _drops_of(self, name: str, state: State, tool: str | None, components: Components) -> Iterable[Drop]:
        if (crop := FARMING.crops_by_block.get(name)) and int(state["age"]) < crop.ripe:
            return [Drop(crop.seed)]
        if fruit := FARMING.fruits.get(name):
            if fruit.is_ripe(state):  # the rules' chance is that of its being ripe
                ripe = (replace(drop, chance=1) for drop in self.rules.blocks[name].drops)
                return with_fortune(name, ripe, components.level(FORTUNE), self.loot_dice)
            return [Drop(fruit.unripe)] if fruit.unripe else []
        drops = self.rules.drops(name, tool, silk=(silk := bool(components.level(SILK_TOUCH))))
        if not silk and (fortune := components.level(FORTUNE)) and drops == self.rules.blocks[name].drops:
            drops = tuple(with_fortune(name, drops, fortune, self.loot_dice))
        return drops * (2 if state.get("type") == "double" else 1)

    def _respond(self, x: int, y: int, z: int) -> bool:
        """Book what a block does when it or its neighbour has changed, and tell whether it is a liquid."""
        block = self.grid.block(x, y, z)
        if block.name == PORTALS.block:
            portals.put_out_if_broken(self.grid, Pos(x, y, z))
        elif block.falls:
            if (hardened := BLOCKS.placing.hardened(block.name)) and self._is_wetted(Pos(x, y, z)):
                self.grid.put(Pos(x, y, z), hardened)
            self.clock.after(2, partial(self._fall, Pos(x, y, z)))
        elif block.name in BLOCKS.flames:
            self.clock.after(
                _FIRE_LASTS if self.grid.block(x, y - 1, z).solid else 1, partial(self._quench, Pos(x, y, z))
            )
        elif not block.full_cube and support.needs_support(block.name):
            self.clock.after(1, partial(self._pop, Pos(x, y, z)))
        return block.name in BLOCKS.liquids

    def _quench(self, at: Pos) -> None:
        fuel = self.grid.block(at.x, at.y - 1, at.z).name
        if self.grid.block(*at).name in BLOCKS.flames and fuel not in BLOCKS.ever_burning:
            self.set_block(at, "air")

    def _is_wetted(self, at: Pos) -> bool:
        return any(self.grid.block_state(*cell).fluid == "water" for cell in at.neighbours() if cell.y >= at.y)

    def _pop(self, at: Pos) -> None:
        if not support.is_supported(self.grid, at, self.grid.block(*at).name, self.grid.state(*at)):
            self.break_block(at)
        self.farming.tend(at)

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
