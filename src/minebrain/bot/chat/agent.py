"""The model at the desk: one exchange at a time, while the bot works on."""

from collections import defaultdict, deque
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from minebrain import prompts
from minebrain.actions.registry import Registry
from minebrain.body import Body
from minebrain.bot.chat.desk import GoalDesk
from minebrain.bot.chat.tools import TOOLS, Ask, ChatTool, DeskTool, Finish
from minebrain.bot.repertoire import Repertoire
from minebrain.bot.thinking import begin, rejecting
from minebrain.errors import BadInput
from minebrain.language.times import parts_of_the_day
from minebrain.llm import Asker, NoUsableReply, Question
from minebrain.planning.replies import object_schema
from minebrain.planning.trackers import with_trackers
from minebrain.prompts import Prompts
from minebrain.text import one_line

MAX_CALLS = 5  # in an exchange
MAX_WAITING = 20
HISTORY = 6  # lines for each player
ENGLISH = "English"
ASKED = "you asked"


@dataclass(slots=True)
class Exchange:
    player: str
    message: str = ""  # from the player, or else
    report: str = ""  # from the bot, to be put into the player's language
    calls: list[tuple[dict[str, Any], str]] = field(default_factory=list)
    asked: str = ""


class ChatAgent:
    def __init__(self, desk: GoalDesk, body: Body, repertoire: Repertoire, texts: Prompts, asker: Asker) -> None:
        self._history: defaultdict[str, deque[tuple[str, str]]] = defaultdict(lambda: deque(maxlen=HISTORY))
        self._desk = desk
        self._body = body
        self._trackers = repertoire.trackers
        self._asker = asker
        self._tools: Registry[ChatTool] = Registry("tool", TOOLS)
        reply = object_schema(["call"], language={"type": "string"}, call=self._tools.schema)
        self.schema = with_trackers(reply, self._trackers)
        self.sent_schema = with_trackers(reply, self._trackers, nested=False)
        layers = texts.fixed("desk", "trackers", tools=prompts.entries(self._tools), parts=parts_of_the_day())
        self._fixed = prompts.joined(layers)
        self._languages: dict[str, str] = {}
        self._waiting: deque[Exchange] = deque()
        self._answer: Future[tuple[ChatTool, dict[str, Any]]] | None = None

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def has_asked(self, player: str) -> bool:
        """Whether the player's next line answers the model's question."""
        history = self._history[player]
        return bool(history) and history[-1][0] == ASKED

    def hear(self, player: str, message: str) -> None:
        if len(self._waiting) < MAX_WAITING:
            self._waiting.append(Exchange(player, message=message))

    def drop(self, player: str) -> bool:
        """Forget what the player said and has had no answer to, lest it start work after their "stop"."""
        dropped = [exchange for exchange in self._waiting if exchange.player == player and exchange.message]
        if dropped and dropped[0] is self._waiting[0]:
            self._asker.cancel()
            self._answer = None
        self._waiting = deque(exchange for exchange in self._waiting if all(exchange is not each for each in dropped))
        return bool(dropped)

    def tell(self, player: str, report: str) -> None:
        """Say something in the language that the player last used."""
        if self._languages.get(player, ENGLISH).casefold().startswith("en"):
            self._body.say(report, to=player)
        else:
            self._waiting.append(Exchange(player, report=report))

    def work(self) -> None:
        """Take the exchanges as far as the answers that have come allow."""
        while self._waiting:
            exchange = self._waiting[0]
            self._answer = self._answer or begin(self._asker, self._question(exchange), self._body)
            if not self._answer.done():
                return
            answer, self._answer = self._answer, None
            try:
                reply = self._take(exchange, *answer.result())
            except NoUsableReply:
                reply = _without_the_model(exchange)
            if reply is not None:
                self._close(self._waiting.popleft(), reply)

    def _take(self, exchange: Exchange, tool: ChatTool, reply: dict[str, Any]) -> str | None:
        """Carry out a call. Returns the words for the player if it ends the exchange."""
        player = exchange.player
        if exchange.report:
            return tool.reply if isinstance(tool, Finish) else exchange.report
        if language := one_line(reply.get("language", ""), 30):
            self._languages[player] = language
        if isinstance(tool, Finish):
            return tool.reply
        if isinstance(tool, Ask):
            exchange.asked = f"{tool.question} ({' / '.join(tool.options)})"
            return exchange.asked
        assert isinstance(tool, DeskTool)
        try:
            result = tool.run(self._desk, player)
        except BadInput as refusal:
            result = f"Not done. {refusal}"
        exchange.calls.append((reply["call"], result))
        return result if len(exchange.calls) >= MAX_CALLS else None

    def _close(self, exchange: Exchange, reply: str) -> None:
        pending = self._desk.pending.get(exchange.player)
        # A yes must be a yes to what will really be done, however the model puts the question.
        if pending and not (exchange.report or pending.patient) and pending.question not in reply:
            reply = f"{reply} {pending.question}"
        self._body.say(reply, to=exchange.player)
        if exchange.message:
            # Questions and results are kept, so that an answer can be taken up. A closing reply is not.
            lines = [("the player said", exchange.message), *(("a result was", done) for _, done in exchange.calls)]
            self._history[exchange.player] += [*lines, (ASKED, exchange.asked)] if exchange.asked else lines

    def _question(self, exchange: Exchange) -> Question[tuple[ChatTool, dict[str, Any]]]:
        desk, player, rules = self._desk, exchange.player, self._body.rules
        request = prompts.render(
            "desk_request",
            time=desk.now,
            status=desk.status(player),
            goals=desk.listing(player),
            history=[] if exchange.report else list(self._history[player]),
            player=player,
            role="an owner" if desk.players.is_owner(player) else "a listed player",
            language=self._languages.get(player, ENGLISH),
            message=exchange.message,
            report=exchange.report,
            calls=exchange.calls,
        )

        def read(reply: dict[str, Any]) -> tuple[ChatTool, dict[str, Any]]:
            return self._tools.read(reply["call"], rules, registry=self._trackers, depth=0), reply

        return Question("desk", self._fixed, request, self.schema, rejecting(read), self.sent_schema)


def _without_the_model(exchange: Exchange) -> str:
    if exchange.calls:
        return exchange.calls[-1][1]
    return exchange.report or 'Sorry, I did not understand that. Say "help" for what always works.'
