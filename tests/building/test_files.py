"""Blueprint files: our text format, Sponge and Litematica."""

import gzip
import shutil
from contextlib import suppress
from itertools import product

import nbtlib
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbtlib import ByteArray, Compound, Int, List, LongArray, Short, String

import minebrain
from minebrain.api.resuming import Resumption, replay
from minebrain.building.files import load_blueprint
from minebrain.building.readers.schematics import read_schematic
from minebrain.building.text_format import packed, read_blueprint, unpacked
from minebrain.errors import BadInput
from minebrain.rules import load_rules
from minebrain.world import Pos
from tests.building.yard import CABIN, TIMBER, Yard

RULES = load_rules()
TEXT = CABIN.read_text()
HEAD = "minebrain blueprint 1\nP = oak_planks\n"


def drawing(blueprint):
    return {at: str(piece) for at, piece in blueprint.cells.items()}


def hut():
    """Four wide and five long on a floor, as the game names its blocks, by (x, y, z)."""
    cells = {(x, y, z): "oak_planks" for x in range(4) for y in range(4) for z in range(5)}
    cells |= {(x, y, z): "air" for x in (1, 2) for y in (1, 2) for z in (1, 2, 3)}
    for y, half in ((1, "lower"), (2, "upper")):
        cells[1, y, 4] = f"oak_door[facing=north,half={half},hinge=left,open=false,powered=false]"
    cells[0, 3, 0] = "oak_stairs[facing=east,half=bottom,shape=straight,waterlogged=false]"
    cells[3, 0, 0] = "oak_slab[type=double]"
    return cells


def indexed(cells, unused=0):
    """The size, the palette, and the indexes in the order y, z, x. Unused entries make the indexes large."""
    size = [max(along) + 1 for along in zip(*cells, strict=True)]
    palette = ["air", *(f"note_block[note={n}]" for n in range(unused)), *sorted(set(cells.values()) - {"air"})]
    order = [(x, y, z) for y in range(size[1]) for z in range(size[2]) for x in range(size[0])]
    return size, [f"minecraft:{name}" for name in palette], [palette.index(cells.get(at, "air")) for at in order]


def sponge(cells, version, unused=0):
    size, names, indexes = indexed(cells, unused)
    palette = Compound({name: Int(index) for index, name in enumerate(names)})
    data = ByteArray([byte for n in indexes for byte in ([n] if n < 128 else [n % 128 - 128, n >> 7])])
    root = {"Version": Int(version), **dict(zip(("Width", "Height", "Length"), map(Short, size), strict=True))}
    if version == 3:
        return {"Schematic": Compound({**root, "Blocks": Compound({"Palette": palette, "Data": data})})}
    return {**root, "Palette": palette, "BlockData": data}


def entry(written):
    name, _, states = written.rstrip("]").partition("[")
    pairs = (pair.split("=") for pair in states.split(",") if pair)
    return Compound({"Name": String(name), "Properties": Compound({key: String(value) for key, value in pairs})})


def structure(cells, palettes=False):
    size, names, _ = indexed(cells)
    palette = List[Compound](map(entry, names))
    extra = Compound({"final_state": String("minecraft:oak_planks")})
    blocks = [
        Compound({"pos": List[Int](at), "state": Int(names.index(f"minecraft:{name}")), "nbt": extra})
        for at, name in cells.items()
    ]
    colours = {"palettes": List([palette])} if palettes else {"palette": palette}
    return {"size": List[Int](size), "blocks": List[Compound](blocks), **colours}


def litematica(cells, backwards=False, unused=0):
    size, names, indexes = indexed(cells, unused)
    bits = max((len(names) - 1).bit_length(), 2)
    number = sum(index << place * bits for place, index in enumerate(indexes))
    longs = [((number >> shift) + 2**63) % 2**64 - 2**63 for shift in range(0, len(indexes) * bits, 64)]

    region = {
        "Position": Compound({axis: Int(7) for axis in "xyz"}),
        "Size": Compound({axis: Int(-n if backwards else n) for axis, n in zip("xyz", size, strict=True)}),
        "BlockStatePalette": List[Compound](map(entry, names)),
        "BlockStates": LongArray(longs),
    }
    return {"Version": Int(6), "Regions": Compound({"hut": Compound(region)})}


