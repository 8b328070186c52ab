"""minebrain in a process of its own, with its page."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from unittest.mock import patch
from urllib.parse import urlsplit

import anyio
from mcp import Client, StdioServerParameters

COMMAND = [sys.executable, "-m", "minebrain"]
PATIENCE = 180  # seconds


def run_command(*arguments):
    command = [*COMMAND, *map(str, arguments)]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", timeout=PATIENCE)


@contextmanager
def served(folder, *arguments, port=0):
    """Yields the process and the address that it printed."""
    with subprocess.Popen(
        [*COMMAND, *map(str, arguments), "--port", str(port)],
        cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, encoding="utf-8",
    ) as process:  # fmt: skip
        try:
            line = process.stderr.readline()
            address = re.search(r"http://\S+", line)
            assert address, line + process.stderr.read()
            yield process, address[0]
        finally:
            process.kill()


def request(address, path, body=None, **headers):
    """The response, with its body as `.text`. With a body it is a POST."""
    connection = HTTPConnection(urlsplit(address).netloc, timeout=PATIENCE)
    try:
        connection.request("GET" if body is None else "POST", path, body, headers)
        response = connection.getresponse()
        response.text = response.read().decode()
        return response
    finally:
        connection.close()


def write(address, path, body=b"", **headers):
    return request(address, path, body, Authorization=f"Bearer {urlsplit(address).fragment}", **headers)


def until(is_so):
    deadline = time.monotonic() + PATIENCE
    while not is_so():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def mcp_session(folder, session, *arguments):
    """Await `session(client)` with the official client. A line on standard output that is not protocol fails it."""
    command, *rest = [*COMMAND, "mcp", *arguments]
    server = StdioServerParameters(command=command, args=rest, cwd=folder, env=dict(os.environ))
    strays = []

    async def note(message):
        if isinstance(message, Exception):
            strays.append(message)

    async def run():
        with anyio.fail_after(2 * PATIENCE):
            async with Client(server, message_handler=note) as client:
                await session(client)

    # The client would give the bot only two seconds to leave the world before it kills it.
    with patch("mcp.client.stdio.PROCESS_TERMINATION_TIMEOUT", PATIENCE, create=True):
        anyio.run(run)
    assert strays == []
