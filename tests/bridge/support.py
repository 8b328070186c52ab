"""What every test that plays on a server needs."""

import os
import time

import pytest

from minebrain.errors import Unavailable
from minebrain.node_bridge.packages import find_node
from minebrain.world import Wait

PATIENCE_SECONDS = 30


def need_node():
    """Skip without Node, except in CI, where that is a failure."""
    try:
        find_node()
    except Unavailable as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))


def finish(world, primitive):
    """Run a primitive to its outcome."""
    world.start(primitive)
    while (outcome := world.poll()) is None:
        pass
    return outcome


def wait_until(world, condition, ticks=PATIENCE_SECONDS * 20):
    """Let the world run until the condition gives something, and return that."""
    deadline = world.observe().tick + ticks
    while not (found := condition()):
        assert world.observe().tick < deadline, "it never happened"
        finish(world, Wait(1))
    return found


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