def solid_region(side):
    return litematica(dict.fromkeys(product(range(side), repeat=3), "stone"))["Regions"]["hut"]


def saved(tags, path):
    nbtlib.File(tags, gzipped=True).save(path)
    return path


@pytest.mark.parametrize(
    "tags",
    [
        sponge(hut(), 2),
        sponge(hut(), 3),
        sponge(hut(), 3, unused=200),
        sponge({(x + 2, y + 1, z): name for (x, y, z), name in hut().items()}, 2),
        litematica(hut()),
        {key: tag for key, tag in sponge(hut(), 1).items() if key != "Version"},
        structure(hut()),
        structure(hut() | {(3, 3, 4): "jigsaw[orientation=up_north]"}, palettes=True),
        litematica(hut(), backwards=True, unused=20),
    ],
)
def test_each_format_gives_the_same_hut(tags, tmp_path):
    blueprint = load_blueprint(RULES, saved(tags, tmp_path / "hut.schem")).blueprint
    cells = drawing(blueprint)
    assert blueprint.materials(RULES) == {"oak_planks": 65, "oak_door": 1, "oak_stairs": 1}
    assert cells[Pos(1, 0, 4)] == "oak_door[facing=north,half=lower]"
    assert cells[Pos(0, 2, 0)] == "oak_stairs[facing=east,half=bottom]"
    assert drawing(unpacked(RULES, packed(blueprint))) == cells


def test_a_schematic_is_built(tmp_path):
    yard = Yard()
    yard.completes(f'Build "{saved(sponge(hut(), 3), tmp_path / "Große Hütte.SCHEM")}" at 9 64 9')
    assert len(yard.check_house()[1]) == 6


def test_a_run_is_resumed_and_replayed_without_its_file(tmp_path):
    path = shutil.copy(CABIN, tmp_path)
    config = tmp_path / "bot.toml"
    config.write_text(
        'budget.game_minutes = 0.5\nworld.inventory.oak_log = 64\n[[goals]]\ntext = "build cabin.blueprint"'
    )
    assert minebrain.run(config, run_dir=tmp_path / "run").status == "out_of_budget"
    shutil.move(path, tmp_path / "gone")
    assert Resumption(tmp_path / "run", {}, print, more_minutes=20).run().status == "completed"
    assert replay(tmp_path / "run") > 100


def test_blocks_that_cannot_be_had_are_named_before_any_work(tmp_path):
    path = saved(sponge(hut() | {(0, 0, 0): "bedrock", (1, 0, 0): "purpur_block"}, 2), tmp_path / "hut.schem")
    with pytest.raises(BadInput, match="cannot get 1 bedrock and 1 purpur_block") as refusal:
        minebrain.run(f"build {path}")
    assert refusal.value.exit_status == 2
    Yard({**TIMBER, "bedrock": 1, "purpur_block": 1}).completes(f"build {path}")


@pytest.mark.parametrize(
    ("tags", "reason"),
    [
        (sponge({(0, 0, 0): "create:cogwheel"}, 2), "create:cogwheel"),
        (structure(hut()) | {"size": List[Int]([2, 2, 2])}, "damaged"),
        (sponge({(0, 0, 0): "stone", (70, 0, 0): "stone"}, 2), "64 blocks a side"),
        (sponge(hut(), 2) | {"Width": Short(-1), "Length": Short(30_000)}, "limit is 1,000,000"),
        (sponge(hut(), 2) | {"Width": Short(5)}, "damaged"),
        (sponge(hut(), 2) | {"Version": Int(9)}, "version 9"),
        ({"Materials": String("Alpha")}, "MCEdit"),
        (sponge(hut(), 2) | {"BlockData": List([String("a" * 60_000), *[String("")] * 20_000])}, "damaged"),
        (sponge({(0, 0, 0): f"stone[{'a=1,' * 10_000}]"}, 2), "damaged"),
        (sponge({(0, 0, 0): "s" * 60_000}, 2), "damaged"),
        # Refused by the fourth region, before the other 60 are gone through.
        ({"Regions": Compound(dict.fromkeys(map(str, range(64)), solid_region(16)))}, "16,384 blocks"),
    ],
)
def test_a_schematic_that_will_not_do_is_refused(tags, reason, tmp_path):
    with pytest.raises(BadInput, match=reason):
        load_blueprint(RULES, saved(tags, tmp_path / "hut.schem"))


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (gzip.compress(bytes(17_000_000)), "unpacks to more"),
        (b"\n\0\0\x09\0\1a\x03\x7f\xff\xff\xff", "damaged"),  # a list of two thousand million numbers, cut short
        (b"\n\0\0\x09\0\1a\x00\x7f\xff\xff\xff\0", "damaged"),  # and one of as many nothings
        (b"\n\0\0" * 5000, "damaged"),
        (b"", "damaged"),
    ],
    ids=["huge", "cut", "nothings", "deep", "empty"],
)
def test_broken_data_is_refused_at_once(data, reason):
    with pytest.raises(BadInput, match=reason):
        read_schematic(RULES, data)


