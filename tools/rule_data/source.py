"""One game version, as npm `minecraft-data` tells it."""

import json
import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
Json = dict[str, Any]

COLOURS = "white|orange|magenta|light_blue|yellow|lime|pink|gray|light_gray|cyan|purple|blue|brown|green|red|black"
TREES = "oak|spruce|birch|jungle|acacia|dark_oak|mangrove|cherry|pale_oak"
WOODS = f"{TREES}|bamboo|crimson|warped"

# Where the data for a version is wrong about something that the game did not change.
STAND_INS = {
    "hardness": {"1.18": "1.19"},  # 0 for many blocks
    "states": {"1.18": "1.19"},  # no values for numbers
    "durability": {"1.20.5": "1.21"},  # 1 for every tool
    "recipes": {"1.20.5": "1.21"},  # oak planks only
    "food": dict.fromkeys(
        ("1.21.5", "1.21.6", "1.21.9", "1.21.11", "26.1"), "1.21.4"
    ),  # saturation, and fish in buckets
}


class Source:
    def __init__(self, package: Path, version: str) -> None:
        self.version = version
        self._package = package
        self._folder = package / "minecraft-data" / "data"
        self._paths = json.loads((self._folder / "dataPaths.json").read_bytes())["pc"][version]
        self.name_by_id: dict[int, str] = {item["id"]: item["name"] for item in self.table("items")}
        self.items = self.by_name("items")
        self.items.pop("air", None)
        self.blocks = self.by_name("blocks")

    def trusted_for(self, subject: str) -> "Source":
        """This version, or the nearest one whose data on the subject is sound."""
        stand_in = STAND_INS[subject].get(self.version)
        return _stand_in(self._package, stand_in) if stand_in else self

    def table(self, name: str) -> Any:
        return json.loads((self._folder / self._paths[name] / f"{name}.json").read_bytes())

    def by_name(self, name: str) -> dict[str, Json]:
        return {entry["name"]: entry for entry in self.table(name)}

    def since(self, version: str) -> bool:
        return [int(part) for part in self.version.split(".")] >= [int(part) for part in version.split(".")]

    def items_like(self, pattern: str) -> list[str]:
        return like(pattern, self.items)


@cache
def _stand_in(package: Path, version: str) -> Source:
    return Source(package, version)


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
