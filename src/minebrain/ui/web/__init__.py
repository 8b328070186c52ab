"""A run in the browser: the journal's view at any moment, and a way to the bot's inbox."""
