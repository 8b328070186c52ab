"""Trackers for work on the land. Each is surveyed once, when it is taken up, and done by `build`."""

from minebrain.planning.trackers.earthworks.enclosure import Enclosure
from minebrain.planning.trackers.earthworks.kinds import Earthwork
from minebrain.planning.trackers.earthworks.surveyed import Surveyed

__all__ = ["Earthwork", "Enclosure", "Surveyed"]
