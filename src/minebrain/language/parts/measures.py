"""Numbers, directions and lengths of time."""

import re

from minebrain.language.lexicon import Words
from minebrain.language.order import PlayerOrder
from minebrain.rules.amounts import A_FEW, leading_quantity

DIRECTIONS = ("north", "south", "east", "west")
_SECONDS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), 1),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), 60),
    **dict.fromkeys(("day", "days"), 1200),
}
WORDS = (*DIRECTIONS, *_SECONDS)


def number(words: Words, order: PlayerOrder) -> int | None:
    value = _value(list(words))
    return int(value) if value and value == int(value) else None


def direction(words: Words, order: PlayerOrder) -> str | None:
    found = re.fullmatch(rf"(?:(?:to|towards?) (?:the )?|due )?({'|'.join(DIRECTIONS)})(?:wards?)?", " ".join(words))
    return found[1] if found else None


def duration(words: Words, order: PlayerOrder) -> int | None:
    *amount, unit = re.sub(r"(?<=\d)(?=[a-z])", " ", " ".join(words)).split()
    return round(value * _SECONDS[unit]) if unit in _SECONDS and (value := _value(amount)) else None


def _value(words: list[str]) -> float | None:
    quantity, rest = leading_quantity([*words, "?"])
    if rest != "?" or quantity.stacks or quantity.pairs or quantity.definite or quantity.vague in ("some", "lots"):
        return None
    value = float(quantity.number or (A_FEW if quantity.vague else quantity.single and quantity.number is None))
    return value if value > 0 else None


def size(words: Words, order: PlayerOrder) -> list[int] | None:
    found = re.fullmatch(r"(\d{1,4}) ?(?:x|×|by) ?(\d{1,4})(?: ?(?:x|×|by) ?(\d{1,4}))?", " ".join(words))
    return [int(side) for side in found.groups() if side] if found else None
