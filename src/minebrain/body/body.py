"""The one way from a skill to the world: start a primitive, poll it, and let reflexes and the bot look in between."""

from collections.abc import Callable
from contextlib import suppress

from minebrain.body import reflexes, stations
from minebrain.body.bookkeeping import Entry
from minebrain.body.conduct import Conduct
from minebrain.body.giving import Gifts
from minebrain.body.interruptions import Died, Interrupted
from minebrain.body.ledger import Ledger
from minebrain.body.memory import Memory, note
from minebrain.body.recovery import Loss, recover_items
from minebrain.body.senses import Senses
from minebrain.body.speech import TICKS_PER_LINE, Speech
from minebrain.journal import Journal
from minebrain.rules import Rules
from minebrain.solver import Situation
from minebrain.world import (
    Attack,
    Blocks,
    Collected,
    ConnectionLost,
    Death,
    Dig,
    Entity,
    Event,
    Failure,
    Heard,
    Hurt,
    Observation,
    Outcome,
    Pos,
    Primitive,
    Slain,
    Wait,
    Walk,
    World,
)

IDLE_TICKS = 4
MAX_UNREAD = 200  # chat lines and notes that the bot has not drained
GLANCE_TICKS = 100  # between two looks at where the players are
KILL_CREDIT = 100  # ticks after the bot's last blow in which a death is its doing, as in vanilla


