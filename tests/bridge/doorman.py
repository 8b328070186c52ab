"""A loopback server that speaks just enough of the protocol to describe itself and turn a login away."""

import json
import socketserver
import threading
from contextlib import contextmanager, suppress


def _varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _sized(data):
    return _varint(len(data)) + data


def _read_packet(stream):
    size = shift = 0
    while (byte := stream.read(1)) and byte[0] & 128:
        size, shift = size | (byte[0] & 127) << shift, shift + 7
    return stream.read(size | byte[0] << shift) if byte else b""


def kick(reason):
    return b"\x00" + _sized(json.dumps(reason).encode())


ASK_FOR_ACCOUNT = b"\x01" + _sized(b"") + _sized(b"key") + _sized(b"salt") + b"\x01"


@contextmanager
def doorman(answer=None, *, name="1.21.4", protocol=769, **status):
    """Yields the address. Without an answer, it hangs up on a login."""
    description = json.dumps({"version": {"name": name, "protocol": protocol}, **status}).encode()

    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            with suppress(OSError):
                wants_status = _read_packet(self.rfile).endswith(b"\x01")
                _read_packet(self.rfile)
                if wants_status:
                    self.wfile.write(_sized(b"\x00" + _sized(description)))
                    self.wfile.write(_sized(_read_packet(self.rfile)))
                elif answer:
                    self.wfile.write(_sized(answer))
                    _read_packet(self.rfile)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
