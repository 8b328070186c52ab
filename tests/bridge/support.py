"""What every test that plays on a server needs."""

import os
import time

import psutil
import pytest

from minebrain.errors import Unavailable
from minebrain.node_bridge.link import FACADE
from minebrain.node_bridge.packages import ensure_packages, find_node
from minebrain.world import TICKS_PER_SECOND, Wait

PATIENCE_SECONDS = 180  # only a test that fails waits so long


def need_node():
    """Skip without Node, except in CI, where that is a failure. The packages are installed before any clock runs."""
    try:
        find_node()
    except Unavailable as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(str(error))
    ensure_packages(FACADE)


def finish(world, primitive):
    """Run a primitive to its outcome."""
    world.start(primitive)
    while (outcome := world.poll()) is None:
        pass
    return outcome


def wait_until(world, condition):
    """Let the world run until the condition gives something, and return that."""
    for _ in range(PATIENCE_SECONDS * TICKS_PER_SECOND):
        if found := condition():
            return found
        finish(world, Wait(1))
    raise AssertionError("it never happened")


def eventually(condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
