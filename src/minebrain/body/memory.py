"""What the bot knows that the world does not show. Every part is bounded."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from minebrain.errors import BadInput
from minebrain.rules.knowledge import STATIONS
from minebrain.world import Pos

FORMAT = 1
MAX_PLACES = 500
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


@dataclass(slots=True)
class Memory:
    places: dict[str, Pos] = field(default_factory=dict)
    chests: dict[Pos, dict[str, int]] = field(default_factory=dict)  # as they were last seen
    allowed_chests: set[Pos] = field(default_factory=set)  # those that the bot placed or was told to use
    placed: dict[Pos, tuple[str, Purpose]] = field(default_factory=dict)  # the bot's own blocks
    stations: dict[Pos, str] = field(default_factory=dict)  # the tables and furnaces among them
    loads: dict[Pos, dict[str, int]] = field(default_factory=dict)  # what was left in the bot's furnaces
    trunks: dict[Pos, str] = field(default_factory=dict)  # logs of trees, which felling may part from their leaves
    undone: dict[Pos, int] = field(default_factory=dict)  # digs that the server put back, and how far to keep off
    unreachable: dict[Pos, str] = field(default_factory=dict)  # blocks that could not be got at
    searched: dict[tuple[str, int, int], bool] = field(default_factory=dict)  # what for, and the square of the map
    players: dict[str, Pos] = field(default_factory=dict)  # where each was last seen, by name in lower case
    in_vain: dict[str, Pos] = field(default_factory=dict)  # blocks and mobs, and where the search was given up
    sites: dict[str, Site] = field(default_factory=dict)  # the latest for each blueprint
    grounds: dict[Pos, Pos] = field(default_factory=dict)  # boxes under buildings, by lowest and highest corner

    def enter_block(self, at: Pos, name: str, purpose: Purpose) -> None:
        note(self.placed, at, (name, purpose), MAX_PLACED)
        if name in STATIONS.workstations:
            note(self.stations, at, name)
        if name in STATIONS.containers and len(self.allowed_chests) < MAX_ENTRIES:
            self.allowed_chests.add(at)

    def forget_block(self, at: Pos) -> None:
        for entries in (self.placed, self.stations, self.loads, self.chests, self.trunks, self.unreachable):
            entries.pop(at, None)
        self.allowed_chests.discard(at)

    def purpose_of(self, at: Pos, name: str | None) -> Purpose | None:
        """Why the bot put this block here, or None if it did not."""
        entry = self.placed.get(at)
        return entry[1] if entry and entry[0] == name else None

    def to_json(self) -> dict[str, Any]:
        parts = {part.name: getattr(self, part.name) for part in fields(self)}
        pairs = {name: list(part.items()) if isinstance(part, dict) else sorted(part) for name, part in parts.items()}
        return {"format": FORMAT, **TypeAdapter(Any).dump_python(pairs, mode="json")}

    @classmethod
    def from_json(cls, data: Any) -> "Memory":
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise BadInput(f"The saved memory is not in format {FORMAT}. Update minebrain, or delete the memory.")
        try:
            parts = {
                name: entries if name == "allowed_chests" else {_key(key): value for key, value in entries}
                for name, entries in data.items()
                if name != "format"
            }
            return TypeAdapter(cls).validate_python(parts)
        except (TypeError, ValueError, ValidationError):
            raise BadInput("The saved memory is damaged. Delete it, and the bot starts afresh.") from None


def _key(key: Any) -> Any:
    return tuple(key) if isinstance(key, list) else key
