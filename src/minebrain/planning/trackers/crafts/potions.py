"""The tracker for potions, which are stacks with components."""

from collections import Counter
from typing import Literal

from pydantic import Field

from minebrain.actions import Action, Give
from minebrain.actions.arguments import PlayerName
from minebrain.actions.items.potions import MAX_POTIONS, BrewPotion, DrinkPotion, GivePotion, PotionName, bottle_of
from minebrain.body import Body
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, read_deeds
from minebrain.rules.knowledge import BREWING
from minebrain.rules.potions import WATER_BOTTLE, Bottle, ingredients, potion_words
from minebrain.skills.handiwork.brewing import batches
from minebrain.world.stations.brewing import bottles_among


class Potions(Tracker):
    """That many of the potion are held, newly brewed or drunk; or given to the player."""

    type = "potion"

    potion: PotionName
    count: int = Field(1, ge=1, le=MAX_POTIONS)
    splash: bool = False
    how: Literal["held", "new", "drunk"] = "held"
    player: PlayerName | None = None

    @property
    def bottle(self) -> Bottle:
        return bottle_of(self.potion, self.splash)

    def held(self, facts: Facts) -> int:
        return bottles_among(facts.seen.stacks)[self.bottle]

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        if self.how != "new" or self.player:
            return self
        return self.model_copy(update={"how": "held", "count": min(self.held(facts) + self.count, MAX_POTIONS)})

    def read(self, facts: Facts) -> Reading:
        if self.player:
            return read_deeds(facts, "deeds", [f"gave>{self.potion}>{self.player.casefold()}"], self.count, "given")
        if self.how == "drunk":
            return read_deeds(facts, "deeds", [f"drank>{self.potion}"], self.count, "drunk")
        return Reading.counted(
            self.held(facts) * (self.how == "held"), self.count, f"{self.bottle.item} of {self.potion}"
        )

    def _left(self, facts: Facts) -> int:
        return round(self.count * (1 - self.read(facts).progress))

    def _lacking(self, facts: Facts) -> int:
        return max(self._left(facts) - self.held(facts) * bool(self.how == "drunk" or self.player), 0)

    def dimension(self, facts: Facts) -> str | None:
        return super().dimension(facts) if self.player else None

    def demand(self, facts: Facts) -> Demand:
        stands = facts.memory.stands.values()
        if not (lacking := self._lacking(facts)) or any(stand.busy for stand in stands):
            return Demand()
        due, held = batches(facts.seen.stacks, self.bottle, lacking), bottles_among(facts.seen.stacks)
        wanted = Counter(ingredient for *_, way in due for ingredient in way)
        brews = wanted.total() - max((stand.charges for stand in stands), default=0)
        wanted[BREWING.fuel] += max(-(-brews // BREWING.brews_a_fuel), 0)
        unfilled = sum(lot for bottle, lot, _ in due if bottle == WATER_BOTTLE) - held[WATER_BOTTLE]
        wanted[BREWING.plain] = facts.seen.carried.get(BREWING.plain, 0) + max(unfilled, 0)
        return Demand(hold=+wanted, stations=frozenset([BREWING.stand]))

    def suggest(self, facts: Facts) -> Action:
        if lacking := self._lacking(facts):
            return BrewPotion.model_construct(potion=self.potion, count=lacking, splash=self.splash)
        if self.player:
            return Give.model_construct(player=self.player, item=self.bottle.item, count=self._left(facts))
        return DrinkPotion.model_construct(potion=self.potion)

    def instruct(self, action: Action, facts: Facts) -> Action:
        is_it = type(action) is Give and action.item == self.bottle.item
        return GivePotion.of(action, self.potion) if isinstance(action, Give) and is_it else action

    def flaw(self, facts: Facts) -> str | None:
        if self.splash and self.how == "drunk":
            return "a splash potion is thrown, and I throw none"
        if self._lacking(facts) and not ingredients(WATER_BOTTLE, self.bottle):
            return f"{potion_words(self.bottle, 1)} cannot be brewed"
        return None

    def describe(self) -> str:
        return f"{potion_words(self.bottle, self.count)} {f'given to {self.player}' if self.player else self.how}"

    def title(self) -> str:
        return f"{'Drink' if self.how == 'drunk' else 'Brew'} {potion_words(self.bottle, self.count)}"
