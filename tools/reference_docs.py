"""Write the generated parts of the docs from the code: `python -m tools.reference_docs`."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from minebrain.actions.registry import Registry
from minebrain.bot.repertoire import Repertoire
from minebrain.config import Config

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- What follows is written by `python -m tools.reference_docs`. -->\n"


def pages() -> dict[Path, str]:
    """Each page as it should be: its own words up to the mark, and then the generated ones."""
    repertoire = Repertoire()
    generated = {
        "actions.md": [*_actions(repertoire.actions), *_trackers(repertoire.trackers)],
        "configuration.md": list(_sections(schema := Config.model_json_schema(), schema["$defs"], "")),
    }
    own_words = {name: (DOCS / name).read_text("utf-8").partition(MARK)[0] for name in generated}
    return {DOCS / name: own_words[name] + MARK + "\n".join(lines) + "\n" for name, lines in generated.items()}


def _actions(actions: Registry[Any]) -> Iterator[str]:
    yield "\n## Actions"
    for name, action in actions.classes.items():
        guide = action.guide
        yield f"\n### `{actions.signature(name)}`\n\n{actions.schemas[name]['description']}\n"
        yield f"- Use: {guide.when}.\n- Not: {guide.when_not}.\n\n```json"
        yield from (json.dumps({"action_type": name, **example}) for example in guide.examples)
        yield "```"


def _trackers(trackers: Registry[Any]) -> Iterator[str]:
    yield "\n## Trackers\n\n| Tracker | Done when |\n| --- | --- |"
    for name in trackers.classes:
        yield _row(f"`{trackers.signature(name)}`", trackers.schemas[name]["description"])


def _sections(schema: dict[str, Any], definitions: dict[str, Any], name: str, many: bool = False) -> Iterator[str]:
    heading = "At the top" if not name else f"`[[{name}]]`" if many else f"`[{name}]`"
    yield f"\n### {heading}\n\n| Setting | Default | Meaning |\n| --- | --- | --- |"
    inner = []
    for key, spec in schema["properties"].items():
        if reference := spec.get("items", spec).get("$ref"):
            inner.append((definitions[reference.rpartition("/")[2]], f"{name}.{key}".lstrip("."), "items" in spec))
            continue
        default = (
            "required"
            if "default" not in spec
            else "none"
            if spec["default"] is None
            else f"`{json.dumps(spec['default'])}`"
        )
        choices = f" One of {', '.join(f'`{choice}`' for choice in spec['enum'])}." if "enum" in spec else ""
        yield _row(f"`{key}`", default, f"{spec.get('description', '')}{choices}".strip())
    for section, path, is_list in inner:
        yield from _sections(section, definitions, path, is_list)


def _row(*cells: str) -> str:
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8", newline="\n")
