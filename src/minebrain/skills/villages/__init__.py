"""What the bot does with villagers."""
