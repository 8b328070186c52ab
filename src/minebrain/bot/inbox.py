"""What the person who runs the bot sends it from other threads: the terminal, the web page, an MCP client."""

import threading
from collections import deque
from collections.abc import Callable

from minebrain.errors import Preempted

MAX_WAITING = 100
LONGEST_WAIT = 0.5  # seconds: on Windows, Ctrl-C does not cut a wait short


class Quit(Preempted):
    """The person ended the run."""


class Interruption(KeyboardInterrupt):
    """Ctrl-C or SIGTERM, put off until the bot next looks up, when nothing is half done."""


class Inbox:
    """Lines are taken up between polls, as chat from an owner."""

    def __init__(self, attended: bool = False) -> None:
        self.attended = attended  # someone is there who may still write
        self.watched = False  # the run stays for a page, so Ctrl-C is one of its ordinary ends
        self._lines: deque[str] = deque(maxlen=MAX_WAITING)
        self._quit = False
        self._interruption: str | None = None
        self._news = threading.Event()

    def send(self, line: str) -> None:
        self._lines.append(line)
        self._news.set()

    def leave(self) -> None:
        """Nothing more will be sent."""
        self.attended = False
        self._news.set()

    def quit(self) -> None:
        self._quit = True
        self._news.set()

    def interrupt(self, reason: str) -> None:
        """It takes no lock, so a signal handler may call it."""
        self._interruption, self._quit = reason, True

    def wake(self) -> None:
        """End a `wait`."""
        self._news.set()

    @property
    def waiting(self) -> list[str]:
        """The lines that the bot has not yet taken."""
        return list(self._lines)

    @property
    def is_quitting(self) -> bool:
        return self._quit

    @property
    def hands_in_all(self) -> bool:
        """A look takes one line; but the last takes them all, so that none is lost and no model is asked."""
        return self._quit

    def take(self, look: int) -> str | None:
        """The next line. `look` counts the bot's looks, by which a replay hands a line in at the same moment."""
        if self._lines:
            return self._lines.popleft()
        self.raise_if_quit()
        return None

    def raise_if_quit(self) -> None:
        if self._quit:
            raise Quit if self._interruption is None else Interruption(self._interruption)

    def expects_more(self) -> bool:
        return self.attended or bool(self._lines)

    def wait(self, seconds: float, unless: Callable[[], bool] | None = None) -> None:
        """Return when there is news, or after so long. It takes nothing.

        With `unless`, it waits even if nobody is there to write, until that holds at a `wake`.
        """
        while seconds > 0 and (not unless() if unless else self.attended) and not self._lines and not self._quit:
            if self._news.wait(min(seconds, LONGEST_WAIT)):
                break
            seconds -= LONGEST_WAIT
        self._news.clear()
