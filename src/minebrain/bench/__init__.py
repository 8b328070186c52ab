"""Suites of goals, played in the simulator over many seeds, and their reports."""
