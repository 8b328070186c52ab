"""Seeded episodes of mixed orders, crews and faults beside somebody's build, judged from the world."""
