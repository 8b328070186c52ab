"""Where each chat line goes: nowhere, to a waiting question, to a plain command, or to the model."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from minebrain.body import Body
from minebrain.bot.chat.clerk import Clerk
from minebrain.bot.chat.desk import YES_NO, Desk, Pending
from minebrain.errors import BadInput
from minebrain.planning.goal import Goal, State
from minebrain.planning.reading import Speaker, Unreadable, read_goal
from minebrain.planning.schedule import parts_of_the_day
from minebrain.rules.names import Ambiguous
from minebrain.text import one_line
from minebrain.world import TICKS_PER_SECOND

MAX_LINE = 256
LINES_A_MINUTE = 15
MINUTE = 60 * TICKS_PER_SECOND
# Only these count as a yes or a no: no model is trusted to say that a player agreed.
ANSWERS = {
    "yes": "yes y yeah yep ok okay sure confirm ja oui si sí sim да tak はい 네 是 是的 好 好的 对 确认 确定 可以",
    "no": "no n nope nein non não нет nie いいえ 아니요 不 否 不是 不要 不用",
}
STOP = {"stop", "halt", "pause", "停", "停止", "停下"}
GO_ON = {"go on", "continue", "resume", "carry on", "继续"}
STATUS = {"status", "what are you doing"}
HELP = (
    'Give me a goal, like "get 10 oak logs" or "bring me 16 torches". Or say: status, list, list day 2, cancel, yes, '
    f"no, stop, go on, come. Parts of the day, in hours: {parts_of_the_day()}."
)


class Conversation:
    def __init__(self, desk: Desk, body: Body, clerk: Clerk | None, operator: str) -> None:
        self.operator = operator  # the player who stands for the person at the terminal
        self.desk = desk
        self._body = body
        self._clerk = clerk
        self._recent: defaultdict[str, deque[int]] = defaultdict(lambda: deque(maxlen=LINES_A_MINUTE))

    @property
    def busy(self) -> bool:
        return self._clerk is not None and self._clerk.busy

    def attend(self) -> None:
        """Deal with what was heard. This never waits for a model."""
        while self._body.heard:
            line = self._body.heard.pop(0)
            if line.player != self._body.world.username and (player := self.desk.players.known_as(line.player)):
                self.hear(player, line.text)
        if self._clerk:
            self._clerk.work()

    def hear(self, player: str, text: str, typed: bool = False) -> None:
        """What is `typed` by whoever runs the bot has no limit on its rate."""
        text = re.sub(rf"(?i)^@?{re.escape(self._body.world.username)}\b[\s,:]*", "", one_line(text, MAX_LINE))
        words = text.casefold().strip(" .!?。！？")
        if not words or (not typed and words not in STOP and self._too_fast(player)):
            return
        self._body.journal.log("heard", player=player, text=text)
        try:
            reply = self._command(player, words) or self._answer(player, text, words) or self._goal(player, text)
        except BadInput as refusal:
            reply = str(refusal)
        if reply:
            self.tell(player, reply)

    def tell(self, player: str, text: str) -> None:
        if self._clerk:
            self._clerk.tell(player, text)
        else:
            self._body.say(text)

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
        self.desk.pending[player] = pending = Pending(line, options, take, open_ended, patient=True)
        self.tell(player, line)
        try:
            yield answers
        finally:
            if self.desk.pending.get(player) is pending:
                del self.desk.pending[player]

    def report(self, goal: Goal) -> None:
        """Tell whoever asked in chat how their goal ended."""
        if goal.owner:
            done = goal.state is State.COMPLETED
            self.tell(goal.owner, f'Done: "{goal.title}".' if done else f'I could not do "{goal.title}": {goal.reason}')

    def _too_fast(self, player: str) -> bool:
        recent, now = self._recent[player], self._body.seen.tick
        if len(recent) == LINES_A_MINUTE and now - recent[0] < MINUTE:
            return True
        recent.append(now)
        return False

    def _command(self, player: str, words: str) -> str | None:
        desk = self.desk
        if words in STOP or words in GO_ON:
            return desk.hold(player, words in STOP)
        if words in STATUS:
            return desk.status(player)
        if words == "help":
            return HELP
        if match := re.fullmatch(r"list(?: goals)?(?: (?:day )?(\d{1,6}|today|tomorrow))?", words):
            days = {None: None, "today": desk.now.day, "tomorrow": desk.now.day + 1}
            return desk.listing(player, days[match[1]] if match[1] in days else int(match[1]))
        if (match := re.fullmatch(r"cancel\b(.*)", words)) and not (self._clerk and re.search(r"[a-z]", match[1])):
            return desk.cancel(player, desk.find(player, match[1]))
        return None

    def _answer(self, player: str, text: str, words: str) -> str | None:
        """Any other line drops the question, so that a later yes cannot be taken for its answer."""
        if (pending := self.desk.pending.get(player)) is None:
            return None
        choice = _choice(words, pending.options) or (text if pending.open_ended else None)
        if choice or not pending.patient:
            del self.desk.pending[player]
        return pending.take(choice) if choice else None

    def _goal(self, player: str, text: str) -> str | None:
        if self._clerk and self._clerk.has_asked(player):
            self._clerk.hear(player, text)
            return None
        try:
            condition = read_goal(text, self._body.rules, Speaker(player, hand_over=self._body.world.realtime))
        except BadInput as error:
            if self._clerk:
                self._clerk.hear(player, text)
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
        self.desk.pending[player] = Pending(question, options, take)
        return question


def _choice(words: str, options: Sequence[str]) -> str | None:
    """The option that the words pick: by its name, its number, or a word that only it has."""
    if tuple(options) == YES_NO:
        first = re.sub(r",? (please|thanks)$", "", words)
        return next((answer for answer, known in ANSWERS.items() if first in known.split()), None)
    if words.isdecimal() and len(words) == 1 and 1 <= int(words) <= len(options):
        return options[int(words) - 1]
    said = _stems(words)
    matches = [option for option in options if said == _stems(option)] or [o for o in options if said <= _stems(o)]
    return matches[0] if len(matches) == 1 else None


def _stems(text: str) -> set[str]:
    return {word.removesuffix("s") for word in text.casefold().replace("_", " ").split()}
