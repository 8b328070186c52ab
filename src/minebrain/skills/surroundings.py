"""What is about the bot, for the solver."""

import math
from collections import Counter
from collections.abc import Collection, Iterator
from itertools import islice
from typing import cast

from minebrain.body import Body
from minebrain.body.chests import free_stock, whole_chests
from minebrain.body.inventory import uses_left
from minebrain.navigation.protection import is_fair_game, may_loot, may_take_from, objection
from minebrain.navigation.terrain import NavGrid, surface_height
from minebrain.rules import Dimension
from minebrain.rules.knowledge import BLOCKS, FARMING, HIVES, OVERWORLD, PORTALS, STATIONS, Crop
from minebrain.skills import stations
from minebrain.skills.enchanting.finding import what_stands
from minebrain.skills.farms.ground import FIELD_RANGE
from minebrain.skills.portals.knowing import LavaPools, best_portal, spare_corners
from minebrain.skills.searching.superflat import is_superflat
from minebrain.skills.work import is_ripe
from minebrain.solver import Situation
from minebrain.solver.route import CREATIVE, LAVA_POOL, LOOTING, SHARED_FURNACE, ripe
from minebrain.solver.ways import Deal
from minebrain.world import SIGHT, Pos
from minebrain.world.chests import is_weighed_down
from minebrain.world.wildlife import is_smoked

MAX_EXAMINED = 4000  # blocks of a kind that one look goes through
LOOK_RADIUS = 64
STALE_AFTER = 32  # blocks moved since a look
CHEST_RANGE = 256
OUT_OF_THE_WAY = 1000.0
SILK_SHELVES = 6  # with fewer, someone else's table is of no use to the solver
VAIN_RANGE = 512  # a search is worth repeating this far from where it was given up


def visible(
    body: Body, names: Collection[str], radius: int, centre: Pos | None = None
) -> Iterator[tuple[NavGrid, Pos]]:
    """The blocks that the bot lets itself see, the nearest first. Use them up before the next poll."""
    terrain = NavGrid(body.blocks, centre := centre or body.seen.cell)
    for at in islice(body.blocks.find(names, centre, radius), MAX_EXAMINED):
        if body.safety.sight == "all" or terrain.open_to_air(terrain.cell(at)):
            yield terrain, at


def is_free_to_take(body: Body, terrain: NavGrid, at: Pos) -> bool:
    return at not in body.memory.unreachable and objection(body, terrain, terrain.cell(at)) is None


def situation_of(body: Body) -> Situation:
    seen = body.seen
    near = body.scratch(Landmarks).distances(body)
    near |= {name.replace("_log", "_leaves"): far for name, far in near.items() if name.endswith("_log")}
    for entity in seen.entities:
        is_news = entity.kind not in near or (entity.wool and entity.wool.replace("_wool", "_sheep") not in near)
        if is_news and entity.kind in body.rules.mobs and not entity.baby and is_fair_game(body, entity):
            near.setdefault(entity.kind, far := math.dist(entity.position, seen.position))
            if entity.wool:
                near.setdefault(entity.wool.replace("_wool", "_sheep"), far)
    near |= _own_crops(body) | _missing_ores(body) | _on_offer(body)
    if pool := body.scratch(LavaPools).nearest(body):
        near[LAVA_POOL] = math.dist(pool, seen.cell)
    if may_loot(body):
        near[LOOTING] = 0
    if seen.creative:
        near[CREATIVE] = 0
    have, stored = Counter(seen.inventory), Counter[str]()
    for at in stations.loaded_furnaces(body):
        have.update(body.memory.loads[at])
    have.update(stations.set_out(body).values())
    for at in whole_chests(body.blocks, (at for at in body.memory.chests if math.dist(at, seen.cell) <= CHEST_RANGE)):
        if may_take_from(body, at) and not is_weighed_down(body.blocks.state_at, at):
            stored.update(free_stock(body.memory, at))
    hearths = frozenset(HIVES.smoke[:1] if smoking_hives(body) else ())
    portal, link = best_portal(body), PORTALS.links.get(seen.dimension)
    vain, deals = body.memory.in_vain.items(), _deals(body)
    return Situation(
        have=dict(have),
        uses_left=uses_left(body),
        near=near,
        stations=frozenset(name for name in STATIONS.usable if stations.standing(body, name)) | hearths,
        stored=dict(stored),
        avoid=frozenset(name for name, at in vain if name not in near and math.dist(at, seen.cell) < VAIN_RANGE),
        y=seen.cell.y,
        portable=frozenset(body.memory.stations[at] for at in stations.to_take_along(body)),
        enchanted=frozenset((stack.item, name) for stack in seen.stacks for name, _ in stack.components.enchantments),
        dimension=cast(Dimension, seen.dimension),
        portal_gaps=max(portal.gaps - len(spare_corners(body, portal.frame)), 0) if portal else None,
        portal_lit=bool(portal and portal.lit),
        avoid_beyond=frozenset(body.memory.of(link.to).in_vain if link else ()),
        peaceful=seen.difficulty == "peaceful",
        standing=what_stands(body.blocks, body.memory, seen.cell, SILK_SHELVES),
        mechanics=tuple(mechanic.offered(deals) for mechanic in body.mechanics) if deals else body.mechanics,
    )


