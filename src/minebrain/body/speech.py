"""Outgoing chat: never a command, never too long, never so fast that the server kicks."""

from collections import deque
from collections.abc import Iterator

from minebrain.text import one_line

MAX_LINE = 250  # UTF-16 units; the game refuses more than 256
MAX_TEXT = 2000
MAX_QUEUE = 24
# Vanilla kicks at ten lines more than one a second.
TICKS_PER_LINE = 25
BURST = 3


def chat_lines(text: str) -> Iterator[str]:
    rest = one_line(text[: MAX_TEXT * 10].replace("§", ""), MAX_TEXT)
    while rest := _without_command(rest):
        line = rest.encode("utf-16-le")[: MAX_LINE * 2].decode("utf-16-le", errors="ignore")
        if len(line) < len(rest) and " " in line:
            line = line.rpartition(" ")[0]
        yield line
        rest = rest[len(line) :]


def _without_command(text: str) -> str:
    """Invisible characters go too, since a server may trim them and find a slash behind."""
    start = next((index for index, sign in enumerate(text) if sign not in "/ " and sign.isprintable()), len(text))
    return text[start:]


class Speech:
    def __init__(self) -> None:
        self.waiting: deque[str] = deque(maxlen=MAX_QUEUE)
        self._quiet_from = 0  # the tick by which the server has forgotten the lines so far

    def add(self, text: str) -> int:
        lines = list(chat_lines(text))
        self.waiting.extend(lines)
        return len(lines)

    def due(self, tick: int) -> Iterator[str]:
        while self.waiting and self._quiet_from - tick <= (BURST - 1) * TICKS_PER_LINE:
            self._quiet_from = max(self._quiet_from, tick) + TICKS_PER_LINE
            yield self.waiting.popleft()
