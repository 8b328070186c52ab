"""Equipment that a route can do without, and that saves more time than it takes: axes, shovels, more furnaces."""

from collections import Counter

from minebrain.rules import Rules
from minebrain.rules.knowledge import ITEMS, OVERWORLD, STATIONS
from minebrain.solver.route import Route, Situation, Step
from minebrain.solver.terrain import seam_of

MAX_FURNACES = 16
SHARE = 8  # items that one coal smelts; a furnace is given a multiple of it
WOOD_SHARE = 3  # likewise, for two planks
SMELT_TICKS = 200
STONES_IN_A_FURNACE = 8
# Ticks that one more furnace costs: to set it up and take it back, and to dig its stone too.
FURNACE_AT_HAND, FURNACE_TO_DIG = 100, 280

_MAX_TOOLS = 6  # of a kind, carried at once
_A_TOOL, _GETTING_STONE, _AT_A_TABLE = 200, 550, 50  # ticks
_WEAR_MARGIN = 1.2  # a tool also digs what is in the way
_PAYBACK = 2  # the estimates are rough, so a tool must save twice what it costs


def furnaces_that_pay(items: int, ticks_each: int, share: int = SHARE) -> int:
    """How many get so many items done soonest, if each takes so long to provide."""
    shares = -(-items // share)
    return min(range(1, MAX_FURNACES + 1), key=lambda n: -(-shares // n) * share * SMELT_TICKS + n * ticks_each)


def furnaces_for(rules: Rules, route: Route) -> int:
    """Those to dig stone for. Others are made at the time, of the rock that the way to an ore brings."""
    items = max((step.count for step in route.steps if step.station == STATIONS.smelting), default=0)
    if items <= SHARE:
        return 0
    seams = ((step.times, seam_of(rules, step.source)) for step in route.steps if step.source)
    rock = sum(times // seam.vein * seam.gap for times, seam in seams if seam) // 2  # a part of it is no cobblestone
    return furnaces_that_pay(items, FURNACE_TO_DIG) - rock // STONES_IN_A_FURNACE


def tools_that_pay(rules: Rules, route: Route, situation: Situation) -> dict[str, int]:
    """For the blocks that the route breaks by hand."""
    by_kind: dict[str, list[Step]] = {}
    for step in route.steps:
        block = rules.blocks.get(step.source or "")
        if block and block.hardness and not step.tool and (kind := str(block.best_tool)) in ITEMS.hand_tools:
            by_kind.setdefault(kind, []).append(step)
    if not by_kind:
        return {}
    digs_stone = any(step.source == OVERWORLD.rock for step in route.steps)
    has_stone = digs_stone or rules.count(situation.have, "#stone_tool_materials") >= STONES_IN_A_FURNACE
    has_table = any(step.station == STATIONS.crafting for step in route.steps)
    tools = Counter[str]()
    for kind, steps in by_kind.items():
        blocks = sum(step.times for step in steps)
        if not (left := max(blocks - _uses_held(rules, kind, situation), 0)):
            continue
        wooden, stone = ITEMS.hand_tools[kind]
        offers = [_offer(rules, wooden, steps[0], left, _AT_A_TABLE if has_table else _A_TOOL)]
        if OVERWORLD.rock not in situation.avoid:
            offers.append(_offer(rules, stone, steps[0], left, _A_TOOL if has_stone else _GETTING_STONE))
        gain, tool, count = max(offers)
        if gain > 0:
            count += count < _MAX_TOOLS and left < count * rules.items[tool].durability < left * _WEAR_MARGIN
            tools[tool] = situation.have.get(tool, 0) + count
    return dict(tools)


def _uses_held(rules: Rules, kind: str, situation: Situation) -> int:
    held = ((rules.items[item], count) for item, count in situation.have.items() if item in rules.items)
    return sum(
        situation.uses_left.get(item.name, count * item.durability)
        for item, count in held
        if item.tool and item.tool.kind == kind
    )


def _offer(rules: Rules, tool: str, step: Step, blocks: int, first: int) -> tuple[int, str, int]:
    """The ticks that are gained by the best number of this tool, the tool, and that number."""
    assert step.source
    saving = rules.dig_ticks(step.source, None) - rules.dig_ticks(step.source, tool)
    lasts = rules.items[tool].durability
    gain, fewer = max(
        (min(blocks, count * lasts) * saving - _PAYBACK * first - count * _A_TOOL, -count)
        for count in range(1, _MAX_TOOLS + 1)
    )
    return gain, tool, -fewer
