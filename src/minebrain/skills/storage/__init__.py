"""Chests: opening them, adding to them and sorting them."""
