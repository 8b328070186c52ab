"""A whole bench: every task on every seed for each side, under one model budget."""

from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from minebrain.bench import results
from minebrain.bench.budget import SHARED_LIMITS, SharedBudget
from minebrain.bench.episode import Episode, Record
from minebrain.bench.side import Side, digest
from minebrain.bench.suite import Suite
from minebrain.errors import BadInput
from minebrain.llm import Limits

MAX_EPISODES = 500_000
SEEDS = range(-(2**63), 2**63)

Runner = Callable[[Sequence[Episode], SharedBudget], Generator[Record, None, None]]  # processes, or a cluster


class Campaign:
    """Bad input is refused when it is made."""

    def __init__(self, suite: Suite, sides: Sequence[Side], seeds: range, out: Path | None = None) -> None:
        if seeds[0] not in SEEDS or seeds[-1] not in SEEDS:
            raise BadInput("A seed must fit in 64 bits. Give a smaller --first-seed.")
        if (count := len(suite.tasks) * len(seeds) * len(sides)) > MAX_EPISODES:
            raise BadInput(f"That makes {count:,} episodes, and the limit is {MAX_EPISODES:,}. Use fewer seeds.")
        self.suite, self.seeds, self.out = suite, seeds, out
        shared = _shared_limits(sides)
        self.limits = Limits(**shared)
        self.sides = [_with_limits(side, shared) for side in sides]
        self.budget = SharedBudget(self.limits)
        self.other_version: str | None = None  # that wrote `out`, to which nothing can then be added
        self._settings = self._gather_settings()
        self._records: dict[tuple[str, str, int], Record] = {}
        # Seed by seed, sides in turn: a budget that runs out then cuts all groups and both sides alike.
        self.episodes = [
            Episode(side, task, seed, self._run_dir(side, results.folder_name(number, task.id), seed))
            for seed in seeds
            for number, task in enumerate(suite.tasks.values(), start=1)
            for side in self.sides
        ]

    @property
    def records(self) -> list[Record]:
        """Those so far, in the order of the episodes."""
        return [self._records[episode.key] for episode in self.episodes if episode.key in self._records]

    def play(self, runner: Runner) -> Generator[Record, None, None]:
        """Each episode's record: first those that `out` holds already, then the others as they end."""
        with ExitStack() as stack:
            kept = stack.enter_context(results.opened(self.out, self._settings)) if self.out else None
            if kept:
                self.budget = SharedBudget(self.limits, kept.spent, kept.save_spent)
                self._records = {_key(record): record for record in kept.records}
                if kept.other_version:
                    self._keep_to_what_was_played(kept.other_version)
                yield from self.records
            if self.other_version:
                return
            if waiting := [episode for episode in self.episodes if episode.key not in self._records]:
                for record in stack.enter_context(closing(runner(waiting, self.budget))):
                    self._records[_key(record)] = record
                    if kept:
                        kept.add(record)
                    yield record

    def _keep_to_what_was_played(self, version: str) -> None:
        """A comparison counts a task and seed only where both sides played it."""
        stored, self.other_version = self._records, version
        self._records = {
            key: record for key, record in stored.items() if all((side.name, *key[1:]) in stored for side in self.sides)
        }
        if not (seeds := [record["seed"] for record in self.records]):
            raise BadInput(f"{self.out} is from {version}, and holds none of these episodes. Name another with --out.")
        self.seeds = range(seeds[0], seeds[-1] + 1)

    def _gather_settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = {
            "the suite": digest(task.fingerprint for task in self.suite.tasks.values()),
            "the configs' names": [side.name for side in self.sides],
        }
        for side, whose in zip(self.sides, ("", " of --compare"), strict=False):
            settings |= {key + whose: value for key, value in side.settings().items()}
        return settings

    def _run_dir(self, side: Side, task: str, seed: int) -> Path | None:
        ending = f"-{'ab'[self.sides.index(side)]}" if len(self.sides) > 1 else ""
        return self.out and self.out / "runs" / task / f"seed-{seed}{ending}"


def _key(record: Record) -> tuple[str, str, int]:
    return record["config"], record["id"], record["seed"]


def _shared_limits(sides: Sequence[Side]) -> dict[str, Any]:
    """Where both configs set a limit, the lower one holds."""
    given = [side.config.budget.model_dump(exclude_unset=True) for side in sides]
    return {name: min(values) for name in SHARED_LIMITS if (values := [each[name] for each in given if name in each])}


def _with_limits(side: Side, limits: dict[str, Any]) -> Side:
    return replace(side, config=side.config.model_copy(update={"budget": side.config.budget.model_copy(update=limits)}))
