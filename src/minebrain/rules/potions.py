"""What a brewing stand makes of what, and potions' names."""

import re
from typing import NamedTuple

from minebrain.errors import BadInput
from minebrain.rules.knowledge import BREWING, ITEMS

# Other words for them, as the effects are called.
_ALSO = {"speed": "swiftness", "health": "healing", "instant_health": "healing", "jump_boost": "leaping"}
_ALSO |= {"fire_res": "fire_resistance", "regen": "regeneration", "damage": "harming", "wind_charging": "wind_charged"}
_ALSO |= {"infestation": "infested", "the_turtle_master": "turtle_master"}


class Bottle(NamedTuple):
    item: str
    potion: str


WATER_BOTTLE = Bottle(BREWING.plain, BREWING.base)


def mixed(bottle: Bottle, ingredient: str) -> Bottle | None:
    """None where the ingredient does nothing to it."""
    if (form := BREWING.forms.get(ingredient)) and form[0] == bottle.item:
        return bottle._replace(item=form[1])
    potion = BREWING.mixes.get(ingredient, {}).get(bottle.potion, f"{BREWING.prefixes.get(ingredient)}_{bottle.potion}")
    return bottle._replace(potion=potion) if potion in ITEMS.potions else None


def ingredients(start: Bottle, wanted: Bottle) -> tuple[str, ...] | None:
    """The fewest that lead from one to the other, in their order."""
    ways: dict[Bottle, tuple[str, ...]] = {start: ()}
    reached = [start]
    for bottle in reached:
        for ingredient in (*BREWING.mixes, *BREWING.forms):
            if (made := mixed(bottle, ingredient)) and made not in ways:
                ways[made] = (*ways[bottle], ingredient)
                reached.append(made)
    return ways.get(wanted)


def read_potion(text: str) -> str:
    """The game's name for "fire resistance", "healing II" or "long swiftness"."""
    words = re.sub(r"[\s_-]+", "_", text.strip().lower().removeprefix("minecraft:"))
    words = re.sub(r"^(.*)_(?:ii|2)$", r"strong_\1", re.sub("^extended_", "long_", words))
    prefix, name = re.fullmatch(r"(long_|strong_|)(.*)", words, re.DOTALL).groups()  # type: ignore[union-attr]
    if (potion := prefix + _ALSO.get(name, name)) not in ITEMS.potions:
        raise BadInput(
            f'There is no potion of "{text}". Name one such as fire_resistance, healing or strong_swiftness.'
        )
    return potion


def potion_words(bottle: Bottle, count: int) -> str:
    """As in "2 splash potions of healing II"."""
    name, noun = bottle.potion.replace("_", " "), bottle.item.replace("_", " ") + "s" * (count != 1)
    name = f"{name.removeprefix('strong ')} II" if name.startswith("strong ") else name
    words = f"{name} {noun}" if bottle.potion in ITEMS.potions[:4] else f"{noun} of {name}"
    return f"{count if count != 1 else 'an' if words[0] in 'aeiou' else 'a'} {words}"
