"""A real Minecraft server as a world, through mineflayer."""
