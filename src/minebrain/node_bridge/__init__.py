"""A real Minecraft server as a world, through mineflayer."""

from minebrain.node_bridge.server_world import ServerWorld

__all__ = ["ServerWorld"]
