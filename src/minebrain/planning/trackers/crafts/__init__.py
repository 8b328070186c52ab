"""Trackers for enchanting, repairing and trading."""

from minebrain.planning.trackers.crafts.enchanting import Enchanted, Repaired
from minebrain.planning.trackers.crafts.potions import Potions
from minebrain.planning.trackers.crafts.trading import Traded

__all__ = ["Enchanted", "Potions", "Repaired", "Traded"]
