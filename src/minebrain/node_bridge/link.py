"""Short calls to the JavaScript facade, through a host process that can be ended at any time."""

import contextlib
import json
import os
import queue
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

from minebrain.node_bridge.packages import Notify, ensure_packages, find_node
from minebrain.text import one_line
from minebrain.world import ConnectionLost

FACADE = Path(__file__).parent / "js"
START_SECONDS = 60.0
CALL_SECONDS = 10.0
LEAVE_SECONDS = 1.3


class Link:
    def __init__(self, notify: Notify) -> None:
        packages = ensure_packages(FACADE, notify)
        env = {**os.environ, "NODE_BIN": find_node(), "NODE_PATH": str(packages / "node_modules")}
        env.pop("DEBUG", None)  # it makes Node's libraries write into the stream of replies
        # In a group of its own, so that Ctrl-C reaches us alone and the bot can still leave the server.
        self._host = subprocess.Popen(
            [sys.executable, "-P", "-u", str(Path(__file__).with_name("host.py"))],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=env,
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self.log: deque[str] = deque(maxlen=40)
        self.node_pid: int | None = None
        self._replies: queue.SimpleQueue[str] = queue.SimpleQueue()
        self._calls = 0
        self._lost: str | None = None
        _drain(self._host.stdout, self._replies.put)
        self._logger = _drain(self._host.stderr, self.log.append)
        try:
            self.node_pid = self._reply(START_SECONDS)
        except ConnectionLost as error:
            said = one_line(" ".join(self.log), 600)
            raise ConnectionLost(f"{error} It said: {said} Delete {packages} to install its packages afresh.") from None
        except BaseException:
            self.close()
            raise

    def call(self, name: str, *, seconds: float | None = None, **args: object) -> Any:
        if self._lost:
            raise ConnectionLost(self._lost)
        assert self._host.stdin
        self._calls += 1
        line = json.dumps({"id": self._calls, "name": name, "args": args}, allow_nan=False) + "\n"
        with contextlib.suppress(OSError):  # a host that has ended is noticed in waiting for its reply
            self._host.stdin.write(line.encode())
            self._host.stdin.flush()
        return self._reply(seconds or CALL_SECONDS)

    def lose(self, reason: str) -> ConnectionLost:
        """End the processes. Every later call fails with this reason."""
        self._lost = self._lost or reason
        self.close()
        return ConnectionLost(self._lost)

    def close(self) -> None:
        self._lost = self._lost or "The connection was closed."
        assert self._host.stdin
        if self._host.stdin.closed:
            return
        with contextlib.suppress(OSError):
            self._host.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._host.wait(LEAVE_SECONDS)
        if self._host.returncode != 0:
            self._kill()
        self._logger.join(0.2)

    def _kill(self) -> None:
        with contextlib.suppress(OSError):
            if sys.platform != "win32":
                os.killpg(self._host.pid, signal.SIGKILL)
            elif self.node_pid:
                os.kill(self.node_pid, signal.SIGTERM)
        self._host.kill()
        self._host.wait()

    def _reply(self, seconds: float) -> Any:
        while True:
            try:
                line = self._replies.get(timeout=seconds)
            except queue.Empty:
                raise self.lose(f"Node did not answer within {seconds:.0f} s.") from None
            if not line.endswith("\n"):
                raise self.lose("Node ended unexpectedly.")
            # An earlier reply is to a call that Ctrl-C cut short.
            if (reply := json.loads(line))["id"] == self._calls:
                break
        if "error" in reply:
            raise self.lose(one_line(reply["error"]))
        return reply["value"]


def _drain(stream: IO[bytes] | None, deliver: Callable[[str], None]) -> threading.Thread:
    """Deliver each line, and at the end an empty string. A thread, because Windows cannot wait on a pipe."""

    def run() -> None:
        assert stream
        with stream:
            for line in stream:
                deliver(line.decode("utf-8", "replace"))
        deliver("")

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
