"""Changing a block with a right click: stripping logs, scraping copper, carving pumpkins and wetting dirt."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar

from minebrain.mechanics.base import Mechanic
from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, REWORKING, Pattern
from minebrain.rules.reworking import AXE, clicks
from minebrain.solver import Needs, Step, Way

if TYPE_CHECKING:
    from minebrain.body import Body

STROKE_SECONDS = 1


class Reworking(Mechanic):
    """Put a held block down, click it and take it up again. One that stands is left alone: changed, it looks built."""

    by: ClassVar[str]  # a kind of tool, or an item that is used up
    done: ClassVar[str]  # its verb, in the past
    makes: ClassVar[Pattern] = Pattern(["*"])

    def ways(self, rules: Rules, item: str) -> Iterator[Way]:
        for block in self._inputs(rules, item):
            if self.by in rules.items and not rules.items[self.by].durability:
                yield Way(needs=Needs(items={block: 1, self.by: 1}), cost=STROKE_SECONDS)
            else:  # the tool may cut it loose again too, which makes two strokes
                yield Way(needs=Needs(items={block: 1}, tool=self.by), mean=0.5, cost=STROKE_SECONDS)

    def describe(self, step: Step) -> str:
        return f"{self.kind.capitalize()} {step.count} {next(item for item in step.uses if item != self.by)}"

    def make(self, body: Body, item: str, count: int) -> str:
        from minebrain.skills.handiwork.reworking import rework

        inputs = self._inputs(body.rules, item)
        block = next((name for name in inputs if name in body.seen.carried), inputs[0])
        rework(body, block, self.by if self.by in body.rules.items else f"#{self.by}s", item, count)
        return f"{self.done} {count} {block}"

    def _inputs(self, rules: Rules, item: str) -> list[str]:
        return _inputs_by(rules, self.by).get(item, []) if item in self.makes else []


class Stripping(Reworking):
    kind, done, by, makes = "strip", "stripped", AXE, Pattern([f"{REWORKING.stripped}*"])


class Scraping(Reworking):
    """Wax or a stage of patina comes off."""

    kind, done, by, makes = "scrape", "scraped", AXE, REWORKING.copper.metal


class Carving(Reworking):
    kind, done, by = "carve", "carved", ITEMS.shears


class Wetting(Reworking):
    kind, done, by = "wet", "wetted", REWORKING.bottle.full


@lru_cache(maxsize=16)
def _inputs_by(rules: Rules, by: str) -> dict[str, list[str]]:
    inputs = defaultdict(list)
    for block, possible in clicks(rules).items():
        for click in possible:
            if click.by == by and block in rules.items:
                inputs[click.makes].append(block)
    return dict(inputs)
