"""The model at the desk: one exchange at a time, while the bot works on."""

from collections import defaultdict, deque
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from minebrain import prompts
from minebrain.actions.registry import Registry
from minebrain.body import Body
from minebrain.bot.chat.desk import GoalDesk
from minebrain.bot.chat.tools import TOOLS, AddGoal, Ask, BodyTool, ChatTool, DeskTool, Finish
from minebrain.bot.goal_reading import holds_already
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
HISTORY = 20  # lines for each player
ENGLISH = "English"
HEARD, SAID = "the player said", "you said"


@dataclass(slots=True)
class Exchange:
    player: str
    message: str = ""  # from the player, or else
    report: str = ""  # from the bot, to be put into the player's language
    calls: list[tuple[dict[str, Any], str]] = field(default_factory=list)
    asked: bool = False
    doubted: bool = False  # a condition that held already has gone back to the model
    added: list[str] = field(default_factory=list)  # what the desk said of each goal that it was given


class ChatAgent:
    def __init__(self, desk: GoalDesk, body: Body, repertoire: Repertoire, texts: Prompts, asker: Asker) -> None:
        self._history: defaultdict[str, deque[tuple[str, str]]] = defaultdict(lambda: deque(maxlen=HISTORY))
        self._asked: set[str] = set()
        self._texts = texts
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
        return player in self._asked

    def overhear(self, player: str, message: str) -> None:
        """A line that code has answered."""
        self._history[player].append((HEARD, message))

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
        self._history[player].append((SAID, report))
        if self._speaks_english(player):
            self._body.say(report, to=player)
        else:
            self._waiting.append(Exchange(player, report=report))

    def _speaks_english(self, player: str) -> bool:
        return self._languages.get(player, ENGLISH).casefold().startswith("en")

    def work(self) -> None:
        """Take the exchanges as far as the answers that have come allow."""
        while self._waiting:
            exchange = self._waiting[0]
            self._answer = self._answer or begin(self._asker, self._question(exchange), self._body)
            if not self._waiting or self._waiting[0] is not exchange:  # dropped while the simulator waited
                self._answer = None
                continue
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
            exchange.asked = True
            return f"{tool.question} ({' / '.join(tool.options)})"
        if isinstance(tool, AddGoal) and ((reading := tool.reading).cannot or reading.ask):
            exchange.asked = not reading.cannot
            return reading.ask if exchange.asked else f'I cannot do "{one_line(tool.title)}": {reading.refusal}.'
        try:
            result = self._run(exchange, tool)
        except BadInput as refusal:
            result = f"Not done. {refusal}"
        exchange.calls.append((reply["call"], result))
        return result if len(exchange.calls) >= MAX_CALLS else None

    def _run(self, exchange: Exchange, tool: ChatTool) -> str:
        desk, player = self._desk, exchange.player
        if isinstance(tool, BodyTool):
            return tool.run(self._body, desk, player)
        assert isinstance(tool, DeskTool)
        if not isinstance(tool, AddGoal) or tool.done_when is None:
            return tool.run(desk, player)
        if not (exchange.doubted or tool.when(desk)) and (doubt := holds_already(tool.done_when, self._body, player)):
            exchange.doubted = True
            raise BadInput(doubt)
        before = len(desk.agenda.goals)
        result = tool.run(desk, player)
        # The model's own words may promise more than its condition says.
        if len(desk.agenda.goals) > before and (self._speaks_english(player) or tool.reading.not_covered):
            exchange.added.append(result)
        return result

    def _close(self, exchange: Exchange, reply: str) -> None:
        pending = self._desk.pending.get(exchange.player)
        # A yes must be a yes to what will really be done, however the model puts the question.
        if pending and not (exchange.report or pending.patient) and pending.question not in reply:
            reply = f"{reply} {pending.question}"
        self._body.say(reply, to=exchange.player)
        for result in exchange.added:
            if result not in reply:
                self._body.say(result, to=exchange.player)
        if exchange.message:
            results = [("a result was", done) for call, done in exchange.calls if call["tool"] != "look"]
            self._history[exchange.player] += [(HEARD, exchange.message), *results, (SAID, reply)]
            (self._asked.add if exchange.asked else self._asked.discard)(exchange.player)

    def _question(self, exchange: Exchange) -> Question[tuple[ChatTool, dict[str, Any]]]:
        desk, player, rules = self._desk, exchange.player, self._body.rules
        request = self._texts.changing(
            "desk_request",
            self._body,
            exchange.message,
            player,
            status=desk.status(player),
            goals=desk.listing(player),
            outcomes=desk.outcomes(player),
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
