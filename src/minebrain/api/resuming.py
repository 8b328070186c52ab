"""Going on with a run, or playing it again, from its journal."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

from minebrain.api import factory
from minebrain.api.bot import Bot
from minebrain.api.recording import Leg, Recording, latest_goals
from minebrain.api.replaying import Diverged, RecordedInbox, ReplayJournal, ResumedModel, is_story
from minebrain.api.snapshots import Revival, left_by
from minebrain.api.upgrading import new_world
from minebrain.api.upgrading.carrying_over import carried_over
from minebrain.bot.checkpoint import restore
from minebrain.bot.result import Result, Totals
from minebrain.config import Config, overridden
from minebrain.errors import BadInput
from minebrain.journal import Event, Journal, View
from minebrain.journal.stored import DamagedData
from minebrain.llm import Limits, Meter, RecordedModel
from minebrain.sim import SIMULATOR_VERSION
from minebrain.sim.terrain import SavedTerrain

QUICKLY_PLAYED = 2400  # ticks: so few are played again, which spares the journal a copy of the snapshot
UNLIMITED = Limits(calls=10**9, tokens=10**15, money=1e12, game_minutes=1e9, wall_minutes=1e9)


class Resumption:
    """`journal` can be watched before `run` goes on with the run. Budgets are carried over."""

    def __init__(
        self, directory: Path, settings: Mapping[str, Any], notify: Callable[[str], None], more_minutes: float = 0
    ) -> None:
        self.record = record = Recording(directory)
        config, self.notice = record.config, ""
        if in_new_world := record.is_from_older_simulator and not record.has_todays_land:
            with record.reading():
                config = new_world.config_for_new_world(record)
            self.notice = new_world.notice(config)
        elif not config.world.server:
            if not record.is_from_older_simulator:
                record.require_this_simulator()
            record.require_the_same_save()
        budget = config.budget
        longer = {f"budget.{name}": getattr(budget, name) + more_minutes for name in ("game_minutes", "wall_minutes")}
        config = overridden(config, {**settings, **longer}, environment=False)
        if bool(config.world.server) != bool(record.config.world.server):
            raise BadInput("This run was in the simulator, so it cannot go on on a server. Leave out --server.")
        if config.model.name and record.start.get("brain") == factory.OFFLINE:
            raise BadInput("The offline brain played this run, so it must go on with it. Leave out --model.")
        saved = factory.open_save(config, notify)
        self._revival, again = (None, []) if in_new_world or config.world.server else _way_back(record, config, saved)
        if self._revival and not again:
            self.notice = self._revival.snapshot.notice
        # A watcher is sent the history. The rest is played anew in the simulator, and announces itself.
        self.history = record.events[: len(record.events) - len(again)]
        self.inbox, self._is_new_leg = RecordedInbox(again), not again
        if config.world.server:
            self.bot = Bot(config, inbox=self.inbox, notify=notify)
            self.journal = Journal(directory, resume=True)
            return
        live = factory.open_models(config)
        recorded = RecordedModel(filter(is_story, again))
        models = live and (ResumedModel(recorded, live[0]), ResumedModel(recorded, live[1]))
        self.bot = Bot(
            config,
            model=models,
            world=self._revival.world if self._revival else None,
            saved=saved,
            inbox=self.inbox,
            notify=notify,
            open_model=lambda own: ResumedModel(recorded, factory.open_endpoint(own)),
        )
        self.journal = ReplayJournal(again, directory, skipped=len(self.history))

    def run(self) -> Result:
        with self.journal:
            return self._replay(self.journal) if isinstance(self.journal, ReplayJournal) else self._rejoin()

    def _replay(self, journal: ReplayJournal) -> Result:
        """In the simulator. Whatever happened after the snapshot, or without one the whole run, is played again."""
        bot, limits, revival = self.bot, self.bot.meter.limits, self._revival

        def go_live() -> None:
            bot.meter.carry_on(limits, self.record.spent())
            self.inbox.replaying = journal.quiet = False

        def catch_up() -> None:
            go_live()
            self._log_resumed(revival if self._is_new_leg else None)

        bot.meter.limits, journal.caught_up, journal.quiet = UNLIMITED, catch_up, True
        bot.amend = lambda result: self._as_recorded(result) if journal.ahead else result
        if journal.ahead:
            return _play(bot, journal, self.record, self.history, revival)
        if revival:
            return _play(bot, journal, self.record, self.history, revival, once_revived=catch_up)
        go_live()
        return _play(bot, journal, self.record, self.record.events, None)

    def _as_recorded(self, partial: Result) -> Result:
        """Of a run that is stopped while it goes over its past: that has come as far as its journal, and no further."""
        record, totals = self.record, Totals()
        for event in record.events:
            totals.add(event)
        view = View.of(record.events)
        lead = view.result or view.state
        held = {name: member.state.inventory for name, member in view.members.items() if member.state}
        inventory = dict(sorted(lead.inventory.items())) if lead else partial.inventory
        bots = [
            bot
            | totals.of(bot["name"] if place else None)
            | {"inventory": held.get(bot["name"], {}) if place else inventory}
            for place, bot in enumerate(partial.bots)
        ]
        return replace(
            partial,
            status="stopped",
            reason="Stopped while its world was being made again. The run is as it was: resume it to go on.",
            inventory=inventory,
            ticks=record.events[-1]["tick"],
            goals=[
                {name: goal.get(name) for name in ("title", "state", "reason")} for goal in latest_goals(record.events)
            ],
            bots=bots,
            **totals.to_json(),
            **Meter(carried=record.spent()).to_json(),
        )

    def _rejoin(self) -> Result:
        bot, record = self.bot, self.record
        bot.meter.carry_on(bot.meter.limits, record.spent())
        for event in record.events:
            bot.totals.add(event)
        with bot.joined(self.journal, first_tick=record.events[-1]["tick"]):
            self.inbox.replaying = False
            self._log_resumed()
            with record.reading():
                restore(bot.loop, latest_goals(record.events), record.last("checkpoint"), bot.repertoire.trackers)
                if bot.crew:
                    bot.crew.restore(record.events, {})
            bot.forget_stored_goals()
            return bot.play()

    def _log_resumed(self, revival: Revival | None = None) -> None:
        """The snapshot that a leg begins with goes into the journal, which so needs no other file."""
        config = self.bot.config.model_dump(mode="json", exclude_unset=True)
        leg = revival and {"simulator": SIMULATOR_VERSION, "minebrain": version("minebrain"), "snapshot": revival.text}
        self.journal.log("run_resumed", config=config, attended=self.inbox.attended, **leg or {})


def _way_back(record: Recording, config: Config, saved: SavedTerrain | None) -> tuple[Revival | None, list[Event]]:
    """The world to begin with, unless it is the config's own, and the events to play again in it."""
    leg = record.last_leg
    if not record.is_from_older_simulator:
        if leg.events[-1]["tick"] - leg.events[0]["tick"] >= QUICKLY_PLAYED and (packed := left_by(record)):
            with suppress(DamagedData):
                return Revival.of(packed, config, saved), []
        with suppress(DamagedData):
            return None if leg.snapshot is None else Revival.of(leg.snapshot, config, saved), leg.events
    with record.reading():
        return Revival.of(carried_over(record, config, saved), config, saved), []


