"""What actions and reflexes are made of: mining, crafting, placing, exploring and the like."""
