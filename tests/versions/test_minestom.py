"""The bot against Minestom, which shares no packet definition with it, in a save that Minecraft made.

Run with `-m slow`. It needs Maven, and a JDK from 25 on, in JAVA_HOME or on the path.
"""

import os
import re
import shutil
import socket
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from minebrain.node_bridge import ServerWorld
from minebrain.world import Attack, Pos, Slain, Use, Walk
from tests.bridge.support import need_node
from tests.contract import test_blocks, test_creatures, test_items, test_walking
from tests.contract.stages import ORIGIN, ServerStage, at
from tests.reference import reference

pytestmark = [pytest.mark.slow, pytest.mark.server]

PEER = Path(__file__).with_name("minestom")
RELEASES = {"1.21.11": "2026.05.17-1.21.11", "26.1.2": "2026.07.01-26.1.2"}
SPAWN = Pos(786, 66, 552)
CHAT = r"<(?P<player>\w+)> (?P<text>.*)"  # Minestom sends chat as system messages

# The scenarios that need no more gameplay than the peer has, by words from their names.
PLAYABLE = {
    test_blocks: "nearest_first|far_away|flower|straight_down|say_why|cancelled|against_a_table",
    test_creatures: "waiting|far_cow|another_player|a_death|cow_stands",
    test_items: "beyond_the_hotbar|survive_a_chest|armour|a_chest_takes|a_station|tossed",
    test_walking: "walk|steps|sprint|ledge|pond|dives|ladder",
}
SCENARIOS = {
    name: scenario
    for module, words in PLAYABLE.items()
    for name, scenario in vars(module).items()
    if re.match(f"test_.*({words})", name)
}


def find_java():
    java = shutil.which("java", path=Path(os.environ["JAVA_HOME"], "bin") if "JAVA_HOME" in os.environ else None)
    said = subprocess.run([java, "--version"], capture_output=True, text=True).stdout if java else ""
    if not (version := re.search(r"\d+", said)) or int(version[0]) < 25 or not shutil.which("mvn"):
        pytest.skip("Minestom needs Maven, and a JDK from 25 on")
    return java


@pytest.fixture(scope="module", params=RELEASES)
def address(request, tmp_path_factory):
    need_node()
    java, folder = find_java(), tmp_path_factory.mktemp("minestom")
    # Minestom opens a save for writing.
    save = shutil.copytree(reference("worlds/snow"), folder / "save", copy_function=shutil.copyfile)
    settings = [f"-Dminestom={RELEASES[request.param]}", f"-Dmdep.outputFile={folder / 'classpath'}"]
    subprocess.run([shutil.which("mvn"), "-q", "-B", "dependency:build-classpath", *settings], cwd=PEER, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [java, "-cp", (folder / "classpath").read_text(), PEER / "Peer.java", port, save, *SPAWN]
    with subprocess.Popen(list(map(str, command)), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        try:
            assert any(line.strip() == b"ready" for line in server.stdout)
            yield f"127.0.0.1:{port}"
        finally:
            server.kill()


@pytest.fixture(scope="module")
def joined(address):
    notices = []
    with closing(ServerWorld(address, chat_pattern=CHAT, notify=notices.append)) as world:
        yield ServerStage(world, address, ours=False)
    assert not [notice for notice in notices if "cannot read" in notice]


@pytest.fixture
def stage(joined):
    joined.reset()
    with joined.visitors:
        yield joined


def test_the_save_is_seen(address):
    with closing(ServerWorld(address, username="Looker")) as world:
        assert world.observe().cell[::2] == SPAWN[::2]
        assert "snow" in world.observe().biome
        assert world.blocks.name(SPAWN._replace(y=-64)) == "bedrock"
        for ore in ("coal_ore", "iron_ore", "deepslate_diamond_ore"):
            assert world.blocks.name(next(world.blocks.find([ore], SPAWN, 160))) == ore


@pytest.mark.parametrize("name", SCENARIOS)
def test_contract(stage, name):
    SCENARIOS[name](stage)


def test_the_bot_is_knocked_back(stage):
    stage.command("knock -0.4 0.36 0")
    stage.until(lambda: stage.seen.position.x < ORIGIN.x - 0.5 and stage.seen.position.y == ORIGIN.y)
    assert stage.seen.position.x > ORIGIN.x - 3


def test_the_bot_leaves_its_bed(stage):
    stage.set_block(at(1, 0, 0), "red_bed")
    stage.do(Use(at(1, 0, 0)))
    assert stage.seen.sleeping
    stage.do(Walk(()))
    assert not stage.seen.sleeping


def test_the_clock_is_set_and_runs(stage):
    stage.set_time(14_000)
    stage.until(lambda: 14_000 <= stage.seen.time_of_day < 15_000)
    began = stage.seen.time_of_day
    stage.until(lambda: stage.seen.time_of_day > began)


def test_a_blow_lands(stage):
    stage.spawn("chicken", at(2, 0, 0))
    [chicken] = stage.until(lambda: stage.entities("chicken"))
    stage.do(Attack(chicken.id))
    assert stage.until(lambda: stage.events(Slain)) == [Slain(chicken.id, "chicken")]
