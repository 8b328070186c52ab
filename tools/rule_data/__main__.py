"""Write the rule data.

npm install --prefix FOLDER minecraft-data@3.119.0
python -m tools.rule_data FOLDER/node_modules/minecraft-data
"""

import json
import sys
from itertools import pairwise
from pathlib import Path

from tools.rule_data.blocks import blocks
from tools.rule_data.cutting import cuttings
from tools.rule_data.deposits import deposits
from tools.rule_data.items import items
from tools.rule_data.mobs import mobs
from tools.rule_data.recipes import recipes
from tools.rule_data.smelting import smeltings
from tools.rule_data.source import Json, Source
from tools.rule_data.states import Layouts
from tools.rule_data.tags import tags

FORMAT = 1
TARGET = Path(__file__).resolve().parents[2] / "src" / "minebrain" / "rules" / "data"
BASE = "1.21.4"
# Each version is stored as its difference from the one before it in these lists.
OLDER = (BASE, "1.21.2", "1.21", "1.20.5", "1.20.3", "1.20.2", "1.20", "1.19.4", "1.19.3", "1.19", "1.18")
NEWER = (BASE, "1.21.5", "1.21.6", "1.21.9", "1.21.11", "26.1")
LISTED_AS = {"1.21.2": "1.21.3"}
SECTIONS = (tags, items, blocks, recipes, smeltings, cuttings, mobs, deposits)


def tables(package: Path, version: str) -> dict[str, Json]:
    source = Source(package, LISTED_AS.get(version, version))
    return {section.__name__: section(source) for section in SECTIONS}


def difference(old: Json, new: Json) -> Json:
    """What is new or changed, and null for what is gone."""
    return {name: new.get(name) for name in old | new if old.get(name) != new.get(name)}


def states(package: Path) -> dict[str, Json]:
    """The layouts and shapes, and for each version the blocks whose layout differs from the base's."""
    found = Layouts()
    used = {version: found.of(Source(package, LISTED_AS.get(version, version))) for version in (*OLDER, *NEWER[1:])}
    base = used.pop(BASE)
    changes = {version: dict(sorted(blocks.items() - base.items())) for version, blocks in used.items()}
    shapes = {str(number): boxes for boxes, number in found.shapes.items()}
    return {"blocks": base, "versions": changes, "layouts": found.layouts, "shapes": shapes}


def render(parent: str | None, sections: dict[str, Json]) -> str:
    """JSON with one entry a line, so that a change reads well in a diff."""
    parts = [f'"format":{FORMAT}', f'"parent":{json.dumps(parent)}']
    for section, entries in sections.items():
        lines = (f'\n"{name}":{json.dumps(entries[name], separators=(",", ":"))}' for name in sorted(entries))
        parts.append(f'"{section}":{{{",".join(lines)}}}')
    return "{" + ",\n".join(parts) + "}\n"


def write(package: Path, target: Path) -> None:
    built = {version: tables(package, version) for version in {*OLDER, *NEWER}}
    files = {BASE: render(None, built[BASE]), "states": render(None, states(package))}
    for chain in (OLDER, NEWER):
        for parent, version in pairwise(chain):
            changes = {name: difference(built[parent][name], entries) for name, entries in built[version].items()}
            files[version] = render(parent, changes)
    for version, text in files.items():
        (target / f"{version}.json").write_bytes(text.encode())


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    write(Path(sys.argv[1]), TARGET)
