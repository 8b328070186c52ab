"""A simulator run as it was when it stopped, so that `resume` need not play it again.

The world goes on exactly where it was. The bots go on as on a server: from their memory, their goals and their plans.
"""

import base64
import gzip
import hashlib
import zlib
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field, ValidationError

from minebrain.api.recording import Recording, latest_goals
from minebrain.body import Memory
from minebrain.body.recent import Gifts, Loss, Recent, ShortTerm
from minebrain.body.speech import Speech
from minebrain.bot.checkpoint import Checkpoint, checkpoint, restore
from minebrain.bot.loop import AgentLoop
from minebrain.config import Config
from minebrain.errors import BadInput
from minebrain.files import write_whole
from minebrain.journal import Event
from minebrain.journal.stored import DamagedData, Stored, Whole
from minebrain.navigation.following import DoorsToRestore
from minebrain.sim import SIMULATOR_VERSION, SimWorld, Universe
from minebrain.sim.snapshot import Graph, Remains, Unstorable, freeze, thaw
from minebrain.sim.terrain import SavedTerrain
from minebrain.skills.areas.clearing import Cleared
from minebrain.skills.enchanting.working import UnwantedRoll
from minebrain.skills.farms.husbandry import Sated
from minebrain.skills.storage.sorting import Sorting
from minebrain.skills.survival.wearing import TakenOff
from minebrain.text import is_crowded
from minebrain.world import Pos
from minebrain.world.cuboid import Cuboid

if TYPE_CHECKING:
    from minebrain.api.bot import Bot

FILE_NAME = "snapshot.json.gz"
MAX_BYTES = 8_000_000  # so that it fits into a line of the journal
MAX_UNPACKED_BYTES = 32_000_000

# What skills keep between calls, and could not find out again by looking.
_SCRATCHES = (Cleared, DoorsToRestore, Sated, Sorting, TakenOff, UnwantedRoll)
_CLASSES = (ShortTerm, Recent, Loss, Gifts, Speech, *_SCRATCHES)


class KeptBot(Stored):
    name: str
    memory: dict[str, Any]  # of a crew's other bots, only what each keeps for itself
    checkpoint: dict[str, Any]


class Snapshot(Stored):
    format: Literal[1]
    simulator: Whole
    first_tick: Whole  # the journal's, at the world's tick 0
    bots: list[KeptBot] = Field(min_length=1)  # the lead first
    remains: Remains
    exact: Graph | None = None  # None where something would be lost that only playing again gets back
    notice: str = ""

    @classmethod
    def of(cls, world: SimWorld, first_tick: int, bots: list[KeptBot], memory: Memory) -> Self:
        remains = Remains.of(world.universe, partial(is_on_a_plot, memory))
        return cls(format=1, simulator=SIMULATOR_VERSION, first_tick=first_tick, bots=bots, remains=remains)

    def with_all_of(self, world: SimWorld, short_terms: list[ShortTerm]) -> Self:
        return self.model_copy(update={"exact": freeze(world.universe, (world, short_terms), _CLASSES)})

    def packed(self) -> bytes:
        return gzip.compress(self.model_dump_json(exclude_defaults=True).encode(), compresslevel=6, mtime=0)

    @classmethod
    def unpacked(cls, packed: bytes) -> Self:
        try:
            text = zlib.decompressobj(wbits=31).decompress(packed, MAX_UNPACKED_BYTES)
            if not is_crowded(text):
                return cls.model_validate_json(text)
        except (zlib.error, ValidationError):
            pass
        raise DamagedData("its snapshot cannot be read")


