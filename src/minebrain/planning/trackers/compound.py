"""Trackers made of other trackers, and the one that only a person can satisfy."""

import operator
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice, product
from typing import Annotated, Any

from pydantic import Field, PlainSerializer, PlainValidator, ValidationInfo, WithJsonSchema

from minebrain.actions.base import Action
from minebrain.body import Body
from minebrain.errors import BadInput
from minebrain.planning.plan import Blocked
from minebrain.planning.tracker import Demand, Facts, Reading, Tracker
from minebrain.solver import Situation, find_route

MAX_DEPTH = 4
MAX_PARTS = 20  # of an order in words
MAX_HELD = 256  # trackers in one compound
CONFIRMED = "confirmed"
# Stands for a tracker in a class's schema until the whole set is known.
ANY_TRACKER = {"$comment": "tracker"}


def _read_part(data: Any, info: ValidationInfo) -> Tracker:
    if isinstance(data, Tracker):
        return data
    context = info.context or {}
    if (depth := context.get("depth", 1)) >= MAX_DEPTH:
        raise BadInput(f"trackers may be nested {MAX_DEPTH} deep at most")
    buildings = context.setdefault("buildings", {})  # all the parts share one limit on them
    part: Tracker = context["registry"].read(
        data, context["rules"], depth=depth + 1, buildings=buildings, stored=context.get("stored")
    )
    return part


Part = Annotated[
    Tracker, PlainValidator(_read_part), PlainSerializer(lambda part: part.to_json()), WithJsonSchema(ANY_TRACKER)
]


class Compound(Tracker):
    # Each misspelt name costs a search for the nearest, so reading stops at the first fault.
    of: list[Part] = Field(min_length=1, max_length=MAX_HELD, fail_fast=True)

    def _readings(self, facts: Facts) -> Iterator[tuple[Tracker, Facts, Reading]]:
        """Each part with the facts that it sees: what one part claims is gone for the next."""
        tally = Counter(facts.tally)
        for index, part in enumerate(self.of):
            own = replace(facts, tally=dict(tally), path=f"{facts.path}/{index}")
            reading = part.read(own)
            tally.subtract(reading.claims)
            yield part, own, reading

    def accounts(self, facts: Facts) -> Iterator[tuple[Tracker, Facts]]:
        return (account for part, own, _ in self._readings(facts) for account in part.accounts(own))

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        """Of a sequence, only as far as it has come. What goes with a building waits until that stands."""
        readings = list(self._readings(facts))
        waits = any(part.type == "structure" and not reading.done for part, _, reading in readings)
        begun = [
            part if reading.done or (waits and part.type != "structure") else part.taken_up(own, body)
            for part, own, reading in readings
        ]
        return self._with([*begun, *self.of[len(begun) :]])

    def _with(self, parts: list[Tracker]) -> Tracker:
        return self if all(map(operator.is_, parts, self.of)) else self.model_copy(update={"of": parts})

    def dimension(self, facts: Facts) -> str | None:
        open_parts = ((part, own) for part, own, reading in self._readings(facts) if not reading.done)
        return next(filter(None, (part.dimension(own) for part, own in open_parts)), None)

    def leaves(self) -> Iterator[Tracker]:
        return (leaf for part in self.of for leaf in part.leaves())

    def flaw(self, facts: Facts) -> str | None:
        return next(filter(None, (part.flaw(facts) for part in self.of)), None)


class AllOf(Compound):
    """All hold at once."""

    type = "all"

    def read(self, facts: Facts) -> Reading:
        return _together([reading for *_, reading in self._readings(facts)])

    def describe(self) -> str:
        return " and ".join(part.describe() for part in self.of)

    def demand(self, facts: Facts) -> Demand:
        return sum((part.demand(own) for part, own, _ in self._readings(facts)), Demand())

    def suggest(self, facts: Facts) -> Action | dict[str, Any] | None:
        suggestions = (part.suggest(own) for part, own, reading in self._readings(facts) if not reading.done)
        return next(filter(None, suggestions), None)

    def instruct(self, action: Action, facts: Facts) -> Action:
        for part, own, reading in self._readings(facts):
            action = action if reading.done else part.instruct(action, own)
        return action

    def parts(self) -> Iterator[Tracker]:
        return (leaf for part in self.of for leaf in part.parts())