class Body:
    def __init__(
        self, world: World, journal: Journal, memory: Memory | None = None, conduct: Conduct | None = None
    ) -> None:
        self.world = world
        self.journal = journal
        self.memory = memory or Memory()
        self.conduct = conduct or Conduct()
        self.ledger = Ledger()
        self.on_poll: Callable[[], None] = lambda: None
        self.heard: list[Heard] = []
        self.notes: list[str] = []
        self.keep: set[str] = set()  # the items that the plan needs
        self.lent: set[Pos] = set()  # the chests that the goal says to take from
        self.pinned: set[str] = set()  # the places that the goal's condition rests on

        # What the skills share while they work.
        self.quarry: tuple[tuple[str, ...], int] = ((), 0)  # the blocks being mined, and how many more
        self.gathering: frozenset[str] = frozenset()  # their drops
        self.broken: dict[str, int] = {}  # blocks by name, ever
        self.ajar: list[Pos] = []  # doors to shut
        self.stalls: int = 0  # walks in a row that got nowhere
        self.last_drop = -1000  # the tick of the last dig or kill
        self.blows: dict[int, int] = {}  # the tick at which the bot last hit each entity
        self.attackers: dict[int | None, int] = {}  # and at which each last hit the bot
        self.last_hurt = -1000
        self.loss: Loss | None = None
        self.gifts = Gifts()

        self._senses = Senses(self)
        self._speech = Speech()
        self._next_glance = 0
        self._reflexes = [reflex for reflex in reflexes.BY_URGENCY if getattr(self.conduct.reflexes, reflex.name)]
        self._alert = self._reflexes  # while a reflex runs, only the more urgent ones
        self._resting: dict[str, int] = {}
        self._errand = False  # a reflex or the packing up has control

    @property
    def rules(self) -> Rules:
        return self.world.rules

    @property
    def blocks(self) -> Blocks:
        return self.world.blocks

    @property
    def seen(self) -> Observation:
        return self.world.observe()

    def entity(self, id: int) -> Entity | None:
        return next((entity for entity in self.seen.entities if entity.id == id), None)

    def situation(self) -> Situation:
        return self._senses.situation()

    def surroundings(self) -> list[str]:
        return self._senses.surroundings()

    def do(self, primitive: Primitive) -> Outcome:
        """Carry out a primitive, or raise Failure. A reflex may cut in on walking, digging, fighting and waiting."""
        yields = isinstance(primitive, Walk | Dig | Attack | Wait)
        if yields and (reflex := self._due()):
            self._react(reflex)
        entry = Entry(self, primitive)
        outcome = reflex = None
        self.world.start(primitive)
        try:
            while outcome is None and reflex is None:
                outcome = self.world.poll()
                self._attend()
                if outcome is None:
                    self.on_poll()
                    reflex = self._due() if yields else None
        finally:
            with suppress(ConnectionLost):
                if outcome is None:
                    self.world.cancel()
                entry.close(outcome)
        if reflex:
            self._react(reflex)
        assert outcome is not None
        self.on_poll()
        if outcome.failure:
            raise outcome.failure
        return outcome

    def wait(self, ticks: int) -> None:
        """Let about so much time pass; less if a reflex cuts in."""
        with suppress(Interrupted):
            self.do(Wait(ticks))

    def wait_until(self, done: Callable[[], bool], ticks: int, every: int = 2) -> bool:
        for _ in range(0, ticks, every):
            if done():
                return True
            self.wait(every)
        return done()

    def idle(self) -> None:
        self.wait(IDLE_TICKS)

    def say(self, text: str) -> int:
        """Queue the text for chat, and return the number of lines that it makes."""
        lines = self._speech.add(text)
        self._speak()
        return lines

    @property
    def has_more_to_say(self) -> bool:
        return bool(self._speech.waiting)

    def flush_speech(self) -> None:
        """Stay until everything is said. This is for the end of a run, so neither `on_poll` nor a reflex cuts in."""
        for _ in range(len(self._speech.waiting)):
            self.world.start(Wait(TICKS_PER_LINE))
            while self.world.poll() is None:
                pass
            self._speak()

    def pack_up(self) -> None:
        """Take back the tables and furnaces that the bot set up close by."""
        self._pack(stations.to_take_along(self))

    def before_leaving_for(self, destination: Pos) -> None:
        if self.memory.stations and not self._errand:
            self._pack(stations.to_take_along(self, destination))

    def recover_items(self) -> None:
        """After a death, fetch what was dropped if that is safe."""
        loss, self.loss = self.loss, None
        if loss and self.conduct.reflexes.recover and (message := recover_items(self, loss)):
            self._report("recover", message)

    def _pack(self, standing: list[Pos]) -> None:
        self._errand = True
        try:
            for at in standing:
                stations.take_back(self, at)
        finally:
            self._errand = False

    def _attend(self) -> None:
        for event in self.world.events():
            self._handle(event)
        if (seen := self.seen).tick >= self._next_glance:
            self._next_glance = seen.tick + GLANCE_TICKS
            for player in (entity for entity in seen.entities if entity.kind == "player" and entity.name):
                note(self.memory.players, str(player.name).casefold(), player.position.cell)
        if self._speech.waiting:
            self._speak()
        if self.loss and not self.loss.told:
            self.loss.told = True
            raise Died(self.loss.at, self.loss.cause)

    def _handle(self, event: Event) -> None:
        tick = self.seen.tick
        match event:
            case Heard():
                self.heard.append(event)
                del self.heard[:-MAX_UNREAD]
            case Hurt(by):
                note(self.attackers, by, tick, limit=50)
                self.last_hurt = tick
            case Slain(entity, kind) if entity in self.blows and tick - self.blows.pop(entity) <= KILL_CREDIT:
                self.ledger.kills[kind] += 1
                self.last_drop = tick
            case Collected():
                self.gifts.enter_pickup(self, event)
            case Death(at, cause):
                self.journal.log("death", at=at, cause=cause)
                self.loss = Loss(at, cause, tick)

    def _speak(self) -> None:
        for line in self._speech.due(self.seen.tick):
            self.world.say(line)
            self.journal.log("said", text=line)

    def _due(self) -> reflexes.Reflex | None:
        seen = self.seen
        for reflex in self._alert:
            if self._resting.get(reflex.name, 0) <= seen.tick and reflex.due(self, seen):
                return reflex
        return None

    def _react(self, reflex: reflexes.Reflex) -> None:
        """Lend control to the reflex, then tell the interrupted skill."""
        before = self._alert, self._errand
        self._alert, self._errand = self._reflexes[: self._reflexes.index(reflex)], True
        try:
            message = reflex.run(self)
        except Interrupted:
            message = ""
        except Failure as failure:
            message = f"could not {reflex.name}: {failure}"
            self._resting[reflex.name] = self.seen.tick + reflex.rest
        finally:
            self._alert, self._errand = before
        if message:
            self._report(reflex.name, message)
        raise Interrupted(reflex.name)

    def _report(self, reflex: str, message: str) -> None:
        self.journal.log("reflex", name=reflex, message=message)
        self.notes.append(message)
        del self.notes[:-MAX_UNREAD]
