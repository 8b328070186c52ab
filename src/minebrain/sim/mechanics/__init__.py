"""What a level does by itself, one module each. None imports the level: `host.py` says what they may ask of it."""
