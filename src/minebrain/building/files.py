"""Users' blueprint files."""

from pathlib import Path

from minebrain.building.blueprint import Blueprint
from minebrain.building.checks import check_buildable
from minebrain.building.schematics import read_schematic
from minebrain.building.text_format import read_blueprint
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.text import read_bytes, read_text

TEXT_SUFFIXES = (".blueprint", ".txt")
SUFFIXES = (*TEXT_SUFFIXES, ".schem", ".schematic", ".litematic")
MAX_SCHEMATIC_BYTES = 4_000_000


def load_blueprint(rules: Rules, path: Path) -> Blueprint:
    content = read_text(path) if path.suffix.lower() in TEXT_SUFFIXES else read_bytes(path, MAX_SCHEMATIC_BYTES)
    try:
        blueprint = read_blueprint(rules, content) if isinstance(content, str) else read_schematic(rules, content)
        check_buildable(rules, blueprint)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    return blueprint
