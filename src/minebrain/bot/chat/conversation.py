"""Where each chat line goes: nowhere, to a waiting question, to a plain command, or to the model."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from minebrain.body import Body
from minebrain.bot.chat.agent import ChatAgent
from minebrain.bot.chat.desk import GoalDesk, PendingQuestion
from minebrain.errors import BadInput
from minebrain.language import chat
from minebrain.language.goals import Speaker, Unreadable, read_goal
from minebrain.planning.goal import Goal, GoalState
from minebrain.rules.names import Ambiguous
from minebrain.text import one_line
from minebrain.world import TICKS_PER_SECOND

MAX_LINE = 256
LINES_A_MINUTE = 15
MINUTE = 60 * TICKS_PER_SECOND


class Conversation:
    def __init__(self, desk: GoalDesk, body: Body, agent: ChatAgent | None, operator: str) -> None:
        self.operator = operator  # the player who stands for the person at the terminal
        self.desk = desk
        self._body = body
        self._agent = agent
        self._recent: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=LINES_A_MINUTE))

    @property
    def busy(self) -> bool:
        return self._agent is not None and self._agent.busy

    def attend(self) -> None:
        """Deal with what was heard. This never waits for a model."""
        while self._body.heard:
            line = self._body.heard.pop(0)
            if line.player != self._body.world.username and (player := self.desk.players.known_as(line.player)):
                self.hear(player, line.text)
        if self._agent:
            self._agent.work()

    def hear(self, player: str, text: str, typed: bool = False) -> None:
        """What is `typed` by whoever runs the bot has no limit on its rate."""
        text = chat.without_address(one_line(text, MAX_LINE), self._body.world.username)
        words = chat.plain_words(text)
        if not words or (not typed and words not in chat.STOP and self._too_fast(player)):
            return
        self._body.journal.log("heard", player=player, text=text)
        try:
            reply = self._command(player, words) or self._answer(player, text, words) or self._goal(player, text)
        except BadInput as refusal:
            reply = str(refusal)
        if reply:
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

        line = f"{question} ({' / '.join(options)})"
        self.desk.pending[player] = pending = PendingQuestion(line, options, take, open_ended, patient=True)
        self.tell(player, line)
        try:
            yield answers
        finally:
            if self.desk.pending.get(player) is pending:
                del self.desk.pending[player]

    def report(self, goal: Goal) -> None:
        """Tell whoever asked in chat how their goal ended."""
        if goal.owner:
            if goal.state is GoalState.COMPLETED:
                self.tell(goal.owner, f'Done: "{goal.title}". {goal.reason[:1].upper()}{goal.reason[1:]}.')
            else:
                self.tell(goal.owner, f'I could not do "{goal.title}": {goal.reason}')

    def _too_fast(self, player: str) -> bool:
        recent, now = self._recent[player], self._body.seen.tick
        if len(recent) == LINES_A_MINUTE and now - recent[0] < MINUTE:
            return True
        recent.append(now)
        return False

    def _command(self, player: str, words: str) -> str | None:
        desk = self.desk
        if words in chat.STOP or words in chat.GO_ON:
            return desk.hold(player, words in chat.STOP)
        if words in chat.STATUS:
            return desk.status(player)
        if words == "help":
            return chat.HELP
        if match := chat.LIST.fullmatch(words):
            days = {None: None, "today": desk.now.day, "tomorrow": desk.now.day + 1}
            return desk.listing(player, days[match[1]] if match[1] in days else int(match[1]))
        if (match := chat.CANCEL.fullmatch(words)) and not (self._agent and re.search(r"[a-z]", match[1])):
            return desk.cancel(player, desk.find(player, match[1]))
        return None

    def _answer(self, player: str, text: str, words: str) -> str | None:
        """Any other line drops the question, so that a later yes cannot be taken for its answer."""
        if (pending := self.desk.pending.get(player)) is None:
            return None
        choice = chat.read_choice(words, pending.options) or (text if pending.open_ended else None)
        if choice or not pending.patient:
            del self.desk.pending[player]
        return pending.take(choice) if choice else None

    def _goal(self, player: str, text: str) -> str | None:
        if self._agent and self._agent.has_asked(player):
            self._agent.hear(player, text)
            return None
        try:
            condition = read_goal(text, self._body.rules, Speaker(player, hand_over=self._body.world.realtime))
        except BadInput as error:
            if self._agent:
                self._agent.hear(player, text)
                return None
            if isinstance(error, Ambiguous):
                return self._ask_which(player, text, error)
            if isinstance(error, Unreadable):
                return 'Sorry, I cannot do that. Say "help" for what I can.'
            raise
        return self.desk.add(player, Goal(text, condition))

    def _ask_which(self, player: str, text: str, doubt: Ambiguous) -> str:
        def take(choice: str) -> str:
            settled = re.sub(rf"(?i)\b{re.escape(doubt.text)}\b(?! ?_)", choice, text, count=1)
            return self._goal(player, settled) or ""

        options = doubt.options[:5]
        question = f"Which do you mean: {' / '.join(options)}?"
        self.desk.pending[player] = PendingQuestion(question, options, take)
        return question
