"""What the enchanting table, the anvil, the grindstone and a villager allow, in either world."""
