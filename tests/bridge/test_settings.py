"""Addresses, names, versions and complaints, none of which needs Node."""

import socket

import pytest

from minebrain import Config
from minebrain.errors import BadInput, Unavailable
from minebrain.node_bridge import ServerWorld
from minebrain.node_bridge.address import Address, hear_announcement, read_address
from minebrain.node_bridge.complaints import Complaint, complaint
from minebrain.node_bridge.joining import Account, Server, join
from minebrain.node_bridge.versions import checked, choose_version

KNOWN = {"1.8.8": 47, "1.12.2": 340, "1.16.5": 754, "1.20.4": 765, "1.21": 767, "1.21.1": 767, "1.21.4": 769}
HERE = Address("127.0.0.1", 25565)


@pytest.mark.parametrize(
    ("text", "address"),
    [
        ("localhost", ("localhost", 25565)),
        (" mc.example.org:25570 ", ("mc.example.org", 25570)),
        ("[::1]:4000", ("::1", 4000)),
        ("::1", ("::1", 25565)),
    ],
)
def test_addresses_are_read(text, address):
    assert read_address(text) == address


@pytest.mark.parametrize("text", ["", "25565", "host:", "host:0", "host:70000", "http://host", "a b", "x" * 9999])
def test_a_bad_address_is_refused_with_an_example(text):
    with pytest.raises(BadInput, match="localhost:25565"):
        read_address(text)


def test_localhost_is_tried_as_ipv4_first():
    assert [address.host for address in read_address("localhost").candidates()] == ["127.0.0.1", "::1"]


@pytest.mark.parametrize("settings", [{"username": "two words"}, {"username": "x" * 17}, {"auth": "mojang"}])
def test_a_bad_account_is_refused_before_anything_starts(settings):
    with pytest.raises(BadInput, match=r"name|auth"):
        ServerWorld("not an address", **settings)


def test_a_lan_world_is_heard_among_noise():
    with socket.socket(type=socket.SOCK_DGRAM) as listener, socket.socket(type=socket.SOCK_DGRAM) as game:
        listener.bind(("127.0.0.1", 0))
        game.bind(("127.0.0.1", 0))
        with pytest.raises(Unavailable, match="Open to LAN"):
            hear_announcement(listener, 0.01)
        for datagram in (b"\xff\x00", b"[MOTD]x[/MOTD][AD]99999[/AD]", "[MOTD]我的世界[/MOTD][AD]51234[/AD]".encode()):
            game.sendto(datagram, listener.getsockname())
        assert hear_announcement(listener, 10) == ("127.0.0.1", 51234)


@pytest.mark.parametrize(
    ("name", "protocol", "version"),
    [
        ("1.21.1", 767, "1.21.1"),
        ("1.16.5", 754, "1.16.5"),
        ("Paper 1.20.4", 769, "1.20.4"),
        ("Velocity 1.7.2-1.21.11", 769, "1.21.4"),
        ("Velocity 3.3.0", 769, "1.21.4"),
        ("BungeeCord 1.8.x-1.20.x", 0, "1.20.4"),
        ("Paper 26.2", 767, "1.21.4"),
        ("Play on 1.8+!", 769, "1.21.4"),
    ],
)
def test_the_version_is_read_through_proxies_and_plugins(name, protocol, version):
    assert choose_version(name, protocol, KNOWN) == version


@pytest.mark.parametrize(("name", "protocol"), [("1.12.2", 340), ("27.1", 900), ("", 0)])
def test_other_versions_are_refused_for_good(name, protocol):
    with pytest.raises(Complaint, match=r"1\.18 to 1\.21\.4") as refusal:
        choose_version(name, protocol, KNOWN)
    assert refusal.value.lasting


def test_a_server_that_is_too_new_comes_with_a_way_forward():
    with pytest.raises(Complaint, match=r"ViaVersion and ViaBackwards.*installation of 1\.21\.4"):
        choose_version("26.2", 776, KNOWN)
    with pytest.raises(Complaint, match="remove the `version` setting"):
        checked("26.2", KNOWN)


@pytest.mark.parametrize(("pattern", "mend"), [("<(", "not a regular expression"), (r"<(\w+)> (.*)", "groups")])
def test_a_bad_chat_pattern_is_refused_with_an_example(pattern, mend):
    with pytest.raises(ValueError, match=f"{mend}.*P<player>"):
        Config(world={"server": "localhost", "chat_pattern": pattern})


@pytest.mark.parametrize(
    ("kind", "text", "mend", "lasting"),
    [
        ("ENOTFOUND", "", "spelling", False),
        ("ETIMEDOUT", "", "firewall", False),
        ("kicked", "You are banned from this server.", "pardon Bot", True),
        ("kicked", "Outdated server! I'm still on 1.20.1", "`version`", True),
        ("kicked", "This server requires Fabric Loader", "vanilla client", True),
        ("kicked", "Kicked for spamming", "say less", False),
        ("kicked", "Server closed", "", False),
    ],
)
def test_only_some_complaints_end_the_tries(kind, text, mend, lasting):
    found = complaint({"kind": kind, "text": text}, HERE, "Bot")
    assert mend in found.mend
    assert found.lasting == lasting


def test_a_microsoft_login_shows_its_code_and_keeps_its_tokens_per_user(tmp_path, monkeypatch):
    monkeypatch.setenv("MINEBRAIN_CACHE", str(tmp_path))
    replies = iter([None, {"notices": ["enter ABCD"], "ended": None}, {"notices": [], "game": {"username": "Real"}}])
    sent, shown = [], []

    class Facade:
        def call(self, name, **args):
            sent.append(args)
            return next(replies)

    assert join(Facade(), Server(HERE, "1.21.4"), Account("me", "microsoft"), shown.append) == {"username": "Real"}
    assert (sent[0]["auth"], sent[0]["profilesFolder"]) == ("microsoft", str(tmp_path / "accounts"))
    assert shown == ["enter ABCD"]
