import gzip
import random
import shutil

import pytest

from minebrain import BadInput
from minebrain.rules import load_rules, shipped_versions
from minebrain.saves import Save
from minebrain.saves.save import DATA_VERSIONS
from minebrain.sim import SimWorld
from minebrain.sim.terrain import SavedTerrain
from minebrain.world import Container, Dig, Furnace, Pos
from tests.saves.writing import V1_17, V1_18, V1_20_2, V26_1, SaveWriter, encoded
from tests.sim.scenes import do, wait

FEET = SaveWriter().feet
HOME = Pos(8, FEET, 8)


def enter(folder, start=None, notify=print):
    return SimWorld(difficulty="peaceful", terrains={"overworld": SavedTerrain(folder, start, notify)})


def test_blocks_keep_their_states_and_biomes_their_heights(tmp_path):
    save = SaveWriter()
    # More than 16 states in a section take five bits, which leaves the top of each long unused.
    ladder = {(-16 + level, FEET + 2, -3): f"water[level={level}]" for level in range(16)}
    save.blocks |= ladder | {(-1, 70, -1): "oak_stairs[facing=west,half=top,shape=straight,waterlogged=true]"}
    save.biomes[-5, -62, 9] = "lush_caves"
    blocks = enter(save.write(tmp_path)).blocks
    assert [blocks.properties(Pos(*at))["level"] for at in ladder] == [str(level) for level in range(16)]
    assert list(blocks.find(["oak_stairs"], HOME, 128)) == [Pos(-1, 70, -1)]
    stairs = blocks.state(Pos(-1, 70, -1))
    assert (stairs.properties["facing"], stairs.properties["half"], stairs.fluid) == ("west", "top", "water")
    assert [blocks.biome(Pos(-5, y, 9)) for y in (-62, FEET, 200)] == ["lush_caves", "plains", "plains"]


def test_only_finished_chunks_are_loaded(tmp_path):
    save = SaveWriter()
    save.chunk_tags = {(1, 0): {"Status": "minecraft:carvers"}, (0, 1): {"DataVersion": V1_17}}
    save.write(tmp_path)
    (tmp_path / "region" / "r.0.-1.mca").write_bytes(b"")  # as the game leaves some
    blocks = enter(tmp_path).blocks
    ground = [blocks.name(Pos(x, FEET - 1, z)) for x, z in ((-1, 0), (16, 0), (0, 16), (0, -1), (-17, 0))]
    assert ground == ["grass_block", None, None, None, None]
    assert max(at.x for at in blocks.find(["grass_block"], Pos(15, FEET, 4), 6)) == 15
    with pytest.raises(BadInput, match=r"last visited before Minecraft 1\.18"):
        enter(tmp_path, Pos(0, FEET, 20))


def test_a_far_chunk_is_not_read_until_it_comes_into_sight(tmp_path):
    save = SaveWriter()
    save.columns.append((40, 0))
    save.write(tmp_path)
    (tmp_path / "region" / "r.1.0.mca").write_bytes(b"cut")
    world = enter(tmp_path)
    with pytest.raises(BadInput, match=r"r\.1\.0\.mca is damaged"):
        world.stage.teleport((644, FEET, 4))


@pytest.mark.parametrize(("number", "version"), [(V1_18, "1.18"), (V1_20_2, "1.20.2"), (V26_1 + 500, "26.1")])
@pytest.mark.parametrize("level", [True, False])
def test_the_rules_are_those_of_its_version(tmp_path, number, version, level):
    assert enter(SaveWriter(version=number).write(tmp_path, level=level)).rules is load_rules(version)


def test_every_version_of_the_rules_has_its_data_version():
    assert tuple(DATA_VERSIONS) == shipped_versions()


def test_an_old_name_is_understood_and_a_mods_block_is_a_wall(tmp_path):
    save, told = SaveWriter(), []
    save.blocks = {(1, FEET, 1): "grass", (2, FEET, 1): "create:shaft[axis=x]"}
    blocks = enter(save.write(tmp_path), notify=told.append).blocks
    assert list(blocks.find(["short_grass"], HOME, 20)) == [Pos(1, FEET, 1)]
    assert blocks.name(Pos(2, FEET, 1)) == "barrier"
    assert told == ["The save has create:shaft, which Minecraft 1.21.4 does not. It counts as a wall."]


