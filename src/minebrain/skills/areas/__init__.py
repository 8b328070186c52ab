"""Work on a part of the world that an order names."""