@pytest.mark.parametrize(
    "data",
    [
        TEXT.replace("\n", " \t\r\n").encode("utf-8-sig"),
        TEXT.replace("layer", "Layer").replace("minebrain b", "Minebrain B").encode("utf-16"),
        TEXT.replace("LPPPPL", "  L P P P P L").replace(" = #", ": #").encode(),
    ],
    ids=["notepad", "utf-16", "spaced"],
)
def test_text_as_people_save_it(data, tmp_path):
    (path := tmp_path / "cabin.txt").write_bytes(data)
    assert drawing(load_blueprint(RULES, path).blueprint) == drawing(read_blueprint(RULES, TEXT))


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("P = oak_planks", "does not begin"),
        ("minebrain blueprint 2", "format 2"),
        (HEAD + "Q = oak_plonks", "Line 3.*oak_planks"),
        (HEAD + "Q = oak_stairs[facing=est]", "Line 3.*east"),
        (HEAD + "P = stone", "already has a meaning"),
        (HEAD + "layer\nPQ", "Line 4: 'Q' is not in the palette"),
        (HEAD + "layer\nPPP\nP P", "Line 5: This row has 2"),
        (HEAD + "layer\nP\nP\nlayer\nP", "has 1 rows, and the first has 2"),
        (HEAD + "layer 2\nP\nlayer 1\nP", "from the bottom up"),
        (HEAD + "layer\n" + "P" * 65, "64 blocks a side"),
        (HEAD + "layer\n..", "no blocks"),
        (HEAD + "D = oak_door\nlayer\nD\nlayer\nP", "also needs the cell"),
    ],
)
def test_faulty_text_is_explained(text, reason, tmp_path):
    (path := tmp_path / "bad.blueprint").write_text(text)
    with pytest.raises(BadInput, match=reason):
        load_blueprint(RULES, path)


_SCRAPS = st.sampled_from(
    [*TEXT.split("\n"), "\n", "sunk: 3\n", "spans: yes\n", "B = #beds\n", "[half=upper]", "B", "D"]
)
_EDITS = st.lists(st.tuples(st.integers(0, len(TEXT)), st.integers(0, 12), _SCRAPS | st.text(max_size=6)), max_size=3)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(_EDITS)
def test_any_text_is_read_or_refused_and_what_is_read_can_be_packed(edits):
    text = TEXT
    for start, length, scrap in edits:
        text = text[:start] + scrap + text[start + length :]
    try:
        blueprint = read_blueprint(RULES, text)
    except BadInput:
        return
    assert unpacked(RULES, packed(blueprint)).digest == blueprint.digest


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 10_000), st.integers(0, 255)), min_size=1, max_size=3))
def test_a_schematic_with_changed_bytes_is_read_or_refused(tmp_path_factory, is_sponge, changes):
    path = saved(sponge(hut(), 3) if is_sponge else litematica(hut()), tmp_path_factory.getbasetemp() / "changed.schem")
    data = bytearray(gzip.decompress(path.read_bytes()))
    for place, value in changes:
        data[place % len(data)] = value
    with suppress(BadInput):
        assert read_schematic(RULES, bytes(data)).blueprint.cells
