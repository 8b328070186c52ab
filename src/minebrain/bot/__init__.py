"""The bot: its loop, its brains, and its conversation with players."""
