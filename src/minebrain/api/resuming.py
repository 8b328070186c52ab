"""Going on with a run, or playing it again, from its journal."""

import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from pydantic import Field

from minebrain.api import factory
from minebrain.api.bot import Bot
from minebrain.api.replaying import Diverged, RecordedInbox, ReplayJournal, ResumedModel, is_story
from minebrain.bot.checkpoint import restore
from minebrain.bot.result import Result
from minebrain.config import Config, overridden
from minebrain.config.loading import validated
from minebrain.errors import BadInput
from minebrain.journal import Event, Journal, read_events
from minebrain.journal.stored import DamagedData, Real, Stored, Whole
from minebrain.llm import Limits, Meter, RecordedModel
from minebrain.sim import SIMULATOR_VERSION
from minebrain.text import one_line, path_from

UNLIMITED = Limits(calls=10**9, tokens=10**15, money=1e12, game_minutes=1e9, wall_minutes=1e9)


class _Event(Stored):
    tick: Whole


class _Started(_Event):
    config: dict[str, Any]


class _Typed(_Event):
    text: str
    look: Whole


class _Spent(Stored):
    model_calls: Whole = 0
    tokens: Whole = 0
    money: Real = 0
    wall_s: Real = 0
    replies: dict[str, dict[str, Whole]] = Field({})


class _Cost(_Event, _Spent):
    pass


class _Ended(_Event):
    result: _Spent
    looks: Whole = 0


_SHAPES: dict[str, type[Stored]] = {
    "run_started": _Started,
    "run_resumed": _Started,
    "typed": _Typed,
    "cost": _Cost,
    "run_ended": _Ended,
}


class Recording:
    """A run's journal, read."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.events = list(read_events(directory))
        if not self.events or self.events[0]["type"] != "run_started":
            raise BadInput(f"The run in {directory} never started. Run it again.")
        self.start = self.events[0]
        with self.reading():
            for number, event in enumerate(self.events, start=1):
                _SHAPES.get(event["type"], _Event).check(event, f"event {number}")
            settings = self.last("run_started", "run_resumed")["config"]
            self.config = validated(settings).coming_from(_folder(self.start["folder"]) / "config")
        if not self.config.world.server and self.start.get("simulator") != SIMULATOR_VERSION:
            raise BadInput(
                f"This run was played in version {self.start.get('simulator')} of the simulator, and this is version "
                f"{SIMULATOR_VERSION}. Install minebrain {self.start.get('minebrain')} for it, or only view it."
            )

    def last(self, *types: str) -> Event:
        return next((event for event in reversed(self.events) if event["type"] in types), {})

    def spent(self) -> dict[str, Any]:
        """The meter's totals when the run stopped."""
        cost = {key: value for key, value in self.last("cost").items() if key not in ("type", "tick")}
        return {**self.last("run_ended").get("result", {}), **cost}

    def model(self) -> RecordedModel:
        return RecordedModel(filter(is_story, self.events))

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except BadInput:
            raise
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            fault = one_line(str(error) if isinstance(error, DamagedData) else repr(error), 200)
            raise BadInput(f"The journal in {self.directory} is damaged ({fault}). Restore it from a copy.") from None


def _folder(written: str) -> Path:
    """A journal may come from another machine, where its folder could be read. A run that needs no file goes on."""
    try:
        return path_from(Path(), written)
    except BadInput:
        return Path(os.devnull)


class Resumption:
    """`journal` can be watched before `run` goes on with the run. Budgets are carried over."""

    def __init__(
        self, directory: Path, settings: Mapping[str, Any], notify: Callable[[str], None], more_minutes: float = 0
    ) -> None:
        self.record = record = Recording(directory)
        budget = record.config.budget
        longer = {f"budget.{name}": getattr(budget, name) + more_minutes for name in ("game_minutes", "wall_minutes")}
        config = overridden(record.config, {**settings, **longer}, environment=False)
        if bool(config.world.server) != bool(record.config.world.server):
            raise BadInput("This run was in the simulator, so it cannot go on on a server. Leave out --server.")
        if config.model.name and record.start.get("brain") == factory.OFFLINE:
            raise BadInput("The offline brain played this run, so it must go on with it. Leave out --model.")
        # What a watcher is not sent again: the simulator plays its events anew.
        self.history = record.events if config.world.server else []
        self.inbox = RecordedInbox(() if config.world.server else record.events)
        if config.world.server:
            self.bot = Bot(config, inbox=self.inbox, notify=notify)
            self.journal = Journal(directory, resume=True)
            return
        live = factory.open_models(config)
        recorded = record.model()
        models = live and (ResumedModel(recorded, live[0]), ResumedModel(recorded, live[1]))
        self.bot = Bot(config, model=models, inbox=self.inbox, notify=notify)
        self.journal = ReplayJournal(record.events, directory)

    def run(self) -> Result:
        with self.journal:
            return self._replay(self.journal) if isinstance(self.journal, ReplayJournal) else self._rejoin()

    def _replay(self, journal: ReplayJournal) -> Result:
        """The simulator's world is got back by playing it again."""
        bot, limits = self.bot, self.bot.meter.limits

        def go_live() -> None:
            bot.meter.carry_on(limits, self.record.spent())
            self._log_resumed()

        bot.meter.limits, journal.caught_up, journal.quiet = UNLIMITED, go_live, True
        with bot.joined(journal):
            bot.begin()
            return bot.play()

    def _rejoin(self) -> Result:
        bot, record = self.bot, self.record
        bot.meter.carry_on(bot.meter.limits, record.spent())
        for event in record.events:
            bot.totals.add(event)
        with bot.joined(self.journal, first_tick=record.events[-1]["tick"]):
            self._log_resumed()
            with record.reading():
                goals = {event["id"]: event for event in record.events if event["type"] == "goal"}
                restore(bot.loop, list(goals.values()), record.last("checkpoint"), bot.repertoire.trackers)
            bot.forget_stored_goals()
            return bot.play()

    def _log_resumed(self) -> None:
        self.inbox.replaying = self.journal.quiet = False
        config = self.bot.config.model_dump(mode="json", exclude_unset=True)
        self.journal.log("run_resumed", config=config, attended=self.inbox.attended)


class _CaughtUp(Exception):
    pass


def replay(run_dir: str | Path, *, run_extensions: bool = False) -> int:
    """Play a simulator run again with no model, and return how many events came again.

    Raises MinebrainError at the first that differs.
    """
    record = Recording(Path(run_dir))
    config = record.config
    if config.world.server:
        raise BadInput("Only a simulator run can be replayed: a server's world is not in the journal. View it instead.")
    if config.extensions and not run_extensions:
        raise BadInput("This run loads Python files as extensions. If you trust them, add --run-extensions.")
    config = Config(**config.model_dump(exclude_unset=True) | {"prompt": {"size": config.prompt.size}})
    journal = ReplayJournal(record.events)
    length = len(journal.ahead)
    had_a_model = record.start.get("brain") != factory.OFFLINE
    bot = Bot(
        config.coming_from(record.config.folder / "config"),
        model=record.model() if had_a_model else None,
        inbox=RecordedInbox(record.events),
    )
    bot.meter = Meter(UNLIMITED)

    def stop() -> None:
        raise _CaughtUp

    journal.caught_up = stop
    try:
        bot.run(journal)
    except _CaughtUp:
        return length
    if journal.ahead:
        raise Diverged(*journal.ahead[0], None)
    return length
