"""Where and when monsters and swimmers appear, by `rules/knowledge/spawns.toml`."""

import math
import random
from collections.abc import Iterator, Sequence

import numpy as np

from minebrain.rules.knowledge import BLOCKS, MOBS, SPAWNS, Spawn
from minebrain.sim.level import Level
from minebrain.sim.mobs.creature import Creature
from minebrain.sim.mobs.kinds import summon
from minebrain.sim.player import Player
from minebrain.sim.terrain import MIN_Y, REGION, SEA_LEVEL
from minebrain.world import SIGHT, Pos, standing_in

# Vanilla keeps 70 monsters within 128 blocks. These are the shares, in the open and in caves, that fall within 56.
_NEAREST, _FARTHEST = 24, 48
_IN_THE_OPEN, _IN_CAVES, _IN_WATER = 7, 4, 8
_TRIES_IN_THE_OPEN = 4  # enough to keep up with a sprinting bot
_CAVE_DEPTH = 8  # daylight is taken to reach no farther under the ground than this
_SHOAL_DEPTH = 13  # under the sea's level
_NIGHT_TERROR_CHANCE = 50 / 1_800  # a census; vanilla tries every minute or two
_CAVE_POOL_CHANCE = 0.25  # that a census looks for one, which may mean generating it


class Spawner:
    def __init__(self, level: Level) -> None:
        self._level, self._facts = level, SPAWNS[level.dimension]
        self._dice, self._water_dice = level.dice("spawning"), level.dice("shoals")
        self._rested: dict[int, tuple[int, int]] = {}  # by bot: its deaths, and the tick of its last sleep or death

    def about(self, bot: Player, wild: Sequence[Creature]) -> list[Creature]:
        """Those that appear near a bot now, given those that already have."""
        swimmers = [mob for mob in wild if mob.kind in MOBS.swimming]
        new = list(self._swimmers(bot, swimmers))
        if self._level.difficulty != "peaceful":
            cells = self._dark_cells(bot, [mob for mob in wild if mob.kind not in MOBS.swimming])
            new += filter(None, map(self._monster_at, cells))
            new += self._night_terrors(bot)
        return new

    def _night_terrors(self, bot: Player) -> Iterator[Creature]:
        level, dice, now = self._level, self._dice, self._level.clock.tick
        if bot.asleep_since is not None or self._rested.get(bot.id, (None,))[0] != bot.deaths:
            self._rested[bot.id] = bot.deaths, now
        awake = now - self._rested[bot.id][1]
        if not (self._facts.sleepless and awake > self._facts.insomnia and level.clock.dark):
            return
        if dice.random() < _NIGHT_TERROR_CHANCE * (1 - self._facts.insomnia / awake) and level.grid.sees_sky(*bot.cell):
            row = self._draw(self._facts.sleepless, bot.cell, dice)
            at = bot.cell.offset(dice.randint(-10, 10), dice.randint(20, 34), dice.randint(-10, 10))
            if row and level.grid.has_room(*at):
                yield from (summon(level, row.mob, standing_in(at)) for _ in range(dice.randint(*row.pack)))

    def _dark_cells(self, bot: Player, monsters: Sequence[Creature]) -> Iterator[Pos]:
        level, grid, bots = self._level, self._level.grid, len(self._level.bots)
        if not self._facts.sky:
            for _ in range(min(_TRIES_IN_THE_OPEN, _IN_THE_OPEN * bots - len(monsters))):
                (x, _, z), y = self._ground_about(bot, self._dice), bot.cell.y + self._dice.randint(-8, 16)
                if grid.has_room(x, y, z):
                    yield Pos(x, grid.landing(x, y, z), z)
            return
        deep = sum(map(self._is_deep, monsters))
        for _ in range(min(_TRIES_IN_THE_OPEN, _IN_THE_OPEN * bots - len(monsters) + deep) if level.clock.dark else 0):
            yield self._ground_about(bot, self._dice)
        if deep < _IN_CAVES * bots:
            x, ground, z = self._ground_about(bot, self._dice)
            layer = max(min(bot.cell.y + self._dice.randint(-24, 16), ground - _CAVE_DEPTH), MIN_Y) >> 4
            hollow = grid.hollow_in(x, layer, z)
            if hollow is not None and hollow < ground - _CAVE_DEPTH and self._is_in_range(Pos(x, hollow, z), 0):
                yield Pos(x, grid.landing(x, hollow, z), z)

    def _monster_at(self, at: Pos) -> Creature | None:
        grid = self._level.grid
        if not self._is_in_range(at) or grid.lamplit(at):
            return None
        floor = grid.block(at.x, at.y - 1, at.z)
        if not (floor.full_cube or floor.name in BLOCKS.dragging) or floor.name == "bedrock" or not grid.has_room(*at):
            return None
        row = self._draw(self._facts.floors.get(floor.name, self._facts.monsters), at, self._dice)
        if row is None or (row.on.globs and floor.name not in row.on):
            return None
        fluid = "water" if row.mob in MOBS.amphibious + MOBS.swimming else None
        tall = range(math.ceil(MOBS.habits_of(row.mob).height))
        if grid.block_state(*at).fluid != fluid or not all(grid.passable(*at.offset(y=up)) for up in tall):
            return None
        return summon(self._level, row.mob, standing_in(at))

    def _swimmers(self, bot: Player, swimmers: Sequence[Creature]) -> Iterator[Creature]:
        dice, most = self._water_dice, _IN_WATER * len(self._level.bots)
        deep = sum(map(self._is_deep, swimmers))
        if self._facts.swimmers and len(swimmers) - deep < most:
            x, bed, z = self._ground_about(bot, dice)
            if bed < SEA_LEVEL:
                yield from self._shoal(
                    self._facts.swimmers, Pos(x, dice.randint(max(bed, SEA_LEVEL - _SHOAL_DEPTH), SEA_LEVEL), z)
                )
        if self._facts.cave_swimmers and not deep and dice.random() < _CAVE_POOL_CHANCE and (at := self._pool(bot)):
            yield from self._shoal(self._facts.cave_swimmers, at)

    def _shoal(self, rows: Sequence[Spawn], middle: Pos) -> Iterator[Creature]:
        grid, dice = self._level.grid, self._water_dice
        if self._gap(middle) < _NEAREST or (row := self._draw(rows, middle, dice)) is None:
            return
        for _ in range(dice.randint(*row.pack)):
            at = middle.offset(dice.randint(-2, 2), 0, dice.randint(-2, 2))
            if grid.block(*at).name == "water" and (not row.on.globs or self._floor(at) in row.on):
                yield summon(self._level, row.mob, standing_in(at))

    def _pool(self, bot: Player) -> Pos | None:
        """A cell of water underground, near the bot."""
        level, dice = self._level, self._water_dice
        (x, ground, z), water = self._ground_about(bot, dice), level.rules.blocks["water"].id
        keys = sorted(
            key
            for key in level.grid.sections_with(frozenset([water]), x // REGION, z // REGION)
            if key[1] * 16 + 16 < ground - _CAVE_DEPTH and self._gap(Pos(*(part * 16 + 8 for part in key))) < SIGHT
        )
        if not keys or not len(cells := np.argwhere(level.grid.section(key := dice.choice(keys)) == water)):
            return None
        y, z, x = cells[dice.randrange(len(cells))].tolist()
        at = Pos(key[0] * 16 + x, key[1] * 16 + y, key[2] * 16 + z)
        at = at._replace(y=next(y for y in range(at.y, MIN_Y, -1) if self._floor(at._replace(y=y)) != "water"))
        return at if at.y < self._ground(at.x, at.z).y - _CAVE_DEPTH and not level.grid.lamplit(at) else None

    def _draw(self, rows: Sequence[Spawn], at: Pos, dice: random.Random) -> Spawn | None:
        row = Spawn.draw(rows, self._level.grid.terrain.biome(at.x, at.z, at.y), at.y, dice)
        return row if row and row.mob in self._level.rules.mobs else None

    def _ground(self, x: int, z: int) -> Pos:
        """The cell on top of it."""
        return Pos(x, self._level.grid.terrain.height(x, z) + 1, z)

    def _ground_about(self, bot: Player, dice: random.Random) -> Pos:
        angle, away = dice.uniform(0, math.tau), dice.uniform(_NEAREST / 2, _FARTHEST)
        return self._ground(bot.cell.x + round(math.cos(angle) * away), bot.cell.z + round(math.sin(angle) * away))

    def _floor(self, at: Pos) -> str:
        return self._level.grid.block(at.x, at.y - 1, at.z).name

    def _is_deep(self, mob: Creature) -> bool:
        return mob.cell.y < self._level.grid.terrain.height(mob.cell.x, mob.cell.z) - _CAVE_DEPTH

    def _is_in_range(self, at: Pos, nearest: int = _NEAREST) -> bool:
        return nearest <= self._gap(at) <= _FARTHEST

    def _gap(self, at: Pos) -> float:
        return min(math.dist(player.position, standing_in(at)) for player in self._level.players)