def _play(
    bot: Bot,
    journal: ReplayJournal,
    record: Recording,
    earlier: list[Event],
    revival: Revival | None,
    once_revived: Callable[[], None] = lambda: None,
) -> Result:
    first_tick = revival.snapshot.first_tick if revival else earlier[-1]["tick"] if earlier else 0
    with bot.joined(journal, first_tick, revival.memories[0] if revival else None):
        with record.reading():
            if revival:
                revival.begin(bot, earlier)
            else:
                new_world.begin(bot, earlier)
        once_revived()
        if revival and revival.snapshot.notice:
            journal.log("notice", message=revival.snapshot.notice)
        return bot.play()


class _CaughtUp(Exception):
    pass


def replay(run_dir: str | Path, *, run_extensions: bool = False) -> int:
    """Play a simulator run again with no model, and return how many events came again.

    Of a run that an older simulator began, the later part is played.
    Raises MinebrainError at the first event that differs.
    """
    record = Recording(Path(run_dir))
    config = record.config
    if config.world.server:
        raise BadInput("Only a simulator run can be replayed: a server's world is not in the journal. View it instead.")
    record.require_this_simulator()
    record.require_the_same_save()
    if config.extensions and not run_extensions:
        raise BadInput("This run loads Python files as extensions. If you trust them, add --run-extensions.")
    config = Config(**config.model_dump(exclude_unset=True) | {"prompt": {"size": config.prompt.size}})
    config = config.coming_from(record.config.folder / "config")
    saved = factory.open_save(config, lambda text: None)
    return sum(_replay_leg(record, leg, config, saved) for leg in record.legs() if leg.simulator == SIMULATOR_VERSION)


def _replay_leg(record: Recording, leg: Leg, config: Config, saved: SavedTerrain | None) -> int:
    journal = ReplayJournal(leg.events, skipped=len(leg.earlier))
    if not journal.ahead:
        return journal.length
    with record.reading():
        revival = None if leg.snapshot is None else Revival.of(leg.snapshot, config, saved)
    had_a_model = record.start.get("brain") != factory.OFFLINE
    recorded = RecordedModel(filter(is_story, leg.events))
    bot = Bot(
        config,
        model=recorded if had_a_model else None,
        world=revival.world if revival else None,
        saved=saved,
        open_model=lambda own: recorded,
        inbox=RecordedInbox(leg.events),
    )
    bot.meter = Meter(UNLIMITED)

    def stop() -> None:
        raise _CaughtUp

    journal.caught_up = stop
    with suppress(_CaughtUp):
        _play(bot, journal, record, leg.earlier, revival)
    if journal.ahead:
        raise Diverged(*journal.ahead[0], None)
    return journal.length
