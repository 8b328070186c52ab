"""Orders from a file, each said in a staged scene and judged from the world."""
