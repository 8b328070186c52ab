"""Brewing, drinking and handing over potions."""

from typing import Annotated

from pydantic import AfterValidator, Field, PrivateAttr

from minebrain.actions.base import Action, Guide
from minebrain.actions.items.inventory import Give
from minebrain.body import Body
from minebrain.rules.knowledge import BREWING
from minebrain.rules.potions import Bottle, potion_words, read_potion
from minebrain.skills.giving import give
from minebrain.skills.handiwork.brewing import brew
from minebrain.skills.survival.feeding import drink
from minebrain.world import Cause, Failure
from minebrain.world.stations.brewing import bottles_among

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


class GivePotion(Give):
    """A tracker puts it in the place of a plain `give`, which cannot tell one bottle from another."""

    _potion: str = PrivateAttr()

    @classmethod
    def of(cls, give: Give, potion: str) -> "GivePotion":
        action = cls.model_construct(**dict(give))
        action._potion = potion
        return action

    def run(self, body: Body) -> str:
        bottle = Bottle(self.item, self._potion)
        lot = {self.item: min(self.count, bottles_among(body.seen.stacks)[bottle])}
        if not (given := give(body, self.player, lot, potion=self._potion).total()):
            message = f"{self.player} picked up no {self.item}. Ask them to stand still and make room"
            raise Failure(Cause.REFUSED, message, self.item)
        body.ledger.deeds[f"gave>{self._potion}>{self.player.casefold()}"] += given
        return f"{self.player} picked up {potion_words(bottle, given)}"
