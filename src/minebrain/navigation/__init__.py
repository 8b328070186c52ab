"""Getting about: the terrain, the search for a path, trips along it, and what may be broken on the way."""
