"""Trackers for items that go to a player, or in and out of chests."""

import math
from collections import Counter
from typing import Literal

from pydantic.json_schema import SkipJsonSchema

from minebrain.actions import Action, Give, Move, PlaceBlock, UseChest
from minebrain.actions.arguments import PlayerName
from minebrain.body import Body
from minebrain.body.chests import BESIDE, MAX_CHESTS, chests_by, overflow_of, whole_chests
from minebrain.body.ledger import delivery
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker, claim, read_deeds, tallied
from minebrain.planning.trackers.items import Count
from minebrain.planning.trackers.places import CLOSE_BY, Sited
from minebrain.planning.trackers.portions import Countable, among, held
from minebrain.rules.enchanting.gear import as_enchanted
from minebrain.rules.fields import EnchantmentName, ItemName
from minebrain.rules.groups import EVERYTHING
from minebrain.rules.knowledge import STATIONS
from minebrain.skills.surroundings import CHEST_RANGE
from minebrain.world import Pos

LOAD = 18  # stacks that are carried in one trip
TOO_FAR = 1000  # blocks to a chest, past which the bot asks first


class Delivered(Countable):
    """The player picked up that many from the bot."""

    type = "delivered"

    player: PlayerName
    item: ItemName
    count: Count = 1
    enchantment: EnchantmentName | None = None

    def _keys(self, facts: Facts) -> list[str]:
        if self.enchantment:
            items = map(as_enchanted, facts.rules.members(self.item))
            return [delivery(f"{item} with {self.enchantment}", self.player) for item in items]
        return [delivery(item, self.player) for item in facts.rules.members(self.item)]

    def stock(self, facts: Facts) -> dict[str, int]:
        return held(facts, self.item)

    def _due(self, facts: Facts) -> int:
        return load(facts, self.item, self.count - tallied(facts, "delivered", self._keys(facts)))

    def read(self, facts: Facts) -> Reading:
        return read_deeds(facts, "delivered", self._keys(facts), self.count, f"{self.item} given to {self.player}")

    def describe(self) -> str:
        return f"{self.player} has picked up {self.count} {self.item}"

    def title(self) -> str:
        return f"Give {self.player} {self.count} {self.item}"

    def demand(self, facts: Facts) -> Demand:
        return Demand(spend={self.item: due}) if (due := self._due(facts)) and not self.enchantment else Demand()

    def suggest(self, facts: Facts) -> Action:
        count, enchantment = self._due(facts), self.enchantment
        return Give.model_construct(player=self.player, item=self.item, count=count, enchantment=enchantment)


