"""The other bots of a crew, put together round its lead."""

import threading
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack, suppress
from functools import cache, partial
from typing import TYPE_CHECKING, Any, TypeVar

from minebrain.actions.ending import AskPlayer
from minebrain.api import factory
from minebrain.api.recording import latest_goals
from minebrain.api.turns import Turns
from minebrain.body import Body
from minebrain.bot.agenda import Agenda
from minebrain.bot.brain import Brain, OfflineBrain
from minebrain.bot.chat.conversation import Conversation
from minebrain.bot.chat.desk import GoalDesk
from minebrain.bot.checkpoint import restore
from minebrain.bot.crew.assigning import Assigner
from minebrain.bot.crew.brains import MemberBrain
from minebrain.bot.crew.leading import Leading
from minebrain.bot.crew.member import CrewMember
from minebrain.bot.inbox import Inbox
from minebrain.bot.loop import AgentLoop
from minebrain.bot.model_brain import ModelBrain
from minebrain.bot.repertoire import Repertoire
from minebrain.bot.reporter import Reporter
from minebrain.config import Config
from minebrain.config.settings import EndpointSettings, MemberSettings
from minebrain.errors import BadInput, Preempted, Unavailable
from minebrain.journal import Event, Journal
from minebrain.llm import Asker, Model
from minebrain.reflexes import body_with_reflexes
from minebrain.text import listed, nearest, one_line

if TYPE_CHECKING:
    from minebrain.api.bot import Bot

TIDYING_TICKS = 300

T = TypeVar("T")


class MemberJournal(Journal):
    """Writes into the crew's, with the bot's name on each event."""

    def __init__(self, journal: Journal, name: str) -> None:
        super().__init__()
        self.name, self.clock = name, lambda: journal.clock()
        self._journal: Journal | None = journal
        self.land = journal.land

    def log(self, type: str, /, **fields: Any) -> None:
        if self._journal:
            self._journal.log(type, bot=self.name, **fields)

    def close(self) -> None:
        self._journal = None


def check_crew(config: Config, repertoire: Repertoire) -> None:
    known = repertoire.actions.classes
    names = {config.world.username, *(member.name for member in config.members)}
    for index, fault in enumerate(config.world.faults):
        if fault.bot and fault.bot not in names:
            place = config.place_of("world", "faults", index, "bot")
            raise BadInput(f'{place}There is no bot "{one_line(fault.bot, 40)}". There are {listed(sorted(names))}.')
    for index, member in enumerate(config.crew):
        for name in member.actions or ():
            if name.strip().lower() not in known:
                place = config.place_of("crew", index, "actions")
                raise BadInput(f'{place}There is no action "{one_line(name, 60)}".{nearest(name, known)}')


def models_by_member(
    config: Config, shared: Model | None, open_model: Callable[[EndpointSettings], Model]
) -> dict[str, Model]:
    """`shared` is the lead's acting model."""
    for index, member in enumerate(config.crew):
        if member.model and (member is config.lead or not shared):
            place = config.place_of("crew", index, "model")
            raise BadInput(
                f"{place}The lead's model belongs under [model], and a member's differs from it. Name it there."
            )
    own = {member.name: open_model(config.model.but(member.model)) for member in config.members if member.model}
    return {member.name: own.get(member.name, shared) for member in config.members} if shared else {}


def actions_of(member: MemberSettings, repertoire: Repertoire) -> frozenset[str]:
    """Only the lead puts questions to players, and not while it works on an assignment."""
    named = repertoire.actions.classes if member.actions is None else member.actions
    return frozenset(name.strip().lower() for name in named) - {AskPlayer.action_type}


