"""Actions that change the blocks of the world."""
