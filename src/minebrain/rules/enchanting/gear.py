"""Which enchantments an item can take."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from minebrain.rules.knowledge import ENCHANTING
from minebrain.rules.knowledge.enchanting import GearMaterial

EFFICIENCY, FORTUNE, SILK_TOUCH = "efficiency", "fortune", "silk_touch"
UNBREAKING, MENDING, SHARPNESS = "unbreaking", "mending", "sharpness"
NONE = "none"  # in place of an enchantment's name: all are to come off
NUMERALS = ("I", "II", "III", "IV", "V")

Enchantments = tuple[tuple[str, int], ...]  # each with its level


def material_of(item: str) -> GearMaterial:
    by_material = item.partition("_")[0] if item in ENCHANTING.gear["durability"] else ""
    return ENCHANTING.materials.get(by_material) or ENCHANTING.others.get(item) or GearMaterial()


def enchantability(item: str) -> int:
    """0 for what a table does not take."""
    material = material_of(item)
    return material.armor if item in ENCHANTING.gear["armor"] else material.tools


def fits(enchantment: str, item: str) -> bool:
    """On an anvil."""
    facts = ENCHANTING.enchantments.get(enchantment)
    return item == ENCHANTING.enchanted_book or (facts is not None and item in ENCHANTING.gear[facts.fits])


def is_offered_for(enchantment: str, item: str) -> bool:
    """By a table."""
    facts = ENCHANTING.enchantments[enchantment]
    suits = item == ENCHANTING.book or item in ENCHANTING.gear[facts.offered_for or facts.fits]
    return suits and not facts.treasure and enchantability(item) > 0


def usual_among(items: Iterable[str]) -> str | None:
    """The one to make, where any would do."""
    names = list(items)
    return next((item for pattern in ENCHANTING.usual for item in names if fnmatchcase(item, pattern)), None)


def clash(one: str, other: str) -> bool:
    return one != other and any(one in row and other in row for row in ENCHANTING.exclusive)


def is_curse(enchantment: str) -> bool:
    return enchantment.endswith("_curse")


def as_enchanted(item: str) -> str:
    return ENCHANTING.enchanted_book if item == ENCHANTING.book else item


def spoken(enchantments: Iterable[tuple[str, int]]) -> str:
    """As the game shows them: "Fortune II, Silk Touch". A level of 0 is left out."""
    return ", ".join(_spoken(name, level) for name, level in enchantments)


def _spoken(name: str, level: int) -> str:
    words = f"curse_of_{name.removesuffix('_curse')}" if is_curse(name) else name
    title = " ".join(word if word in ("of", "the") else word.capitalize() for word in words.split("_"))
    facts = ENCHANTING.enchantments.get(name)
    if not level or (level == 1 and facts and facts.levels == 1):
        return title
    return f"{title} {NUMERALS[level - 1] if 0 < level <= len(NUMERALS) else level}"
