"""What the bot sees, in words: for a model, an MCP client and a player."""

from minebrain.skills.looking.land import lie_of_the_land, surface_map
from minebrain.skills.looking.sights import Sight, bearing, fixtures, surroundings

__all__ = ["Sight", "bearing", "fixtures", "lie_of_the_land", "surface_map", "surroundings"]
