"""Which line of a TOML file a setting is on. The standard library's reader does not keep that."""

import re
from collections import Counter
from collections.abc import Sequence

_HEADER = re.compile(r"\s*(\[\[?)([^\[\]=,]+)\]\]?\s*(?:#.*)?$")
_KEY = re.compile(r"\s*([\w\"'. -]+)=")


def line_of(text: str, keys: Sequence[str | int]) -> int:
    """The line that sets the most of this path, such as ("goals", 1, "text")."""
    wanted = [str(key).lower() for key in keys]
    table: list[str] = []
    arrays: Counter[str] = Counter()
    best, found = 0, 1
    for number, line in enumerate(text.split("\n"), start=1):
        if header := _HEADER.match(line):
            name = header[2].strip().lower()
            arrays[name] += header[1] == "[["
            path = table = _with_indexes(_split(name), arrays)
        elif key := _KEY.match(line):
            path = [*table, *_split(key[1])]
        else:
            continue
        if len(path) > best and path[: len(wanted)] == wanted[: len(path)]:
            best, found = min(len(path), len(wanted)), number
            if best == len(wanted):
                break
    return found


def _split(dotted: str) -> list[str]:
    return [part.strip(" \"'").lower() for part in dotted.split(".")]


def _with_indexes(names: list[str], arrays: Counter[str]) -> list[str]:
    path = []
    for depth, name in enumerate(names, start=1):
        path.append(name)
        if count := arrays[".".join(names[:depth])]:
            path.append(str(count - 1))
    return path
