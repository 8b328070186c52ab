from tests.body.scene import Scene

ARMED = {"iron_sword": 1, "shield": 1, "iron_chestplate": 1, "iron_leggings": 1, "cooked_beef": 8, "cobblestone": 64}
FEET = (0, 64, 0)


def nether(inventory=None, **world):
    """Level netherrack, with its top at y=63."""
    scene = Scene(inventory, **world)
    scene.stage.teleport(FEET, "the_nether")
    scene.idle(20)
    return scene


def kinds(scene):
    return sorted(kind for kind, _ in scene.mobs())
