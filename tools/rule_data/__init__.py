"""Builds src/minebrain/rules/data from npm `minecraft-data` and our own corrections and tables."""
