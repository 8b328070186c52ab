"""One bot's connection to a universe."""

import math
import re
from collections.abc import Mapping
from typing import TYPE_CHECKING

from minebrain.errors import BadInput, Unavailable
from minebrain.sim import verbs
from minebrain.sim.crossing import Crossing
from minebrain.sim.observer import Observer
from minebrain.sim.player import Player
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
    Primitive,
    RaiseShield,
    Wait,
    standing_in,
    whisper_command,
)

if TYPE_CHECKING:
    from minebrain.sim.universe import Universe

_QUIET_POLL, _URGENT_POLL, _TENSE_POLL = 100, 5, 2  # ticks
_DONE = Outcome()
_LONGEST_LINE = 256
_ILLEGAL_IN_CHAT = re.compile("[\x00-\x1f\x7f§]")
_SPAM_PER_LINE, _MOST_SPAM = 20, 200  # it wears off by one a tick


class SimClient:
    """A `World`. While another client has yet to poll, a poll returns None and no time passes."""

    realtime = False
    CACHES = ("_seen",)

    def __init__(self, universe: "Universe", username: str, inventory: Mapping[str, int] | None = None) -> None:
        if any(player.name == username for player in universe.players):
            raise BadInput(f"A player called {username} has already joined. Choose another name.")
        self.universe, self.rules, self.username = universe, universe.rules, username
        self.said: list[str] = []
        self.poll_limit: int | None = None  # a tick that no poll runs past
        self.whispered: list[tuple[str, str]] = []  # to whom, and what
        self._level = level = universe.level()  # the one that its sight is on
        cell = level.grid.terrain.spawn
        if level.bots:
            cell = level.standing_room(cell, 2 + len(level.bots) // 8, len(level.bots))
        self.player = Player(level, username, standing_in(cell))
        self.player.on_move = Crossing(self.player, universe.level).notice
        self.stage = Stage(universe, self.player)
        self._sight, self._observer = Sight(level, cell), Observer(self.player)
        self._seen: Observation | None = None
        self._doing: verbs.Doing | None = None
        self._outcome: Outcome | None = None
        self._due = self._earliest_end = self._deaths = self._spam_until = 0
        self._poll_ends: int | None = None  # the last tick of the poll that is open
        self._answered = self._ended = False  # a poll is over; so is the primitive
        self._in_mid_step = False  # the primitive does not wait for the feet: a shield goes up in a jump too
        self._lost: str | None = None
        self._closed = self._banned = False
        universe.clients[username] = self
        universe.refresh()

        for item, count in (inventory or {}).items():
            self.stage.give(item, count)
        if sum(self.player.inventory.counts.values()) < sum((inventory or {}).values()):
            raise BadInput(f"That inventory does not fit in the bot's {SLOTS} slots. Give it less.")

    @property
    def blocks(self) -> Blocks:
        return self._sight

    def observe(self) -> Observation:
        if self._seen is None:
            self._check_connected()
            self._seen = self._observer.observe()
        return self._seen

    def start(self, primitive: Primitive) -> None:
        self.cancel()
        self._attend()
        if not isinstance(primitive, Wait):
            self.player.asleep_since = None
        self._doing, self._deaths = verbs.begin(self.player, primitive), self.player.deaths
        self._due, self._in_mid_step = self.universe.clock.tick, isinstance(primitive, RaiseShield)
        self._earliest_end = self._due + 1  # so that no loop of primitives can hold time still

    def poll(self) -> Outcome | None:
        self._check_connected()
        self._attend()
        if not (self._answered or self.waiting):
            now, ticks = self.universe.clock.tick, _QUIET_POLL if self._doing or self._outcome else 1
            self._poll_ends = now + (min(ticks, max(self.poll_limit - now, 1)) if self.poll_limit else ticks)
        self.universe.run()
        self.refresh()
        self._check_connected()
        outcome = self._outcome if self._ended else None
        if self._ended:
            self._outcome = None
        self._answered = self._ended = False
        return outcome

    def cancel(self) -> None:
        self._check_connected()
        self._stop()

    def events(self) -> list[Event]:
        self._check_connected()
        events, self.player.events = self.player.events, []
        return events

    def say(self, text: str) -> None:
        """As on a vanilla server, a command is not chat."""
        self._send(text)
        if not text.startswith("/"):
            self.said.append(text)
            self.universe.broadcast(self.username, text, but=self)

    def whisper(self, player: str, text: str) -> None:
        self._send(whisper_command(player, text))
        self.whispered.append((player, text))
        self.universe.whisper(self.username, player, text)

    def _send(self, text: str) -> None:
        """A bad line or a flood gets the bot kicked."""
        self._check_connected()
        now = self.universe.clock.tick
        self._spam_until = max(self._spam_until, now) + _SPAM_PER_LINE
        if len(text.encode("utf-16-le", "surrogatepass")) > 2 * _LONGEST_LINE:
            self.disconnect("kicked: the chat message was too long")
        elif _ILLEGAL_IN_CHAT.search(text):
            self.disconnect("kicked: illegal characters in chat")
        elif self._spam_until - now > _MOST_SPAM:
            self.disconnect("kicked for spamming")
        self._check_connected()

    def reconnect(self) -> None:
        if self._banned:
            raise Unavailable(f"{self.username} is banned by a scripted fault. Take it out of the config.")
        self._lost, self._seen, self._spam_until = None, None, 0
        self._attend()

    def close(self) -> None:
        """The others no longer wait for this client. Its player comes back, as it was, if it is used again."""
        self._closed = True
        self._stop()

    # The universe's side.

    @property
    def connected(self) -> bool:
        return self._lost is None and not self._closed

    @property
    def waiting(self) -> bool:
        """Whether it is in a poll, so that polling again gains nothing until the others have."""
        return self._poll_ends is not None

    def step(self) -> int | None:
        """Do all that is due now. Returns the tick to be called again by, or None when the poll is over."""
        player, now = self.player, self.universe.clock.tick
        while self._poll_ends is not None:
            due = self._due if self._in_mid_step else max(self._due, math.ceil(player.busy_until))
            if self._doing is not None and (due <= now or player.deaths != self._deaths):
                self._proceed(self._doing)
                continue
            if self._outcome is not None and due <= now:
                self._ended = True
                player.level.drops.offer(player)
            elif now < self._poll_ends:
                if player.events or now <= player.alarmed_until:
                    self._poll_ends = min(
                        self._poll_ends, now + (_TENSE_POLL if now <= player.tense_until else _URGENT_POLL)
                    )
                return min(due, self._poll_ends) if due > now else self._poll_ends
            self._poll_ends, self._answered = None, True
        return None

    def refresh(self) -> None:
        self._seen = None
        if self.player.level is not self._level:
            self._level = self.player.level
            self._sight.enter(self._level, self.player.cell)
            self.universe.populate(self._level)
        self._sight.follow(self.player.cell)

    def disconnect(self, reason: str, for_good: bool = False) -> None:
        self._lost, self._banned, self._seen = reason, self._banned or for_good, None
        self._stop()

    def _attend(self) -> None:
        self._closed = False
        if not self.player.present:
            self.player.enter(self.player.level, self.player.position)
            self.player.settle()
            self.universe.refresh()

    def _proceed(self, doing: verbs.Doing) -> None:
        """Run the primitive up to its next wait, or its end."""
        now = self.universe.clock.tick
        try:
            if self.player.deaths != self._deaths:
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
        self._doing = self._outcome = self._poll_ends = None
        self._answered = self._ended = False

    def _check_connected(self) -> None:
        if self._lost is not None:
            raise ConnectionLost(self._lost)
