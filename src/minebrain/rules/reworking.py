"""What a block turns into where it stands: at a right click, or with time."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache

from minebrain.rules.knowledge import BLOCKS, HOURS, REWORKING
from minebrain.rules.knowledge.reworking import BlockClick
from minebrain.rules.rulebook import Rules

AXE = "axe"
_TICKS_A_SECOND = 20
_COPPER, _CORAL = REWORKING.copper, REWORKING.coral


def click_on(rules: Rules, block: str, held: str | None) -> BlockClick | None:
    """What the held item does to the block, if it makes another of it."""
    item = rules.items.get(held or "")
    by = item.tool.kind if item and item.tool else held
    return next((click for click in clicks(rules).get(block, ()) if click.by == by), None)


@lru_cache(maxsize=8)
def clicks(rules: Rules) -> Mapping[str, list[BlockClick]]:
    """By the block that is clicked."""
    found = defaultdict(list)

    def enter(by: str, block: str, makes: str) -> None:
        if block in rules.blocks and makes in rules.blocks:
            found[block].append(BlockClick(by=by, on=(block,), makes=makes))

    for name in rules.blocks:
        enter(AXE, name, REWORKING.stripped + name)
        enter(REWORKING.wax, name, REWORKING.waxed + name)
        enter(AXE, REWORKING.waxed + name, name)
        if name in (stages := patina(rules, name))[1:]:
            enter(AXE, name, stages[stages.index(name) - 1])
    for click in REWORKING.clicks:
        for name in click.on if click.makes in rules.blocks else ():
            found[name].append(click)
    return dict(found)


@lru_cache(maxsize=4096)
def patina(rules: Rules, block: str) -> tuple[str, ...]:
    """All the stages of this kind of copper, the fresh one first. There are none for a block that does not oxidise."""
    if block not in _COPPER.metal:
        return ()
    first, *later = _COPPER.stages
    kind = next((block.removeprefix(stage) for stage in later if block.startswith(stage)), block)
    metal = _COPPER.block.partition("_")[0]
    fresh, kind = (_COPPER.block, metal) if kind in (metal, _COPPER.block) else (first + kind, kind)
    stages = (fresh, *(stage + kind for stage in later))
    return stages if all(stage in rules.blocks for stage in stages) else ()


def dried(rules: Rules, block: str) -> str | None:
    """What coral becomes out of water."""
    return dead if block in _CORAL.living and (dead := _CORAL.dead + block) in rules.blocks else None


def seconds_to_oxidise(block: str, start: int, goal: int) -> float:
    """The mean from one stage to another, for a block that stands by itself."""
    tries = sum(1 if stage else 1 / _COPPER.fresh_odds for stage in range(start, goal))
    tries *= 4 if block in BLOCKS.doors else 1  # each half holds the other back
    return tries / _COPPER.odds / HOURS.random_ticks / _TICKS_A_SECOND
