"""A whole bot on the simulator's lawn, with a scene set before it starts."""

from pathlib import Path

from minebrain.api import Bot
from minebrain.config import Config
from minebrain.journal import Journal
from minebrain.sim import SimWorld
from minebrain.world import Pos
from tests.building.inspector import check_house, placed_cells

CABIN = Path(__file__).parents[2] / "configs" / "blueprints" / "cabin.blueprint"
TIMBER = {"oak_log": 128, "torch": 4}


class Yard:
    def __init__(self, inventory=TIMBER, *, flat=True, **world):
        self.world = SimWorld(flat=flat, inventory=inventory, **world)
        self.stage, self.inventory = self.world.stage, inventory or {}
        self.journal = Journal()

    def run(self, *goals, model=None, **settings):
        world = {"inventory": self.inventory, "creative": self.world.observe().creative}
        config = Config(goals=[{"text": goal} for goal in goals], world=world, **settings)
        self.bot = Bot(config, world=self.world, model=model)
        return self.bot.run(self.journal)

    def completes(self, *goals, **settings):
        result = self.run(*goals, **settings)
        assert result.status == "completed", result.reason
        return result

    def fill(self, a, b, name):
        self.stage.fill(Pos(*a), Pos(*b), name)

    def block(self, *at):
        return self.world.blocks.name(Pos(*at))

    def events(self, kind):
        return [event for event in self.journal.events if event["type"] == kind]

    def standing(self, ending=""):
        """The bot's blocks that the world still has."""
        cells = placed_cells(self.journal.events)
        return {at: name for at, name in cells.items() if name.endswith(ending) and self.block(*at) == name}

    def check_house(self, least_floor=4):
        return check_house(self.journal.events, self.world, least_floor)
