"""What a tracker is: a pure reading of the game that says how far a task has come."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from minebrain.actions.base import Action
from minebrain.body import Body, Memory
from minebrain.body.reservations import Permit
from minebrain.rules import Rules
from minebrain.solver import WaySource
from minebrain.world import Blocks, Observation, Pos


@dataclass(frozen=True, slots=True)
class Facts:
    """All that a tracker may read."""

    rules: Rules
    seen: Observation
    blocks: Blocks
    memory: Memory
    origin: Pos  # where the bot stood when it took up the goal
    # What was done since the plan began and is not yet credited to a task, as "gained:oak_log" or "kills:cow".
    tally: Mapping[str, int] = field(default_factory=dict)
    credit: Mapping[str, int] = field(default_factory=dict)  # items already made into what the plan calls for
    marks: frozenset[str] = frozenset()  # the parts of sequences that were reached, and the owner's yes
    path: str = ""  # where in a compound tracker the reading is
    mechanics: tuple[WaySource, ...] = ()  # for asking the solver
    speaker: Pos | None = None  # where whoever gave the order stood, if the bot could see them
    dimension: str = "overworld"  # that the order belongs to

    @property
    def abroad(self) -> bool:
        return self.seen.dimension != self.dimension

    def where_is(self, player: str) -> Pos | None:
        players = (entity for entity in self.seen.entities if entity.kind == "player")
        return next((e.position.cell for e in players if (e.name or "").casefold() == player.casefold()), None)


@dataclass(frozen=True, slots=True)
class Reading:
    done: bool
    progress: float  # 0 to 1
    detail: str  # such as "6/10 oak_log"
    claims: Mapping[str, int] = field(default_factory=dict)  # the part of the tally that it rests on
    marks: frozenset[str] = frozenset()

    @classmethod
    def counted(cls, have: int, need: int, what: str, claims: Mapping[str, int] | None = None) -> "Reading":
        have = min(max(have, 0), need)
        return cls(have >= need, have / need, f"{have}/{need} {what}", claims or {})


@dataclass(frozen=True, slots=True)
class Demand:
    """The items, or tags, that stand between now and a tracker being done."""

    hold: Mapping[str, int] = field(default_factory=dict)  # in all
    gain: Mapping[str, int] = field(default_factory=dict)  # beyond what is held
    spend: Mapping[str, int] = field(default_factory=dict)  # held first, then placed or handed over
    leave: frozenset[str] = frozenset()  # items that are meant for a chest, and so must not come out of one
    stations: frozenset[str] = frozenset()  # to be held, unless they stand close by
    fuel_ticks: int = 0
    dimension: str | None = None  # where the bot must be once it has them
    armed: bool = False  # it goes there to fight
    enchants: frozenset[tuple[str, str]] = frozenset()  # each tool with the enchantment that it has afterwards

    def __add__(self, other: "Demand") -> "Demand":
        return Demand(
            Counter(self.hold) | Counter(other.hold),
            Counter(self.gain) + Counter(other.gain),
            Counter(self.spend) + Counter(other.spend),
            self.leave | other.leave,
            self.stations | other.stations,
            self.fuel_ticks + other.fuel_ticks,
            self.dimension or other.dimension,
            self.armed or other.armed,
            self.enchants | other.enchants,
        )

    def wanted(self, rules: Rules, have: Mapping[str, int]) -> dict[str, int]:
        """What the solver is asked for."""
        gained = Counter({item: rules.count(have, item) + count for item, count in self.gain.items() if count > 0})
        return dict((Counter(self.hold) | gained) + Counter(self.spend))

    def items(self, rules: Rules) -> frozenset[str]:
        return frozenset(item for name in (*self.hold, *self.gain, *self.spend) for item in rules.members(name))


class Tracker(BaseModel):
    """Subclass this with a `type`, fields, a one-line docstring and `read`. The other methods are optional."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    type: ClassVar[str]

    @abstractmethod
    def read(self, facts: Facts) -> Reading:
        """How far it has come. This must change nothing."""

    def describe(self) -> str:
        """The words after "Done when:"."""
        arguments = ", ".join(f"{name} {value}" for name, value in self.to_json().items() if name != "type")
        return f"{self.type}: {arguments}"

    def title(self) -> str:
        """The name of a task that the solver makes for it."""
        words = self.describe()
        return words[:1].upper() + words[1:]

    def taken_up(self, facts: Facts, body: Body) -> "Tracker":
        """Itself, with the amounts and places that depend on the moment fixed. It is asked each turn, and only looks.

        Raises Blocked if the thing that it is about is not there.
        """
        return self

    def dimension(self, facts: Facts) -> str | None:
        """Where it is done: with the place or player that it names, or else where it was ordered. None is anywhere."""
        where, player = getattr(self, "where", None), getattr(self, "player", None)
        place = getattr(self, "place", None) or (where and not getattr(where, "box", True) and where.name.lower())
        if isinstance(player, str) and not facts.where_is(player) and (seen := facts.memory.last_saw(player)):
            return seen.dimension
        saved = facts.memory.locate(place) if isinstance(place, str) else None
        return saved.dimension if saved else facts.dimension

    def demand(self, facts: Facts) -> Demand:
        return Demand()

    def suggest(self, facts: Facts) -> Action | dict[str, Any] | None:
        """An action that brings it closer once its demand is met, if the rules know one."""
        return None

    def instruct(self, action: Action, facts: Facts) -> Action:
        """The action that was chosen for this task, with whatever it must know of the task."""
        return action

    def yields(self, facts: Facts) -> Mapping[str, int]:
        """The items that doing it brings along, for the plan check to count on."""
        return {}

    def lends(self, facts: Facts) -> list[Pos]:
        """The chests that it says to take from. Only a goal's word allows that, never a task's."""
        return []

    def permits(self, facts: Facts) -> list[Permit]:
        """What it names to be broken or killed, although it may be someone's. Only an owner's goal is asked."""
        return []

    def flaw(self, facts: Facts) -> str | None:
        """Why it can never be done, where that is certain."""
        return None

    def parts(self) -> Iterator["Tracker"]:
        """The trackers that must each be done."""
        yield self

    def leaves(self) -> Iterator["Tracker"]:
        """Every simple tracker in it, alternatives included."""
        yield self

    def accounts(self, facts: Facts) -> Iterator[tuple["Tracker", Facts]]:
        """Each simple tracker that has been begun, with the facts that are left for it."""
        yield self, facts

    def stages(self, facts: Facts) -> list["Tracker"]:
        """The trackers that are still to be done one after another."""
        return [self]

    def to_json(self) -> dict[str, Any]:
        return {"type": self.type, **self.model_dump(mode="json", exclude_none=True)}


def tallied(facts: Facts, page: str, names: Iterable[str]) -> int:
    return sum(facts.tally.get(f"{page}:{name}", 0) for name in names)


def claim(facts: Facts, page: str, names: Iterable[str], count: int) -> dict[str, int]:
    """Up to `count` entries of the tally, for a reading to rest on."""
    claims = {}
    for key in (f"{page}:{name}" for name in names):
        if (taken := min(facts.tally.get(key, 0), count)) > 0:
            claims[key] = taken
            count -= taken
    return claims


def read_deeds(facts: Facts, page: str, names: Collection[str], need: int, what: str) -> Reading:
    """Count deeds of one kind towards `need`, claiming them so that no other task counts them too."""
    return Reading.counted(tallied(facts, page, names), need, what, claim(facts, page, names, need))
