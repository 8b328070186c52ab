import pytest

from minebrain import Config
from minebrain.api.store import MemoryFile


def path_for(server):
    return MemoryFile(Config(world={"server": server})).path


@pytest.mark.parametrize("server", ["localhost", " LocalHost:25565", "127.0.0.1", "[::1]:25565"])
def test_one_server_has_one_memory_however_its_address_is_written(server):
    assert path_for(server) == path_for("localhost:25565")


def test_other_servers_have_their_own():
    servers = ["localhost", "localhost:25566", "example.org", "lan"]
    assert len(set(map(path_for, servers))) == len(servers)


def on_lan(world):
    file = MemoryFile(Config(world={"server": "lan"}))
    file.enter(world)
    return file


def test_each_lan_world_has_its_own_and_the_first_takes_over_the_file_that_they_once_shared():
    MemoryFile(Config(world={"server": "lan"})).save([{"title": "left from before"}])
    on_lan("base").save([])
    on_lan("other").save([{"title": "elsewhere"}])
    assert on_lan("base").goals == [{"title": "left from before"}]
    assert on_lan("other").goals == [{"title": "elsewhere"}]
    assert on_lan("third").goals == []