def _deals(body: Body) -> tuple[Deal, ...]:
    seen = body.seen
    merchants = (each for each in body.memory.merchants.values() if math.dist(each.at, seen.cell) <= VAIN_RANGE)
    offers = (offer for merchant in merchants for offer in merchant.open_offers(seen.day))
    deals = {Deal(offer.goods.item, offer.goods.count, offer.price) for offer in offers}
    return tuple(
        sorted(deal for deal in deals if all(item in body.rules.items for item in (deal.item, *dict(deal.price))))
    )


def smoking_hives(body: Body) -> bool:
    """Whether a hive close by has a campfire under it already."""
    blocks = body.blocks
    fires = islice(blocks.find(HIVES.smoke, body.seen.cell, LOOK_RADIUS), MAX_EXAMINED)
    above = (fire.offset(y=up) for fire in fires for up in range(1, HIVES.smoke_rises + 2))
    hives = (at for at in above if blocks.name(at) in HIVES.blocks and at not in body.memory.unreachable)
    return any(is_smoked(blocks.state_at, at) for at in hives)


def _missing_ores(body: Body) -> dict[str, float]:
    """A flat world has no ore but what is in sight, so charcoal beats a search for coal."""
    if not body.scratch(Landmarks).flat:
        return {}
    ores = (name for name in OVERWORLD.seams if name in BLOCKS.ores and name in body.rules.blocks)
    return {name: OUT_OF_THE_WAY for name in ores if not any(visible(body, body.rules.variants(name), SIGHT))}


def _own_crops(body: Body) -> dict[str, float]:
    """How far off the bot's own plants are, of the crops that it could not start again."""
    tame = {crop.block for crop in FARMING.crops.values() if not crop.wild}
    plants = [(math.dist(at, body.seen.cell), name) for at, (name, _) in body.memory.placed.items() if name in tame]
    return {name: far for far, name in sorted(plants, reverse=True) if far <= FIELD_RANGE}


def shared_plant(body: Body, crop: Crop) -> Pos | None:
    """The nearest ripe one in a shared area, away from where a mate works if that can be."""
    plants = [at for at in stations.shared_blocks(body, crop.block) if is_ripe(body, at, crop)]
    return min(plants, key=lambda at: body.team.is_claimed(at, room=2), default=None)


def _on_offer(body: Body) -> dict[str, float]:
    """How far off things are in the shared areas."""
    if not body.safety.shared:
        return {}
    found = {name: next(stations.shared_blocks(body, name), None) for name in FARMING.taken_whole}
    found |= {ripe(crop.block): shared_plant(body, crop) for crop in FARMING.crops.values()}
    found[SHARED_FURNACE] = next(iter(stations.maybe_fuelled(body)), None)
    return {name: math.dist(at, body.seen.cell) for name, at in found.items() if at}


class Landmarks:
    """The nearest of each telling block, remembered between looks."""

    per_dimension = True

    def __init__(self) -> None:
        self._looked_from: Pos | None = None
        self._nearest: dict[str, Pos | None] = {}
        self.flat = False

    def distances(self, body: Body) -> dict[str, float]:
        here = body.seen.cell
        return {name: math.dist(at, here) for name, at in self.places(body).items()}

    def places(self, body: Body) -> dict[str, Pos]:
        here = body.seen.cell
        if self._looked_from is None or math.dist(here[::2], self._looked_from[::2]) > STALE_AFTER:
            logs = [name for name in body.rules.block_members("#logs") if body.rules.blocks[name].natural]
            self._nearest = {
                name: _look_for(body, name)
                for name in (*logs, *body.blocks.facts.landmarks)
                if name in body.rules.blocks
            }
            self.flat = is_superflat(body.blocks, here)
            self._looked_from = here if body.blocks.at(here.offset(x=STALE_AFTER)) else None  # chunks may be late
        for name, at in self._nearest.items():
            if at and body.blocks.name(at) != name:
                self._nearest[name] = _look_for(body, name)
        return {name: at for name, at in self._nearest.items() if at}


def _look_for(body: Body, name: str) -> Pos | None:
    here = body.seen.cell
    radius = SIGHT if name.endswith("_log") else LOOK_RADIUS
    surface = surface_height(body.blocks, here.x, here.z)  # on a superflat world it is far below the sea
    found = visible(body, (name,), radius, here._replace(y=max(here.y, surface if surface < 0 else 60)))
    return next((at for terrain, at in found if is_free_to_take(body, terrain, at)), None)
