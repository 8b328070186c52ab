"""Players run the bot by talking to it. A model does the understanding; code does permissions and bookkeeping."""
