"""Short ways to set a scene and play in it."""

from minebrain.sim import SimWorld
from minebrain.world import Equip, Pos, Wait

FEET = Pos(0, 64, 0)
EAST = Pos(1, 64, 0)
UNDER_EAST = Pos(1, 63, 0)
MIDNIGHT = 18_000


def lawn(holding=None, difficulty="normal", **inventory):
    if holding:
        inventory.setdefault(holding, 1)
    world = SimWorld(flat=True, difficulty=difficulty, inventory=inventory)
    if holding:
        do(world, Equip(holding))
    return world


def attempt(world, primitive):
    world.start(primitive)
    while (outcome := world.poll()) is None:
        pass
    return outcome


def do(world, primitive):
    outcome = attempt(world, primitive)
    assert outcome.failure is None, outcome.failure
    return outcome


def cause(world, primitive):
    failure = attempt(world, primitive).failure
    return failure and failure.cause


def ticks(world, primitive):
    before = world.observe().tick
    do(world, primitive)
    return world.observe().tick - before


def wait(world, duration):
    attempt(world, Wait(duration))
    return world.observe()


def eastwards(blocks, start=FEET):
    return tuple(start.offset(x=step) for step in range(1, blocks + 1))


def entities(world, kind):
    return [entity for entity in world.observe().entities if entity.kind == kind]


def everything(world):
    """What the bot has and what lies about, by item."""
    counts = world.stage.inventory()
    for entity in entities(world, "item"):
        counts[entity.stack.item] = counts.get(entity.stack.item, 0) + entity.stack.count
    return counts


def events(world, kind):
    return [event for event in world.events() if isinstance(event, kind)]
