"""The one way from a skill to the world: start a primitive, poll it, and let reflexes and the bot look in between."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from minebrain.body import refusals
from minebrain.body.bookkeeping import Effects, enter_gift
from minebrain.body.ledger import Ledger
from minebrain.body.memory import Memory, note
from minebrain.body.preemption import Died, Interrupted, Overdue
from minebrain.body.recent import Recent, ShortTerm
from minebrain.body.reservations import Permit, Quarry, Reserved
from minebrain.body.safety import Safety
from minebrain.body.scheduling import Scheduler
from minebrain.body.speech import TICKS_PER_LINE, Audience, Speech
from minebrain.body.spell import GIVEN_UP, Spell
from minebrain.body.team import Team
from minebrain.journal import Journal
from minebrain.solver import WaySource
from minebrain.world import (
    Attack,
    Blocks,
    Cause,
    Collected,
    ConnectionLost,
    Death,
    Dig,
    Entity,
    Event,
    Failure,
    Fish,
    Heard,
    Hurt,
    Observation,
    Outcome,
    Pos,
    Primitive,
    RaiseShield,
    Shoot,
    Slain,
    Wait,
    Walk,
    World,
)

IDLE_TICKS = 4
MAX_UNREAD = 200  # chat lines and notes that the bot has not drained
GLANCE_TICKS = 100  # between two looks at where the players are
KILL_CREDIT = 100  # ticks after the bot's last blow in which a death is its doing, as in vanilla


Scratch = TypeVar("Scratch")


@dataclass(frozen=True, slots=True)
class Reflex:
    name: str  # its switch in Safety.reflexes
    due: Callable[[Body, Observation], object]
    run: Callable[[Body], str]  # says what it did
    doing: str  # what a player is told when it lasts, after "I am"
    rest: int = 200  # ticks before it tries again after failing
    # One that should be quick has got somewhere when this changes. Any other has, whenever it does not fail.
    progress: Callable[[Body], object] | None = None
    instead: Callable[[Body], str] | None = None  # the other plan; without one, the work goes on and the reflex rests


class Body:
    """It is handed its reflexes, the most urgent first, and what to do before it leaves for somewhere."""

    def __init__(
        self,
        world: World,
        journal: Journal,
        memory: Memory | None = None,
        safety: Safety | None = None,
        *,
        reflexes: Iterable[Reflex] = (),
        before_leaving: Callable[[Body, Pos], None] = lambda body, destination: None,
        ferry: Callable[[Body, Sequence[Pos], Pos], bool] = lambda body, way, destination: False,
        mechanics: Iterable[WaySource] = (),
    ) -> None:
        self.world, self.rules = world, world.rules
        self.journal = journal
        self.memory = (memory or Memory()).of(world.observe().dimension)
        self.safety = safety or Safety()
        self.mechanics = tuple(mechanics)  # its ways of getting items
        self.ledger = Ledger()
        self.recent = Recent()
        self.on_poll: Callable[[], None] = lambda: None
        self.team = Team()
        self.scheduler = Scheduler()
        self.heard: list[Heard] = []
        self.notes: list[str] = []

        self._reserved = Reserved()
        self._scratch: dict[tuple[type, str], Any] = {}
        self._speech = Speech()
        self._next_glance = 0
        self._before_leaving, self._ferry = before_leaving, ferry
        self._reflexes = [reflex for reflex in reflexes if getattr(self.safety.reflexes, reflex.name)]
        self._alert = self._reflexes  # while a reflex runs, only the more urgent ones
        self._spells = {reflex.name: Spell() for reflex in self._reflexes}
        self._running: Reflex | None = None
        self._watched: tuple[Callable[[], object], ...] = ()
        self._on_errand = False
        self._cut_off: Effects | None = None  # of the primitive during which the connection was lost

    @property
    def blocks(self) -> Blocks:
        return self.world.blocks

    @property
    def seen(self) -> Observation:
        return self.world.observe()

    def entity(self, id: int) -> Entity | None:
        return next((entity for entity in self.seen.entities if entity.id == id), None)

    @property
    def reserved(self) -> Reserved:
        return self._reserved

    @contextmanager
    def reserving(
        self,
        items: Iterable[str] | None = None,
        chests: Iterable[Pos] | None = None,
        places: Iterable[str] | None = None,
        *,
        gathering: Iterable[str] | None = None,
        props: Iterable[str] | None = None,
        storing: Iterable[str] | None = None,
        spared: Iterable[str] | None = None,
        packed: Iterable[str] | None = None,
        permits: Iterable[Permit] | None = None,
        quarry: Quarry | None = None,
    ) -> Iterator[None]:
        """For the length of the block, each argument that is given takes the place of that part of `reserved`.

        `items` may be a mapping, which says how many of each.
        """
        given: dict[str, Iterable[object] | None] = {
            "items": items,
            "chests": chests,
            "places": places,
            "gathering": gathering,
        }
        given |= {"props": props, "permits": permits, "storing": storing, "spared": spared, "packed": packed}
        parts: dict[str, Any] = {name: frozenset(part) for name, part in given.items() if part is not None}
        if items is not None:
            parts["amounts"] = items if isinstance(items, Mapping) else {}
        before = self._reserved
        self._reserved = replace(before, **parts, quarry=quarry or before.quarry)
        try:
            yield
        finally:
            self._reserved = before

    def scratch(self, kind: type[Scratch]) -> Scratch:
        """This bot's own instance of a class in which a skill keeps something between calls.

        A class that holds positions says `per_dimension = True`.
        """
        key = kind, self.memory.dimension if hasattr(kind, "per_dimension") else ""
        if (kept := self._scratch.get(key)) is None:
            kept = self._scratch[key] = kind()
        return kept

    def short_term(self, kinds: Collection[type]) -> ShortTerm:
        """With its scratch objects of these kinds."""
        scratches = [(dimension, kept) for (kind, dimension), kept in self._scratch.items() if kind in kinds]
        return ShortTerm(self.recent, self._speech, self.heard, self.notes, scratches)

    def recall(self, kept: ShortTerm) -> None:
        self.recent, self._speech, self.heard, self.notes = kept.recent, kept.speech, kept.heard, kept.notes
        self._scratch |= {(type(scratch), dimension): scratch for dimension, scratch in kept.scratches}

    @contextmanager
    def errand(self) -> Iterator[None]:
        """A short way off that the bot will come back from, so nothing is packed up for it."""
        before, self._on_errand = self._on_errand, True
        try:
            yield
        finally:
            self._on_errand = before

    @property
    def on_errand(self) -> bool:
        return self._on_errand

    @contextmanager
    def watching(self, condition: Callable[[], object]) -> Iterator[None]:
        """For the length of the block, whatever a reflex could cut short is Interrupted once the condition holds."""
        before, self._watched = self._watched, (*self._watched, condition)
        try:
            yield
        finally:
            self._watched = before

    def before_leaving_for(self, destination: Pos) -> None:
        if not self._on_errand:
            self._before_leaving(self, destination)

    def takes_a_boat(self, way: Sequence[Pos], destination: Pos) -> bool:
        """Offered a way that swims. True if it has to be planned again."""
        return not self._on_errand and self._ferry(self, way, destination)

    def do(self, primitive: Primitive) -> Outcome:
        """Carry out a primitive, or raise Failure. A reflex may cut in on walking, digging, fighting and waiting."""
        outcome = self._run(primitive)
        if at := refusals.refused_at(primitive, outcome, self.seen):  # one refusal may be lag
            outcome = self._run(primitive)
            if refusals.refused_at(primitive, outcome, self.seen):
                zone = refusals.enter_refusal(self.memory, at, self.seen.world_spawn)
                self.journal.log("notice", message=f"The server protects {zone}, so the bot works outside it.")
                raise Failure(Cause.UNDONE, f"the server protects {zone}. Work elsewhere", self.blocks.name(at))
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

    def say(self, text: str, *, to: str | None = None) -> int:
        """Queue the text for chat, and return its number of lines. It is whispered `to` one who last whispered."""
        lines = self._speech.add(text, to or self.scratch(Audience).player)
        self._speak()
        return lines

    @property
    def has_more_to_say(self) -> bool:
        return bool(self._speech.waiting)

    def flush_speech(self) -> None:
        """Stay until everything is said. This is for the end of a run, so neither `on_poll` nor a reflex cuts in."""
        for _ in range(len(self._speech.waiting)):
            self.world.start(Wait(TICKS_PER_LINE))
            while self.scheduler.poll(self.world) is None:
                pass
            self._speak()

    def catch_up(self) -> None:
        """After rejoining, enter what was done just as the connection was lost."""
        effects, self._cut_off = self._cut_off, None
        if effects:
            effects.close(None)

    def report_reflex(self, reflex: str, message: str) -> None:
        self.journal.log("reflex", name=reflex, message=message)
        self.notes.append(message)
        del self.notes[:-MAX_UNREAD]

    def _run(self, primitive: Primitive) -> Outcome:
        yields = isinstance(primitive, Walk | Dig | Attack | Shoot | Fish | RaiseShield | Wait)
        if yields and (reflex := self._due()):
            self._react(reflex)
        if self._running and self._running.progress and self._is_overdue(self._running):
            raise Overdue
        effects = Effects(self, primitive)
        outcome = reflex = None
        self.world.start(primitive)
        try:
            while outcome is None and reflex is None:
                outcome = self.scheduler.poll(self.world)
                self._attend()
                if outcome is None:
                    self.on_poll()
                    reflex = self._due() if yields else None
                    if yields and not reflex and any(condition() for condition in self._watched):
                        raise Interrupted("defend")
        finally:
            try:
                if outcome is None:
                    self.world.cancel()
                effects.close(outcome)
            except ConnectionLost:
                self._cut_off = effects
        if reflex:
            self._react(reflex)
        assert outcome is not None
        self.on_poll()
        return outcome

    def _attend(self) -> None:
        for event in self.world.events():
            self._handle(event)
        if (seen := self.seen).dimension != self.memory.dimension:
            self.memory, self._next_glance = self.memory.of(seen.dimension), 0
        if seen.tick >= self._next_glance:
            self._next_glance = seen.tick + GLANCE_TICKS
            for player in (entity for entity in seen.entities if entity.kind == "player" and entity.name):
                self.memory.enter_player(str(player.name), player.position.cell)
        if self._running and self._spells[self._running.name].has_become_long(seen.tick):
            self.say(f"I am {self._running.doing}.")
        if self._speech.waiting:
            self._speak()
        if (loss := self.recent.loss) and not loss.told:
            loss.told = True
            raise Died(loss.at, loss.cause)

    def _handle(self, event: Event) -> None:
        tick, blows = self.seen.tick, self.recent.blows
        match event:
            case Heard():
                self._speech.notice(event)
                self.heard.append(event)
                del self.heard[:-MAX_UNREAD]
            case Hurt(by):
                if by is not None and (attacker := self.entity(by)):
                    self.recent.struck_by = attacker.kind, tick
                note(self.recent.attackers, by, tick, limit=50)
                self.recent.last_hurt = tick
            case Slain(entity, kind) if entity in blows and tick - blows.pop(entity) <= KILL_CREDIT:
                self.ledger.kills[kind] += 1
                self.recent.last_drop = tick
            case Collected():
                self.recent.gifts.enter_pickup(self.ledger, event, tick)
                enter_gift(self, event)
            case Death(at, cause):
                self.journal.log("death", at=at, cause=cause)
                self.recent.enter_death(at, cause, tick, self.rules.mobs, self.memory.dimension)

    def _speak(self) -> None:
        for line, listener in self._speech.due(self.seen.tick):
            if listener:
                self.world.whisper(listener, line)
                self.journal.log("said", text=line, to=listener)
            else:
                self.world.say(line)
                self.journal.log("said", text=line)

    def _due(self) -> Reflex | None:
        if (seen := self.seen).creative:  # nothing can harm it
            return None
        for reflex in self._alert:
            if self._spells[reflex.name].rests_until <= seen.tick and reflex.due(self, seen):
                return reflex
        return None

    def _is_overdue(self, reflex: Reflex) -> bool:
        return self._spells[reflex.name].is_overdue(self.seen.tick, reflex.progress and reflex.progress(self))

    def _react(self, reflex: Reflex) -> None:
        """Lend control to the reflex, then tell the interrupted skill."""
        before = self._alert, self._watched, self._running
        self._alert, self._watched, self._running = self._reflexes[: self._reflexes.index(reflex)], (), reflex
        spell = self._spells[reflex.name]
        spell.begin(began := self.seen.tick)
        try:
            with self.errand():
                self._try(reflex, reflex.run)
                if self._is_overdue(reflex):
                    self._give_way(reflex)
        finally:
            self._alert, self._watched, self._running = before
            spell.end(self.seen.tick)
        if self.seen.tick == began:  # it would be due again at once, and time would never pass
            spell.rests_until = max(spell.rests_until, began + IDLE_TICKS)
        raise Interrupted(reflex.name)

    def _try(self, reflex: Reflex, plan: Callable[[Body], str]) -> None:
        spell = self._spells[reflex.name]
        try:
            message = plan(self)
            if not reflex.progress:
                spell.in_vain_since = self.seen.tick
        except (Interrupted, Overdue):
            message = ""
        except Failure as failure:
            message = f"could not {reflex.name}: {failure}"
            spell.rests_until = self.seen.tick + reflex.rest
        if message:
            self.report_reflex(reflex.name, message)

    def _give_way(self, reflex: Reflex) -> None:
        spell = self._spells[reflex.name]
        spell.in_vain_since = self.seen.tick
        if reflex.instead:
            self._try(reflex, reflex.instead)
            spell.in_vain_since = self.seen.tick
        else:
            spell.rests_until = max(spell.rests_until, self.seen.tick + GIVEN_UP)
            self.report_reflex(reflex.name, f"gave up {reflex.doing} for now")
