"""The keys of a TOML file, by line. The standard library's reader does not keep that. Time is linear in the text."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

MAX_KEY_PARTS = 10  # as in a.b.c
_DEEPEST = 4  # of the names and indexes that lead to a setting, so many tell its line well enough

# What is never closed runs to its end, so that nothing is scanned twice.
_TEXT_OR_COMMENT = re.compile(
    r'(?P<long>"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}|' + r"'{3}(?:[^']++|'(?!''))*+'{0,5})"
    r"""|"(?:[^"\\\n]++|\\.)*+"?|'[^'\n]*+'?|#.*"""
)
_LONG_KEY = re.compile(rf"(?<![^\n=,\[{{])(?:[^\n=,\[{{.]*+\.){{{MAX_KEY_PARTS}}}")
_HEADER = re.compile(r"(\[\[?)([^\[\]=,]++)\]\]?\s*+(?:#|$)")
_KEY = re.compile(r"([\w\"'. \t-]++)=")


def line_of(text: str, keys: Sequence[str | int]) -> int:
    """The line that sets the most of this path, such as ("goals", 1, "text")."""
    lines, wanted = _first_lines(text), tuple(str(key).lower() for key in keys[:_DEEPEST])
    return next((lines[wanted[:end]] for end in range(len(wanted), 0, -1) if wanted[:end] in lines), 1)


def line_with_long_key(text: str) -> int | None:
    """The first line with a key of too many parts. tomllib's time and memory grow with the square of their number."""
    bare = _TEXT_OR_COMMENT.sub(_line_ends, text)
    found = _LONG_KEY.search(bare)
    return bare.count("\n", 0, found.start()) + 1 if found else None


@lru_cache(maxsize=1)  # each goal asks
def _first_lines(text: str) -> dict[tuple[str, ...], int]:
    lines: dict[tuple[str, ...], int] = {}
    table: list[str] = []
    arrays: Counter[tuple[str, ...]] = Counter()
    without_long_texts = _TEXT_OR_COMMENT.sub(lambda found: _line_ends(found) if found["long"] else found[0], text)
    for number, line in enumerate(map(str.strip, without_long_texts.split("\n")), start=1):
        if not line:
            continue
        if header := _HEADER.match(line):
            names = _split(header[2])
            arrays[names] += header[1] == "[["
            path = table = _with_indexes(names, arrays)
        elif key := _KEY.match(line):
            path = [*table, *_split(key[1])]
        else:
            continue
        for end in range(1, _DEEPEST + 1):
            lines.setdefault(tuple(path[:end]), number)
    return lines


def _line_ends(found: re.Match[str]) -> str:
    return "\n" * found[0].count("\n")


def _split(dotted: str) -> tuple[str, ...]:
    return tuple(part.strip(" \t\"'").lower() for part in dotted.split(".", _DEEPEST))


def _with_indexes(names: tuple[str, ...], arrays: Counter[tuple[str, ...]]) -> list[str]:
    path = []
    for depth, name in enumerate(names, start=1):
        path.append(name)
        if count := arrays[names[:depth]]:
            path.append(str(count - 1))
    return path
