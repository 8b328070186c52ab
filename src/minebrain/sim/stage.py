"""Setting a scene, as an operator's commands would."""

from collections.abc import Iterable, Mapping
from itertools import product
from typing import TYPE_CHECKING

from minebrain.errors import BadInput
from minebrain.rules import Dimension
from minebrain.rules.knowledge import STATIONS, TRADING
from minebrain.rules.names import read_block, read_item, read_mob
from minebrain.saves import Career, SavedOffer
from minebrain.sim.level import Level
from minebrain.sim.mechanics.furnace import FurnaceEntity
from minebrain.sim.mobs import summon
from minebrain.sim.mobs.villager import Villager
from minebrain.sim.player import Player
from minebrain.sim.slots import Slots, fresh
from minebrain.sim.terrain import MAX_Y, MIN_Y
from minebrain.world import FULL, PLAIN, TICKS_PER_DAY, Components, Pos, Stack, Vec, standing_in

if TYPE_CHECKING:
    from minebrain.sim.universe import Universe

Cell = tuple[int, int, int]
Point = tuple[float, float, float]  # three whole numbers mean the middle of that cell's floor

_MOST_FILLED = 1_000_000
_MOST_GIVEN = 10_000


class Stage:
    """It acts on one bot, and on the dimension that the bot is in.

    Blocks are set as the terrain's are: water does not flow, nor sand fall, until something beside it changes.
    """

    def __init__(self, universe: "Universe", bot: Player) -> None:
        self._universe, self._bot = universe, bot

    def set_block(self, at: Cell, name: str, **properties: str | bool | int) -> None:
        self.fill(at, at, name, **properties)

    def fill(self, a: Cell, b: Cell, name: str, **properties: str | bool | int) -> None:
        level, (low, high) = self._bot.level, _corners(a, b)
        name = name if name in level.rules.blocks else _single(read_block(level.rules, name))
        if low.y < MIN_Y or high.y > MAX_Y:
            raise BadInput(f"Blocks can be set only from y={MIN_Y} to y={MAX_Y}.")
        if (high.x - low.x + 1) * (high.y - low.y + 1) * (high.z - low.z + 1) > _MOST_FILLED:
            raise BadInput(f"One fill sets at most {_MOST_FILLED:,} blocks. Fill a smaller box.")
        state = {key: str(value).lower() for key, value in properties.items()}
        cells = [Pos(*cell) for cell in product(*(range(start, end + 1) for start, end in zip(low, high, strict=True)))]
        for cell in cells:
            level.grid.put(cell, name, state)
            level.chests.pop(cell, None)
            level.furnaces.pop(cell, None)
            level.stands.pop(cell, None)
        for cell in cells:
            level.jostle(cell)
        self._universe.refresh()

    def tree(self, foot: Cell, wood: str) -> None:
        """Five logs under leaves."""
        at = Pos(*foot)
        self.fill(at.offset(-2, 3, -2), at.offset(2, 5, 2), f"{wood}_leaves")
        self.fill(at, at.offset(y=4), f"{wood}_log")

    def give(self, item: str, count: int = 1, components: Components = PLAIN) -> None:
        if not 0 <= count <= _MOST_GIVEN:
            raise BadInput(f"Cannot give {count} {item}. Give from 0 to {_MOST_GIVEN:,}.")
        rules = self._bot.level.rules
        self._bot.receive(item if item in rules.items else _single(read_item(rules, item)), count, components)
        self._universe.refresh()

    def stock(self, at: Cell, items: Mapping[str, int]) -> None:
        """Replace what a chest holds."""
        rules, chest = self._bot.level.rules, self._chest(at)
        filled = Slots(rules, chest.size)
        for name, count in items.items():
            item = name if name in rules.items else _single(read_item(rules, name))
            if not 0 <= count <= filled.room_for(item):
                raise BadInput(f"{count} {item} do not fit in the chest at {Pos(*at)}. Stock it with less.")
            filled.add(fresh(rules, item, count))
        chest.empty()
        for stack in filled.stacks:
            chest.add(stack)

    def fuel(self, at: Cell, item: str, count: int) -> None:
        """Make a furnace hold this and nothing else."""
        level = self._bot.level
        if (name := level.grid.block(*at).name) not in STATIONS.furnaces:
            raise BadInput(f"There is {name} at {Pos(*at)}, and no furnace. Put one there with set_block.")
        level.furnaces[Pos(*at)] = furnace = FurnaceEntity(level.rules, level.clock, name)
        furnace.change("fuel", _single(read_item(level.rules, item)), count)

    def contents(self, at: Cell) -> dict[str, int]:
        return dict(self._chest(at).counts)

    def mobs(self) -> list[tuple[str, Pos]]:
        return [(creature.kind, creature.cell) for creature in self._universe.creatures(self._bot.level)]

    def clear(self) -> None:
        self._bot.inventory.empty()
        self._universe.refresh()

    def teleport(self, at: Point, dimension: Dimension | None = None) -> None:
        _bring(self._bot, self._universe.level(dimension or self._bot.level.dimension), at)
        self._bot.settle()
        self._universe.refresh()

    def spawn(self, kind: str, at: Point, name: str | None = None, tamed: bool = False) -> int:
        creature = summon(self._bot.level, read_mob(self._bot.level.rules, kind), _point(at), name, tamed)
        self._universe.refresh()
        return creature.id

    def spawn_villager(self, profession: str, at: Point, offers: Iterable[SavedOffer] = ()) -> int:
        """Without offers, it draws a novice's."""
        if profession not in TRADING.professions:
            raise BadInput(f"{profession} is no profession. Choose from {', '.join(TRADING.professions)}.")
        villager = Villager(self._bot.level, TRADING.villager, _point(at))
        villager.employ(Career(profession, offers=tuple(offers)))
        self._universe.refresh()
        return villager.id

    def set_level(self, level: int) -> None:
        self._bot.experience.level, self._bot.experience.progress = level, 0
        self._universe.refresh()

    def give_worn(self, item: str, uses_left: int, components: Components = PLAIN) -> None:
        self._bot.accept(Stack(item, 1, uses_left, components))
        self._universe.refresh()

    def add_player(self, name: str, at: Point) -> int:
        """Add a player who stands still and picks things up, or move one who is there."""
        player = next((player for player in self._universe.players if player.name == name), None)
        player = player or Player(self._bot.level, name, _point(at), scripted=True)
        _bring(player, self._bot.level, at)
        self._universe.refresh()
        return player.id

    def chat(self, player: str, text: str) -> None:
        self._universe.broadcast(player, text)

    def set_time(self, time_of_day: int) -> None:
        self._bot.level.clock.set_time(time_of_day % TICKS_PER_DAY)
        self._universe.refresh()

    def set_creative(self, creative: bool) -> None:
        self._bot.creative, self._bot.flying = creative, False
        self._bot.settle()
        self._universe.refresh()

    def set_vitals(self, health: float | None = None, food: int | None = None) -> None:
        if not all(0 <= value <= FULL for value in (health, food) if value is not None):
            raise BadInput(f"Health and food go from 0 to {FULL}.")
        self._bot.vitals.set(health, food)
        self._universe.refresh()

    def protect(self, a: Cell, b: Cell) -> None:
        self._bot.level.protected.append(_corners(a, b))

    def inventory(self, player: str | None = None) -> dict[str, int]:
        """What the bot or another player really has, worn items included."""
        owner = next((each for each in self._universe.players if each.name == (player or self._bot.name)), None)
        if owner is None:
            raise BadInput(f"There is no player called {player}. Add one with add_player.")
        counts = dict(owner.inventory.counts)
        for stack in owner.inventory.worn.values():
            counts[stack.item] = counts.get(stack.item, 0) + stack.count
        return counts

    def _chest(self, at: Cell) -> Slots:
        level = self._bot.level
        if (name := level.grid.block(*at).name) not in STATIONS.containers:
            raise BadInput(f"There is {name} at {Pos(*at)}, and no chest. Put one there with set_block.")
        return level.chest(Pos(*at))


def _bring(player: Player, level: Level, at: Point) -> None:
    if player.level is level:
        player.move_to(_point(at))
    else:
        player.enter(level, _point(at))


def _single(name: str) -> str:
    if name.startswith("#"):
        raise BadInput(f"{name} stands for several things. Name one of them.")
    return name


def _corners(a: Cell, b: Cell) -> tuple[Pos, Pos]:
    return Pos(*map(min, a, b)), Pos(*map(max, a, b))


def _point(at: Point) -> Vec:
    whole = not isinstance(at, Vec) and all(isinstance(part, int) for part in at)
    return standing_in(Vec(*at).cell) if whole else Vec(*at)
