"""From an address to a bot that stands in the world."""

import re
import time
from dataclasses import dataclass
from typing import Any

from minebrain.errors import BadInput
from minebrain.node_bridge.address import Address
from minebrain.node_bridge.complaints import Complaint, complaint
from minebrain.node_bridge.link import START_SECONDS, Link
from minebrain.node_bridge.packages import Notify, cache_directory
from minebrain.node_bridge.versions import checked, choose_version
from minebrain.rules import DEFAULT_VERSION
from minebrain.text import one_line

JOIN_SECONDS = 60
SIGN_IN_SECONDS = 900  # as long as a device code lasts


@dataclass(frozen=True, slots=True)
class Account:
    username: str
    auth: str

    def __post_init__(self) -> None:
        if self.auth not in ("offline", "microsoft"):
            raise BadInput(f'auth is {one_line(self.auth, 30)!r}. Use "offline" or "microsoft".')
        if self.auth == "offline" and not re.fullmatch(r"\w{1,16}", self.username, re.ASCII):
            raise BadInput(
                f"{one_line(self.username, 40)!r} cannot be a player's name. Use 1 to 16 letters, digits or _."
            )


@dataclass(frozen=True, slots=True)
class Server:
    address: Address
    version: str
    modded: bool = False
    motd: str = ""  # of a LAN world: its host's name and its own


def probe(link: Link, address: Address, **options: str) -> dict[str, Any]:
    link.call("probe", seconds=START_SECONDS, host=address.host, port=address.port, **options)
    while (result := link.call("probed", seconds=START_SECONDS)) is None:
        pass
    return dict(result)


def ask_status(link: Link, address: Address) -> tuple[Address, dict[str, Any]]:
    """The address that answered, and what it said of itself."""
    troubles = []
    for candidate in address.candidates():
        status = probe(link, candidate, version=DEFAULT_VERSION)
        if "trouble" not in status:
            return candidate, status
        troubles.append(status["trouble"])
    raise complaint(troubles[0], address, "")


def find_server(link: Link, address: Address, version: str | None) -> Server:
    known = dict(link.call("versions"))
    if version:
        checked(version, known)
    try:
        address, status = ask_status(link, address)
    except Complaint:
        if not version:
            raise
        return Server(address.candidates()[0], version)  # a server may hide its status and still let players in
    version = version or choose_version(status["name"], status["protocol"], known)
    return Server(address, version, status["modded"], one_line(status["motd"], 200))


def join(link: Link, server: Server, account: Account, notify: Notify, *, unattributed: bool = False) -> dict[str, Any]:
    """Join, and return what the facade says of the game: the bot's name and mode, and the items and blocks.

    With `unattributed`, the lines of chat that name no sender are reported too.
    """
    options: dict[str, Any] = {"username": account.username, "auth": account.auth, "version": server.version}
    options["unattributed"] = unattributed
    if account.auth == "microsoft":
        tokens = cache_directory() / "accounts"
        tokens.mkdir(mode=0o700, parents=True, exist_ok=True)
        options["profilesFolder"] = str(tokens)
    link.call("join", seconds=START_SECONDS, host=server.address.host, port=server.address.port, **options)
    deadline = time.monotonic() + JOIN_SECONDS
    while time.monotonic() < deadline:
        progress = link.call("joined", seconds=START_SECONDS)
        for notice in progress["notices"]:
            notify(one_line(notice))
            if account.auth == "microsoft":
                deadline = time.monotonic() + SIGN_IN_SECONDS
        if "game" in progress:
            return dict(progress["game"])
        if progress["ended"]:
            raise complaint(progress["ended"], server.address, account.username, modded=server.modded)
    raise Complaint(f"{server.address} did not put the bot in its world in time.", "Read the server's log.")
