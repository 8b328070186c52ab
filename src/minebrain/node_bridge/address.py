"""Where a server is: as the user wrote it, or as a world that is open to LAN announces."""

import contextlib
import ipaddress
import re
import socket
import time
from typing import NamedTuple

from minebrain.errors import BadInput, Unavailable
from minebrain.text import one_line

DEFAULT_PORT = 25565
LAN_GROUP = "224.0.2.60"
LAN_PORT = 4445
LAN_SECONDS = 6.0  # the game announces a world every second and a half

_HOST_AND_PORT = re.compile(r"(?:\[(?P<v6>[0-9A-Fa-f:.]+)\]|(?P<name>[\w.-]{1,253}))(?::(?P<port>[0-9]{1,5}))?")
_ANNOUNCEMENT = re.compile(rb"\[MOTD\].*\[/MOTD\]\[AD\](?:[^\[]*:)?([0-9]{1,5})\[/AD\]", re.DOTALL)


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def candidates(self) -> list["Address"]:
        """`localhost` often resolves to ::1 alone, where most servers do not listen."""
        hosts = ["127.0.0.1", "::1"] if self.host.lower() == "localhost" else [self.host]
        return [Address(host, self.port) for host in hosts]


def read_address(text: str) -> Address:
    text = text.strip()
    with contextlib.suppress(ValueError):
        return Address(str(ipaddress.IPv6Address(text)), DEFAULT_PORT)
    found = _HOST_AND_PORT.fullmatch(text)
    if text.isdigit() or not found or not 0 < (port := int(found["port"] or DEFAULT_PORT)) < 65536:
        raise BadInput(
            f"{one_line(text, 80)!r} is not a server's address. Write HOST or HOST:PORT with a port from 1 to 65535, "
            "such as localhost:25565, or lan for a world that is open to LAN."
        )
    return Address(found["v6"] or found["name"], port)


def locate(text: str) -> Address:
    if text.strip().lower() != "lan":
        return read_address(text)
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as listener:
            # The game's own server list may be listening too.
            for option in ("SO_REUSEADDR", "SO_REUSEPORT"):
                if hasattr(socket, option):
                    listener.setsockopt(socket.SOL_SOCKET, getattr(socket, option), 1)
            listener.bind(("", LAN_PORT))
            listener.setsockopt(socket.IPPROTO_IP, socket.IP_ADD_MEMBERSHIP, socket.inet_aton(LAN_GROUP) + bytes(4))
            return hear_announcement(listener, LAN_SECONDS)
    except OSError as error:
        raise Unavailable(f"Cannot listen for LAN worlds: {error.strerror}. Give localhost:PORT instead.") from None


def hear_announcement(listener: socket.socket, seconds: float) -> Address:
    deadline = time.monotonic() + seconds
    while (left := deadline - time.monotonic()) > 0:
        listener.settimeout(left)
        with contextlib.suppress(TimeoutError):
            data, (host, _) = listener.recvfrom(65535)
            if (found := _ANNOUNCEMENT.match(data[:1024])) and 0 < int(found[1]) < 65536:
                return Address(host, int(found[1]))
    raise Unavailable(
        "No world that is open to LAN was heard. In the game press Esc, Open to LAN and Start LAN World. "
        "If a firewall hides it, give localhost:PORT with the port that the game shows in its chat."
    )
