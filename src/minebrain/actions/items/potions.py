"""Brewing and drinking."""

from typing import Annotated

from pydantic import AfterValidator, Field

from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.rules.knowledge import BREWING
from minebrain.rules.potions import Bottle, potion_words, read_potion
from minebrain.skills.handiwork.brewing import brew
from minebrain.skills.survival.feeding import drink

MAX_POTIONS = 24  # they do not stack

PotionName = Annotated[str, Field(max_length=40), AfterValidator(read_potion)]


def bottle_of(potion: str, splash: bool) -> Bottle:
    return Bottle(next(iter(BREWING.forms.values()))[splash], potion)


class BrewPotion(Action):
    """Brew count potions, setting up a held stand."""

    action_type = "brew"
    in_compact_prompt = False
    guide = Guide(
        when="you hold water bottles, ingredients and blaze powder",
        when_not="to fill bottles",
        examples=({"potion": "healing", "count": 3}, {"potion": "poison", "splash": True}),
        mistake="naming the ingredient",
        wrong={"potion": "magma_cream"},
    )

    potion: PotionName
    count: int = Field(1, ge=1, le=MAX_POTIONS)
    splash: bool = False

    def run(self, body: Body) -> str:
        bottle = bottle_of(self.potion, self.splash)
        return f"brewed {potion_words(bottle, brew(body, bottle, self.count))}"


class DrinkPotion(Action):
    """Drink a held potion."""

    action_type = "drink"
    in_compact_prompt = False
    guide = Guide(
        when="told to",
        when_not="in danger: a reflex does",
        examples=({"potion": "healing"}, {"potion": "strength"}),
        mistake="naming food",
        wrong={"potion": "bread"},
    )

    potion: PotionName

    def run(self, body: Body) -> str:
        drink(body, self.potion)
        return f"drank {potion_words(bottle_of(self.potion, splash=False), 1)}"
