"""What a player would miss of a world: blocks, stores, livestock, and what each player holds.

This is a stored format. It names things as the game does, and may only gain fields that have defaults.
"""

from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Self

import numpy as np
from pydantic import Field

from minebrain.journal.land import Patch, section_patch
from minebrain.journal.stored import Stored, Whole
from minebrain.rules import Dimension, Rules
from minebrain.saves import Animal
from minebrain.sim.level import Level
from minebrain.sim.mechanics.brewing import BrewingStand
from minebrain.sim.mechanics.furnace import FurnaceEntity
from minebrain.sim.mobs.creature import Creature
from minebrain.sim.mobs.kinds import behaviour_of
from minebrain.sim.mobs.livestock import Livestock
from minebrain.sim.player import Player
from minebrain.sim.terrain import MAX_Y, MIN_Y
from minebrain.sim.terrain.base import state_id
from minebrain.sim.universe import Universe
from minebrain.world import FULL, SLOTS, TICKS_PER_DAY, Components, Pos, Section, SectionKey, Stack, standing_in

MAX_SECTIONS = 15_000  # changed ones in a dimension, of 8 kB each

_Across = Annotated[int, Field(ge=-(2**25), le=2**25)]
Cell = tuple[_Across, Annotated[int, Field(ge=MIN_Y, le=MAX_Y + 2)], _Across]
Loads = dict[str, tuple[str, Whole]]  # by slot


class KeptStack(Stored):
    item: str
    count: Whole
    uses_left: Whole | None = None
    enchantments: tuple[tuple[str, Whole], ...] = ()
    potion: str | None = None
    name: str | None = None
    repair_cost: Whole = 0

    @classmethod
    def of(cls, stack: Stack) -> Self:
        return cls(item=stack.item, count=stack.count, uses_left=stack.uses_left, **asdict(stack.components))

    def restored(self) -> Stack:
        components = Components(self.enchantments, self.potion, self.name, self.repair_cost)
        return Stack(self.item, self.count, self.uses_left, components)


class KeptAnimal(Stored):
    kind: str
    at: Cell
    baby: bool = False
    wool: str | None = None

    def put_back(self, level: Level) -> None:
        colour = self.wool and self.wool.removesuffix("_wool")
        behaviour_of(level.rules, self.kind).of(level, Animal(self.kind, Pos(*self.at), baby=self.baby, colour=colour))


class KeptPlayer(Stored):
    name: str
    dimension: Dimension
    at: Cell
    stacks: list[KeptStack] = Field(max_length=SLOTS)
    worn: dict[str, KeptStack] = Field({})
    health: float = Field(gt=0, le=FULL)
    food: int = Field(ge=0, le=FULL)
    level: Whole = 0
    bed: Cell | None = None
    scripted: bool = False

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(
            name=player.name,
            dimension=player.level.dimension,
            at=player.cell,
            stacks=[KeptStack.of(stack) for stack in player.inventory.stacks],
            worn={slot: KeptStack.of(stack) for slot, stack in player.inventory.worn.items()},
            health=player.vitals.health,
            food=player.vitals.food,
            level=player.experience.level,
            bed=player.bed,
            scripted=player.scripted,
        )

    def put_back(self, universe: Universe) -> None:
        level, (x, y, z) = universe.level(self.dimension), self.at
        player = next((player for player in universe.players if player.name == self.name), None)
        if player is None and self.scripted:
            player = Player(level, self.name, standing_in(Pos(x, y, z)), scripted=True)
        player = player or universe.join(self.name).player
        while level.grid.block(x, y, z).full_cube or level.grid.block(x, y + 1, z).full_cube:
            y += 1
        player.enter(
            level, standing_in(Pos(x, y if level.grid.block(x, y, z).solid else level.grid.landing(x, y, z), z))
        )
        player.settle()
        player.inventory.empty()
        for slot, stack in enumerate(self.stacks):
            player.inventory[slot] = stack.restored()
        player.inventory.worn = {slot: stack.restored() for slot, stack in self.worn.items()}
        player.vitals.set(self.health, self.food)
        player.experience.level, player.bed = self.level, self.bed and Pos(*self.bed)


