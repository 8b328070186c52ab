"""Choosing from what is carried: tools, weapons, and blocks to stand on."""

import math
from collections import Counter
from functools import lru_cache
from operator import itemgetter

from minebrain.body.body import Body
from minebrain.body.reservations import Quarry
from minebrain.rules import Block, Drop, Rules
from minebrain.rules.enchanting.gear import EFFICIENCY, FORTUNE, SILK_TOUCH, UNBREAKING, Enchantments
from minebrain.rules.knowledge import ENCHANTING, ITEMS
from minebrain.world import SLOTS, Cause, Equip, Failure, Stack

SWEEP = 2  # blocks from the mob that is hit
KEPT_RESERVE = 16  # blocks of a kind that the plan needs; only more than these are built with
# What one use of a tool is worth in ticks, by tier. With these, stone digs stone and iron digs deepslate.
WEAR_COST = (0.5, 1.0, 5.5, 7.5, 9.0)
LAST_RESORT = 100  # ticks: the same for a tool that is kept for something else


def hold(body: Body, item: str | None) -> None:
    if body.seen.held != item:
        body.do(Equip(item))


def wield(body: Body, tool: Stack | None) -> None:
    """Hold a copy with the same enchantments, or for None nothing that wears."""
    held = body.seen.equipped.get("hand")
    if tool is None:
        stow_tool(body)
    elif not held or (held.item, held.components.enchantments) != (tool.item, tool.components.enchantments):
        body.do(Equip(tool.item, enchantments=tool.components.enchantments))


def stow_tool(body: Body) -> None:
    """Hold nothing that wears. With every slot taken, the hand cannot be empty."""
    seen, items = body.seen, body.rules.items
    if seen.held and items[seen.held].durability:
        harmless = (item for item in seen.carried if not items[item].durability)
        hold(body, None if len(seen.stacks) < SLOTS else next(harmless, seen.held))


def uses_left(body: Body) -> dict[str, int]:
    """For everyday work, and so none of a tool with Silk Touch."""
    uses: dict[str, int] = {}
    for stack in body.seen.stacks:
        if durability := body.rules.items[stack.item].durability:
            left = durability if stack.uses_left is None else stack.uses_left
            uses[stack.item] = uses.get(stack.item, 0) + left * (not _level(stack, SILK_TOUCH))
    return uses


class Toolbox:
    """The cheapest tool for each block, counting time and wear. It saves the uses that the quarry needs.

    Silk Touch is kept for the drops that take it, and Fortune is taken to whatever it gives more of.
    """

    def __init__(self, body: Body) -> None:
        self._rules = rules = body.rules
        items = rules.items
        tools = {(each.item, each.components.enchantments): each for each in body.seen.stacks if items[each.item].tool}
        self._tools, self._gathering = [tools[key] for key in sorted(tools)], body.reserved.gathering
        quarry = body.reserved.quarry or Quarry()
        self._quarry, still_to_dig, self._spared = quarry.blocks, quarry.left, body.reserved.spared
        self._saved: set[str] = set()
        if self._quarry and not quarry.renewable:
            uses = uses_left(body)
            needed = {tool for name in self._quarry for tool in rules.blocks[name].harvest_tools if tool in uses}
            self._saved = needed if sum(uses[tool] for tool in needed) <= still_to_dig else set()
        self._choices: dict[int, tuple[Stack | None, float]] = {}

    def choose(self, block: Block) -> tuple[Stack | None, float]:
        """The tool, or None for a bare hand, and its cost in ticks."""
        if (choice := self._choices.get(block.id)) is None:
            wanted = block.name in self._quarry
            tools = [None, *(tool for tool in self._tools if wanted or tool.item not in self._saved)]
            if wanted:
                tools = [tool for tool in tools if self._yields(block, tool)] or tools
            if wanted and any(block.name in bonus.blocks for bonus in ENCHANTING.fortune):
                best = max(_level(tool, FORTUNE) for tool in tools)
                tools = [tool for tool in tools if _level(tool, FORTUNE) == best]
            costs = [(tool, self._cost(block, tool)) for tool in tools]
            choice = self._choices[block.id] = min(costs, key=itemgetter(1))
        return choice

    def _yields(self, block: Block, tool: Stack | None) -> bool:
        return any(drop.item in self._gathering for drop in drops_with(self._rules, block.name, tool))

    def _cost(self, block: Block, stack: Stack | None) -> float:
        if stack is None:
            return _cost_of_use(self._rules, block.name, None, (), spared=False)
        enchantments = stack.components.enchantments
        return _cost_of_use(self._rules, block.name, stack.item, enchantments, spared=stack.item in self._spared)


