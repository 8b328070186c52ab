"""The program that hosts the `javascript` package, and so Node, on behalf of `link.Link`.

That package starts Node on import, cannot restart it cleanly, and is broken for good by one late reply. In a process
of its own, all of that ends with the process. Each line of standard input is one call, and gets one line in reply.
"""

import contextlib
import json
import os
import queue
import subprocess
import sys
import threading

LEAVE_SECONDS = 0.8


def main() -> None:
    replies = os.fdopen(os.dup(1), "w", encoding="utf-8", newline="\n")
    os.dup2(2, 1)
    # The package hands requests between its threads without locks, which is safe if they switch only when they wait.
    sys.setswitchinterval(5)
    requests: queue.SimpleQueue[str] = queue.SimpleQueue()
    reader = threading.Thread(target=_read_requests, args=(requests,), daemon=True)
    reader.start()

    import javascript

    node = javascript.connection.proc
    threading.Thread(target=_end_with, args=(node,), daemon=True).start()
    facade = javascript.require("./js/facade.js")
    call = facade.call
    with contextlib.suppress(OSError):
        print(json.dumps({"id": 0, "value": node.pid}), file=replies, flush=True)
        while True:
            # The parent keeps the time, and ends us when a call takes too long.
            print(call(requests.get(), timeout=None), file=replies, flush=True)
    reader.join()  # the parent has died, and to exit now would leave Node behind


def _read_requests(requests: "queue.SimpleQueue[str]") -> None:
    """Standard input ends when the parent closes it or dies. Node then goes too, even if it hangs."""
    for line in sys.stdin:
        requests.put(line)
    if node := getattr(sys.modules.get("javascript.connection"), "proc", None):
        threading.Thread(target=node.stdin.close, daemon=True).start()
        try:
            node.wait(LEAVE_SECONDS)
        except subprocess.TimeoutExpired:
            node.kill()
            node.wait()
    os._exit(0)


def _end_with(node: "subprocess.Popen[bytes]") -> None:
    print(f"Node ended with status {node.wait()}", file=sys.stderr, flush=True)
    os._exit(0)


if __name__ == "__main__":
    main()
