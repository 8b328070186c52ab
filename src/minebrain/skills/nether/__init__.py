"""What the Nether asks of a bot beyond the usual skills."""
