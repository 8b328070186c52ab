"""Other programs' building files."""