@dataclass(frozen=True, slots=True)
class Revival:
    """A snapshot's world, and what its bots knew."""

    snapshot: Snapshot
    text: str  # for the journal
    world: SimWorld
    memories: list[Memory]
    short_terms: list[ShortTerm]

    @classmethod
    def of(cls, packed: bytes, config: Config, saved: SavedTerrain | None) -> Self:
        """Raises DamagedData, also for a snapshot of another simulator."""
        snapshot = Snapshot.unpacked(packed)
        if snapshot.simulator != SIMULATOR_VERSION or snapshot.exact is None:
            raise DamagedData("its snapshot is of another simulator")
        try:
            blank = Universe(config.world.seed, terrains={"overworld": saved} if saved else None)
            world, short_terms = thaw(snapshot.exact, snapshot.remains, blank, _CLASSES)
            for client in world.universe.clients.values():
                client.observe()
            memories = [Memory.from_json(bot.memory) for bot in snapshot.bots]
            for bot in snapshot.bots:
                Checkpoint.read(bot.checkpoint, "a checkpoint")
        except Exception as error:  # a graph can hold anything in any place
            raise DamagedData(f"its snapshot cannot be used: {error}") from None
        return cls(snapshot, base64.b64encode(packed).decode(), world, memories, short_terms)

    def begin(self, bot: "Bot", earlier: list[Event]) -> None:
        """The bot has joined this world, with the first of the memories."""
        loops, kept = _loops_of(bot), self.snapshot.bots
        for event in earlier:
            bot.totals.add(event)
        for loop, memory in zip(loops[1:], self.memories[1:], strict=False):
            loop.body.memory.take_own(memory)
        for loop, short_term in zip(loops, self.short_terms, strict=False):
            loop.body.recall(short_term)
        restore(bot.loop, latest_goals(earlier), kept[0].checkpoint, bot.repertoire.trackers)
        if bot.crew:
            bot.crew.restore(earlier, {each.name: each.checkpoint for each in kept})


def leave(bot: "Bot") -> dict[str, str]:
    """Write the snapshot of a run that has stopped. Returns the fields by which `run_ended` vouches for it.

    A run is whole without one, so none of this can fail it.
    """
    journal, world = bot.journal, bot.body.world
    if journal.directory is None or journal.quiet or not isinstance(world, SimWorld):
        return {}
    if bot.crew:
        for member in bot.crew.members[1:]:
            member.credit(bot.crew.members[0])
    loops = _loops_of(bot)
    memories = [bot.body.memory, *(loop.body.memory.own() for loop in loops[1:])]
    try:
        bots = [
            KeptBot(name=loop.body.world.username, memory=memory.to_json(), checkpoint=checkpoint(loop))
            for loop, memory in zip(loops, memories, strict=True)
        ]
        snapshot = Snapshot.of(world, journal.clock() - world.universe.clock.tick, bots, bot.body.memory)
        if not _has_loose_ends(bot, world):
            with suppress(Unstorable):
                snapshot = snapshot.with_all_of(world, [loop.body.short_term(_SCRATCHES) for loop in loops])
        if len(packed := snapshot.packed()) > MAX_BYTES:
            return {}
        write_whole(journal.directory / FILE_NAME, packed)
    except (OSError, ValueError, BadInput):  # a full disk, or a world beyond the format's limits
        return {}
    return {"snapshot": _digest(packed)}


def left_by(record: Recording) -> bytes | None:
    """The snapshot in a run's directory, if the journal ends with the stop at which it was written."""
    last, path = record.events[-1], record.directory / FILE_NAME
    if last["type"] == "run_ended" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            if _digest(packed := file.read(MAX_BYTES)) == last.get("snapshot"):
                return packed
    return None


def is_on_a_plot(memory: Memory, dimension: str, at: Pos) -> bool:
    return any(Cuboid(*plot).gap(at) <= 1 for plot in memory.of(dimension).plots.values())


def _has_loose_ends(bot: "Bot", world: SimWorld) -> bool:
    """Whether a player awaits something, or a bot is cut off, which no checkpoint can hold."""
    return (
        any(
            loop.awaits_answer
            or loop.conversation.busy
            or loop.agenda.errands
            or any(goal.id in loop.agenda.earlier_start.keys() - loop.agenda.managers for goal in loop.agenda.open)
            for loop in _loops_of(bot)
        )
        or bool(bot.crew and bot.crew.leading.has_lines_to_pass_on)
        or not all(client.connected for client in world.universe.clients.values())
    )


def _loops_of(bot: "Bot") -> list[AgentLoop]:
    return [member.loop for member in bot.crew.members] if bot.crew else [bot.loop]


def _digest(packed: bytes) -> str:
    return hashlib.sha256(packed).hexdigest()
