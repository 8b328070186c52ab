"""Count the names of blocks, items and mobs that stand in the source outside `rules/`.

    python -m tools.game_names            # by package
    python -m tools.game_names body sim   # each name in these packages, with its line

A name is a string literal that is a block, an item or a mob, or a word of a literal that is nothing but such names.
Words that the project uses in another sense ("target", "light") count too, so the figure errs on the high side.
"""

from __future__ import annotations

import ast
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import minebrain
from minebrain.rules import load_rules

SOURCE = Path(minebrain.__file__).parent
WORLDS = ("sim", "node_bridge", "bench")  # they stand for the game or stage it; every other package is the brain's


class Mention(NamedTuple):
    package: str
    path: Path
    line: int
    name: str


def mentions(source: Path = SOURCE) -> Iterator[Mention]:
    rules = load_rules()
    known = {*rules.blocks, *rules.items, *rules.mobs}
    for file in sorted(source.rglob("*.py")):
        path = file.relative_to(source)
        if path.parts[0] == "rules":
            continue
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Constant) and isinstance(node.value, str):
                words = node.value.split()
                if known.issuperset(words):
                    yield from (Mention(path.parts[0], path, node.lineno, word) for word in words)


def main(packages: list[str]) -> None:
    found = list(mentions())
    if packages:
        lines: dict[tuple[Path, int], list[str]] = {}
        for mention in sorted(found):
            if mention.package in packages:
                lines.setdefault((mention.path, mention.line), []).append(mention.name)
        for (path, line), names in lines.items():
            print(f"{path}:{line}: {' '.join(names)}")
        return
    for package, count in Counter(mention.package for mention in found).most_common():
        print(f"{count:5}  {package}")
    print(f"{sum(mention.package not in WORLDS for mention in found):5}  in the brain's packages")
    print(f"{len(found):5}  in all, in {len({mention.path for mention in found})} files")


if __name__ == "__main__":
    main(sys.argv[1:])
