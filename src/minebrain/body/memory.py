"""What the bot knows that the world does not show. Every part is bounded."""

from dataclasses import dataclass, field, fields, replace
from functools import cache
from itertools import count
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from minebrain.body.merchants import Merchant
from minebrain.errors import BadInput
from minebrain.rules.knowledge import FARMING, STATIONS
from minebrain.world import Location, Pos
from minebrain.world.cuboid import Cuboid
from minebrain.world.portals import PortalFrame

FORMAT = 1
MAX_PLACES = 500
MAX_PLOTS = 100
MAX_ENTRIES = 2000
MAX_PLACED = 20_000

# Scaffolding may be dug away, a station is taken along on leaving, and what is kept is broken only on request.
Purpose = Literal["scaffold", "station", "kept"]
Key = TypeVar("Key")
Value = TypeVar("Value")


def note(entries: dict[Key, Value], key: Key, value: Value, limit: int = MAX_ENTRIES) -> None:
    """Enter something as the newest entry, and forget the oldest past the limit."""
    entries.pop(key, None)
    entries[key] = value
    while len(entries) > limit:
        del entries[next(iter(entries))]


@dataclass(frozen=True, slots=True)
class Site:
    """Where one of the bot's buildings stands."""

    origin: Pos
    turns: int  # quarter turns clockwise
    way: tuple[Pos, ...] = ()  # from its door to open land
    finished: bool = False
    wood: str = ""  # the planks that were chosen, where any would do
    lit: bool = False
    # Of work on a building that stands: the cells that stay as they are, and those of it that have to go.
    spared: tuple[Pos, ...] = ()
    razed: tuple[Pos, ...] = ()


@dataclass(frozen=True, slots=True)
class Building:
    """One that the bot finished, with all that it takes to repair or extend it."""

    kind: str
    site: Site
    inside: tuple[Pos, Pos]  # the lowest and the highest corner
    blocks: int  # that the bot placed on its plot
    order: dict[str, Any]  # its structure tracker


@dataclass(frozen=True, slots=True)
class KnownPortal:
    """As it was last seen."""

    frame: PortalFrame
    lit: bool = False
    gaps: int = 0  # blocks that its frame lacks
    leads_to: Pos | None = None  # the corner of its other end, once the bot has been through


@dataclass(frozen=True, slots=True)
class StandState:
    """Of one of the bot's brewing stands."""

    charges: int = 0  # brews that its fuel lasts for
    busy: bool = False  # bottles were left in it
    carried_along: bool = False  # once they are out


