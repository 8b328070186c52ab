"""A lawn with an owner on it."""

from minebrain.testing import Scene


def lawn(inventory=None, level=0):
    scene = Scene(inventory)
    scene.add_player("Kim", (-8, 64, 8))
    scene.stage = scene._world.stage
    scene.stage.set_level(level)
    return scene


def library(scene, shelves=15):
    """A player's table at 8 64 0, with a grindstone."""
    scene.set_block((8, 64, 0), "enchanting_table")
    scene.set_block((5, 64, 3), "grindstone")
    spots = [(x, y, z) for y in (64, 65) for x, z in [*((10, z) for z in range(-2, 3)), (9, -2), (9, 2), (8, -2)]]
    for spot in spots[:shelves]:
        scene.set_block(spot, "bookshelf")


def copies(scene, item):
    return [stack for stack in scene._world.observe().belongings if stack.item == item]


def order(scene, text):
    """All that the bot says to it."""
    return " ".join(scene.say("Kim", text))
