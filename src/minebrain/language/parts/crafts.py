"""Enchantments and villagers."""

from minebrain.actions.registry import Json
from minebrain.language.lexicon import Words
from minebrain.language.order import PlayerOrder
from minebrain.rules.enchanting.gear import NUMERALS
from minebrain.rules.knowledge import ENCHANTING, TRADING

_LEVELS = {word: level for level, numeral in enumerate(NUMERALS, 1) for word in (numeral.lower(), str(level))}
_NAMES = {name.replace("_", joint): name for name in ENCHANTING.enchantments for joint in (" ", "")}
_TRADERS = {f"{name}{end}": name for name in (*TRADING.professions, TRADING.villager) for end in ("", "s")}
WORDS = (*_LEVELS, *" ".join(_NAMES).split(), *_TRADERS)


def enchantment(words: Words, order: PlayerOrder) -> Json | None:
    """ "fortune", "fortune 3", "silk touch"."""
    level = _LEVELS.get(words[-1], 0)
    name = _NAMES.get(" ".join(words[:-1] if level else words))
    return {"enchantment": name, "level": level or 1} if name else None


def trader(words: Words, order: PlayerOrder) -> Json | None:
    """ "farmer", "farmer villager", "villagers"."""
    names = [_TRADERS.get(word) for word in words]
    if None in names or names[1:] not in ([], [TRADING.villager]):
        return None
    return {} if names[0] == TRADING.villager else {"profession": names[0]}
