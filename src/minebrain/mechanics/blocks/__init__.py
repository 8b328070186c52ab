"""Ways in which one block is made of another."""
