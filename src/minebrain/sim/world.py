"""One bot's connection to a simulated world."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import partial
from typing import get_args

from minebrain.errors import BadInput
from minebrain.rules import Rules, load_rules
from minebrain.sim import verbs
from minebrain.sim.level import Difficulty, Level
from minebrain.sim.mobs import Population
from minebrain.sim.player import Player
from minebrain.sim.script import ChatLine, Fault
from minebrain.sim.senses import Senses
from minebrain.sim.sight import Sight
from minebrain.sim.stage import Stage
from minebrain.world import (
    SLOTS,
    Blocks,
    Cause,
    ConnectionLost,
    Event,
    Failure,
    Observation,
    Outcome,
    Pos,
    Primitive,
    Wait,
    standing_in,
)

_QUIET_POLL, _URGENT_POLL = 100, 5  # ticks
_DONE = Outcome()
_LONGEST_LINE = 256
_ILLEGAL_IN_CHAT = re.compile("[\x00-\x1f\x7f§]")
_SPAM_PER_LINE, _MOST_SPAM = 20, 200  # it wears off by one a tick
_NIGHTFALL = 13_200


class SimWorld:
    realtime = False

    def __init__(
        self,
        seed: int = 0,
        *,
        difficulty: Difficulty = "normal",
        inventory: Mapping[str, int] | None = None,
        faults: Iterable[Fault] = (),
        chat: Iterable[ChatLine] = (),
        players: Iterable[str] = (),
        flat: bool = False,
        username: str = "minebrain",
    ) -> None:
        if difficulty not in get_args(Difficulty):
            raise BadInput(f"There is no difficulty {difficulty!r}. Choose from {', '.join(get_args(Difficulty))}.")
        self.rules: Rules = load_rules()
        self.username = username
        self.said: list[str] = []
        self._level = level = Level(seed, self.rules, difficulty, flat=flat)
        self._bot = Player(level, username, standing_in(level.grid.terrain.spawn))
        self._population = Population(level, spawning=not flat)
        self._sight, self._senses = Sight(level, self._bot.cell), Senses(self._bot)
        self._seen: Observation | None = None
        self._doing: verbs.Doing | None = None
        self._outcome: Outcome | None = None
        self._due = self._earliest_end = self._deaths = self._spam_until = 0
        self._lost: str | None = None
        self.stage = Stage(self._bot, self._staged)

        for item, count in (inventory or {}).items():
            self.stage.give(item, count)
        if sum(self._bot.inventory.counts.values()) < sum((inventory or {}).values()):
            raise BadInput(f"That inventory does not fit in the bot's {SLOTS} slots. Give it less.")
        lines = list(chat)
        self._lines_to_come = len(lines)
        for index, name in enumerate(dict.fromkeys([*players, *(line.player for line in lines)])):
            if name != username:
                self.stage.add_player(name, self._standing_room(4 + index // 8, index))
        for line in lines:
            level.clock.after(line.tick, partial(self._hear, line))
        for fault in faults:
            level.clock.after(fault.tick, partial(self._suffer, fault))

    @property
    def blocks(self) -> Blocks:
        return self._sight

    @property
    def script_pending(self) -> int:
        """How many scripted chat lines are still to come."""
        return self._lines_to_come

    def observe(self) -> Observation:
        if self._lost is not None:
            raise ConnectionLost(self._lost)
        if self._seen is None:
            self._seen = self._senses.observe()
        return self._seen

    def start(self, primitive: Primitive) -> None:
        self.cancel()
        if not isinstance(primitive, Wait):
            self._bot.asleep_since = None
        self._doing, self._deaths = verbs.begin(self._bot, primitive), self._bot.deaths
        self._due = self._level.clock.tick
        self._earliest_end = self._due + 1  # so that no loop of primitives can hold time still

    def poll(self) -> Outcome | None:
        self._check_connected()
        bot, clock = self._bot, self._level.clock
        limit = clock.tick + (_QUIET_POLL if self._doing or self._outcome else 1)
        self._seen = ended = None
        while self._lost is None:
            due = max(self._due, math.ceil(bot.busy_until))
            if self._doing is not None and (due <= clock.tick or bot.deaths != self._deaths):
                self._proceed(self._doing)
                continue
            if self._outcome is not None and due <= clock.tick:
                ended, self._outcome = self._outcome, None
                self._level.drops.offer(bot)
                break
            if bot.events or clock.tick <= bot.alarmed_until:
                limit = min(limit, clock.tick + _URGENT_POLL)
            if clock.tick >= limit:
                break
            clock.advance(min(due, limit) if due > clock.tick else limit)
        self._sight.follow(bot.cell)
        self._check_connected()
        return ended

    def cancel(self) -> None:
        self._check_connected()
        self._stop()

    def events(self) -> list[Event]:
        self._check_connected()
        events, self._bot.events = self._bot.events, []
        return events

    def say(self, text: str) -> None:
        """As on a vanilla server, a command is not chat, and a bad line or a flood gets the bot kicked."""
        self._check_connected()
        now = self._level.clock.tick
        self._spam_until = max(self._spam_until, now) + _SPAM_PER_LINE
        if len(text.encode("utf-16-le", "surrogatepass")) > 2 * _LONGEST_LINE:
            self._disconnect("kicked: the chat message was too long")
        elif _ILLEGAL_IN_CHAT.search(text):
            self._disconnect("kicked: illegal characters in chat")
        else:
            if not text.startswith("/"):
                self.said.append(text)
            if self._spam_until - now > _MOST_SPAM:
                self._disconnect("kicked for spamming")
        self._check_connected()

    def reconnect(self) -> None:
        self._lost, self._seen, self._spam_until = None, None, 0

    def close(self) -> None:
        self._stop()

    def _proceed(self, doing: verbs.Doing) -> None:
        """Run the primitive up to its next wait, or its end."""
        now = self._level.clock.tick
        try:
            if self._bot.deaths != self._deaths:
                doing.close()
                raise Failure(Cause.REFUSED, "the bot died")
            self._due = now + math.ceil(next(doing))
            return
        except StopIteration as stop:
            self._outcome = stop.value or _DONE
        except Failure as failure:
            self._outcome = Outcome(failure)
        self._doing, self._due = None, max(now, self._earliest_end)

    def _stop(self) -> None:
        if self._doing is not None:
            self._doing.close()
        self._doing = self._outcome = None

    def _check_connected(self) -> None:
        if self._lost is not None:
            raise ConnectionLost(self._lost)

    def _disconnect(self, reason: str) -> None:
        self._lost = reason
        self._stop()

    def _staged(self) -> None:
        self._seen = None
        self._sight.follow(self._bot.cell)
        self._population.load()

    def _hear(self, line: ChatLine) -> None:
        self._lines_to_come -= 1
        self.stage.chat(line.player, line.text)

    def _suffer(self, fault: Fault) -> None:
        bot = self._bot
        match fault.kind:
            case "death":
                bot.die("a scripted fault")
            case "disconnect":
                self._disconnect("A scripted fault cut it.")
            case "ignored_dig":
                bot.ignored_digs += fault.count or 1
            case "lose":
                left = fault.count or sum(bot.inventory.counts.values())
                for item in self.rules.members(fault.item or ""):
                    left -= sum(stack.count for stack in bot.inventory.remove(item, left))
            case "mob":
                for index in range(fault.count or 1):
                    self.stage.spawn(fault.mob or "zombie", self._standing_room(6, index))
            case "hunger":
                bot.vitals.set(None, max(bot.vitals.food - (fault.count or 14), 0))
            case "damage":
                bot.vitals.hurt(fault.count or 10, "a scripted fault")
            case "night":
                self.stage.set_time(_NIGHTFALL)

    def _standing_room(self, away: int, turn: int) -> Pos:
        """A cell about so far from the bot, nearer if there is none, starting in one of eight directions."""
        grid, middle = self._level.grid, self._bot.cell
        for distance in range(away, 0, -1):
            for eighth in range(turn, turn + 8):
                angle = eighth * math.tau / 8
                x, z = middle.x + round(math.cos(angle) * distance), middle.z + round(math.sin(angle) * distance)
                for y in (middle.y + rise for rise in (0, 1, -1, 2, -2)):
                    if grid.has_room(x, y, z) and grid.block(x, y - 1, z).full_cube:
                        return Pos(x, y, z)
        return middle