class InOrder(AllOf):
    """Each holds in turn."""

    type = "sequence"

    def _readings(self, facts: Facts) -> Iterator[tuple[Tracker, Facts, Reading]]:
        for part, own, reading in super()._readings(facts):
            if reading.done or own.path in facts.marks:
                yield part, own, replace(reading, done=True, progress=1, marks=reading.marks | {own.path})
            else:
                yield part, own, reading
                return

    def read(self, facts: Facts) -> Reading:
        readings = [reading for *_, reading in self._readings(facts)]
        progress = sum(reading.progress for reading in readings) / len(self.of)
        detail = f"step {len(readings)} of {len(self.of)}: {readings[-1].detail}"
        return replace(_together(readings), progress=progress, detail=detail)

    def describe(self) -> str:
        return ", then ".join(part.describe() for part in self.of)

    def demand(self, facts: Facts) -> Demand:
        *_, (part, own, reading) = self._readings(facts)
        return Demand() if reading.done else part.demand(own)

    def stages(self, facts: Facts) -> list[Tracker]:
        reached = sum(reading.done for *_, reading in self._readings(facts))
        return [stage for part in self.of[reached:] for stage in part.stages(facts)]


class AnyOf(Compound):
    """One holds."""

    type = "any"

    def _options(self, facts: Facts) -> list[tuple[Tracker, Facts, Reading]]:
        seen = [(part, replace(facts, path=f"{facts.path}/{index}")) for index, part in enumerate(self.of)]
        return [(part, own, part.read(own)) for part, own in seen]

    def _best(self, facts: Facts) -> tuple[Tracker, Facts, Reading]:
        """The option that has come furthest; among equals the first that the rules can reach."""

        def rank(option: tuple[Tracker, Facts, Reading]) -> tuple[bool, bool, float]:
            part, own, reading = option
            return reading.done, reading.done or _within_reach(part, own), reading.progress

        return max(self._options(facts), key=rank)

    def read(self, facts: Facts) -> Reading:
        readings = [reading for *_, reading in self._options(facts)]
        best = max(readings, key=lambda reading: (reading.done, reading.progress))
        return replace(best, marks=_together(readings).marks)

    def accounts(self, facts: Facts) -> Iterator[tuple[Tracker, Facts]]:
        part, own, _ = max(self._options(facts), key=lambda option: (option[2].done, option[2].progress))
        return part.accounts(own)

    def taken_up(self, facts: Facts, body: Body) -> Tracker:
        """Options that are not there are dropped."""
        parts, blocked = [], None
        for part, own, reading in self._options(facts):
            try:
                parts.append(part if reading.done else part.taken_up(own, body))
            except Blocked as reason:
                blocked = reason
        if blocked and not parts:
            raise blocked
        return self.model_copy(update={"of": parts}) if blocked else self._with(parts)

    def describe(self) -> str:
        return f"either {' or '.join(part.describe() for part in self.of)}"

    def demand(self, facts: Facts) -> Demand:
        part, own, _ = self._best(facts)
        return part.demand(own)

    def suggest(self, facts: Facts) -> Action | dict[str, Any] | None:
        part, own, _ = self._best(facts)
        return part.suggest(own)

    def instruct(self, action: Action, facts: Facts) -> Action:
        part, own, _ = self._best(facts)
        return part.instruct(action, own)

    def stages(self, facts: Facts) -> list[Tracker]:
        part, own, _ = self._best(facts)
        return part.stages(own)

    def flaw(self, facts: Facts) -> str | None:
        return super().flaw(facts) if all(part.flaw(facts) for part in self.of) else None


class Confirmed(Tracker):
    """The goal's owner says that it is done; only where no other tracker fits."""

    type = CONFIRMED

    def read(self, facts: Facts) -> Reading:
        done = CONFIRMED in facts.marks
        return Reading(done, float(done), "confirmed" if done else "not yet confirmed by the owner")

    def dimension(self, facts: Facts) -> str | None:
        return None

    def describe(self) -> str:
        return "its owner says so"


def alternatives(tracker: Tracker) -> Iterator[Tracker]:
    """The tracker with one option chosen in each `any`, in each way, up to a limit."""
    if isinstance(tracker, AnyOf):
        yield from islice((way for part in tracker.of for way in alternatives(part)), MAX_PARTS)
    elif isinstance(tracker, Compound):
        for parts in islice(product(*map(alternatives, tracker.of)), MAX_PARTS):
            yield tracker.model_copy(update={"of": list(parts)})
    else:
        yield tracker


def _within_reach(part: Tracker, facts: Facts) -> bool:
    have = facts.seen.inventory
    wanted = part.demand(facts).wanted(facts.rules, have)
    return not part.flaw(facts) and find_route(facts.rules, wanted, Situation(have, mechanics=facts.mechanics)).possible


def _together(readings: list[Reading]) -> Reading:
    return Reading(
        done=all(reading.done for reading in readings),
        progress=sum(reading.progress for reading in readings) / len(readings),
        detail=", ".join(reading.detail for reading in readings),
        claims=sum((Counter(reading.claims) for reading in readings), Counter()),
        marks=frozenset().union(*(reading.marks for reading in readings)),
    )
