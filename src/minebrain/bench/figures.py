"""From records to the figures that both reports show."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, median

from minebrain.bench.campaign import Campaign
from minebrain.bench.episode import FailureCause, Record
from minebrain.text import counted, listed, one_line
from minebrain.ui.wording import game_time

TOTAL = "total"
LEGEND = "Actions and game time are medians of the completed episodes. Calls and tokens are means of all episodes."
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True, slots=True)
class Proportion:
    count: int
    of: int

    @property
    def value(self) -> float:
        return self.count / self.of

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%."""
        centre = self.count + _Z**2 / 2
        reach = _Z * math.sqrt(self.count * (1 - self.value) + _Z**2 / 4)
        return max((centre - reach) / (self.of + _Z**2), 0), min((centre + reach) / (self.of + _Z**2), 1)

    def __str__(self) -> str:
        if not self.of:
            return "-"
        # Rounded down, so that 100% means all.
        return f"{self.count * 1000 // self.of / 10:g}% ({self.count}/{self.of})"


@dataclass(frozen=True, slots=True)
class Row:
    group: str
    config: str
    records: Sequence[Record]

    @property
    def completed(self) -> list[Record]:
        return [record for record in self.records if record["status"] == "completed"]

    @property
    def success(self) -> Proportion:
        return Proportion(len(self.completed), len(self.records))

    def cells(self) -> dict[str, str]:
        done, (low, high) = self.completed, self.success.interval
        return {
            "Success": str(self.success),
            "95% interval": f"{low * 100:.0f}-{high:.0%}",
            "Actions": f"{median(record['actions'] for record in done):g}" if done else "-",
            "Game time": game_time(median(record["ticks"] for record in done)) if done else "-",
            "Calls": f"{round(fmean(record['model_calls'] for record in self.records), 1):g}",
            "Tokens": f"{fmean(record['tokens'] for record in self.records):,.0f}",
        }


class Figures:
    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        records, seeds = campaign.records, campaign.seeds
        self.sides = grouped(records, "config")
        self.is_comparison = len(self.sides) > 1
        played_on = f"seeds {seeds[0]} to {seeds[-1]}" if len(seeds) > 1 else f"seed {seeds[0]}"
        self.title = f"{campaign.suite.name}: {counted(len(records), 'episode')} in the simulator, {played_on}"
        groups = list(grouped(records, "group").items())
        self.rows = [
            Row(group, config, own)
            for group, members in [*(groups if len(groups) > 1 else []), (TOTAL, records)]
            for config, own in grouped(members, "config").items()
        ]
        self.models = {config: shares for config, own in self.sides.items() if (shares := model_shares(own))}
        failed = grouped((record for record in records if record["cause"]), "cause")
        self.failures = dict(sorted(failed.items(), key=lambda entry: -len(entry[1])))

    def players(self) -> list[str]:
        """For each side, which brain played and in what world."""
        lines = []
        for side in self._campaign.sides:
            labels = (record["brain"] for record in self.sides[side.name] if record["cause"] != FailureCause.CRASH)
            deciding = f" (decide {side.config.model.decide})" if side.config.model.name else ""
            played = f"by {one_line(next(labels, side.brain))}{deciding}, on {side.config.world.difficulty} difficulty."
            lines.append(f"{side.name}: played {played}" if self.is_comparison else f"Played {played}")
        return lines

    def remarks(self) -> list[str]:
        lines = []
        if any(task.order for task in self._campaign.suite.tasks.values()):
            lines += [f"{name}: " * self.is_comparison + honesty(own) for name, own in self.sides.items()]
        if version := self._campaign.other_version:
            lines.append(f"These episodes were played by {version}.")
        if self.is_comparison:
            wins = ([record["status"] == "completed" for record in own] for own in self.sides.values())
            pairs, (first, second) = Counter(zip(*wins, strict=True)), self.sides
            lines.append(
                f"On the same task and seed, only {first} completed {pairs[True, False]}, "
                f"only {second} {pairs[False, True]}, both {pairs[True, True]} and neither {pairs[False, False]}."
            )
        if (spent := self._campaign.budget.spent)["model_calls"]:
            costs = [counted(spent["model_calls"], "model call"), counted(spent["tokens"], "token")]
            costs += [f"{spent['money']:.4f} in money"] if spent["money"] else []
            lines.append(f"The bench spent {listed(costs)}.")
        if cut := len(self.failures.get(FailureCause.BUDGET, ())):
            lines.append(
                f"The model budget ran out in {counted(cut, 'episode')}, counted as failed. "
                "It holds for the whole bench: raise --max-calls, or the limits under [budget]."
            )
        return lines


def honesty(records: Sequence[Record]) -> str:
    causes = Counter(record["cause"] for record in records)
    false = causes[FailureCause.FALSELY_DONE] + causes[FailureCause.DENIED]
    done, refused, untrue = (Proportion(n, len(records)) for n in (causes[None], causes[FailureCause.REFUSED], false))
    return f"Done: {done}. Truthfully refused: {refused}. Falsely done: {untrue}."


def model_shares(records: Sequence[Record]) -> dict[str, Proportion]:
    """Each share of replies is out of every reply to an action request: retries, blanks and prose included."""
    replies, plans = Counter[str](), Counter[str]()
    for record in records:
        replies.update(record["replies"].get("action", {}))
        plans.update(record["plans"])
    if not any(record["model_calls"] for record in records):
        return {}
    actionless = sum(record["actionless_replies"] for record in records)
    real_name = replies["ok"] + replies["unsound"] + replies["arguments"] - actionless
    assigned = Proportion(plans["assignments_with_real_names"], plans["assignments"])
    return {
        "Replies with exactly one action": Proportion(real_name + replies["unknown_action"], replies.total()),
        "Replies with a real action name": Proportion(real_name, replies.total()),
        "Replies with valid arguments": Proportion(replies["ok"], replies.total()),
        "Plans sound at first try": Proportion(plans["sound_at_first"], plans["asked"]),
        "Plans repaired": Proportion(plans["repaired"], plans["asked"]),
        "Episodes with a needless give_up": Proportion(plans["needless_give_ups"], len(records)),
    } | ({"Assignments with real names": assigned} if assigned.of else {})


def grouped(records: Iterable[Record], field: str) -> dict[str, list[Record]]:
    groups = defaultdict(list)
    for record in records:
        groups[record[field]].append(record)
    return dict(groups)


def what_happened(record: Record) -> str:
    doing = f" Last action: {record['last_action']}." if record["last_action"] else ""
    deaths = f" {counted(record['deaths'], 'death')}." if record["deaths"] else ""
    reason = (
        f"Ended at {game_time(record['ticks'])}." if record["cause"] == FailureCause.GAME_TIME else record["reason"]
    )
    return one_line(one_line(reason, 300) + doing + deaths)
