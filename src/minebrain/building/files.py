"""Users' blueprint files."""

from pathlib import Path

from minebrain.building.readers.blocks import Imported
from minebrain.building.readers.mindcraft import read_mindcraft
from minebrain.building.readers.schematics import read_schematic
from minebrain.building.text_format import read_blueprint
from minebrain.errors import BadInput
from minebrain.rules import Rules
from minebrain.text import read_bytes, read_text

TEXT_SUFFIXES = (".blueprint", ".txt", ".json")
SUFFIXES = (*TEXT_SUFFIXES, ".schem", ".schematic", ".litematic", ".nbt")
MAX_BYTES = 4_000_000  # of all but our own text format


def load_blueprint(rules: Rules, path: Path) -> Imported:
    suffix = path.suffix.lower()
    if suffix in TEXT_SUFFIXES:
        content: str | bytes = read_text(path, MAX_BYTES) if suffix == ".json" else read_text(path)
    else:
        content = read_bytes(path, MAX_BYTES)
    try:
        if isinstance(content, bytes):
            return read_schematic(rules, content)
        return read_mindcraft(rules, content) if suffix == ".json" else Imported(read_blueprint(rules, content), {})
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
