"""The land that a run records, and the pictures of it."""

import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from minebrain import BadInput, Config
from minebrain.api import Bot
from minebrain.journal import Journal, View, land, read_events
from minebrain.journal.land import LAND_FILE
from minebrain.rules import load_rules, shipped_versions
from minebrain.rules.looks import appearance
from minebrain.sim import SimWorld
from minebrain.ui.pictures import relief
from minebrain.ui.pictures.files import write_picture
from minebrain.ui.pictures.isometric import render
from minebrain.ui.pictures.palette import model_of
from minebrain.ui.pictures.sprites import Setting, block_sprite
from minebrain.ui.pictures.subjects import diorama, on_a_lawn, subjects
from minebrain.ui.web.timeline import Timeline
from minebrain.world import Pos
from tests.journal.story import tell

CABIN = Path(__file__).parents[2] / "configs/blueprints/cabin.blueprint"


def build_a_wall(directory):
    world = SimWorld(flat=True, inventory={"bricks": 64})
    config = Config(goals=[{"text": "build a bricks wall 6 long"}])
    with Journal(directory) as journal:
        assert Bot(config, world=world).run(journal).completed
    return world


@pytest.fixture(scope="module")
def wall(tmp_path_factory):
    return (directory := tmp_path_factory.mktemp("wall")), build_a_wall(directory)


def opened(directory):
    timeline = Timeline(directory)
    timeline.catch_up()
    return timeline


def pixels_of(path):
    data = path.read_bytes()
    width, height = struct.unpack(">II", data[16:24])
    rows = np.frombuffer(zlib.decompress(data[data.index(b"IDAT") + 4 : -16]), np.uint8).reshape(height, -1)
    return rows[:, 1:].reshape(height, width, 4)


def reds(pixels):
    red, green, _, opacity = np.moveaxis(pixels.astype(int), -1, 0)
    return np.count_nonzero((red > 1.5 * green) & (opacity > 0))


def test_each_block_appears_at_its_own_event_and_the_rest_is_still_to_be_placed(wall):
    directory, world = wall
    timeline = opened(directory)
    placed = [(n, tuple(e["at"])) for n, e in enumerate(read_events(directory), 1) if e["type"] == "block_placed"]
    for done, (number, at) in enumerate(placed[:-1], 1):
        before, after = (timeline.land.blocks("overworld", (at, at), n).item() for n in (number - 1, number))
        assert [timeline.land.palette.models[each].name for each in (before, after)] == ["air", "bricks"]
        [site] = [each for each in subjects(timeline.land, timeline.view(number)) if each.kind == "site"]
        assert site.left == len(placed) - done
    assert [each.kind for each in subjects(timeline.land, timeline.view(len(timeline)))] == ["bot", "plot"]
    grid = timeline.land.blocks("overworld", ((-12, 61, -12), (11, 70, 11)), len(timeline))
    for (y, z, x), kind in np.ndenumerate(grid):
        assert timeline.land.palette.models[kind].name == world.blocks.name(Pos(x - 12, y + 61, z - 12))


def test_the_map_and_the_picture_show_the_wall_once_it_stands(wall, tmp_path):
    timeline = opened(wall[0])
    tiles = timeline.land.tiles("overworld", 0)
    at_first, at_last = (
        sum(reds(relief.tile(timeline.land, "overworld", x, z, at)) for x, z, _ in tiles) for at in (0, len(timeline))
    )
    assert (at_first, at_last) == (0, 6)
    write_picture(str(wall[0]), tmp_path / "wall.png", "Wall", 1, inside=False)
    assert reds(pixels_of(tmp_path / "wall.png")) > 10_000
    with pytest.raises(BadInput, match="It has wall and bot"):
        write_picture(str(wall[0]), tmp_path / "barn.png", "barn", 0, inside=False)


