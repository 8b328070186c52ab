"""Conditions in a player's words: what an order was taken to mean, what came of it, and why it failed."""

from minebrain.language.wording.causes import for_player
from minebrain.language.wording.endings import what_was_done, why_not
from minebrain.language.wording.orders import read_back

__all__ = ["for_player", "read_back", "what_was_done", "why_not"]
