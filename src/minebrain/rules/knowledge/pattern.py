"""A family of names, given by their shape."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from functools import lru_cache


class Pattern:
    """`"oak_door" in Pattern(["*_door", "!iron_door"])`. It also holds for the woods of versions yet to come."""

    def __init__(self, globs: Iterable[str]) -> None:
        self.globs = tuple(globs)
        self._matches = lru_cache(maxsize=4096)(self._match)

    def __contains__(self, name: str | None) -> bool:
        return self._matches(name)

    def _match(self, name: str | None) -> bool:
        hits = [glob for glob in self.globs if name and fnmatchcase(name, glob.removeprefix("!"))]
        return bool(hits) and not any(glob.startswith("!") for glob in hits)
