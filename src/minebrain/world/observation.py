"""What a client knows at one moment, and what it is told as things happen."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minebrain.world.geometry import Pos, Vec

SLOTS = 36
FULL = 20  # health, and food


@dataclass(frozen=True, slots=True)
class Components:
    """What sets an item apart from others of its name. Only items with equal components stack."""

    enchantments: tuple[tuple[str, int], ...] = ()  # each with its level; a book's are those that it stores
    potion: str | None = None  # such as "long_fire_resistance"
    name: str | None = None  # from an anvil: a player's words
    repair_cost: int = 0  # levels that an anvil asks more, for its earlier work on the item

    def __post_init__(self) -> None:
        object.__setattr__(self, "enchantments", tuple(sorted(self.enchantments)))

    def level(self, enchantment: str) -> int:
        """0 if the item does not have it."""
        return dict(self.enchantments).get(enchantment, 0) if self.enchantments else 0


PLAIN = Components()


@dataclass(frozen=True, slots=True)
class Stack:
    item: str
    count: int
    uses_left: int | None = None
    components: Components = PLAIN


@dataclass(frozen=True, slots=True)
class TradeOffer:
    """One row of a villager's window."""

    price: tuple[tuple[str, int], ...]  # one or two items, as many as are asked now
    goods: Stack
    left: int  # deals, until the villager restocks


@dataclass(slots=True, unsafe_hash=True)
class Entity:
    """Never changed. Like an observation, it is made too often to be frozen."""

    id: int
    kind: str  # a mob's name, "player" or "item"
    position: Vec
    name: str | None = None  # a player's, or from a name tag
    stack: Stack | None = None  # of a dropped item
    tamed: bool = False
    baby: bool = False
    wool: str | None = None  # the item that an unshorn sheep gives
    poised: bool = False  # it draws a bow, or its fuse is lit
    profession: str | None = None  # of a villager that trades


@dataclass(slots=True)
class Observation:
    """Never changed. It is not frozen only because one is made at every poll, and that would take thrice as long."""

    tick: int  # since the run began; it never goes back
    day: int  # the first is 1
    time_of_day: int  # 0 to 23999, and 0 is 06:00
    position: Vec
    health: float
    food: int
    air: int  # 300 with full lungs
    stacks: tuple[Stack, ...]  # the occupied slots of the 36
    carried: Mapping[str, int]  # the same, counted by item
    held: str | None = None
    worn: Mapping[str, str] = field(default_factory=dict)  # by slot: head, torso, legs, feet, off_hand
    entities: tuple[Entity, ...] = ()  # the nearest first
    biome: str = "plains"
    dimension: str = "overworld"
    difficulty: str = "normal"
    burning: bool = False
    sleeping: bool = False
    world_spawn: Pos | None = None  # where a compass points, and spawn protection lies
    creative: bool = False  # its game mode
    effects: frozenset[str] = frozenset()  # such as "fire_resistance"
    level: int = 0  # of experience
    equipped: Mapping[str, Stack] = field(default_factory=dict)  # what is held and worn, in full: by slot, or "hand"
    cell: Pos = field(init=False)

    def __post_init__(self) -> None:
        self.cell = self.position.cell

    @property
    def inventory(self) -> dict[str, int]:
        """Everything that the bot has, worn items included."""
        counts = dict(self.carried)
        for item in self.worn.values():
            counts[item] = counts.get(item, 0) + 1
        return counts

    @property
    def belongings(self) -> tuple[Stack, ...]:
        """The same, as stacks."""
        return (*self.stacks, *(stack for slot, stack in self.equipped.items() if slot != "hand"))


@dataclass(frozen=True, slots=True)
class Heard:
    """A player's chat line or whisper. The sender comes from the packet, unless a user's pattern reads it."""

    player: str
    text: str
    whispered: bool = False


@dataclass(frozen=True, slots=True)
class Hurt:
    by: int | None = None  # the attacker's entity id, where the game tells


@dataclass(frozen=True, slots=True)
class Death:
    """Told once the bot has respawned."""

    at: Pos
    cause: str


@dataclass(frozen=True, slots=True)
class Slain:
    """A mob in sight died, whoever killed it."""

    entity: int
    kind: str


@dataclass(frozen=True, slots=True)
class Collected:
    """A dropped item was picked up, by the bot (`player` is None) or by another player."""

    stack: Stack
    player: str | None = None


Event = Heard | Hurt | Death | Slain | Collected
