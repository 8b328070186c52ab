"""The server's Node process, and the line to it. The other end is lib/link.js."""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from minebrain.errors import BadInput, Unavailable
from minebrain.node_bridge.packages import ensure_packages, find_node
from tests.server.rulings import RULINGS
from tests.server.tables import column

FOLDER = Path(__file__).resolve().parent
REPLY_SECONDS = 120
NETHER_COLUMN = 1 << 16  # where plugins/dimensions.js keeps the Nether's middle


class Refused(BadInput):
    """The server could not do what was asked, and says why."""


def node_environment():
    """One in which Node finds the server's packages, which are installed on first use."""
    packages = ensure_packages(FOLDER, lambda message: print(message, file=sys.stderr))
    return {**os.environ, "NODE_PATH": str(packages / "node_modules")}


class Link:
    """Node saves and exits when its standard input ends, so it cannot outlive this process."""

    def __init__(self, terrain, nether):
        self.process = subprocess.Popen(
            # Told that memory is short, Node collects garbage sooner and grows less.
            [find_node(), "--max-old-space-size=512", "--max-semi-space-size=4", FOLDER / "main.js"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=node_environment(),
        )
        self._terrain, self._nether = terrain, nether
        self._replies = queue.SimpleQueue()
        self._asking = threading.Lock()
        self._writing = threading.Lock()
        self._reader = threading.Thread(target=self._read, name="test server", daemon=True)
        self._reader.start()

    def ask(self, request, *args):
        with self._asking:
            self._send({"request": request, "args": args})
            try:
                reply = self._replies.get(timeout=REPLY_SECONDS)
            except queue.Empty:
                raise Unavailable(f"The test server did not answer {request!r}.") from None
        if reply is None:
            self._replies.put(None)
            raise Unavailable("The test server has stopped. Any error is on standard error.")
        if "refusal" in reply:
            raise Refused(reply["refusal"])
        return reply["result"]

    def close(self):
        with contextlib.suppress(OSError):
            self.process.stdin.close()
        try:
            self.process.wait(REPLY_SECONDS)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()
        self._reader.join()

    def _send(self, message):
        with self._writing, contextlib.suppress(OSError, ValueError):  # it has stopped, which the reader reports
            self.process.stdin.write(json.dumps(message).encode() + b"\n")
            self.process.stdin.flush()

    def _send_column(self, x, z):
        if x <= NETHER_COLUMN // 2:
            self._answer(lambda: column(self._terrain, x, z))
        else:
            placed = {"column": [x, z], "animals": [], "containers": []}
            self._answer(lambda: column(self._nether(), x - NETHER_COLUMN, z) | placed)

    def _send_ruling(self, ruling, name, args):
        self._answer(lambda: {"ruling": ruling, "answer": RULINGS[name](*args)})

    def _answer(self, message):
        try:
            self._send(message())
        except Exception:
            sys.excepthook(*sys.exc_info())
            self.process.terminate()

    def _read(self):
        # Terrain is written from another thread: were this one to wait on a full pipe, both sides could.
        with self.process.stdout as lines, ThreadPoolExecutor(1) as generator:
            for line in lines:
                message = json.loads(line)
                if "column" in message:
                    generator.submit(self._send_column, *message["column"])
                elif "ruling" in message:
                    generator.submit(self._send_ruling, **message)
                else:
                    self._replies.put(message)
        self._replies.put(None)
