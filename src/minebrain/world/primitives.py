"""The small verbs that both worlds carry out. None of them walks, digs or equips on the side."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from minebrain.rules.enchanting.gear import Enchantments
from minebrain.rules.enchanting.table import TableOffer
from minebrain.rules.potions import Bottle
from minebrain.world.geometry import Facing, Pos, Vec
from minebrain.world.observation import Stack, TradeOffer

Slot = Literal["hand", "off_hand", "head", "torso", "legs", "feet"]


@dataclass(frozen=True, slots=True)
class Walk:
    """Follow cells for the feet, sprinting when fed, and stop in the middle of the last.

    Each cell is one move from the one before (the first, from where the bot is): level, to a side or diagonally with
    both corners free; one up to a side, with room to jump; off an edge to a side, naming the cell where the feet land;
    or straight up or down in water or on something climbable. `collision.obstruction` is the rule. On a slab or deep
    snow the cell is that block's own; in water, the one that the feet swim in. An empty path only centres the bot.
    """

    path: tuple[Pos, ...]
    sneaking: bool = False  # slowly, and so that no edge is overrun: for level steps only


@dataclass(frozen=True, slots=True)
class Fly:
    """In creative mode, follow cells for the feet, each sharing a face with the one before, and hover in the last.

    `collision.has_airspace` says which cells will do. The bot hovers until the next Walk, which begins with its fall.
    """

    path: tuple[Pos, ...]


@dataclass(frozen=True, slots=True)
class RideBoat:
    """Put the held boat on the water at `start`, get in, and row straight to `end`. Both are cells of the surface.

    However it ends, the bot gets out and breaks the boat, whose item floats there. So nothing else happens in a boat.
    """

    start: Pos
    end: Pos


@dataclass(frozen=True, slots=True)
class Dig:
    """Break a block in reach and in sight, using what is held.

    It ends once the block is seen to stay gone, and the bot has landed if it stood on it.
    """

    at: Pos


@dataclass(frozen=True, slots=True)
class Place:
    """Put the held block at `at` by clicking its neighbour `against`. At the bot's own feet, it jumps to do so.

    The bot must see the face that it clicks, or into the cell.
    """

    at: Pos
    against: Pos
    looking: Facing | None = None  # the way that the bot looks, from which the game turns doors, stairs and beds
    upper: bool = False  # click the upper half of the face, for top slabs and hanging stairs


@dataclass(frozen=True, slots=True)
class Equip:
    """Hold or wear an item, its most worn copy first. None empties the slot."""

    item: str | None
    slot: Slot = "hand"
    enchantments: Enchantments | None = None  # only a copy with just these
    potion: str | None = None  # only a bottle of this


@dataclass(frozen=True, slots=True)
class PickCreative:
    """In creative mode, put up to a stack of any item in the hand. What was held is gone, and None only empties it."""

    item: str | None
    count: int = 1


@dataclass(frozen=True, slots=True)
class Use:
    """Right-click a block or an entity with what is held: doors, levers, beds, hoes, bone meal, buckets, shears.

    For a bucket, `at` is the cell that the liquid is taken from or poured into. For flint and steel, it is the
    one that is to burn. A map is used on nothing.
    """

    at: Pos | None = None
    entity: int | None = None
    sneaking: bool = False  # the block then ignores the click, so that a copper door is waxed and not opened


@dataclass(frozen=True, slots=True)
class Eat:
    """Eat or drink one of what is held."""


@dataclass(frozen=True, slots=True)
class Craft:
    """Fill this very grid `times` times: at the table, or without one in the bot's own two by two."""

    rows: tuple[tuple[str | None, ...], ...]
    times: int = 1
    table: Pos | None = None


@dataclass(frozen=True, slots=True)
class Cut:
    """At a stonecutter, cut `times` of the input into the output."""

    at: Pos
    input: str
    output: str
    times: int = 1


@dataclass(frozen=True, slots=True)
class Furnace:
    """Open a furnace, empty the slots in `take`, add input and fuel, and close it. The outcome has its slots."""

    at: Pos
    input: tuple[str, int] | None = None
    fuel: tuple[str, int] | None = None
    take: tuple[Literal["input", "fuel", "output"], ...] = ()


