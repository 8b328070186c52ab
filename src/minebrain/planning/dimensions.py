"""An order belongs to a dimension. While the bot is in another, the order's own is out of its sight."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from minebrain.body import Body
from minebrain.planning.tracker import Facts
from minebrain.rules.knowledge import OVERWORLD
from minebrain.world import Blocks, Pos, Section, SectionKey


class NothingLoaded(Blocks):
    def __init__(self, like: Blocks) -> None:
        self.rules, self.min_y, self.max_y = (
            like.rules,
            min(like.min_y, OVERWORLD.heights.start),
            OVERWORLD.heights.stop - 1,
        )

    def section(self, key: SectionKey) -> Section | None:
        return None

    def sections_with(self, ids: Collection[int], centre: Pos, radius: int) -> Iterable[SectionKey]:
        return ()

    def biome(self, at: Pos) -> str | None:
        return None


def from_afar(facts: Facts, body: Body) -> Facts:
    """So that no block, chest or place of one dimension is taken for that of another."""
    if not facts.abroad:
        return facts
    seen = replace(facts.seen, entities=())
    return replace(facts, seen=seen, blocks=NothingLoaded(body.blocks), memory=body.memory.of(facts.dimension))