def test_a_damaged_land_file_costs_only_its_bad_lines(wall, tmp_path):
    (tmp_path / "journal.jsonl").write_bytes((wall[0] / "journal.jsonl").read_bytes())
    bad = [
        b"nonsense",
        b"",
        b'{"after":0,"low":[0,1e99,0]}',
        b'{"after":0,"low":[64,0,0],"palette":["?["],"cells":"!"}',
    ]
    lines = [*bad, *(wall[0] / LAND_FILE).read_bytes().splitlines(), b'{"after":']
    (tmp_path / LAND_FILE).write_bytes(b"\r\n".join(lines))
    for name, directory in (("a.png", tmp_path), ("b.png", wall[0])):
        write_picture(str(directory), tmp_path / name, None, 0, inside=False)
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()


def test_a_full_land_file_changes_nothing_in_the_run(wall, tmp_path, monkeypatch):
    monkeypatch.setattr(land, "MAX_LAND_BYTES", 0)
    build_a_wall(tmp_path)
    assert not (tmp_path / LAND_FILE).exists()
    assert list(read_events(tmp_path))[:-1] == list(read_events(wall[0]))[:-1]


def test_a_journal_without_land_shows_what_was_placed(tmp_path):
    tell(Journal(tmp_path)).close()
    timeline = opened(tmp_path)
    view = timeline.view(len(timeline))
    scene = diorama(timeline.land, view, subjects(timeline.land, view)[0])
    assert {scene.palette.models[kind].name for kind in scene.blocks.ravel()} == {"air", "furnace"}


def test_a_blueprint_or_a_building_in_words_is_drawn_and_anything_else_is_refused(tmp_path):
    for source in (str(CABIN), "build a spruce house"):
        write_picture(source, tmp_path / "it.png", None, 0, inside=False)
        assert len(np.unique(pixels_of(tmp_path / "it.png").view(np.uint32))) > 50
    for source, name, said in (("get 3 logs", "it.png", "no run's directory"), (str(CABIN), "it.jpg", "ends in .png")):
        with pytest.raises(BadInput, match=said):
            write_picture(source, tmp_path / name, None, 0, inside=False)


def test_turning_the_view_turns_stairs_with_the_rest():
    def picture(at, facing, turns):
        scene = on_a_lawn({Pos(0, 0, 0): "air", Pos(1, 0, 1): "air", at: f"red_nether_brick_stairs[facing={facing}]"})
        return render(scene, turns, 200)[..., 1] < 20

    assert (picture(Pos(1, 0, 0), "east", 1) == picture(Pos(0, 0, 0), "north", 0)).all()
    assert (picture(Pos(1, 0, 0), "east", 1) != picture(Pos(0, 0, 0), "south", 0)).any()


def test_every_natural_block_has_a_colour_of_its_own_and_any_name_can_be_drawn():
    unknown = appearance("a_mods_block").side
    blocks = load_rules(shipped_versions()[-1]).blocks.values()
    plain = [
        block.name for block in blocks if appearance(block.name).side == unknown and not appearance(block.name).form
    ]
    assert [name for name in plain if name in load_rules().blocks and load_rules().blocks[name].natural] == []
    assert len(plain) < len(blocks) / 20
    for name in ("a_mods_block", "[", "wheat[age=x]", "wall_torch[facing=up]", "teak_fence"):
        assert block_sprite(model_of(name), Setting(), 1, 8).any()


def test_a_members_events_leave_the_leads_state_alone():
    mine = {"type": "action_started", "action": {"action_type": "mine_block"}}
    events = [
        {"type": "run_started", "crew": ["Ann", "Bob"]},
        {"type": "state", "position": [1, 2, 3]},
        {"type": "assigned", "member": "Bob", "brief": "get logs"},
        {"type": "state", "position": [7, 8, 9], "bot": "Bob"},
        mine,
        mine | {"bot": "Bob"},
        {"type": "action_ended", "ok": True},
    ]
    view = View.of(events)
    assert (view.name, view.state.position, view.members["Bob"].state.position) == ("Ann", (1, 2, 3), (7, 8, 9))
    assert [(made.bot, made.ok) for made in view.decisions] == [("", True), ("Bob", None)]
    assert view.assignments == {"Bob": "get logs"}
