"""A whisper is the one command that the bot sends, so code builds it, in one place."""

import re

LONGEST_NAME = 32
WHISPER_ROOM = len("/msg  ") + LONGEST_NAME  # what a whisper adds to its text, at most

# Vanilla's names, and the prefixes that proxies give to Bedrock players. No selector, space or quote fits.
_NAME = re.compile(rf"[A-Za-z0-9_.*-]{{1,{LONGEST_NAME}}}")


def is_player_name(name: str) -> bool:
    return _NAME.fullmatch(name) is not None


def whisper_command(player: str, text: str) -> str:
    if not is_player_name(player):
        raise ValueError(f"{player!r} is not a player's name")
    # In an operator's whisper the game would put names in place of @a, @e and their like.
    return f"/msg {player} " + re.sub("@(?=[aenprs])", "\N{FULLWIDTH COMMERCIAL AT}", text)