class KeptLevel(Stored):
    dimension: Dimension
    sections: list[Patch] = Field(max_length=MAX_SECTIONS)  # those that were changed
    chests: list[tuple[Cell, list[KeptStack]]]  # each half by itself
    furnaces: list[tuple[Cell, Loads, Whole]]  # with the ticks of fire left
    stands: list[tuple[Cell, Loads, list[KeptStack], Whole]]  # with the bottles, and the brews left
    animals: list[KeptAnimal]

    @classmethod
    def of(cls, level: Level, livestock: list[Creature]) -> Self:
        return cls(
            dimension=level.dimension,
            sections=[section_patch(key, cells, level.rules) for key, cells in level.grid.edited.items()],
            chests=[(at, [KeptStack.of(stack) for stack in chest.stacks]) for at, chest in level.chests.items()],
            furnaces=[(at, furnace.slots, furnace.fire) for at, furnace in level.furnaces.items()],
            stands=[
                (at, stand.slots, [*map(KeptStack.of, stand.bottles)], stand.charges)
                for at, stand in level.stands.items()
            ],
            animals=[KeptAnimal(kind=mob.kind, at=mob.cell, baby=mob.baby, wool=mob.wool) for mob in livestock],
        )

    def blocks(self, rules: Rules) -> dict[SectionKey, Section]:
        return {patch.key: states_in(patch, rules) for patch in self.sections}

    def put_back(self, level: Level) -> None:
        for key, states in self.blocks(level.rules).items():
            put_cells(level, key, states, states != level.grid.section(key))
        for at, stacks in self.chests:
            chest = level.chest_half(Pos(*at))
            chest.empty()
            for stack in stacks:
                chest.add(stack.restored())
        for at, loads, fire in self.furnaces:
            kind = level.grid.block(*at).name
            level.furnaces[Pos(*at)] = furnace = FurnaceEntity(level.rules, level.clock, kind, fire)
            for slot, (item, count) in loads.items():
                furnace.change(slot, item, count)
        for at, loads, bottles, charges in self.stands:
            level.stands[Pos(*at)] = stand = BrewingStand(level.rules, level.clock, charges)
            stand.slots, stand.bottles = dict(loads), [bottle.restored() for bottle in bottles]
            stand.changed()
        for animal in self.animals:
            animal.put_back(level)


class Remains(Stored):
    time: Whole  # ticks since the first morning
    levels: list[KeptLevel] = Field(max_length=3)
    players: list[KeptPlayer]

    @classmethod
    def of(cls, universe: Universe, is_fenced: Callable[[Dimension, Pos], bool]) -> Self:
        """Of the mobs, only livestock in a fenced place is kept. A new world has its own wild ones."""
        levels = [
            KeptLevel.of(
                level,
                [mob for mob in universe.creatures(level) if isinstance(mob, Livestock) and is_fenced(name, mob.cell)],
            )
            for name, level in universe.levels.items()
        ]
        time = (universe.clock.day - 1) * TICKS_PER_DAY + universe.clock.time_of_day
        return cls(time=time, levels=levels, players=[KeptPlayer.of(player) for player in universe.players])

    def put_back(self, universe: Universe) -> None:
        """Into a new universe of the same seed or save."""
        universe.clock.set_time(self.time)
        for level in self.levels:
            level.put_back(universe.level(level.dimension))
        for player in self.players:
            player.put_back(universe)
        universe.refresh()


def put_cells(level: Level, key: SectionKey, states: Section, chosen: np.ndarray) -> None:
    """Give the chosen cells of a section these states. Crops among them grow on, and copper weathers."""
    low = Pos(*(part * 16 for part in key))
    for y, z, x in np.argwhere(chosen).tolist():
        state = level.rules.states.by_id[states.item(y, z, x)]
        level.grid.put(at := low.offset(x, y, z), state.block.name, state.properties)
        level.farming.tend(at)
        level.weathering.tend(at)


def states_in(patch: Patch, rules: Rules) -> Section:
    palette = np.array([state_id(rules, written) for written in patch.palette], np.uint16)
    return palette[patch.indices().reshape(16, 16, 16)]
