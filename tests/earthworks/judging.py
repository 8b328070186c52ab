"""Judging an earthwork from the blocks, without the bot's own path search."""

from minebrain.world import AHEAD, Pos
from tests.body.scene import Scene

OPEN = ("air", "cave_air", "torch", "wall_torch")


def broken(scene):
    return [(Pos(*event["at"]), event["block"]) for event in scene.events("block_broken")]


def walks(scene, start, end, on=None):
    """Whether one gets there, or beside it, by steps of one block up or down. Gates stay shut."""
    blocks, start, end = scene.body.blocks, Pos(*start), Pos(*end)

    def free(at):
        return (block := blocks.at(at)) is not None and not block.solid and block.name != "lava"

    def stands(at):
        floor = blocks.at(at.offset(y=-1))
        firm = floor and (floor.name == on if on else (floor.solid and not floor.tall) or floor.name == "water")
        return firm and free(at) and free(at.offset(y=1))

    found, seen = [start], {start}
    for at in found:
        if at[::2] == end[::2] and abs(at.y - end.y) <= 1:
            return True
        for to in (at.offset(step.x, rise, step.z) for step in AHEAD.values() for rise in (0, 1, -1)):
            lower = min(at, to, key=lambda cell: cell.y)
            near = max(abs(to.x - end.x), abs(to.z - end.z)) <= 40
            if to not in seen and near and stands(to) and (at.y == to.y or free(lower.offset(y=2))):
                seen.add(to)
                found.append(to)
    return False


def lawn(alex=(3, 64, 3), **inventory):
    scene = Scene(inventory)
    scene.add_player("Alex", alex)
    return scene


def house(scene):
    """From 8 64 0 to 12 67 4, with its door in the west."""
    scene.fill((8, 64, 0), (12, 67, 4), "oak_planks")
    scene.fill((9, 64, 1), (11, 66, 3), "air")
    for y, half in ((64, "lower"), (65, "upper")):
        scene.set_block((8, y, 2), "oak_door", half=half, facing="east")
