"""A slow line to a loopback server."""

import queue
import socket
import socketserver
import threading
import time
from contextlib import contextmanager, suppress


def _carry(source, target, seconds):
    """Each piece arrives so much later, without holding up those behind it."""
    under_way = queue.SimpleQueue()

    def deliver():
        with suppress(OSError):
            for due, data in iter(under_way.get, None):
                time.sleep(max(due - time.monotonic(), 0))
                target.sendall(data)
            target.shutdown(socket.SHUT_WR)

    target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    (courier := threading.Thread(target=deliver, daemon=True)).start()
    with suppress(OSError):
        while data := source.recv(65536):
            under_way.put((time.monotonic() + seconds, data))
    under_way.put(None)
    courier.join()


@contextmanager
def lagging(port, round_trip):
    """Yields an address that leads to the port, with a ping of so many seconds."""

    class Line(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", port)) as server:
                threading.Thread(target=_carry, args=(self.request, server, round_trip / 2), daemon=True).start()
                _carry(server, self.request, round_trip / 2)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Line) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        try:
            yield f"127.0.0.1:{proxy.server_address[1]}"
        finally:
            proxy.shutdown()
