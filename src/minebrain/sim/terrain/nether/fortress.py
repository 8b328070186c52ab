"""A fortress: a tree of bridges and corridors on piers, with two blaze spawners, wart and chests at its ends."""

from collections import Counter

from minebrain.sim.terrain.nether.masonry import Masonry
from minebrain.world import Pos

FORTRESS_BLOCKS = ("nether_bricks", "nether_brick_fence", "soul_sand", "nether_wart", "spawner", "chest")
HEIGHTS = (48, 70)
REACH = 112  # from its middle

_BRICKS, _FENCE = FORTRESS_BLOCKS[:2]
_SPAN = 19
_MOST_SPANS = 5  # from the middle, along each axis
_CROSSINGS = (22, 34)
_STEPS = ((_SPAN, 0), (0, _SPAN), (-_SPAN, 0), (0, -_SPAN))
_PIER_FOOT = 18


def build_fortress(masonry: Masonry) -> None:
    dice, middle = masonry.dice, Pos(0, 0, 0)
    # Each crossing, with the one that it is reached from. The four about the middle make it branch at least so often.
    parents = {middle.offset(x, 0, z): middle for x, z in _STEPS}
    roofed = {next(iter(parents))}
    for _ in range(dice.randint(*_CROSSINGS) * 2):
        start, (x, z) = dice.choice(list(parents)), dice.choice(_STEPS)
        end = start.offset(x, 0, z)
        if end != middle and end not in parents and max(map(abs, end)) <= _SPAN * _MOST_SPANS:
            parents[end] = start
            if start in roofed:
                roofed.add(end)
    for end, start in parents.items():
        _way(masonry, start, end, 2, -2, 4 if end in roofed else 0, _BRICKS)
        if end not in roofed:
            _way(masonry, start, end, 2, 1, 3, "air")
    for crossing in (middle, *parents):
        masonry.square(crossing, 2, _PIER_FOOT - masonry.origin.y, -3, _BRICKS, footing=True)
    branches = Counter(parents.values())
    ends = [end for end in parents if not branches[end]]
    dice.shuffle(ends)
    outdoors, indoors = [end for end in ends if end not in roofed], [end for end in ends if end in roofed]
    _wart_room(masonry, indoors[0])
    for end in outdoors[:2]:
        _platform(masonry, end)
    for end, start in parents.items():
        _way(masonry, start, end, 1, 0, 2, "air")
    for end in outdoors[:2]:
        masonry.square(end, 1, 0, 0, _BRICKS)
        masonry.spawner(end.offset(y=1))
    for end in indoors:
        masonry.chest(end, "corridor")


def _way(masonry: Masonry, start: Pos, end: Pos, radius: int, low: int, high: int, name: str) -> None:
    first, last = sorted((start, end))
    masonry.fill(first.offset(-radius, low, -radius), last.offset(radius, high, radius), name)


def _platform(masonry: Masonry, at: Pos) -> None:
    masonry.square(at, 4, -2, -1, _BRICKS)
    masonry.square(at, 4, 0, 0, _FENCE)
    masonry.square(at, 3, 0, 0, "air")
    masonry.square(at, 4, 1, 5, "air")


def _wart_room(masonry: Masonry, at: Pos) -> None:
    masonry.square(at, 6, -2, 6, _BRICKS)
    masonry.square(at, 5, 0, 5, "air")
    for side in (-1, 1):  # twenty plants, as by vanilla's stairs
        for near, far in (((3, 2), (4, 5)), ((2, 4), (2, 5))):
            one, other = (at.offset(x * side, 0, z * side) for x, z in (near, far))
            masonry.fill(one.offset(y=-1), other.offset(y=-1), "soul_sand")
            masonry.fill(one, other, "nether_wart", age="3")
