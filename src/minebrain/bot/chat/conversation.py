"""Where each chat line goes: to a waiting question, a command, code's own reading, or else the model."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from minebrain.body import Body
from minebrain.bot.chat.agent import ChatAgent
from minebrain.bot.chat.desk import GoalDesk, PendingQuestion, as_heard_by, is_a_call
from minebrain.bot.chat.enquiries import Enquiries
from minebrain.bot.chat.steering import Steering
from minebrain.errors import BadInput
from minebrain.language import chat
from minebrain.language.chat import ChatCommand, Intent
from minebrain.language.goals import Context, NearMiss, NotAnOrder, Speaker, read_correction, read_goal, spelt_out
from minebrain.language.parts.things import is_several
from minebrain.language.questions import is_question, read_question, small_talk
from minebrain.planning.goal import Goal, GoalState
from minebrain.rules.lookup import Ambiguous, UnknownName
from minebrain.rules.nouns import plural, singular
from minebrain.text import one_line
from minebrain.world import TICKS_PER_MINUTE

MAX_LINE = 256
LINES_A_MINUTE = 15
HALTS = (Intent.STOP, Intent.NEVER_MIND, Intent.STOP_DOING)  # these get past the limit on lines
NO_ANSWER = 'I cannot answer that. Say "help" to hear what I can tell you.'


class Conversation:
    def __init__(self, desk: GoalDesk, body: Body, agent: ChatAgent | None, operator: str) -> None:
        self.operator = operator  # the player who stands for the person at the terminal
        self.desk = desk
        # In a crew: of a player's line, and whether it was whispered, what is for this bot.
        self.screen: Callable[[str, str, bool], str | None] = lambda player, text, whispered: text
        self._unreported: set[Goal] = set()
        self._body = body
        self._agent = agent
        self._steering = Steering(desk, body, has_model=agent is not None)
        self._enquiries = Enquiries(desk, body, self.tell, has_model=agent is not None)
        self._contexts: defaultdict[str, Context] = defaultdict(Context)
        self._unanswered: set[str] = set()  # those whose last line came to nothing
        self._recent: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=LINES_A_MINUTE))

    @property
    def busy(self) -> bool:
        return self._agent is not None and self._agent.busy

    def attend(self) -> None:
        """Deal with what was heard. This never waits for a model."""
        while self._body.heard:
            line = self._body.heard.pop(0)
            if line.player != self._body.world.username and (player := self.desk.players.known_as(line.player)):
                self.hear(player, line.text, whispered=line.whispered)
        if self._agent:
            self._agent.work()

    def hear(self, player: str, text: str, typed: bool = False, whispered: bool = False) -> None:
        if (own := self.screen(player, one_line(text, MAX_LINE), whispered)) is not None:
            self.take_up(player, own, typed)

    def is_an_answer(self, player: str, text: str) -> bool:
        pending = self.desk.pending.get(player)
        return bool(pending and chat.read_choice(chat.plain_words(text), pending.options))

    def take_up(self, player: str, text: str, typed: bool = False, quietly: bool = False) -> None:
        """What is `typed` by whoever runs the bot has no limit on its rate. `quietly`, since another bot answers."""
        text = chat.without_address(one_line(text, MAX_LINE), self._body.world.username)
        command = chat.read_command(text)
        halts = command is not None and command.intent in HALTS
        if not chat.plain_words(text) or (not typed and not halts and self._too_fast(player)):
            return
        if not quietly:
            self._body.journal.log("heard", player=player, text=text)
        known = len(self.desk.agenda.goals)
        try:
            reply = self._reply(player, text, command)
        except BadInput as refusal:
            reply = str(refusal)
            if isinstance(refusal, UnknownName):
                reply = reply.replace("#", "").replace("_", " ")
            self._unanswered.add(player)
        if quietly:
            self._unreported.update(self.desk.agenda.goals[known:])
            self.desk.pending.pop(player, None)
        elif reply:
            if self._agent:
                self._agent.overhear(player, text)
            self.tell(player, reply)

    def tell(self, player: str, text: str) -> None:
        if self._agent:
            self._agent.tell(player, text)
        else:
            self._body.say(text, to=player)

    @contextmanager
    def asking(
        self, player: str | None, question: str, options: Sequence[str], open_ended: bool
    ) -> Iterator[list[str]]:
        """Ask a player, or else the operator. An answer that comes within the block is put in the list."""
        player, answers = player or self.operator, list[str]()

        def take(answer: str) -> str:
            answers.append(answer)
            return "Thank you."

        line = f"{question} ({' / '.join(options)})" if options else question
        self.desk.pending[player] = pending = PendingQuestion(line, options, take, open_ended, patient=True)
        self.tell(player, line)
        try:
            yield answers
        finally:
            if self.desk.pending.get(player) is pending:
                del self.desk.pending[player]

    def report(self, goal: Goal) -> None:
        """Tell whoever asked in chat how their goal ended."""
        if not goal.owner or (goal in self._unreported and goal.state is GoalState.COMPLETED):
            return
        facts = as_heard_by(goal.owner, goal.reason).rstrip(".")
        if goal.state is not GoalState.COMPLETED:
            ending = f'I could not do "{goal.title}": {facts}.'
        else:
            ending = "Here I am." if is_a_call(goal.owner, goal.done_when) else f"Done: {facts}."
        self.tell(goal.owner, ending + self.desk.reminder(goal.owner))

    def tell_owner(self, goal: Goal, text: str) -> None:
        if goal.owner:
            self.tell(goal.owner, text)
        else:
            self._body.journal.log("notice", message=text)

    def _too_fast(self, player: str) -> bool:
        recent, now = self._recent[player], self._body.seen.tick
        if len(recent) == LINES_A_MINUTE and now - recent[0] < TICKS_PER_MINUTE:
            return True
        recent.append(now)
        return False

    def _reply(self, player: str, text: str, command: ChatCommand | None) -> str | None:
        """Any line but its answer drops a question, so that a later yes cannot be taken for that."""
        came_to_nothing = player in self._unanswered
        self._unanswered.discard(player)
        if pending := self.desk.pending.get(player):
            choice = chat.read_choice(chat.plain_words(text), pending.options)
            if pending.open_ended and not (choice or command or read_question(text)):
                choice = text
            if choice or not pending.patient:
                del self.desk.pending[player]
                came_to_nothing = True
            if choice:
                return pending.take(choice)
        if not (command and not command.what) and (both := chat.split_command(text)):
            return self._two_things(player, text, *both, came_to_nothing)
        return self._one_thing(player, text, command, came_to_nothing)

    def _one_thing(self, player: str, text: str, command: ChatCommand | None, came_to_nothing: bool) -> str | None:
        if command and (reply := self._steer(player, command, came_to_nothing)):
            return reply
        return self._order_or_question(player, text)

    def _steer(self, player: str, command: ChatCommand, came_to_nothing: bool) -> str | None:
        dropped = self._agent is not None and command.intent in HALTS and self._agent.drop(player)
        if command.intent is Intent.NEVER_MIND and (came_to_nothing or dropped):
            return "OK."
        reply = self._steering.obey(player, command)
        return f"{reply} I dropped what you said just before." if dropped else reply

    def _two_things(
        self, player: str, text: str, first: ChatCommand | None, rest: str, came_to_nothing: bool
    ) -> str | None:
        if reply := self._correction(player, text):  # "scratch that, birch"
            return reply
        if first:
            if (reply := self._steer(player, first, came_to_nothing)) is None:
                return self._order_or_question(player, text)
            self.tell(player, reply)
        return self._one_thing(player, rest, chat.read_command(rest), came_to_nothing)

    def _order_or_question(self, player: str, text: str) -> str | None:
        if self._agent and self._agent.has_asked(player):
            self._agent.hear(player, text)
            return None
        try:
            if query := read_question(text):
                return self._enquiries.answer(player, query, self._speaker(player))
            if reply := self._correction(player, text):
                return reply
            title = spelt_out(text, speaker := self._speaker(player))
            condition = read_goal(text, self._body.rules, speaker)
        except BadInput as error:
            return self._not_read(player, text, error)
        return self.desk.add(player, Goal(title, condition))

    def _not_read(self, player: str, text: str, error: BadInput) -> str | None:
        if self._agent:
            self._agent.hear(player, text)
            return None
        if isinstance(error, Ambiguous):
            return self._ask_which(player, text, error)
        if reply := small_talk(text):
            return reply
        if not read_question(text) and (query := read_question(text, loosely=True)):
            return self._enquiries.answer(player, query, self._speaker(player))
        if isinstance(error, NotAnOrder):
            return NO_ANSWER if is_question(text) else None
        if isinstance(error, NearMiss):
            return self._offer(player, error)
        raise error

    def _correction(self, player: str, text: str) -> str | None:
        corrected = read_correction(text, self._body.rules, self._speaker(player))
        return self.desk.correct(player, *corrected) if corrected else None

    def _speaker(self, player: str) -> Speaker:
        body, context = self._body, self._contexts[player]
        seen = body.seen
        context.held, context.places, context.position = seen.inventory, list(body.memory.places), seen.cell
        context.players = [entity.name for entity in seen.entities if entity.kind == "player" and entity.name]
        return Speaker(player, hand_over=body.world.realtime, chat=True, context=context)

    def _offer(self, player: str, miss: NearMiss) -> str:
        def take(answer: str) -> str:
            return (self._order_or_question(player, miss.offer) or "") if answer == "yes" else "OK."

        question = f"{miss} Shall I? (yes/no)"
        self.desk.pending[player] = PendingQuestion(question, chat.YES_NO, take)
        return question

    def _ask_which(self, player: str, text: str, doubt: Ambiguous) -> str:
        names = {singular(name): name for name in doubt.options[:5]}

        def take(choice: str) -> str:
            meant = plural(names[choice]) if is_several(doubt.text) else names[choice].lstrip("#")
            settled = re.sub(rf"(?i)\b{re.escape(doubt.text)}\b(?! ?_)", meant, text, count=1)
            return self._order_or_question(player, settled.replace("_", " ")) or ""

        question = f"Which do you mean: {' / '.join(names)}?"
        self.desk.pending[player] = PendingQuestion(question, list(names), take)
        return question