class Crew:
    def __init__(self, bot: "Bot", stack: ExitStack) -> None:
        self._bot, lead = bot, bot.body
        self._turns = lead.scheduler = Turns(lead.world.realtime)
        factory.poll_briefly(lead.world)
        brains = self._brains(lead, bot.askers[0] if bot.askers else None)
        self.members = [CrewMember(bot.loop, actions_of(bot.config.lead, bot.whole_repertoire), brains)]
        for settings in bot.config.members:
            self.members.append(member := self._join(settings, stack))
            self._turns.add(partial(self._play, member))
        brain, assigner = bot.loop.brain, None
        if isinstance(brain, ModelBrain) and bot.config.model.decide != "rules":
            assigner = Assigner(bot.whole_repertoire, bot.prompts, brain.ask)
        self.leading = Leading(self.members, assigner)
        stack.callback(self.stop)

    def restore(self, events: Sequence[Event], checkpoints: Mapping[str, Event]) -> None:
        """Each bot's own orders. The crew's work is shared out anew, from what each holds."""
        for member in self.members[1:]:
            goals = latest_goals(events, member.name)
            restore(member.loop, goals, checkpoints.get(member.name, {}), self._bot.repertoire.trackers)
        for event in events:
            if event["type"] == "crew_began":
                self.leading.held_before[event["goal"]] = {name: Counter(held) for name, held in event["held"].items()}

    def tidy_up(self) -> None:
        """On a server, give the others a moment to take their tables back. The goals have ended, come what may."""
        lead, *others = self.members
        if lead.body.world.realtime:
            with suppress(Preempted):
                self.leading.takes_turn(None)
                lead.body.wait_until(lambda: all(bot.is_at_rest for bot in others if bot.mate.seen), TIDYING_TICKS)

    def stop(self) -> None:
        for member in self.members[1:]:
            member.body.journal.close()
        self._turns.stop()

    def _join(self, settings: MemberSettings, stack: ExitStack) -> CrewMember:
        bot, config = self._bot, self._bot.config
        journal = MemberJournal(bot.journal, settings.name)
        world = factory.join_beside(bot.body.world, config, settings, lambda text: journal.log("notice", message=text))
        stack.callback(world.close)
        journal.name, mechanics = world.username, bot.repertoire.mechanics
        body = body_with_reflexes(world, journal, bot.body.memory.shared(), config.safety, mechanics=mechanics)
        body.scheduler = self._turns
        actions = actions_of(settings, bot.whole_repertoire)
        desk = GoalDesk(Agenda(journal, body.rules), factory.players_of(config), body)
        solver = OfflineBrain(body, bot.whole_repertoire.only(actions))
        conversation = Conversation(desk, body, None, factory.operator_of(config))
        model = bot.models_by_member.get(settings.name)
        asker = Asker(model, bot.meter, journal) if model else None
        brains, reporter = self._brains(body, asker), Reporter(body, config.planning.suggest, [asker] if asker else [])
        if asker and not world.realtime:
            asker.waiter = partial(self._wait_for_model, reporter)
        loop = AgentLoop(body, brains(actions), solver, conversation, bot.meter, reporter, Inbox())
        return CrewMember(loop, actions, brains)

    def _wait_for_model(self, reporter: Reporter, slow: Callable[[], T], cancelled: threading.Event) -> T:
        """The simulator stands still for a member's model too, so the lead listens meanwhile."""
        reporter.activity("working")
        return self._bot.loop.attention.wait_for_model(slow, cancelled, halts=False)

    def _brains(self, body: Body, asker: Asker | None) -> Callable[[frozenset[str]], Brain]:
        """For each set of actions, a brain that knows no others."""
        bot, config = self._bot, self._bot.config

        @cache
        def brain_with(actions: frozenset[str]) -> Brain:
            own = bot.whole_repertoire.only(actions)
            if asker is None:
                return OfflineBrain(body, own)
            texts = bot.prompts.for_member(own.actions)
            return MemberBrain(body, own, texts, asker, asker, config.planning, config.model.decide)

        return brain_with

    def _play(self, member: CrewMember) -> None:
        """One that cannot get back in is done without. A model that cannot be reached ends the run."""
        try:
            member.loop.run(lambda: True)
        except Unavailable as error:
            if member.is_connected:
                raise
            member.body.journal.log("notice", message=f"{member.name} has left the crew. {error}")
