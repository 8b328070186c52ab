"""Serving the page on loopback, from a thread of its own."""

import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn

from minebrain.bot.inbox import Inbox
from minebrain.errors import BadInput
from minebrain.ui.web.app import WebApp
from minebrain.ui.web.timeline import Timeline

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8765
LAST_LOOK = 3  # seconds, for an open page to fetch how the run ended
THREAD_TURN = (
    0.0002  # seconds: a picture is thousands of numpy calls, and each has to wait for a busy bot's turn to end
)
LAST_PICTURES = 0.8


def listen(port: int | None) -> socket.socket:
    """Take the port. With none, take the usual one, or any that is free."""
    if port is None:
        with suppress(BadInput):
            return listen(USUAL_PORT)
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        cause = str(error.strerror).partition(" (while")[0].rstrip(".")  # os.strerror lacks Windows' socket errors
        raise BadInput(f"Cannot serve the page on port {port}: {cause}. Choose another with --port.") from None


@contextmanager
def serving(
    listener: socket.socket,
    timeline: Timeline,
    inbox: Inbox | None = None,
    replayed: Callable[[], float | None] = lambda: None,
) -> Iterator[str]:
    """Yields the page's address. The token is in its fragment, which a browser sends to no server."""
    page = WebApp(timeline, inbox, replayed)
    address = f"http://{LOOPBACK}:{listener.getsockname()[1]}/"
    settings = uvicorn.Config(
        page.app,
        log_config=None,
        log_level="error",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        timeout_graceful_shutdown=1,
    )
    server = uvicorn.Server(settings)
    thread = threading.Thread(target=server.run, args=([listener],), name="minebrain-page", daemon=True)
    usual_turn = sys.getswitchinterval()
    sys.setswitchinterval(THREAD_TURN)
    thread.start()
    try:
        yield f"{address}#{page.token}" if inbox else address
    finally:
        if inbox and page.is_watched:
            with suppress(KeyboardInterrupt):
                page.end_was_shown.wait(LAST_LOOK)
                time.sleep(LAST_PICTURES)
        server.should_exit = True
        thread.join()
        sys.setswitchinterval(usual_turn)
