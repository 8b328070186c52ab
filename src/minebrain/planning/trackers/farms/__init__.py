"""Trackers for fields and livestock."""

from minebrain.planning.trackers.farms.fields import FIELD, Fertilized, SownField
from minebrain.planning.trackers.farms.livestock import ANIMALS, Penned, Tended

__all__ = ["ANIMALS", "FIELD", "Fertilized", "Penned", "SownField", "Tended"]
