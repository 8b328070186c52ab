"""Making stone tools in the midst of a dig, a few at a time, so that they do not fill the inventory."""

from collections.abc import Callable
from contextlib import suppress

from minebrain.body import Body
from minebrain.body.inventory import uses_left
from minebrain.body.room import room_for, surplus
from minebrain.navigation.trips import depth
from minebrain.rules.knowledge import ITEMS
from minebrain.skills.crafting import craft
from minebrain.skills.stations import has_table
from minebrain.solver.walker import STICKS_IN_A_PICKAXE, STONE_PICKAXE
from minebrain.world import Failure

BATCH = 3
WAY_OUT = 24  # digs
NEXT_VEIN = 48  # digs
LAST_USES = 8
DEEP = 8  # blocks
STONES = 3  # in a pickaxe or an axe
WORTH_A_TOOL = 600  # ticks saved


def renew_tools(body: Body, name: str, to_dig: int, dig_stone: Callable[[int], None]) -> None:
    """Before the next of `to_dig` such blocks is mined, if the makings are at hand."""
    kind = body.rules.blocks[name].best_tool or ""
    with suppress(Failure):
        if kind == "pickaxe" and (short := _uses_short(body, name, to_dig)):
            _make_pickaxes(body, short, dig_stone)
        elif kind in ITEMS.hand_tools and _hand_tool_pays(body, name, tool := ITEMS.hand_tools[kind][1], to_dig):
            craft(body, tool, 1)


def can_renew_pickaxe(body: Body, name: str) -> bool:
    has_sticks = body.seen.carried.get(ITEMS.handle, 0) >= STICKS_IN_A_PICKAXE
    return has_sticks and body.rules.can_harvest(name, STONE_PICKAXE) and has_table(body)


def _uses_short(body: Body, name: str, to_dig: int) -> int:
    """0 until the pickaxes are nearly worn out."""
    rules = body.rules
    uses = {item: left for item, left in uses_left(body).items() if item.endswith("_pickaxe")}
    every, able = sum(uses.values()), sum(left for item, left in uses.items() if rules.can_harvest(name, item))
    if not rules.can_harvest(name, STONE_PICKAXE):  # the better one is saved for the blocks themselves
        is_deep = every and every <= to_dig + WAY_OUT and depth(body, body.seen.cell) >= DEEP
        return NEXT_VEIN if is_deep else 0
    if not every or (every > min(to_dig, NEXT_VEIN) + WAY_OUT and able >= min(to_dig, LAST_USES)):
        return 0
    if depth(body, body.seen.cell) >= DEEP:
        return max(to_dig + WAY_OUT - able, 1)
    return max(to_dig - able, 0) if STONE_PICKAXE in uses else 0


def _make_pickaxes(body: Body, uses: int, dig_stone: Callable[[int], None]) -> None:
    rules = body.rules
    count = min(-(-uses // rules.items[STONE_PICKAXE].durability), BATCH, max(room_for(body, STONE_PICKAXE) - 1, 1))
    if body.seen.carried.get(ITEMS.handle, 0) < STICKS_IN_A_PICKAXE:
        craft(body, ITEMS.handle, STICKS_IN_A_PICKAXE)
    if has_table(body) and (stones := rules.count(body.seen.carried, "#stone_tool_materials")) < STONES:
        dig_stone(STONES * count - stones)
    craft(body, STONE_PICKAXE, count)


def _hand_tool_pays(body: Body, name: str, tool: str, to_dig: int) -> bool:
    """Only out of what the plan can spare, since the work can be done without."""
    rules, items = body.rules, body.rules.items
    saving = to_dig * (rules.dig_ticks(name, None) - rules.dig_ticks(name, tool))
    if saving < WORTH_A_TOOL or surplus(body, ITEMS.handle) < STICKS_IN_A_PICKAXE:
        return False
    kind = rules.blocks[name].best_tool
    is_held = any((facts := items[item].tool) and facts.kind == kind for item in body.seen.carried)
    return not is_held and any(surplus(body, item) >= STONES for item in ITEMS.furnace_stones) and has_table(body)
