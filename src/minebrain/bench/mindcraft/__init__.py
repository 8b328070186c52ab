"""Mindcraft's benchmark: its task files, and the scenes that they are played in."""
