"""Outgoing chat: never a command of the text's making, never too long, never so fast that the server kicks."""

from collections import deque
from collections.abc import Iterator

from minebrain.body.memory import note
from minebrain.text import one_line
from minebrain.world import WHISPER_ROOM, Heard, is_player_name

MAX_LINE = 250  # UTF-16 units; the game refuses more than 256
MAX_TEXT = 2000
MAX_QUEUE = 24
MAX_WHISPERERS = 1000
# Vanilla kicks at ten lines more than one a second.
TICKS_PER_LINE = 25
BURST = 3


def chat_lines(text: str, longest: int = MAX_LINE) -> Iterator[str]:
    rest = one_line(text[: MAX_TEXT * 10].replace("§", ""), MAX_TEXT)
    while rest := _without_command(rest):
        line = rest.encode("utf-16-le")[: longest * 2].decode("utf-16-le", errors="ignore")
        if len(line) < len(rest) and " " in line:
            line = line.rpartition(" ")[0]
        yield line
        rest = rest[len(line) :]


def _without_command(text: str) -> str:
    """Invisible characters go too, since a server may trim them and find a slash behind."""
    start = next((index for index, sign in enumerate(text) if sign not in "/ " and sign.isprintable()), len(text))
    return text[start:]


class Audience:
    """Whose order the bot is at: what it says along the way is for them."""

    player: str | None = None


class Speech:
    def __init__(self) -> None:
        self.waiting: deque[tuple[str, str | None]] = deque(maxlen=MAX_QUEUE)  # a line, and whom it is whispered to
        self._quiet_from = 0  # the tick by which the server has forgotten the lines so far
        self._whisperers: dict[str, str] = {}  # those whose last line was a whisper, by their name in lower case

    def notice(self, heard: Heard) -> None:
        self._whisperers.pop(heard.player.casefold(), None)
        if heard.whispered:
            note(self._whisperers, heard.player.casefold(), heard.player, limit=MAX_WHISPERERS)

    def add(self, text: str, to: str | None = None) -> int:
        """What cannot be whispered, for the name's sake, is not said aloud either."""
        listener = self._whisperers.get(to.casefold()) if to else None
        if listener and not is_player_name(listener):
            return 0
        lines = list(chat_lines(text, MAX_LINE - WHISPER_ROOM if listener else MAX_LINE))
        self.waiting.extend((line, listener) for line in lines)
        return len(lines)

    def due(self, tick: int) -> Iterator[tuple[str, str | None]]:
        while self.waiting and self._quiet_from - tick <= (BURST - 1) * TICKS_PER_LINE:
            self._quiet_from = max(self._quiet_from, tick) + TICKS_PER_LINE
            yield self.waiting.popleft()
