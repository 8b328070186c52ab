"""Where a route takes an enchanted tool that the bot lacks, the getting of that tool goes before it."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace

from minebrain.rules import Rules
from minebrain.solver.route import Route, Situation, Step
from minebrain.solver.ways import WaySource

Finder = Callable[[Rules, Mapping[str, int], Situation], Route]


class ToolEnchanter(WaySource):
    @abstractmethod
    def enchanting(self, rules: Rules, situation: Situation, job: Step) -> tuple[Step, Mapping[str, int]] | None:
        """The step that gives a tool for the job, and all that must be held for it."""


def with_enchanted_tools(rules: Rules, wanted: Mapping[str, int], situation: Situation, find: Finder) -> Route:
    route = find(rules, wanted, situation)
    job = next((step for step in route.steps if step.enchantment and not _is_equipped(rules, situation, step)), None)
    if job is None:
        return route
    enchanters = (each for each in situation.mechanics if isinstance(each, ToolEnchanter))
    if not (found := next(filter(None, (each.enchanting(rules, situation, job) for each in enchanters)), None)):
        return Route(reason=f"{job.item}: it takes {job.enchantment}, which the bot cannot get", after=situation)
    step, supplies = found
    if not (first := find(rules, supplies, situation)).possible:
        return replace(first, reason=f"{job.item} takes {job.enchantment}, and that takes {first.reason}")
    enchanted = situation.enchanted | {(step.item, str(job.enchantment))}
    after = replace(first.after, have=dict(Counter(first.after.have) - Counter(step.uses)), enchanted=enchanted)
    rest = with_enchanted_tools(rules, wanted, after, find)
    return replace(rest, steps=(*first.steps, step, *rest.steps)) if rest.possible else replace(rest, after=situation)


def _is_equipped(rules: Rules, situation: Situation, job: Step) -> bool:
    tools = [tool for tool, enchantment in situation.enchanted if enchantment == job.enchantment]
    return any(job.source not in rules.blocks or rules.can_harvest(str(job.source), tool) for tool in tools)
