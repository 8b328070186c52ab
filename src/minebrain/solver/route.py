"""What the solver is told, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minebrain.rules import Dimension
from minebrain.solver.ways import WaySource

CREATIVE = "creative inventory"  # in creative mode, it is among what is near
LOOTING = "looting"  # and so is this, where it is allowed
SHARED_FURNACE = "shared furnace"  # in `near`, while one may have fuel in it
NO_LOOTING = 'I loot only if an owner says "you may loot", or the config sets safety.loot'
LAVA_POOL = "lava pool"  # and so is one under the open sky, at which a portal can be cast


@dataclass(frozen=True, slots=True)
class Situation:
    """All that a route depends on besides the rules."""

    have: Mapping[str, int] = field(default_factory=dict)
    uses_left: Mapping[str, int] = field(default_factory=dict)  # per tool, over all its copies; unlisted tools are new
    near: Mapping[str, float] = field(default_factory=dict)  # distance to the blocks and mobs that are in sight
    stations: frozenset[str] = frozenset()  # tables and furnaces that stand close by
    stored: Mapping[str, int] = field(default_factory=dict)  # in chests that the bot may take from
    avoid: frozenset[str] = frozenset()  # blocks and mobs that were looked for in vain
    y: int = 64  # how far down an ore lies decides how much a pickaxe wears
    crafting_only: bool = False
    portable: frozenset[str] = frozenset()  # the stations that the bot set up, and takes along when it leaves
    enchanted: frozenset[tuple[str, str]] = frozenset()  # each tool that is held with each of its enchantments
    standing: Mapping[str, int] = field(default_factory=dict)  # what there is of a place to enchant, by block
    dimension: Dimension = "overworld"
    portal_gaps: int | None = None  # the blocks that the best known portal lacks; None where there is none
    portal_lit: bool = False
    avoid_beyond: frozenset[str] = frozenset()  # as `avoid`, on the portal's other side
    peaceful: bool = False
    mechanics: tuple[WaySource, ...] = field(default=(), repr=False, compare=False)  # what the bot knows how to do


@dataclass(frozen=True, slots=True)
class Step:
    kind: str  # of its mechanic
    item: str
    count: int  # what it yields, surplus included
    uses: Mapping[str, int] = field(default_factory=dict)  # consumed, fuel aside
    source: str | None = None  # the block that is mined, grown or scooped, or the mob
    times: int = 1  # blocks dug, mobs killed, or crafts made; the expected number where drops are by chance
    tool: str | None = None
    station: str | None = None
    fuel: Mapping[str, int] = field(default_factory=dict)
    enchantment: str | None = None  # that its tool must have; or, with no tool, that it gives to its item
    dimension: Dimension = "overworld"  # where it is done


@dataclass(frozen=True, slots=True)
class Route:
    steps: tuple[Step, ...] = ()
    reason: str = ""  # why there is no route
    after: Situation = field(default_factory=Situation)  # once every step is done
    packed: Mapping[str, int] = field(default_factory=dict)  # what is taken along through a portal
    gathers: tuple[Step, ...] = ()  # within the solver: all that a route would gather, if one dimension is not enough

    @property
    def possible(self) -> bool:
        return not self.reason


def ripe(block: str) -> str:
    """In `near`, a crop that the bot may harvest."""
    return f"ripe {block}"
