"""Fuzz one parser with coverage guidance. Needs `pip install atheris`, on Linux.

    python -m benchmarks.fuzz.guided orders|saves|schematics|mindcraft [SECONDS]

An input must be read, or refused with one of minebrain's own errors, within 5 seconds and 1,024 MB.
libFuzzer stops at the first that is not, and writes it to the current folder.
"""

import json
import struct
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import atheris
import nbtlib

WATCHED = ["minebrain.language", "minebrain.saves", "minebrain.nbt", "minebrain.building.readers", "nbtlib"]
with atheris.instrument_imports(include=WATCHED, enable_loader_override=False):
    from minebrain.building.files import load_blueprint
    from minebrain.errors import MinebrainError
    from minebrain.language.chat import read_command
    from minebrain.language.goals import Speaker, examples, read_goal
    from minebrain.language.questions import read_question
    from minebrain.rules import load_rules
    from minebrain.sim.terrain.saved import SavedTerrain
    from minebrain.world import Pos
    from tests.saves.writing import SaveWriter, encoded

RULES = load_rules()


def orders(folder):
    def read(data):
        text = data.decode(errors="replace")
        read_command(text), read_question(text, loosely=True)
        read_goal(text, RULES, Speaker("Alex", hand_over=True, folder=folder)).describe()

    return [text.encode() for family in examples().values() for text in family], read


def saves(folder):
    """The input is one chunk's tags, stored without compression so that a changed byte is a changed tag."""
    save = SaveWriter(radius=0)
    save.tree(3, 3)
    save.container((5, save.feet, 5), "chest", [{"id": "minecraft:coal", "count": 3, "Slot": nbtlib.Byte(0)}])
    save.compression, region = 3, folder / "region" / "r.0.0.mca"
    save.write(folder)
    (length,) = struct.unpack_from(">I", written := region.read_bytes(), 8192)

    def read(data):
        region.write_bytes(written[:8192] + (struct.pack(">IB", len(data) + 1, 3) + data).ljust(8192, b"\0"))
        terrain = SavedTerrain(folder, Pos(*save.spawn))
        terrain.section((0, -4, 0)), terrain.height(3, 3), terrain.biome(3, 3), terrain.containers(0, 0)

    return [written[8197 : 8196 + length]], read


def _from_file(path):
    def read(data):
        path.write_bytes(data)
        load_blueprint(RULES, path)

    return read


def schematics(folder):
    states = [{"Name": "minecraft:air"}, {"Name": "minecraft:oak_door", "Properties": {"facing": "east"}}]
    palette = {"minecraft:air": 0, "minecraft:stone": 1, "minecraft:oak_stairs[facing=east,half=top]": 2}
    box = dict.fromkeys("xyz", 2)
    region = {"Position": box, "Size": box, "BlockStatePalette": states, "BlockStates": nbtlib.LongArray([5])}
    trees = [
        {"Width": 2, "Height": 1, "Length": 2, "Palette": palette, "BlockData": nbtlib.ByteArray([1, 1, 2, 0])},
        {"size": [2, 2, 2], "palette": states, "blocks": [{"pos": [0, 0, 1], "state": 1}]},
        {"Regions": {"a": region}},
    ]
    return list(map(encoded, trees)), _from_file(folder / "any.schem")


def mindcraft(folder):
    layers = [[["planks", "door"], ["bed", "bed"]], [["torch", "door"], ["air", ""]]]
    levels = [{"level": 0, "coordinates": [1, 2, 3], "placement": layers[0]}]
    trees = [{"offset": -1, "blocks": layers}, {"hut": {"blueprint": {"levels": levels}}}]
    return [json.dumps(tree).encode() for tree in trees], _from_file(folder / "any.json")


def main(parser, seconds=30):
    with tempfile.TemporaryDirectory() as folder:
        seeds, read = {each.__name__: each for each in (orders, saves, schematics, mindcraft)}[parser](Path(folder))
        (corpus := Path(folder, "corpus")).mkdir()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)

        def attempt(data):
            with suppress(MinebrainError):
                read(data)

        caps = [f"-max_total_time={seconds}", "-timeout=5", "-rss_limit_mb=1024", "-seed=1", "-print_final_stats=1"]
        atheris.Setup([sys.argv[0], *caps, str(corpus)], attempt)
        atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])
