"""One game version, as npm `minecraft-data` tells it."""

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Json = dict[str, Any]

COLOURS = "white|orange|magenta|light_blue|yellow|lime|pink|gray|light_gray|cyan|purple|blue|brown|green|red|black"
TREES = "oak|spruce|birch|jungle|acacia|dark_oak|mangrove|cherry|pale_oak"
WOODS = f"{TREES}|bamboo|crimson|warped"


class Source:
    def __init__(self, package: Path, version: str) -> None:
        self.version = version
        self._folder = package / "minecraft-data" / "data"
        self._paths = json.loads((self._folder / "dataPaths.json").read_bytes())["pc"][version]
        self.name_by_id: dict[int, str] = {item["id"]: item["name"] for item in self.table("items")}
        self.items = self.by_name("items")
        self.items.pop("air", None)
        self.blocks = self.by_name("blocks")

    def table(self, name: str) -> Any:
        return json.loads((self._folder / self._paths[name] / f"{name}.json").read_bytes())

    def by_name(self, name: str) -> dict[str, Json]:
        return {entry["name"]: entry for entry in self.table(name)}

    def since(self, version: str) -> bool:
        return [int(part) for part in self.version.split(".")] >= [int(part) for part in version.split(".")]

    def items_like(self, pattern: str) -> list[str]:
        return like(pattern, self.items)


def like(pattern: str, names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if re.fullmatch(pattern, name))


def is_like(pattern: str, name: str) -> bool:
    return re.fullmatch(pattern, name) is not None


def look_up(table: Mapping[str, T], name: str) -> T | None:
    """The value of the first pattern that fits the name."""
    return next((value for pattern, value in table.items() if is_like(pattern, name)), None)


def present(**fields: Any) -> Json:
    """The fields that say something: the loader supplies the rest."""
    return {name: value for name, value in fields.items() if value}
