"""The facts of one turn, measured from when a goal or a plan began."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from minebrain.body import Body, Ledger
from minebrain.planning.dimensions import from_afar
from minebrain.planning.tracker import Facts
from minebrain.world import Pos


@dataclass(frozen=True, slots=True)
class Baseline:
    """What had been done, and what was held, at a beginning."""

    ledger: Ledger
    inventory: Mapping[str, int]
    origin: Pos
    speaker: Pos | None = None
    dimension: str = "overworld"

    @classmethod
    def now(cls, body: Body) -> "Baseline":
        return cls(body.ledger + Ledger(), body.seen.inventory, body.seen.cell, dimension=body.seen.dimension)

    def facts(self, body: Body, claimed: Mapping[str, int] | None = None, marks: frozenset[str] = frozenset()) -> Facts:
        done = body.ledger.since(self.ledger)
        # What was put to use still counts as gained. What was eaten, climbed on, tossed or lost does not.
        gained = _sum((body.seen.inventory, done.get("spent", {})), less=(done.get("recovered", {}), self.inventory))
        # No tracker claims these, so that a later step can still tell what "them" are.
        taken = {key.removeprefix("take>"): n for key, n in done.get("deeds", {}).items() if key.startswith("take>")}
        pages = {**done, "gained": gained, "taken or made": _sum((taken, done.get("crafted", {})))}
        entered = {f"{page}:{name}": count for page, counts in pages.items() for name, count in counts.items()}
        tally = Counter(_sum((entered,), less=(claimed or {},)))
        facts = Facts(
            body.rules,
            body.seen,
            body.blocks,
            body.memory,
            self.origin,
            tally,
            marks=marks,
            mechanics=body.mechanics,
            speaker=self.speaker,
            dimension=self.dimension,
        )
        return from_afar(facts, body)

    def without_use(self, meanwhile: Ledger) -> "Baseline":
        """What another goal stored, gave away or built with is not put to use for this one."""
        theirs = Ledger(used_for=meanwhile.used_for, spent=meanwhile.spent, recovered=meanwhile.recovered)
        return replace(self, ledger=self.ledger + theirs)

    def used_up(self, body: Body) -> Counter[str]:
        """What was crafted with or burnt since, as claims on what was gained."""
        claims = Counter[str]()
        for key, count in (body.ledger.used_for - self.ledger.used_for).items():
            claims[f"gained:{key.partition('>')[0]}"] += count
        return claims

    def moved(self, body: Body) -> "Baseline":
        """For an order that has sent the bot to another dimension: the rest of it is about that one."""
        return replace(self, origin=body.seen.cell, speaker=None, dimension=body.seen.dimension)


def _sum(counts: Sequence[Mapping[str, int]], less: Sequence[Mapping[str, int]] = ()) -> dict[str, int]:
    """Unlike a Counter's arithmetic it keeps what is below one, and it is quick enough for every poll."""
    total = dict(counts[0])
    for sign, parts in ((1, counts[1:]), (-1, less)):
        for part in parts:
            for name, count in part.items():
                total[name] = total.get(name, 0) + sign * count
    return total


def made_into(item: str, called_for: frozenset[str], done: Ledger, held: Mapping[str, int]) -> int:
    """How many of `item` went into things that are called for and are still there, as such or made into more."""

    def share(source: str, through: frozenset[str]) -> float:
        total = 0.0
        for key, used in done.used_for.items():
            ingredient, _, product = key.partition(">")
            if ingredient == source and product in called_for - through and (made := done.crafted[product]):
                left = held.get(product, 0) + share(product, through | {product})
                total += used * min(left / made, 1)
        return total

    return int(share(item, frozenset({item})) + 1e-9)