@pytest.mark.parametrize("compression", [1, 3, 4, 128 + 2])
def test_each_way_of_storing_a_chunk_is_read(tmp_path, compression):
    save = SaveWriter(radius=0)
    save.compression = compression
    assert enter(save.write(tmp_path)).blocks.name(HOME.offset(y=-1)) == "grass_block"


@pytest.mark.parametrize(
    ("dimension", "named"),
    [
        ("", "My World/level.dat"),
        ("", "My World/region"),
        ("", "."),
        ("dimensions/minecraft/overworld", "My World"),
        ("dimensions/minecraft/overworld", "My World/dimensions/minecraft/overworld"),
    ],
)
def test_the_overworld_is_found_in_each_layout(tmp_path, dimension, named):
    save = SaveWriter(version=V26_1 if dimension else V1_20_2)
    save.spawn = (-9, FEET, 3)
    save.write(tmp_path / "My World", dimension)
    SaveWriter(["bedrock", "netherrack"], radius=0).write(tmp_path / "My World_nether", "DIM-1")
    (tmp_path / "server.properties").write_bytes(b"#Minecraft\r\nlevel-name=My World\r\n")
    assert enter(tmp_path / named).observe().cell == save.spawn


def test_the_bot_starts_on_dry_ground(tmp_path):
    save = SaveWriter()
    save.spawn = (8, 100, 8)
    save.blocks[8, FEET - 1, 8] = "lava"
    save.write(tmp_path)
    assert enter(tmp_path).observe().cell == HOME.offset(x=-1)
    assert [enter(tmp_path, Pos(-3, y, 4)).observe().cell for y in (-63, FEET, 319)] == [Pos(-3, FEET, 4)] * 3
    with pytest.raises(BadInput, match=rf"no finished chunk at \(500, 64, 0\).*such as 7,{FEET},8"):
        enter(tmp_path, Pos(500, 64, 0))


def test_regions_alone_start_in_the_middle_of_the_land(tmp_path):
    save = SaveWriter()
    save.columns = [(x + 40, z + 70) for x, z in save.columns]
    assert enter(save.write(tmp_path, level=False)).observe().cell == Pos(648, FEET, 1128)


@pytest.mark.parametrize("old", [True, False])
def test_chests_and_furnaces_hold_what_was_left_in_them(tmp_path, old):
    def stack(slot, item, count, damage=0):
        extras = {"tag": {"Damage": damage}} if old else {"components": {"minecraft:damage": damage}}
        return {"Slot": slot, "id": item, "Count" if old else "count": count} | extras

    save = SaveWriter(version=V1_18 if old else V26_1)
    chest, barrel, furnace = HOME.offset(x=1), HOME.offset(x=-1), HOME.offset(z=1)
    kept = [stack(0, "minecraft:coal", 40), stack(26, "minecraft:iron_axe", 1, 50), stack(3, "create:cog", 1)]
    save.container(chest, "chest", kept)
    save.container(barrel, "barrel", [stack(0, "minecraft:apple", 3)])
    save.container(furnace, "furnace", [stack(2, "minecraft:glass", 5)])
    world = enter(save.write(tmp_path))
    assert do(world, Container(chest, take={"iron_axe": 1})).contents == {"coal": 40}
    assert [(each.item, each.uses_left) for each in world.observe().stacks] == [("iron_axe", 200)]
    assert do(world, Furnace(furnace)).slots == {"output": ("glass", 5)}
    do(world, Dig(barrel))
    wait(world, 20)
    lying = [entity.stack.count for entity in world.observe().entities if entity.stack and entity.stack.item == "apple"]
    assert sum(lying) + world.observe().inventory.get("apple", 0) == 3


