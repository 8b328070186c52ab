"""The bot as tools for an MCP client."""