@dataclass(slots=True)
class Memory:
    """What is known of one dimension. `of` leads to the others, and all are saved together."""

    places: dict[str, Pos] = field(default_factory=dict)
    chests: dict[Pos, dict[str, int]] = field(default_factory=dict)  # as they were last seen
    keepsakes: dict[str, int] = field(default_factory=dict)  # from a player or a chest, and so never dropped for room
    allowed_chests: set[Pos] = field(default_factory=set)  # those that the bot placed or was told to use
    placed: dict[Pos, tuple[str, Purpose]] = field(default_factory=dict)  # the bot's own blocks
    stations: dict[Pos, str] = field(default_factory=dict)  # the tables and furnaces among them
    loads: dict[Pos, dict[str, int]] = field(default_factory=dict)  # left in its furnaces, or set out to weather
    trunks: dict[Pos, str] = field(default_factory=dict)  # logs of trees, which felling may part from their leaves
    undone: dict[Pos, int] = field(default_factory=dict)  # where the server refuses work, and how far to keep off
    unreachable: dict[Pos, str] = field(default_factory=dict)  # blocks that could not be got at
    searched: dict[tuple[str, int, int], bool] = field(default_factory=dict)  # what for, and the square of the map
    players: dict[str, Pos] = field(default_factory=dict)  # where each was last seen, by name in lower case
    in_vain: dict[str, Pos] = field(default_factory=dict)  # blocks and mobs, and where the search was given up
    sites: dict[str, Site] = field(default_factory=dict)  # the latest for each blueprint
    grounds: dict[Pos, Pos] = field(default_factory=dict)  # boxes under buildings, by lowest and highest corner
    notes: dict[str, str] = field(default_factory=dict)  # what the bot was asked to remember, and by whom
    spared: dict[str, str] = field(default_factory=dict)  # kinds of mob that are not hunted, and who said so
    plots: dict[str, tuple[Pos, Pos]] = field(default_factory=dict)  # of buildings, fields and pens, by name
    buildings: dict[str, Building] = field(default_factory=dict)  # by the name of their plot
    deposits: dict[Pos, dict[str, int]] = field(default_factory=dict)  # by chest: what an owner had the bot store
    stands: dict[Pos, StandState] = field(default_factory=dict)
    allowed: dict[str, str] = field(default_factory=dict)  # what the settings leave to an owner, and who allowed it
    portals: dict[Pos, KnownPortal] = field(default_factory=dict)  # by the corner of the frame
    biomes: dict[Pos, str] = field(default_factory=dict)  # as searches saw them, on a grid
    workplaces: dict[Pos, str] = field(default_factory=dict)  # enchanting tables, anvils and grindstones that it used
    bookshelves: dict[Pos, int] = field(default_factory=dict)  # about each of those tables
    merchants: dict[int, Merchant] = field(default_factory=dict)  # by entity id
    dimension: str = "overworld"
    _dimensions: dict[str, "Memory"] = field(default_factory=dict, init=False, repr=False, compare=False)
    _common: "Memory | None" = field(default=None, init=False, repr=False, compare=False)

    def of(self, dimension: str) -> "Memory":
        self._dimensions[self.dimension] = self
        if dimension not in self._dimensions:
            common = self._common
            self._dimensions[dimension] = common.of(dimension).shared() if common else Memory(dimension=dimension)
        memory = self._dimensions[dimension]
        memory._dimensions = self._dimensions
        return memory

    def shared(self) -> "Memory":
        """For another bot of the crew: the very same knowledge, but for what each keeps for itself."""
        memory = replace(self, keepsakes={}, stations={}, loads={})
        memory._common = self
        return memory

    def own(self) -> "Memory":
        """Only what a bot of a crew keeps for itself."""
        own = Memory()
        own.take_own(self)
        return own

    def take_own(self, other: "Memory") -> None:
        for theirs in (other, *other._dimensions.values()):
            ours = self.of(theirs.dimension)
            ours.keepsakes, ours.stations, ours.loads = theirs.keepsakes, theirs.stations, theirs.loads

    def locate(self, place: str) -> Location | None:
        """A saved place: in this dimension if there is one of that name, or else in another."""
        known = (memory for memory in (self, *self._dimensions.values()) if place in memory.places)
        return next((Location(memory.dimension, memory.places[place]) for memory in known), None)

    def enter_player(self, name: str, at: Pos) -> None:
        for memory in self._dimensions.values():
            memory.players.pop(name.casefold(), None)
        note(self.players, name.casefold(), at)

    def last_saw(self, player: str) -> Location | None:
        known = (memory for memory in (self, *self._dimensions.values()) if player.casefold() in memory.players)
        return next((Location(memory.dimension, memory.players[player.casefold()]) for memory in known), None)

    def claim(self, word: str, box: Cuboid) -> str:
        """Keep a plot from other uses, and name it: "field", then "field 2". One that has a name keeps it."""
        corners = box.low, box.high
        if known := next((name for name, plot in self.plots.items() if plot == corners), None):
            return known
        names = (word if number == 1 else f"{word} {number}" for number in count(1))
        name = next(name for name in names if name not in self.places and name not in self.plots)
        self.enter_plot(name, box)
        return name

    def enter_plot(self, name: str, box: Cuboid) -> None:
        self.plots[name] = box.low, box.high
        if len(self.plots) > MAX_PLOTS:
            self.forget_plot(next(iter(self.plots)))
        if name in self.places or len(self.places) < MAX_PLACES:
            self.places[name] = box.middle._replace(y=box.low.y)

    def forget_plot(self, name: str) -> None:
        for entries in (self.plots, self.buildings, self.places):
            entries.pop(name, None)

    def enter_block(self, at: Pos, name: str, purpose: Purpose) -> None:
        note(self.placed, at, (name, purpose), MAX_PLACED)
        if name in STATIONS.usable:
            note(self.stations, at, name)
        if name in STATIONS.containers and len(self.allowed_chests) < MAX_ENTRIES:
            self.allowed_chests.add(at)

    def forget_block(self, at: Pos) -> None:
        for entries in (self.placed, self.stations, self.loads, self.chests, self.trunks, self.unreachable):
            entries.pop(at, None)
        self.deposits.pop(at, None)
        self.stands.pop(at, None)
        self.allowed_chests.discard(at)

    def purpose_of(self, at: Pos, name: str | None) -> Purpose | None:
        """Why the bot put this block here, or None if it did not. Its dirt stays its own when grass grows over it."""
        entry = self.placed.get(at)
        return entry[1] if entry and (entry[0] == name or (name, entry[0]) == FARMING.soils) else None

    def to_json(self) -> dict[str, Any]:
        """The overworld's parts stand at the top, where they were before there were other dimensions."""
        overworld = self.of("overworld")
        others = [[name, memory._parts()] for name, memory in self._dimensions.items() if memory is not overworld]
        return {"format": FORMAT, **overworld._parts(), **({"dimensions": others} if others else {})}

    @classmethod
    def from_json(cls, data: Any) -> "Memory":
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise BadInput(f"The saved memory is not in format {FORMAT}. Update minebrain, or delete the memory.")
        try:
            overworld = cls._from_parts("overworld", data)
            for name, parts in data.get("dimensions", ()):
                overworld._dimensions[name] = cls._from_parts(name, parts)
        except (AttributeError, TypeError, ValueError, ValidationError):
            raise BadInput("The saved memory is damaged. Delete it, and the bot starts afresh.") from None
        return overworld

    def _parts(self) -> dict[str, Any]:
        parts = {name: getattr(self, name) for name in _PARTS}
        pairs = {name: list(part.items()) if isinstance(part, dict) else sorted(part) for name, part in parts.items()}
        return dict(TypeAdapter(Any).dump_python(pairs, mode="json"))

    @classmethod
    def _from_parts(cls, dimension: str, data: dict[str, Any]) -> "Memory":
        parts = {
            name: entries if name == "allowed_chests" else {_key(key): value for key, value in entries}
            for name, entries in data.items()
            if name in _PARTS
        }
        return _reader().validate_python({**parts, "dimension": dimension})


_PARTS = tuple(part.name for part in fields(Memory) if part.init and part.name != "dimension")


@cache
def _reader() -> TypeAdapter[Memory]:
    """It takes longer to make than a dimension takes to read."""
    return TypeAdapter(Memory)


def _key(key: Any) -> Any:
    return tuple(key) if isinstance(key, list) else key