def test_animals_are_as_their_keeper_left_them(tmp_path):
    save = SaveWriter()
    save.mob("sheep", 1, 1, Color=14)
    save.mob("sheep", 2, 1, Sheared=True)
    save.mob("cow", 3, 1, Age=-200)
    save.mob("pig", -4, 1, CustomName='{"text":"Wil\\nbur"}')
    save.mob("wolf", 5, 1, Owner=[1, 2, 3, 4], CustomName="Rex")
    for kind in ("zombie", "painting", "bat"):
        save.mob(kind, 6, 1)
    seen = {(e.kind, e.name, e.baby, e.tamed, e.wool) for e in enter(save.write(tmp_path)).observe().entities}
    assert seen == {
        ("sheep", None, False, False, "red_wool"),
        ("sheep", None, False, False, None),
        ("cow", None, True, False, None),
        ("pig", "Wil bur", False, False, None),
        ("wolf", "Rex", False, True, None),
    }


def test_a_roofed_field_grows_by_its_torch(tmp_path):
    save = SaveWriter()
    for x in (-12, 28):
        save.blocks |= {(x, FEET - 1, 8): "farmland[moisture=7]", (x, FEET, 8): "wheat", (x, FEET + 2, 8): "stone"}
        save.blocks[x, FEET - 1, 9] = "water"
    save.blocks[-12, FEET, 6] = "torch"
    world = enter(save.write(tmp_path))
    wait(world, 60_000)
    lit, dark = (int(world.blocks.properties(Pos(x, FEET, 8))["age"]) for x in (-12, 28))
    assert lit > dark == 0


def _cut(path, size):
    path.write_bytes(path.read_bytes()[:size])


REFUSALS = {
    "Bedrock Edition": lambda folder: (folder / "db").mkdir(),
    "Minecraft 1.17.1, which is older than 1.18": lambda folder: SaveWriter(version=V1_17).write(folder),
    "a Minecraft older than 1.18": lambda folder: (
        SaveWriter(version=V1_17).write(folder),
        (folder / "level.dat").unlink(),
    ),
    "level.dat is damaged": lambda folder: _cut(folder / "level.dat", 30),
    "r.0.0.mca is damaged: it is cut short": lambda folder: _cut(folder / "region" / "r.0.0.mca", 5000),
    "chunk at x=-16, z=-16 in .* is damaged": lambda folder: _cut(folder / "region" / "r.-1.-1.mca", 8200),
    "more than the limit": lambda folder: (folder / "level.dat").write_bytes(gzip.compress(bytes(17_000_000), 1)),
    "level.dat is damaged.": lambda folder: (folder / "level.dat").write_bytes(
        gzip.compress(encoded({})[:3] + b"\x0a\0\0" * 5000)
    ),
    "has no chunks": lambda folder: shutil.rmtree(folder / "region"),
    "only the Nether": lambda folder: ((folder / "DIM-1").mkdir(), (folder / "region").rename(folder / "DIM-1/region")),
    "is not a folder": shutil.rmtree,
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_save_that_cannot_be_played_says_why(tmp_path, cause):
    REFUSALS[cause](folder := SaveWriter().write(tmp_path / "world"))
    with pytest.raises(BadInput, match=cause):
        SavedTerrain(folder)


def test_the_folder_of_all_saves_offers_its_worlds(tmp_path):
    for name in ("Home", "New World"):
        SaveWriter(radius=0).write(tmp_path / name)
    with pytest.raises(BadInput, match="holds Home and New World"):
        Save(tmp_path)


def test_no_changed_byte_gives_a_traceback(tmp_path):
    save = SaveWriter(["bedrock"], radius=0)
    save.compression = 3  # so that no checksum finds the damage first
    save.container((1, -63, 1), "chest", [{"Slot": 0, "id": "minecraft:coal", "count": 4}])
    save.mob("sheep", 3, 3, Color=3, CustomName='"Dolly"')
    save.write(tmp_path)
    dice, refused = random.Random(0), 0
    for path in sorted(tmp_path.glob("*/*.mca")):
        whole = path.read_bytes()
        telling = [index for index, byte in enumerate(whole) if byte]
        for _ in range(60):
            damaged = bytearray(whole)
            damaged[dice.choice(telling) - dice.randrange(2)] = dice.choice([0, 1, 8, 9, 10, 127, 255])
            path.write_bytes(damaged)
            try:
                enter(tmp_path).observe()
            except BadInput:
                refused += 1
        path.write_bytes(whole)
    assert refused > 10
