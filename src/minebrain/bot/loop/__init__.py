"""The loop: take the goal that is due (turns), advance its plan (pursuit), choose one action and do it (acting)."""

from minebrain.bot.loop.attention import Halted
from minebrain.bot.loop.turns import AgentLoop

__all__ = ["AgentLoop", "Halted"]
