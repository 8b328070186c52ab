"""Where a seed's land is still the same, what the run made of it is put into a new world, and that is the snapshot."""

from collections.abc import Callable
from contextlib import suppress

from minebrain.api import factory
from minebrain.api.recording import Recording
from minebrain.api.snapshots import KeptBot, Snapshot, is_on_a_plot, left_by
from minebrain.api.upgrading.new_world import script_to_come
from minebrain.api.upgrading.rebuilding import rebuild
from minebrain.api.upgrading.recollecting import recollect
from minebrain.body import Memory
from minebrain.config import Config, overridden
from minebrain.sim import SimWorld
from minebrain.sim.mobs.creature import Creature
from minebrain.sim.terrain import SavedTerrain

FROM_SNAPSHOT = (
    "Another version of the simulator began this run. Its buildings, stores and livestock carry over, with all that "
    "the bot held and knew. Wild mobs start afresh, and dropped items are gone."
)
FROM_JOURNAL = (
    "Another version of the simulator began this run, so its world was rebuilt from the journal: buildings, chests, "
    "livestock and the inventory. Furnaces are empty, tools are as new, and wild mobs start afresh."
)


def carried_over(record: Recording, config: Config, saved: SavedTerrain | None) -> bytes:
    """A snapshot of this simulator: from the run's own, or else from its journal and its land."""
    herds: list[Creature] = []

    def new_world() -> SimWorld:
        later = overridden(config, script_to_come(record), environment=False)
        world = factory.open_world(later, lambda text: None, saved)
        assert isinstance(world, SimWorld)
        herds[:] = [] if saved else world.universe.creatures(world.player.level)
        return world

    with record.reading():
        world, bots, notice = _from_snapshot(record, new_world) or _from_journal(record, config, new_world())
        memory = Memory.from_json(bots[0].memory)
        for animal in herds:  # the seed put them where a house or a pen stands now
            if is_on_a_plot(memory, "overworld", animal.cell):
                animal.vanish()
        snapshot = Snapshot.of(world, record.events[-1]["tick"], bots, memory)
        return snapshot.with_all_of(world, []).model_copy(update={"notice": notice}).packed()


def _from_snapshot(record: Recording, new_world: Callable[[], SimWorld]) -> tuple[SimWorld, list[KeptBot], str] | None:
    if packed := left_by(record):
        with suppress(KeyError, ValueError):
            old = Snapshot.unpacked(packed)
            old.remains.put_back((world := new_world()).universe)
            return world, old.bots, FROM_SNAPSHOT
    return None


def _from_journal(record: Recording, config: Config, world: SimWorld) -> tuple[SimWorld, list[KeptBot], str]:
    return world, recollect(record, config, world, rebuild(record, world)), FROM_JOURNAL
