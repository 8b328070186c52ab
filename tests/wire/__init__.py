"""The whole bot over a real Minecraft connection, to the test server."""
