"""Hiding in a hole until wounds have healed or the night is over."""

from minebrain.body import Body
from minebrain.navigation.goals import PathGoal
from minebrain.navigation.hands import dig, put
from minebrain.navigation.protection import objection
from minebrain.navigation.terrain import SIDES, UP, NavGrid
from minebrain.navigation.trips import go_to
from minebrain.rules.knowledge import ITEMS
from minebrain.world import Pos

DEPTH = 3


def burrow(body: Body) -> None:
    """Dig down where the ground is close all round, and put a lid on the hole."""

    def suits(terrain: NavGrid, feet: Pos) -> bool:
        hole = [terrain.cell(feet) - down * UP for down in range(1, DEPTH + 1)]
        return terrain[hole[-1] - UP].floor and all(
            terrain[cell].floor
            and not (terrain[cell].falls or terrain.danger(cell) or objection(body, terrain, cell))
            and all(terrain[cell + side].floor for side in SIDES)
            for cell in hole
        )

    go_to(body, PathGoal(body.seen.cell, lambda x, y, z: 0, suits), budget=300, setbacks=1)
    top = body.seen.cell
    for down in range(1, DEPTH + 1):
        dig(body, top.offset(y=-down))
    if body.wait_until(lambda: not body.seen.carried.keys().isdisjoint(ITEMS.scaffolding), 14):
        lid = next(item for item in ITEMS.scaffolding if item in body.seen.carried)
        put(body, lid, top.offset(y=-1), "scaffold")
