"""A bot on the simulator's lawn, with the means to set a scene about it."""

from contextlib import ExitStack

import pytest

from minebrain import Config, testing
from minebrain.actions import BUILT_IN
from minebrain.actions.extending import carry_out
from minebrain.sim import SimWorld
from minebrain.world import Failure, Pos

ACTIONS = {action.action_type: action for action in BUILT_IN}


class Scene(testing.Scene):
    """The public scene with its insides open, and with actions that skip the registry."""

    def __init__(self, inventory=None, *, safety=None, flat=True, **world):
        self._set_up(SimWorld(flat=flat, inventory=inventory, **world), Config(safety=safety or {}))
        self.world, self.stage, self.journal, self.body = self._world, self._world.stage, self._journal, self._body
        self._reservation = ExitStack()

    def act(self, action_type, **arguments):
        return carry_out(ACTIONS[action_type](**arguments), self.body)

    def reserve(self, **parts):
        """As a plan would, until the next call."""
        self._reservation.close()
        self._reservation.enter_context(self.body.reserving(**parts))

    def fails(self, action_type, **arguments):
        with pytest.raises(Failure) as failure:
            self.act(action_type, **arguments)
        return failure.value

    def idle(self, ticks):
        end = self.body.seen.tick + ticks
        while self.body.seen.tick < end:
            self.body.idle()

    def has(self, item):
        """By the world's own record."""
        return self.stage.inventory().get(item, 0)

    def put(self, at, name, **properties):
        self.stage.set_block(Pos(*at), name, **properties)

    def broken(self):
        return [event["block"] for event in self.events("block_broken")]

    def reflexes(self):
        return [event["name"] for event in self.events("reflex")]

    def hut(self, x, z):
        """Five by five about (x, z): a cobblestone floor, log corners, plank walls, and a door to the east."""
        self.fill((x - 2, 63, z - 2), (x + 2, 63, z + 2), "cobblestone")
        self.fill((x - 2, 64, z - 2), (x + 2, 67, z + 2), "oak_planks")
        self.fill((x - 1, 64, z - 1), (x + 1, 66, z + 1), "air")
        for dx in (-2, 2):
            for dz in (-2, 2):
                self.fill((x + dx, 64, z + dz), (x + dx, 67, z + dz), "oak_log")
        for y, half in ((64, "lower"), (65, "upper")):
            self.put((x + 2, y, z), "oak_door", half=half, facing="west", open="false")

    def snapshot(self, a, b):
        spans = [range(low, high + 1) for low, high in zip(a, b, strict=True)]
        return [self.block(x, y, z) for x in spans[0] for y in spans[1] for z in spans[2]]
