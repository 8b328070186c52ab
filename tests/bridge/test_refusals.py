"""Servers that will not have the bot."""

import socket

import psutil
import pytest

from minebrain.errors import Unavailable
from minebrain.node_bridge import ServerWorld
from minebrain.node_bridge.checks import check_node, check_packages, check_server
from tests.bridge.doorman import ASK_FOR_ACCOUNT, doorman, kick
from tests.bridge.support import need_node

pytestmark = pytest.mark.server


@pytest.fixture(autouse=True)
def leaves_no_process():
    need_node()
    before = set(psutil.Process().children(recursive=True))
    yield
    assert set(psutil.Process().children(recursive=True)) <= before


@pytest.mark.parametrize(
    ("answer", "status", "mend"),
    [
        (ASK_FOR_ACCOUNT, {}, "online-mode=false"),
        (kick({"translate": "multiplayer.disconnect.not_whitelisted"}), {}, "whitelist add minebrain"),
        (None, {"forgeData": {"mods": []}}, "modded server"),
        (None, {"name": "Paper 31.2", "protocol": 999}, r"Paper 31\.2 .* not supported"),
    ],
    ids=["online mode", "whitelist", "modded", "too new"],
)
def test_the_reason_and_the_mend_are_given(answer, status, mend):
    with doorman(answer, **status) as address, pytest.raises(Unavailable, match=mend):
        ServerWorld(address)


def test_the_doctor_names_online_mode_and_mods():
    with doorman(ASK_FOR_ACCOUNT, forgeData={"mods": []}) as address:
        findings = check_server(address)
    assert {f.name: f.ok for f in findings} == {"server": True, "mods": False, "version": True, "online mode": False}
    assert all(finding.mend for finding in findings if not finding.ok)


def test_the_doctor_names_a_port_where_nothing_listens():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        [finding] = check_server(f"127.0.0.1:{unused.getsockname()[1]}")
    assert not finding.ok
    assert "Start the server" in finding.mend


def test_the_doctor_finds_node_and_its_packages():
    assert [finding.ok for finding in check_node() + check_packages()] == [True, True]
