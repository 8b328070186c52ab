"""Levels and points."""

from minebrain.rules.facts import Mob
from minebrain.rules.knowledge import ENCHANTING

_FACTS = ENCHANTING.experience


def points_to_leave(level: int) -> int:
    """From the beginning of this level to the next."""
    return 2 * level + 7 if level < 15 else 5 * level - 38 if level < 30 else 9 * level - 158


def points_at(level: int) -> int:
    return sum(map(points_to_leave, range(level)))


def points_for_block(block: str) -> tuple[int, ...]:
    """The least and the most, if it is harvested without Silk Touch."""
    return _FACTS.blocks.get(block.removeprefix("deepslate_"), (0, 0))


def points_for_kill(mob: Mob) -> tuple[int, ...]:
    if mob.name in _FACTS.mobs:
        return (_FACTS.mobs[mob.name],) * 2
    return _FACTS.monster if mob.hostile else _FACTS.animal


def points_for_smelting(output: str) -> float:
    return next((reward.points for reward in _FACTS.smelted if output in reward.items), _FACTS.smelting)
