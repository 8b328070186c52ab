"""Block states and their collision shapes, for all versions in one file.

Blocks with the same properties and shapes share a layout: all stairs have one. A layout is named after the first
block that has it, and lists a shape for each state in vanilla's order, or one for all.
"""

from tools.rule_data.source import Json, Source

SIXTEENTHS = 16


class Layouts:
    def __init__(self) -> None:
        self.layouts: dict[str, Json] = {}
        self.shapes: dict[str, int] = {}
        self._names: dict[str, str] = {}

    def of(self, source: Source) -> dict[str, str]:
        """The name of each block's layout."""
        shapes = source.table("blockCollisionShapes")
        return {name: self._name(source, name, shapes) for name in source.blocks}

    def _name(self, source: Source, name: str, shapes: Json) -> str:
        block, ids = source.blocks[name], shapes["blocks"][name]
        used = [self._shape(shapes["shapes"][str(each)]) for each in (ids if isinstance(ids, list) else [ids])]
        layout = {
            "properties": {each["name"]: _values(source, name, each) for each in block["states"]},
            "default": block["defaultState"] - block["minStateId"],
            "shapes": used if len(set(used)) > 1 else used[:1],
        }
        title = self._names.setdefault(repr(layout), f"{name} {source.version}" if name in self.layouts else name)
        self.layouts[title] = layout
        return title

    def _shape(self, boxes: list[list[float]]) -> int:
        text = ",".join(" ".join(f"{round(edge * SIXTEENTHS, 2) + 0:g}" for edge in box) for box in boxes)
        return self.shapes.setdefault(text, len(self.shapes))


def _values(source: Source, block: str, prop: Json) -> str:
    if prop["type"] == "bool":
        return "true false"
    if "values" in prop:
        return " ".join(prop["values"])
    later = source.trusted_for("states").blocks[block]["states"]
    return " ".join(next(each["values"] for each in later if each["name"] == prop["name"]))
