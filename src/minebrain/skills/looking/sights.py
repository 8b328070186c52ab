"""What is near: players, buildings, fields, water, chests, creatures and trees, each with its place."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import get_args

from minebrain.body import Body
from minebrain.body.chests import chests_by
from minebrain.navigation.protection import may_take_from
from minebrain.ownership import BuiltStructure, StructureKind, structure_near
from minebrain.rules.knowledge import BLOCKS, STATIONS
from minebrain.skills.surroundings import Landmarks, visible
from minebrain.text import counted, one_line
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

NEAR = 32
WINDS = ("south", "southwest", "west", "northwest", "north", "northeast", "east", "southeast")
KINDS_IN_A_CHEST = 4
MAX_LIQUID = 1000  # blocks that are looked through for one with air above it


@dataclass(frozen=True, slots=True)
class NearbyThing:
    name: str
    at: Pos
    box: Cuboid | None = None  # of what is more than a cell
    detail: str = ""

    def told(self, start: Pos) -> str:
        inside = self.box is not None and start in self.box.grown(0, 1)
        way = "you are in it" if inside else _way(start, self.at)
        return f"{self.name} at {self.box or Cuboid(self.at, self.at)} ({way}{'; ' * bool(self.detail)}{self.detail})"


def bearing(start: Pos, to: Pos) -> str:
    wind = WINDS[round(math.atan2(start.x - to.x, to.z - start.z) / math.tau * len(WINDS)) % len(WINDS)]
    return f"{counted(round(math.dist(start[::2], to[::2])), 'block')} {wind}"


def surroundings(body: Body, centre: Pos | None = None, in_a_chest: int = KINDS_IN_A_CHEST) -> list[str]:
    """The nearest of each sort first, so that a list that is cut short still has every sort. Ways are from the bot."""
    here = body.seen.cell
    centre = centre or here
    landmarks = body.scratch(Landmarks).places(body)
    sorts = [
        [
            NearbyThing(f"player {one_line(e.name or '', 16)}", e.position.cell)
            for e in body.seen.entities
            if e.kind == "player"
        ],
        *([sight] for sight in _structures(body, centre)),
        _chests(body, centre, in_a_chest),
        list(_liquids(body, centre)),
        [NearbyThing(name, at) for name, at in landmarks.items() if name.endswith("_log")],
        _herds(body, centre),
        list(_stations(body, centre)),
        [NearbyThing(name, at) for name, at in landmarks.items() if not name.endswith("_log")],
    ]
    ranks = zip_longest(*(sorted(sort, key=lambda sight: math.dist(sight.at, centre)) for sort in sorts))
    return [sight.told(here) for rank in ranks for sight in rank if sight]


def fixtures(body: Body) -> list[NearbyThing]:
    """What stays where it is, near the bot: the nearest of each kind."""
    here = body.seen.cell
    return [*_structures(body, here), *_chests(body, here, 0)[:1], *_stations(body, here), *_liquids(body, here)]


def _way(start: Pos, to: Pos) -> str:
    return "here" if start[::2] == to[::2] else bearing(start, to).replace(" blocks", "").replace(" block", "")


def _structures(body: Body, centre: Pos) -> Iterator[NearbyThing]:
    for kind in get_args(StructureKind):
        if found := structure_near(body, centre, kind, NEAR):
            box = Cuboid(found.low, found.high)
            yield NearbyThing(kind, box.middle, box if kind == "field" else box.grown(1, 0), _details(body, found))


def _details(body: Body, found: BuiltStructure) -> str:
    if found.kind == "field":
        growing = Counter(name for at in found.inside if (name := body.blocks.name(at)) and name not in BLOCKS.airs)
        return ", ".join(f"{count} {name}" for name, count in growing.most_common(2)) or "unsown"
    walls = (body.blocks.name(side) for at in found.inside if at.y == found.low.y for side in _beside(at, found))
    material = [name for name, _ in Counter(filter(None, walls)).most_common(1)]
    way_in = [f"way in at {Cuboid(at, at)}" for at in sorted(found.entrances)[:1]]
    own = any(at in body.memory.placed for at in found.entrances)
    return ", ".join([*material, *way_in, *["built by you"] * own])


def _beside(at: Pos, found: BuiltStructure) -> Iterator[Pos]:
    return (side for side in at.neighbours() if side.y == at.y and side not in found.inside)


def _chests(body: Body, centre: Pos, kinds: int) -> list[NearbyThing]:
    """One that was opened is remembered. Of the others, a player would see only those that are not buried."""
    memory, sights = body.memory, []
    in_view = {at for _, at in visible(body, STATIONS.containers, NEAR, centre)}
    for at in chests_by(body.blocks, memory, centre, NEAR):
        if at in memory.chests:
            most = Counter(memory.chests[at]).most_common()
            held = [f"{count} {item}" for item, count in most[:kinds]] + ["more"] * (len(most) > kinds)
            detail = f"held {', '.join(held)}" if held else "empty"
        elif at in in_view or at in memory.allowed_chests:
            detail = "not opened"
        else:
            continue
        own = "" if may_take_from(body, at) else "a player's, "
        sights.append(NearbyThing(body.blocks.name(at) or STATIONS.storage, at, detail=own + detail))
    return sights


def _stations(body: Body, centre: Pos) -> Iterator[NearbyThing]:
    for name in STATIONS.workstations:
        yield from (NearbyThing(name, at) for _, at in islice(visible(body, (name,), NEAR, centre), 1))


def _liquids(body: Body, centre: Pos) -> Iterator[NearbyThing]:
    blocks = body.blocks
    for name in BLOCKS.liquids:
        found = islice(blocks.find((name,), centre, NEAR), MAX_LIQUID)
        if at := next((at for at in found if blocks.name(at.offset(y=1)) in BLOCKS.airs), None):
            yield NearbyThing(name, at)


def _herds(body: Body, centre: Pos) -> list[NearbyThing]:
    mobs = [entity for entity in body.seen.entities if entity.kind in body.rules.mobs]
    mobs.sort(key=lambda mob: -math.dist(mob.position, centre))
    nearest = {mob.kind: mob.position.cell for mob in mobs}
    return [NearbyThing(f"{count} {kind}", nearest[kind]) for kind, count in Counter(mob.kind for mob in mobs).items()]