class InChest(Sited, Countable):
    """A chest holds that many, or the bot put them in or took them out."""

    type = "container"

    item: ItemName
    count: Count = 1
    mode: Literal["holds", "put", "take"] = "holds"
    recounts: SkipJsonSchema[bool | None] = None  # what the bot remembers of a chest counts only after a new look

    def chests(self, facts: Facts) -> list[Pos]:
        """Those that are meant; and for putting in, those that take what they have no room for."""
        meant = self._meant(facts)
        more = overflow_of(facts.blocks, facts.memory, meant[0]) if meant and self.mode == "put" else []
        return list(dict.fromkeys([*meant, *more]))

    def _meant(self, facts: Facts) -> list[Pos]:
        """All those by a place. With none named, the nearest and then the bot's own."""
        if (site := self._site(facts)) is None:
            return []
        if self.position:
            return whole_chests(facts.blocks, [site]) if _may_be_a_chest(facts, site) else []
        if self.place:
            return chests_by(facts.blocks, facts.memory, site)
        own = [at for at in facts.memory.allowed_chests if _may_be_a_chest(facts, at)]
        own = sorted((at for at in own if math.dist(at, site) <= CHEST_RANGE), key=lambda at: (math.dist(at, site), at))
        nearest = chests_by(facts.blocks, facts.memory, site, CLOSE_BY)[:1]
        return whole_chests(facts.blocks, [*nearest, *own])[:MAX_CHESTS]

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        """With none named: the chest by the speaker; or, with none about, the bot's own rather than a new one."""
        if self.mode == "holds" and self.recounts is None:
            return self.model_copy(update={"recounts": True}).taken_up(facts, body)
        if self.place or self.position:
            return self
        memory, usual = facts.memory, self.chests(facts)
        theirs = chests_by(facts.blocks, memory, facts.speaker) if facts.speaker else []
        if facts.speaker and self.mode != "holds" and _are_as_near(theirs[:2], facts.speaker):
            one, other = (" ".join(map(str, at)) for at in theirs[:2])
            raise Blocked(f'two chests are as near to you. Stand by one, or say "the chest at {one}" or "at {other}"')
        known = (at for at in memory.allowed_chests | memory.chests.keys() if _may_be_a_chest(facts, at))
        meant = (
            theirs
            or usual
            or sorted(known, key=lambda at: (at not in memory.allowed_chests, math.dist(at, facts.origin), at))
        )
        if meant[:1] == usual[:1]:
            return self
        if not theirs and (far := math.dist(meant[0], facts.origin)) > TOO_FAR:
            there = " ".join(map(str, meant[0]))
            raise Blocked(
                f'my chest is {far:.0f} blocks away. Say "the chest at {there}" if you mean it, or "place a chest"'
            )
        return self.model_copy(update={"position": list(meant[0])})

    def instruct(self, action: Action, facts: Facts) -> Action:
        is_one_chest = self.mode == "holds" and self.position
        return action.spilling() if isinstance(action, UseChest) and not is_one_chest else action

    def _emptied(self, facts: Facts) -> list[Pos]:
        """Those whose contents a portion counts: all by a place, or else the one."""
        return self.chests(facts)[: None if self.place else 1]

    def _not_looked_in(self, facts: Facts) -> list[Pos]:
        return [at for at in self._emptied(facts) if tallied(facts, "deeds", [f"opened>{at}"]) <= 0]

    def stock(self, facts: Facts) -> dict[str, int] | None:
        if self.mode != "take":
            return held(facts, self.item)
        if not self._is_in_sight(facts) or self._not_looked_in(facts):
            return None
        if not (chests := self._emptied(facts)):
            raise Blocked("I see no chest there. Stand by it and tell me again")
        return among(sum((Counter(facts.memory.chests.get(at, {})) for at in chests), Counter()), self.item, facts)

    def look(self, facts: Facts) -> Action | None:
        looks = (UseChest.model_construct(mode="look", position=list(at)) for at in self._not_looked_in(facts))
        return self._way_there(facts) or next(looks, None)

    def lot(self, name: str, count: int, facts: Facts) -> Tracker:
        one = {"position": list(self._emptied(facts)[0])} if self.mode == "take" and not self.place else {}
        return self.model_copy(update={"item": name, "count": count, **one})

    def none_there(self, facts: Facts) -> str:
        if self.mode != "take":
            return super().none_there(facts)
        return (
            f"the chest at {self._emptied(facts)[0]} {'is empty' if self.item == EVERYTHING else f'has no {self.item}'}"
        )

    def lends(self, facts: Facts) -> list[Pos]:
        return self.chests(facts) if self.mode == "take" else []

    def yields(self, facts: Facts) -> dict[str, int]:
        return {facts.rules.members(self.item)[0]: self.count} if self.mode == "take" else {}

    def _inside(self, facts: Facts, chests: list[Pos]) -> int:
        return sum(facts.rules.count(facts.memory.chests.get(at, {}), self.item) for at in chests)

    def _moves(self, facts: Facts, way: str) -> list[str]:
        return [f"{way}>{item}" for item in facts.rules.members(self.item)]

    def _have(self, facts: Facts) -> int:
        if self.mode == "take":
            return tallied(facts, "deeds", self._moves(facts, "take"))
        unopened = self._unopened(facts)
        inside = self._inside(facts, [at for at in self.chests(facts) if at not in unopened])
        put, taken = (tallied(facts, "deeds", self._moves(facts, way)) for way in ("put", "take"))
        return inside if self.mode == "holds" else min(inside, put - max(taken, 0))

    @property
    def _chest(self) -> str:
        if self.position:
            return f"the chest at {Pos(*self.position)}"
        return f"the {self.place} chest" if self.place else "the chest"

    @property
    def _words(self) -> str:
        how = {"holds": "in", "put": "put in", "take": "taken from"}[self.mode]
        return f"{self.item} {how} {self._chest}"

    def read(self, facts: Facts) -> Reading:
        claims = claim(facts, "deeds", self._moves(facts, self.mode), self.count)
        return Reading.counted(self._have(facts), self.count, self._words, claims)

    def describe(self) -> str:
        return f"{self.count} {self._words}"

    def title(self) -> str:
        verb, way = ("Take", "from") if self.mode == "take" else ("Put", "in")
        return f"{verb} {self.count} {self.item} {way} {self._chest}"

    def demand(self, facts: Facts) -> Demand:
        due = load(facts, self.item, self.count - max(self._have(facts), 0))  # below 0 after an earlier step's take
        if self.mode == "take" or not due or self._unopened(facts) or self._site(facts) is None:
            return Demand()
        demand = Demand(spend={self.item: due}, leave=frozenset(facts.rules.members(self.item)))
        needs_chest = self._is_in_sight(facts) and not self.chests(facts)
        return demand + Demand(spend={STATIONS.storage: 1}) if needs_chest else demand

    def _unopened(self, facts: Facts) -> list[Pos]:
        """Those that may hold enough already."""
        if self.mode != "holds":
            return []
        chests, known = self.chests(facts), facts.memory.chests
        doubted = [at for at in chests if self.recounts and (self._inside(facts, [at]) or at == chests[0])]
        stale = [at for at in doubted if tallied(facts, "deeds", [f"opened>{at}"]) <= 0]
        return [at for at in chests if at not in known or at in stale]

    def suggest(self, facts: Facts) -> Action:
        if way := self._way_there(facts):
            return way
        if unopened := self._unopened(facts):
            return UseChest.model_construct(mode="look", position=list(unopened[0]))
        chests, taking = self.chests(facts), self.mode == "take"
        if self.position and not chests and not taking:
            return PlaceBlock.model_construct(item=STATIONS.storage, position=self.position)
        if not (chests or taking or self.place) and math.dist(facts.origin[::2], facts.seen.cell[::2]) > CLOSE_BY:
            return Move.model_construct(position=list(facts.origin))
        if taking:
            chests.sort(key=lambda at: at in facts.memory.chests and not self._inside(facts, [at]))
        return UseChest.model_construct(
            mode="take" if taking else "put",
            item=self.item,
            count=load(facts, self.item, self.count - self._have(facts)),
            position=list(chests[0]) if chests and not self.place else None,
            place=self.place,
        )


def _are_as_near(chests: list[Pos], speaker: Pos) -> bool:
    """Two that stand together are one store."""
    if len(chests) < 2 or math.dist(*chests) <= BESIDE:
        return False
    return math.isclose(math.dist(chests[0], speaker), math.dist(chests[1], speaker))


def _may_be_a_chest(facts: Facts, at: Pos) -> bool:
    return facts.blocks.name(at) in (*STATIONS.containers, None)


def load(facts: Facts, item: str, left: int) -> int:
    stack = min((facts.rules.items[name].stack_size for name in facts.rules.members(item)), default=1)
    return max(min(left, LOAD * stack), 0)
