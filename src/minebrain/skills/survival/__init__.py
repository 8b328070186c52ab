"""Staying alive: fighting, hunting, eating, hiding and sleeping."""
