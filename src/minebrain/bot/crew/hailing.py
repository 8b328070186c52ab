"""Whom a chat line is for. The lead hears it and passes it on, so that exactly one bot answers."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from minebrain.bot.crew.member import CrewMember
from minebrain.errors import BadInput
from minebrain.language import chat
from minebrain.language.chat import Intent
from minebrain.language.clauses import verbs
from minebrain.language.goals import Speaker, read_goal
from minebrain.planning.goal import GoalState
from minebrain.planning.schedule import GameTime

_ALL = "everyone|everybody|all of you|both of you|you all|(?:you|u) (?:guys|lot)|y'?all|crew|bots|team|guys"
TO_ALL = re.compile(
    rf"(?i)^(?:(?:hey|ok) )?(?:@?(?:{_ALL})\b|@all\b|all(?=\s*[,:]))[\s,:!]*|,?\s+(?:{_ALL})(?=[.!?]*$)"
)
# What each does for itself. Any other order is one piece of work, which the lead shares out.
EACH_ITS_OWN = frozenset({"location", "at_post", "portion", "deed", "state", "waited"})
MAX_PASSED_ON = 20


class Hailing:
    def __init__(self, crew: Sequence[CrewMember]) -> None:
        self._crew, (self._lead, *self._others) = crew, crew
        self._passed_on = {bot: deque[tuple[str, str, bool]](maxlen=MAX_PASSED_ON) for bot in self._others}
        self._lead.loop.conversation.screen = self._for_the_lead
        for bot in self._others:
            bot.loop.conversation.screen = self._if_whispered
            bot.loop.between_polls.append(partial(self._hear, bot))

    @property
    def busy(self) -> bool:
        return any(lines for bot, lines in self._passed_on.items() if bot.mate.seen)

    def _if_whispered(self, player: str, text: str, whispered: bool) -> str | None:
        return text if whispered and not self._is_a_bot(player) else None

    def _for_the_lead(self, player: str, text: str, whispered: bool) -> str | None:
        if self._is_a_bot(player):
            return None
        if orders := self._shared_out(text):
            for bot, order in orders:
                if bot is not self._lead:
                    self._pass_on(bot, player, order)
            return next((order for bot, order in orders if bot is self._lead), None)
        named = next((bot for bot in self._crew if chat.without_address(text, bot.name) != text), None)
        asker = next((bot for bot in self._crew if player in bot.loop.conversation.desk.pending), None)
        if named is None and asker and asker.loop.conversation.is_an_answer(player, text):
            named = asker
        if named and named is not self._lead:
            self._pass_on(named, player, text)
            return None
        if named:
            return text
        order = TO_ALL.sub("", text, count=1)
        command = chat.read_command(order)
        if command and command.intent in (Intent.STOP, Intent.GO_ON, Intent.CANCEL_ALL):
            self._steer_all(player, command.intent)
        elif order != text and (command or self._is_each_its_own(player, order)):
            for bot in self._others:
                self._passed_on[bot].append((player, order, True))
        return order if order.strip("?") else "hello"

    def _shared_out(self, text: str) -> list[tuple[CrewMember, str]]:
        """Each bot's own order, of a line that picks bots in any way but by one name at an end."""
        bots = {bot.name.casefold(): bot for bot in self._crew}
        name = rf"@?(?:{'|'.join(map(re.escape, bots))})\b"
        names = rf"{name}(?:(?:,? and |, ?| & ){name})*"

        def among(words: str) -> list[CrewMember]:
            return [bots[each.lstrip("@")] for each in dict.fromkeys(re.findall(rf"(?<!\w){name}", words.casefold()))]

        if found := re.fullmatch(rf"(?i)(?:{_ALL}|all) (?:except|but) ({names})[\s,:]+(.+)", text):
            return [(bot, found[2]) for bot in self._crew if bot not in among(found[1])]
        if found := re.fullmatch(rf"(?i)(?:tell|ask) ({names}) to (.+)", text):
            return [(bot, found[2]) for bot in among(found[1])]
        if (found := re.fullmatch(r"(?i)(.+) each[.!]*", text)) and TO_ALL.match(text):
            return [(bot, TO_ALL.sub("", found[1], count=1)) for bot in self._crew]
        # "Ann get logs and Bob get dirt": a name begins another order only where a verb follows it.
        line, orders = re.sub(r"(?i)^(?:hey|ok) ", "", text), list[tuple[CrewMember, str]]()
        calls = re.finditer(rf"(?i)(?:^|(?:,? and|[,;.]) )({names})[\s,:]+(?=(\w+))", line)
        starts = [call for call in calls if not call.start() or call[2].casefold() in verbs()]
        if not starts or starts[0].start():
            return []
        for call, end in zip(starts, [*(later.start() for later in starts[1:]), None], strict=True):
            orders += [(bot, line[call.end() : end]) for bot in among(call[1])]
        return orders if len(orders) > 1 and len(orders) == len(dict(orders)) else []

    def _pass_on(self, bot: CrewMember, player: str, text: str) -> None:
        if bot.mate.seen:
            self._passed_on[bot].append((player, text, False))
        else:
            self._lead.body.say(f"{bot.name} is not in the game just now.", to=player)

    def _hear(self, bot: CrewMember) -> None:
        while lines := self._passed_on[bot]:
            player, text, quietly = lines.popleft()
            bot.loop.conversation.take_up(player, text, quietly=quietly)

    def _is_a_bot(self, player: str) -> bool:
        return self._lead.team.has(player) or player.casefold() == self._lead.name.casefold()

    def _is_each_its_own(self, player: str, order: str) -> bool:
        with suppress(BadInput):
            condition = read_goal(order, self._lead.body.rules, Speaker(player, chat=True))
            return all(part.type in EACH_ITS_OWN for part in condition.leaves())
        return False

    def _steer_all(self, player: str, intent: Intent) -> None:
        """The others' own orders wait or end with the lead's, and leave them free for the crew's next."""
        for bot in self._others:
            agenda, desk = bot.loop.agenda, bot.loop.conversation.desk
            goals = desk.changeable(player)
            if intent is Intent.GO_ON:
                agenda.held = agenda.held and not desk.players.is_owner(player)
                agenda.put_off -= {goal.id for goal in goals}
                continue
            for goal in goals:
                if intent is Intent.CANCEL_ALL or goal.at_once:
                    agenda.end(goal, GoalState.CANCELLED, f"cancelled by {player}", GameTime.of(self._lead.body.seen))
                else:
                    agenda.put_off.add(goal.id)
