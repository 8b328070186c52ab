"""The other bots of a crew, put together round its lead."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from minebrain.actions.ending import AskPlayer
from minebrain.api import factory
from minebrain.api.turns import Turns
from minebrain.bot.agenda import Agenda
from minebrain.bot.brain import Brain, OfflineBrain
from minebrain.bot.chat.conversation import Conversation
from minebrain.bot.chat.desk import GoalDesk
from minebrain.bot.crew.leading import Leading
from minebrain.bot.crew.member import CrewMember
from minebrain.bot.inbox import Inbox
from minebrain.bot.loop import AgentLoop
from minebrain.bot.repertoire import Repertoire
from minebrain.bot.reporter import Reporter
from minebrain.config import Config
from minebrain.config.settings import MemberSettings
from minebrain.errors import BadInput, Unavailable
from minebrain.journal import Journal
from minebrain.reflexes import body_with_reflexes
from minebrain.text import nearest, one_line

if TYPE_CHECKING:
    from minebrain.api.bot import Bot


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
    for index, member in enumerate(config.crew):
        for name in member.actions or ():
            if name.strip().lower() not in known:
                place = config.place_of("crew", index, "actions")
                raise BadInput(f'{place}There is no action "{one_line(name, 60)}".{nearest(name, known)}')


def actions_of(member: MemberSettings, repertoire: Repertoire) -> frozenset[str]:
    """Only the lead puts questions to players, and not while it works on an assignment."""
    named = repertoire.actions.classes if member.actions is None else member.actions
    return frozenset(name.strip().lower() for name in named) - {AskPlayer.action_type}


class Crew:
    def __init__(self, bot: "Bot", stack: ExitStack) -> None:
        self._bot, lead = bot, bot.body
        self._turns = lead.scheduler = Turns(lead.world.realtime)
        factory.poll_briefly(lead.world)
        self.members = [
            CrewMember(bot.loop, actions_of(bot.config.lead, bot.whole_repertoire), self._brains(bot.loop, None))
        ]
        for settings in bot.config.members:
            self.members.append(member := self._join(settings, stack))
            self._turns.add(partial(self._play, member))
        self.leading = Leading(self.members)
        stack.callback(self.stop)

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
        loop = AgentLoop(
            body, solver, solver, conversation, bot.meter, Reporter(body, config.planning.suggest), Inbox()
        )
        return CrewMember(loop, actions, self._brains(loop, settings))

    def _brains(self, loop: AgentLoop, settings: MemberSettings | None) -> Callable[[frozenset[str]], Brain]:
        @cache
        def brain_with(actions: frozenset[str]) -> Brain:
            return OfflineBrain(loop.body, self._bot.whole_repertoire.only(actions))

        return brain_with

    def _play(self, member: CrewMember) -> None:
        """One that cannot get back in is done without. A model that cannot be reached ends the run."""
        try:
            member.loop.run(lambda: True)
        except Unavailable as error:
            if member.mate.seen:
                raise
            member.body.journal.log("notice", message=f"{member.name} has left the crew. {error}")
