"""A survival server on loopback for the tests: flying-squid, with plugins of our own in place of most of its own."""

from tests.server.launcher import LocalServer
from tests.server.link import Refused

__all__ = ["LocalServer", "Refused"]
