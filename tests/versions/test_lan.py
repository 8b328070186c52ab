"""A world that is open to LAN asks for an account, as a server in online mode does, and then lets the bot in."""

import json
import os
from pathlib import Path

import pytest

import minebrain
from minebrain.errors import Unavailable
from minebrain.node_bridge import ServerWorld
from minebrain.node_bridge.checks import check_server
from tests.versions.support import stand_in, visiting

pytestmark = pytest.mark.server


def test_only_a_dedicated_server_is_in_online_mode():
    with stand_in("1.21.4", accounts="lan") as server:
        *_, online = findings = check_server(server.address)
        assert all(finding.ok for finding in findings)
        assert "open to LAN" in online.detail

        server.settings({"accounts": "dedicated"})
        *_, online = check_server(server.address)
        assert (online.ok, "online-mode=false" in online.mend) == (False, True)
        with pytest.raises(Unavailable, match="online-mode=false"):
            ServerWorld(server.address)


def test_a_goal_runs_with_default_settings_and_its_memory_is_the_worlds_own():
    with stand_in("1.21.4", accounts="lan", motd="Steve - My Base") as server:
        result = minebrain.run("go to 3 64 0", server=server.address)
    assert result.status == "completed"
    [file] = (Path(os.environ["MINEBRAIN_HOME"]) / "servers").iterdir()
    assert "my_base" in file.name
    assert "My Base" in json.loads(file.read_text())["world"]


def test_the_bot_does_not_carry_on_in_another_world():
    with stand_in("1.21.4", accounts="lan", motd="Steve - New World") as server, visiting(server) as bot:
        server.settings({"seed": 2})
        with pytest.raises(Unavailable, match="Another world"):
            bot.world.reconnect()
