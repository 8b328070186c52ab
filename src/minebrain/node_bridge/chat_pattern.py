"""Reading chat that a plugin has sent again as a system message, which names its sender only in its text."""

import re

from minebrain.errors import BadInput
from minebrain.text import one_line
from minebrain.world import Heard, is_player_name

EXAMPLE = "'<(?P<player>\\w+)> (?P<text>.*)'"
LONGEST_LINE = 500
RISK = "chat_pattern is set: whoever can make the server show a line that fits it can speak as any player."


class ChatPattern:
    def __init__(self, pattern: str) -> None:
        try:
            self._pattern = re.compile(pattern)
        except (re.error, OverflowError, RecursionError) as error:
            raise BadInput(f"That is not a regular expression: {error}. Write one like {EXAMPLE}.") from None
        if not {"player", "text"} <= self._pattern.groupindex.keys():
            raise BadInput(f"The pattern needs the groups player and text, as in {EXAMPLE}.")

    def read(self, line: str, own_name: str) -> Heard | None:
        """The whole line must fit, so that a player cannot quote an owner inside a line of their own."""
        if not (found := self._pattern.fullmatch(one_line(line, LONGEST_LINE))):
            return None
        player, text = found["player"] or "", found["text"]
        whispered = found.groupdict().get("whisper") is not None
        is_another = is_player_name(player) and player.casefold() != own_name.casefold()
        return Heard(player, text, whispered) if text and is_another else None
