"""Where in a folder the files of the overworld and of the Nether are."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from minebrain.errors import BadInput
from minebrain.text import listed, one_line, read_bytes

_OVERWORLD = Path("dimensions", "minecraft", "overworld")  # from 26.1
_NAME_THE_WORLD = "Name a world's folder: the one with level.dat, or with region in it."
_MOST_OFFERED = 10


class SaveFiles(NamedTuple):
    regions: Path
    level: Path | None  # level.dat

    @property
    def entities(self) -> Path:
        return self.regions.with_name("entities")

    @property
    def nether(self) -> "SaveFiles | None":
        """As vanilla keeps it from 26.1 and before, or as Paper and Spigot do."""
        world = self.regions.resolve().parent
        beside = (world.with_name("the_nether"),) if world.parts[-3:] == _OVERWORLD.parts else ()
        folders = (*beside, world / "DIM-1", world.parent / f"{world.name}_nether" / "DIM-1")
        regions = (folder / "region" for folder in folders if any(folder.glob("region/r.*.mca")))
        return next((SaveFiles(each, self.level) for each in regions), None)


def find_layout(path: Path) -> SaveFiles:
    """From a world's folder, its level.dat, a folder of regions, or a server's folder."""
    if path.is_file() and path.name.lower() == "level.dat":
        path = path.parent
    if path.suffix.lower() == ".mcworld" or (path / "db").is_dir():
        raise BadInput(f"{path} is a Bedrock Edition world. Convert it to Java Edition, with Chunker for instance.")
    if not path.is_dir():
        mend = "If it is an archive, unpack it." if path.exists() else "Check the path."
        raise BadInput(f"{path} is not a folder. {mend} {_NAME_THE_WORLD}")
    if (properties := path / "server.properties").is_file():
        named = re.search(rb"^level-name\s*=\s*(.*\S)", read_bytes(properties), re.MULTILINE)
        path /= named[1].decode(errors="replace") if named else "world"
    for regions in (path / _OVERWORLD / "region", path / "region", path):
        if any(regions.glob("r.*.mca")):
            return SaveFiles(regions, _level_of(regions.resolve()))
    raise BadInput(_why_no_regions(path))


def _level_of(regions: Path) -> Path | None:
    world = regions.parent if regions.name == "region" else regions
    if world.parts[-3:] == _OVERWORLD.parts:
        world = world.parents[2]
    elif world.name in ("DIM-1", "DIM1") or world.parent.parent.name == "dimensions":
        raise BadInput(f"{world} is another dimension than the overworld. {_NAME_THE_WORLD}")
    return level if (level := world / "level.dat").exists() else None


def _why_no_regions(path: Path) -> str:
    if any(path.glob("region/*.mcr")):
        return f"{path} is from before Minecraft 1.2. Open it in 1.18 or later, with Optimize World."
    if any(path.glob("region/*.linear")):
        return f"{path} has regions in the Linear format. Convert them to .mca files."
    if any(path.glob("DIM*/region")):
        return f"{path} has only the Nether or the End. Name the overworld's folder, which a server calls world."
    if worlds := sorted(one_line(level.parent.name, 60) for level in islice(path.glob("*/level.dat"), _MOST_OFFERED)):
        return f"{path} is not a world, but holds {listed(worlds)}. Name the folder of one."
    if (path / "level.dat").exists():
        return f"{path} has no chunks: its region folder is missing or empty. Open it in Minecraft once."
    return f"{path} is not a Minecraft save. {_NAME_THE_WORLD}"
