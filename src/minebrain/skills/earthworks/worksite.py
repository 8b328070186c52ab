"""What an earthwork comes to: cells to open and cells to fill. Trackers and the skill read it alike."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace

from minebrain.rules.knowledge import BLOCKS
from minebrain.world import AHEAD, Blocks, Facing, Pos

EARTH = ""  # to be laid: any firm block, of those that digging gives
BRIGHT = 7  # steps from a torch to the next
HEADROOM = 2


@dataclass(frozen=True, slots=True)
class Stretch:
    """A part that is finished before the next is begun."""

    dig: tuple[Pos, ...] = ()
    lay: Mapping[Pos, str] = field(default_factory=dict)  # a block, a tag or EARTH
    stand: Pos | None = None  # where the bot goes afterwards
    felled: bool = False  # it is trees, which are taken from below, since their leaves hide what is above


@dataclass(frozen=True, slots=True)
class Worksite:
    stretches: tuple[Stretch, ...]
    walked: tuple[Pos, ...] = ()  # to be lit, where it is under ground
    pit: bool = False  # it needs a way out
    veins: bool = False  # ore that it lays bare is taken
    gate: Facing = "north"  # which way a gate faces

    def to_dig(self, blocks: Blocks) -> list[Pos]:
        return [at for stretch in self.stretches for at in stretch.dig if not is_open(blocks, at)]

    def to_lay(self, blocks: Blocks) -> dict[Pos, str]:
        return {at: name for each in self.stretches for at, name in each.lay.items() if not is_laid(blocks, at, name)}

    def cells(self) -> list[Pos]:
        return [at for stretch in self.stretches for at in (*stretch.dig, *stretch.lay)]

    def only(self, wanted: Callable[[Pos], bool]) -> "Worksite":
        stretches = tuple(
            replace(s, dig=tuple(filter(wanted, s.dig)), lay={at: name for at, name in s.lay.items() if wanted(at)})
            for s in self.stretches
        )
        return replace(self, stretches=stretches, walked=tuple(filter(wanted, self.walked)))


def is_open(blocks: Blocks, at: Pos) -> bool:
    return (name := blocks.name(at)) in BLOCKS.airs or name in BLOCKS.torches


def is_firm(blocks: Blocks, at: Pos) -> bool:
    return bool((block := blocks.at(at)) and block.solid and block.name not in BLOCKS.ownership.leaves)


def is_laid(blocks: Blocks, at: Pos, name: str) -> bool:
    if name == EARTH:
        return is_firm(blocks, at)
    return (there := blocks.name(at)) in blocks.rules.block_members(name) or there in BLOCKS.dug_for.get(name, ())


def is_liquid(blocks: Blocks, at: Pos) -> bool:
    return (name := blocks.name(at)) in BLOCKS.liquids or name in BLOCKS.watery


def is_covered(blocks: Blocks, at: Pos) -> bool:
    """Under rock or a roof, where the sky gives no light."""
    above = (blocks.at(at.offset(y=up)) for up in range(HEADROOM, 12))
    return any(block and block.full_cube and block.name not in BLOCKS.trees for block in above)


def dark_spots(blocks: Blocks, walked: Iterable[Pos]) -> list[Pos]:
    """Where torches are wanted, in the order of the cells."""
    spots: list[Pos] = []
    for at in walked:
        if is_open(blocks, at) and is_covered(blocks, at) and all(steps(at, spot) > BRIGHT for spot in spots):
            lamps = blocks.find(BLOCKS.lamps, at, BRIGHT + 1)
            if all(steps(at, lamp._replace(y=at.y)) > BRIGHT for lamp in lamps):
                spots.append(at)
    return spots


def steps(a: Pos, b: Pos) -> int:
    return abs(a.x - b.x) + abs(a.y - b.y) + abs(a.z - b.z)


def ahead(at: Pos, facing: Facing, forward: int = 1, right: int = 0, up: int = 0) -> Pos:
    x, _, z = AHEAD[facing]
    return at.offset(x * forward - z * right, up, z * forward + x * right)


def across(width: int) -> list[int]:
    """From the middle outwards."""
    return sorted(range(-((width - 1) // 2), width // 2 + 1), key=abs)


def above(at: Pos, height: int) -> tuple[Pos, ...]:
    """So many cells from this one up, the highest first."""
    return tuple(at.offset(y=up) for up in reversed(range(height)))