@lru_cache(maxsize=4096)
def _cost_of_use(rules: Rules, block: str, item: str | None, enchantments: Enchantments, *, spared: bool) -> float:
    level, tool = Counter(dict(enchantments)), rules.items[item].tool if item else None
    wear = 0 if tool is None else WEAR_COST[tool.tier] * (4 if tool.kind in ("sword", "shears") else 1)
    wear = LAST_RESORT if spared or level[SILK_TOUCH] else wear / (1 + level[UNBREAKING])
    return rules.dig_ticks(block, item, efficiency=level[EFFICIENCY]) + wear


def _level(tool: Stack | None, enchantment: str) -> int:
    return tool.components.level(enchantment) if tool else 0


def drops_with(rules: Rules, block: str, tool: Stack | None) -> tuple[Drop, ...]:
    return rules.drops(block, tool.item if tool else None, silk=bool(_level(tool, SILK_TOUCH)))


def require_tool(body: Body, name: str) -> None:
    """Fail unless something that is carried gets the block's drop."""
    rules, carried = body.rules, body.seen.carried
    able, gathering = rules.blocks[name].harvest_tools, body.reserved.gathering
    if able and rules.blocks[name].silk_drops and any(drop.item in gathering for drop in rules.blocks[name].drops):
        tools = [stack for stack in body.seen.stacks if stack.item in able]
        if tools and all(_level(tool, SILK_TOUCH) for tool in tools):
            why = f"your {tools[0].item} has Silk Touch, so {name} would stay whole"
            raise Failure(Cause.MISSING_TOOL, f"{why}. Craft another first", tools[0].item)
    if not able or not able.isdisjoint(carried):
        return
    least = min(able, key=lambda item: (_tier(rules, item), item.startswith("golden"), item))
    kind = least.rpartition("_")[2]
    lesser = [item for item in carried if item.endswith(f"_{kind}")]
    have = f"only {max(lesser, key=lambda item: _tier(rules, item))}" if lesser else f"no {kind}"
    raise Failure(Cause.MISSING_TOOL, f"{name} needs {least} or better; you have {have}. Craft one first", least)


def _tier(rules: Rules, item: str) -> int:
    tool = rules.items[item].tool
    return tool.tier if tool else 0


def damage_rate(body: Body, item: str | None) -> float:
    """Damage a tick, given that a mob cannot be hurt more than twice a second."""
    facts = body.rules.items.get(item or "")
    return facts.attack_damage / max(facts.attack_ticks, 10) if facts else 0.1


def best_weapon(body: Body) -> str | None:
    """A sword sweeps, so it is put away while a bot of the crew stands by the nearest mob."""
    seen, items = body.seen, sorted(body.seen.carried)
    if body.team.mates and (mob := next((each for each in seen.entities if each.kind in body.rules.mobs), None)):
        beside = (mate.seen.position for mate in body.team.near if mate.seen)
        if any(math.dist(at, mob.position) < SWEEP for at in beside):
            items = [item for item in items if not item.endswith("_sword")]
    return max([None, *items], key=lambda item: damage_rate(body, item))


def spare(body: Body, item: str) -> int:
    """How many blocks of a kind can be used up without harm to the plan."""
    if item in body.reserved.gathering:
        return 0
    return max(body.seen.carried.get(item, 0) - (KEPT_RESERVE if item in body.reserved.items else 0), 0)


def scaffolding(body: Body) -> dict[str, int]:
    """The spare blocks to stand on, the least valued first."""
    carried = body.seen.carried
    kinds = sorted((item for item in ITEMS.scaffolding if item in carried), key=body.reserved.items.__contains__)
    props = {item: carried[item] for item in sorted(body.reserved.props) if item in carried}
    return {item: count for item in kinds if (count := spare(body, item))} | props


def carried_of(body: Body, name: str) -> list[str]:
    """The carried items that the name or tag stands for, the most plentiful first."""
    carried = body.seen.carried
    if not (items := [item for item in body.rules.members(name) if item in carried]):
        raise Failure(Cause.MISSING_ITEM, f"you have no {name}. Get some first", name)
    return sorted(items, key=lambda item: -carried[item])
