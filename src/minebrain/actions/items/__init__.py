"""Actions that make, carry and store items."""
