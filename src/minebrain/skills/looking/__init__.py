"""What the bot sees, in words: for a model, an MCP client and a player."""

from minebrain.skills.looking.land import lie_of_the_land, surface_map
from minebrain.skills.looking.sights import NearbyThing, bearing, fixtures, surroundings

__all__ = ["NearbyThing", "bearing", "fixtures", "lie_of_the_land", "surface_map", "surroundings"]
