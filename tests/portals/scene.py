"""The lawn, with a flat Nether beyond its portals."""

from minebrain.world import Pos
from minebrain.world.portals import PortalFrame
from tests.body.scene import Scene

KIT = {"obsidian": 10, "flint_and_steel": 1, "dirt": 8}
PACK = {
    "flint_and_steel": 1, "diamond_pickaxe": 1, "stone_pickaxe": 1, "cobblestone": 64, "bread": 16, "golden_boots": 1,
    "iron_sword": 1, "iron_chestplate": 1,
}  # fmt: skip
FRAME = PortalFrame(Pos(6, 65, 0), "z")


class PortalScene(Scene):
    def __init__(self, inventory=None, **settings):
        super().__init__(inventory, **settings)
        self.add_player("Ann", (-3, 64, 0))

    @property
    def dimension(self):
        return self.world.player.level.dimension

    def level(self, dimension):
        return self.world.universe.level(dimension)

    def frame(self, frame=FRAME, lit=True):
        """As a player builds one: on top of the ground."""
        for at in frame.rim + frame.corners:
            self.put(at, "obsidian")
        for at in frame.inside if lit else ():
            self.put(at, "nether_portal", axis=frame.axis)
        return frame

    def quartz(self, count=3):
        for x in range(count):
            self.level("the_nether").grid.put(Pos(12 + x, 63, 8), "nether_quartz_ore")

    def portals(self, dimension=None):
        return [known.frame for known in self.body.memory.of(dimension or self.dimension).portals.values()]

    def is_lit(self, frame, dimension="overworld"):
        return frame.is_lit(lambda at: self.level(dimension).grid.block(*at).name)

    def say_until(self, text, reached):
        self.say("Ann", text, minutes=0.02)
        for _ in range(300):
            if reached():
                return
            self.play(minutes=0.02)
        raise AssertionError(self.world.said)

    def finish(self):
        return self.say("Ann", "thanks")
