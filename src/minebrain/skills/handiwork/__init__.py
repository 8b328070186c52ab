"""Making items by hand, outside a crafting grid or a furnace."""
