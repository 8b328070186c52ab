"""A bot put together from a config."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any

from minebrain.api import factory, snapshots
from minebrain.api.blueprints import changes_to, with_what_can_be_had
from minebrain.api.crew import Crew, actions_of, check_crew, models_by_member
from minebrain.api.extensions import Extension, repertoire_for
from minebrain.api.store import Autosave, MemoryFile
from minebrain.body import Memory
from minebrain.bot.agenda import Agenda
from minebrain.bot.brain import Brain, OfflineBrain
from minebrain.bot.chat.agent import ChatAgent
from minebrain.bot.chat.conversation import Conversation
from minebrain.bot.chat.desk import GoalDesk
from minebrain.bot.inbox import Inbox, Interruption, Quit
from minebrain.bot.loop import AgentLoop
from minebrain.bot.mapping import Mapper
from minebrain.bot.model_brain import ModelBrain
from minebrain.bot.reporter import Reporter
from minebrain.bot.result import Result, Status, Totals, outcome
from minebrain.config import Config
from minebrain.config.settings import EndpointSettings
from minebrain.errors import BadInput, Unavailable
from minebrain.journal import FORMAT, Journal
from minebrain.llm import Asker, Meter, Model, OutOfBudget
from minebrain.planning.goal import Goal, GoalState
from minebrain.planning.schedule import GameTime
from minebrain.planning.trackers.structure import structures_in
from minebrain.prompts import Prompts
from minebrain.reflexes import body_with_reflexes
from minebrain.rules import load_rules
from minebrain.rules.loading import shipped_versions
from minebrain.sim import SIMULATOR_VERSION
from minebrain.sim.terrain import SavedTerrain
from minebrain.skills.surroundings import situation_of
from minebrain.world import ConnectionLost, Observation, World


class Bot:
    """Bad input is refused when it is made, before anything connects. `run` plays, once."""

    def __init__(
        self,
        config: Config,
        *,
        model: Model | tuple[Model, Model] | None = None,
        world: World | None = None,
        extensions: Sequence[Extension] = (),
        inbox: Inbox | None = None,
        notify: Callable[[str], None] = lambda text: None,
        open_model: Callable[[EndpointSettings], Model] = factory.open_endpoint,  # for a member that has its own
        saved: SavedTerrain | None = None,  # the config's save, if it is open already
    ) -> None:
        self.repertoire = self.whole_repertoire = repertoire_for(config, extensions)
        check_crew(config, self.repertoire)
        if config.lead.actions is not None:
            self.repertoire = self.repertoire.only(actions_of(config.lead, self.repertoire))
        self.prompts = Prompts(self.repertoire.actions, self.repertoire.trackers, config.prompt, config.folder)
        self.inbox = inbox or Inbox()
        # A server's version is not known yet, so its goals may name anything that the newest has.
        rules = load_rules(shipped_versions()[-1]) if config.world.server else load_rules()
        self.saved = saved or factory.open_save(config, notify)
        rules = self.saved.rules if self.saved else rules
        self._goals = factory.read_goals(config, self.repertoire, rules, bool(model or config.model.name))
        self._models = model if isinstance(model, tuple) else (model, model) if model else factory.open_models(config)
        self.models_by_member = models_by_member(config, self._models and self._models[0], open_model)
        config = factory.with_its_blueprints(config, self._goals)
        self.config = factory.with_its_players(config, self._goals, self.inbox.attended)
        self.meter = Meter(config.budget)
        self.totals = Totals()
        self.result: Result | None = None
        self.crew: Crew | None = None
        self.between_polls: list[Callable[[], None]] = []  # for the loop, once there is one
        labels = dict.fromkeys(each.label for each in (*(self._models or ()), *self.models_by_member.values()))
        self.brain_label = " and ".join(labels) or factory.OFFLINE
        self.amend: Callable[[Result], Result] = lambda result: result
        self.maps_land = True  # for pictures, where the journal has a directory
        self.leaves_snapshot = not config.world.server  # for `resume`, likewise
        self._given_world = world
        self._notify = notify

    def run(self, journal: Journal | None = None) -> Result:
        """Play the config's goals; with none on a server, wait for players to give some.

        After Ctrl-C, or Unavailable in the middle of the run, `result` still says how far it came.
        """
        with self.joined(journal or Journal()):
            self.begin()
            return self.play()

    @contextmanager
    def joined(self, journal: Journal, first_tick: int = 0, memory: Memory | None = None) -> Iterator[None]:
        """Open the world and put the brain in it."""
        store = MemoryFile(self.config) if self.config.world.server else None
        with ExitStack() as stack:
            world = self._given_world or factory.open_world(self.config, lambda text: self._notify(text), self.saved)
            stack.callback(world.close)
            if store and (lan_world := factory.lan_world_of(world)):
                store.enter(lan_world)
            stack.callback(journal.subscribe(self.totals.add))
            self.journal, self._notify = journal, lambda text: journal.log("notice", message=text)
            self.body = body_with_reflexes(
                world,
                journal,
                store.memory if store else memory,
                self.config.safety,
                mechanics=self.repertoire.mechanics,
            )
            self._last_seen = self.body.seen
            journal.clock = lambda: first_tick + self._seen().tick
            self.loop = self._assemble(stack)
            self.loop.between_polls += self.between_polls
            land = journal.record_land() if self.maps_land else None
            self.crew = Crew(self, stack) if self.config.members else None
            loops = [member.loop for member in self.crew.members] if self.crew else [self.loop]
            self._mappers = [Mapper(loop.body, land, journal) for loop in loops] if land else []
            for loop, mapper in zip(loops, self._mappers, strict=False):
                loop.between_polls.append(mapper.now_and_then)
            self._autosave = Autosave(store, self.loop) if store else None
            yield

    def begin(self, staged: bool = False) -> None:
        """Log the start, and queue the goals. A `staged` world cannot be got back from the config."""
        config = self.config
        self.leaves_snapshot &= not staged
        self.journal.log(
            "run_started",
            format=FORMAT,
            simulator=None if config.world.server else SIMULATOR_VERSION,
            minebrain=version("minebrain"),
            brain=self.brain_label,
            world=factory.world_label(config),
            config=config.model_dump(mode="json", exclude_unset=True),
            folder=str(config.folder.resolve()),
            attended=self.inbox.attended,
            **({"crew": [member.name for member in self.crew.members]} if self.crew else {}),
            **({"staged": True} if staged else {}),
            **({"save": self.saved.save.fingerprint} if self.saved else {}),
        )
        waiting = self._autosave.waiting_goals(self.repertoire.trackers) if self._autosave and not self._goals else []
        for goal in self._goals:
            self._take_up(goal)
        for goal in waiting:
            self.loop.agenda.add(goal)
        if self._stays and not factory.players_of(config).owners:
            self._notify("No owner is named, so chat is ignored. Start the bot with --owner NAME.")

    def _take_up(self, goal: Goal) -> None:
        """What a blueprint lacks is said before any work. On a server, it is known only now."""
        body, agenda = self.body, self.loop.agenda
        try:
            if self.config.world.server and goal.done_when and structures_in(goal.done_when):
                supplies = None if body.seen.creative else situation_of(body)
                goal.done_when = with_what_can_be_had(goal.done_when, body.rules, self.config.building, supplies)
        except BadInput as error:
            agenda.add(goal)
            agenda.end(goal, GoalState.BLOCKED, str(error), GameTime.of(body.seen))
            return
        agenda.add(goal)
        for notice in changes_to(goal.done_when) if goal.done_when else ():
            self._notify(notice)

    def forget_stored_goals(self) -> None:
        """For a resumed run, whose journal has its goals."""
        if self._autosave:
            self._autosave.waiting_goals(self.repertoire.trackers)

    def play(self) -> Result:
        try:
            self.loop.run(lambda: self._stays or bool(getattr(self.body.world, "script_pending", 0)))
            self.loop.tidy_up()
            if self.crew:
                self.crew.tidy_up()
        except OutOfBudget as limit:
            return self.finish("out_of_budget", str(limit))
        except Quit:
            if self.loop.agenda.open:
                return self.finish("stopped", "Stopped by its owner.")
        except (KeyboardInterrupt, Unavailable) as cause:
            self.leaves_snapshot &= isinstance(cause, Interruption | Unavailable)  # else it may have struck anywhere
            if isinstance(cause, Unavailable) or self.loop.agenda.open or not self.inbox.watched:
                self.finish("stopped", str(cause) or "Stopped with Ctrl-C.")
                raise
        return self.finish(*outcome(self.loop.agenda))

    def finish(self, status: Status, reason: str) -> Result:
        if self.crew:
            self.crew.stop()
        if self._autosave:
            self._autosave.save()
        for mapper in self._mappers:
            mapper.finish()
        goals = [
            {"title": goal.title, "state": goal.state.value, "reason": goal.reason} for goal in self.loop.agenda.goals
        ]
        self.result = Result(
            status=status,
            reason=reason,
            brain=self.brain_label,
            world=factory.world_label(self.config),
            inventory=self._inventory(),
            ticks=self.journal.clock(),
            goals=goals,
            run_dir=str(self.journal.directory) if self.journal.directory else None,
            bots=self._figures_by_bot(),
            **self.totals.to_json(),
            **self.meter.to_json(),
        )
        self.result = self.amend(self.result)
        left = snapshots.leave(self) if self.leaves_snapshot else {}
        self.journal.log("run_ended", result=self.result.to_json(), looks=self.loop.looks, **left)
        return self.result

    def _figures_by_bot(self) -> list[dict[str, Any]]:
        lead = {"name": self.body.world.username, **self.totals.of(None), "inventory": self._inventory()}
        others = [
            {"name": member.name, **self.totals.of(member.name), "inventory": dict(sorted(member.inventory.items()))}
            for member in (self.crew.members[1:] if self.crew else ())
        ]
        return [lead, *others]

    def _inventory(self) -> dict[str, int]:
        return dict(sorted(self._seen().inventory.items()))

    @property
    def _stays(self) -> bool:
        standing = any(goal.standing for goal in self.loop.agenda.open)
        return bool(self.config.world.server) and (standing or not self.config.goals)

    def _seen(self) -> Observation:
        with suppress(ConnectionLost):
            self._last_seen = self.body.seen
        return self._last_seen

    def _assemble(self, stack: ExitStack) -> AgentLoop:
        body, config, repertoire = self.body, self.config, self.repertoire
        self.desk = desk = GoalDesk(Agenda(self.journal, body.rules), factory.players_of(config), body)
        solver = OfflineBrain(body, repertoire)
        brain: Brain = solver
        agent = None
        askers: tuple[Asker, ...] = ()
        if self._models:
            askers = tuple(Asker(m, self.meter, self.journal) for m in (*self._models, self._models[1]))
            actor, planner, talker = askers
            stack.callback(talker.cancel)
            brain = ModelBrain(body, repertoire, self.prompts, actor, planner, config.planning, config.model.decide)
            agent = ChatAgent(desk, body, repertoire, self.prompts, talker)
        conversation = Conversation(desk, body, agent, factory.operator_of(config))
        self.askers = askers
        reporter = Reporter(body, config.planning.suggest, askers)
        loop = AgentLoop(body, brain, solver, conversation, self.meter, reporter, self.inbox)
        if askers and not body.world.realtime:
            actor.waiter = planner.waiter = loop.attention.wait_for_model
            talker.waiter = partial(loop.attention.wait_for_model, halts=False)
        return loop