@dataclass(frozen=True, slots=True)
class Container:
    """Open a chest or barrel, move as much of `put` and `take` as there is and as fits, and close it."""

    at: Pos
    put: Mapping[str, int] = field(default_factory=dict)
    take: Mapping[str, int] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Enchant:
    """Lay the least worn plain copy of an item on an enchanting table, and take the offer in `row`, 0 to 2, if any.

    The outcome has the offers as they were before.
    """

    at: Pos
    item: str
    row: int | None = None


@dataclass(frozen=True, slots=True)
class Combine:
    """Put these very stacks into an anvil or a grindstone, and take what it makes of them."""

    at: Pos
    first: Stack
    second: Stack | None = None


@dataclass(frozen=True, slots=True)
class Smith:
    """At a smithing table, upgrade this very stack."""

    at: Pos
    base: Stack
    output: str


@dataclass(frozen=True, slots=True)
class Brew:
    """Open a brewing stand, `take` its bottles and ingredient, add what is given, and close it.

    The outcome has its slots.
    """

    at: Pos
    bottles: tuple[Bottle, ...] = ()
    ingredient: str | None = None
    fuel: bool = False  # add one
    take: bool = False


@dataclass(frozen=True, slots=True)
class Trade:
    """Open a villager's window, and make the deal at index `offer`, if any. The outcome has the offers, as left."""

    entity: int
    offer: int | None = None
    times: int = 1


@dataclass(frozen=True, slots=True)
class Attack:
    """Swing once with what is held, as soon as the last swing's cooldown is over."""

    entity: int


@dataclass(frozen=True, slots=True)
class Shoot:
    """Draw the held bow fully and loose one arrow at a mob. It ends when the arrow has arrived, hit or miss."""

    entity: int


@dataclass(frozen=True, slots=True)
class Fish:
    """Cast the held rod at a cell of the water's surface, and reel in at the bite. The catch flies towards the bot."""

    at: Pos


@dataclass(frozen=True, slots=True)
class RaiseShield:
    """Face a spot and hold up the shield in the off hand. After five ticks it stops what comes from the front half."""

    toward: Vec
    ticks: int


@dataclass(frozen=True, slots=True)
class Toss:
    """Throw items, which land about two blocks away and cannot be picked up for two seconds."""

    item: str
    count: int
    toward: Vec | None = None
    enchantments: Enchantments | None = None  # only copies with just these; otherwise plain ones go first
    potion: str | None = None  # only bottles of this


@dataclass(frozen=True, slots=True)
class Wait:
    """Let time pass. In water the bot keeps afloat."""

    ticks: int


Primitive = (
    Walk
    | Fly
    | PickCreative
    | RideBoat
    | Dig
    | Place
    | Equip
    | Use
    | Eat
    | Craft
    | Cut
    | Furnace
    | Container
    | Enchant
    | Combine
    | Smith
    | Brew
    | Trade
    | Attack
    | Shoot
    | Fish
    | RaiseShield
    | Toss
    | Wait
)


class Cause(StrEnum):
    """Why something failed, for code to act on. The message beside it is for people and models."""

    OUT_OF_REACH = "out_of_reach"
    BLOCKED = "blocked"  # the way or the cell is not free
    MISSING_ITEM = "missing_item"
    MISSING_TOOL = "missing_tool"
    MISSING_STATION = "missing_station"
    NO_ROOM = "no_room"  # in the inventory or a container
    NOT_FOUND = "not_found"
    NO_PATH = "no_path"
    PROTECTED = "protected"  # by the bot's own rules
    UNDONE = "undone"  # the server put it back
    REFUSED = "refused"  # the game does not allow it
    TIMED_OUT = "timed_out"


class Failure(Exception):
    """A primitive or an action did not work. `subject` is the block, mob or item that it was about."""

    def __init__(self, cause: Cause, message: str, subject: str | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.subject = subject


@dataclass(frozen=True, slots=True)
class Outcome:
    failure: Failure | None = None
    contents: Mapping[str, int] = field(default_factory=dict)  # of a container, as it was left
    slots: Mapping[str, tuple[str, int]] = field(
        default_factory=dict
    )  # of a furnace: input, fuel, output; a stand's too
    table_offers: tuple[TableOffer, ...] = ()
    trade_offers: tuple[TradeOffer, ...] = ()
