"""Nether portals: knowing them, making and mending them, and going through."""
