"""A simulated server: a level for each dimension, one clock, and the clients that have joined."""

from collections.abc import Mapping
from typing import get_args

from minebrain.errors import BadInput
from minebrain.rules import Dimension, load_rules
from minebrain.sim.client import SimClient
from minebrain.sim.level import Difficulty, Level, SharedState
from minebrain.sim.mobs import Population
from minebrain.sim.mobs.creature import Creature
from minebrain.sim.player import Player
from minebrain.sim.terrain import GENERATORS, SavedTerrain, Terrain, make_terrain
from minebrain.sim.terrain.nether.saved import SavedNether
from minebrain.world import Heard


class Universe:
    """Time moves only while every connected client is in a poll, and clients act in the order of their joining.

    So the world does not depend on which client polls first, or on how long any of them thinks. No call blocks and none
    is thread-safe: brains on threads of their own must take turns.
    """

    def __init__(
        self,
        seed: int = 0,
        *,
        difficulty: Difficulty = "normal",
        flat: bool = False,
        terrains: Mapping[Dimension, Terrain] | None = None,
    ) -> None:
        """`terrains` replace generated ones, and bring their rules. If `flat`, every other dimension is a lawn."""
        if difficulty not in get_args(Difficulty):
            raise BadInput(f"There is no difficulty {difficulty!r}. Choose from {', '.join(get_args(Difficulty))}.")
        rules = next(iter(terrains.values())).rules if terrains else load_rules()
        self._shared = SharedState(seed, rules, difficulty)
        self.rules, self.clock = self._shared.rules, self._shared.clock
        self.clients: dict[str, SimClient] = {}  # by name; SimClient enters itself
        self.levels: dict[Dimension, Level] = {}  # those that have been asked for
        self._flat, self._terrains = flat, terrains or {}
        self._populations: dict[Dimension, Population] = {}

    @property
    def players(self) -> list[Player]:
        """All who have joined or been staged, in whatever dimension."""
        staged = [player for level in self.levels.values() for player in level.players if player.scripted]
        return [client.player for client in self.clients.values()] + staged

    def join(self, name: str, inventory: Mapping[str, int] | None = None) -> SimClient:
        """Connect a new player, at the overworld's spawn."""
        return SimClient(self, name, inventory)

    def creatures(self, level: Level) -> list[Creature]:
        """In sight of a player or not."""
        return self._populations[level.dimension].all() if level.dimension in self._populations else []

    def level(self, dimension: Dimension = "overworld") -> Level:
        if dimension not in self.levels:
            self.levels[dimension] = Level(self._shared, dimension, self._terrain_of(dimension))
        return self.levels[dimension]

    def populate(self, level: Level) -> None:
        """Bring in the mobs about a level's bots. A level has none until the first bot comes."""
        if level.dimension in self._populations:
            self._populations[level.dimension].load()
        else:
            self._populations[level.dimension] = Population(level, spawning=not self._flat)

    def broadcast(self, speaker: str, text: str, *, but: SimClient | None = None) -> None:
        """A chat line reaches every player who is in the game, in whatever dimension."""
        for client in self.clients.values():
            if client is not but and client.player.present:
                client.player.events.append(Heard(speaker, text))

    def whisper(self, speaker: str, listener: str, text: str) -> None:
        for client in self.clients.values():
            if client.username.casefold() == listener.casefold() and client.player.present:
                client.player.events.append(Heard(speaker, text, whispered=True))

    def refresh(self) -> None:
        """Show every client what has been changed between polls."""
        for client in self.clients.values():
            client.refresh()
            self.populate(client.player.level)

    def run(self) -> None:
        """Let time pass until some client's poll is over. None passes while one of them has yet to poll."""
        clients = [client for client in self.clients.values() if client.connected]
        for client in self.clients.values():
            if not client.connected:
                client.player.leave()
        if all(client.waiting for client in clients):
            while True:
                stops = [stop for client in clients if (stop := client.step()) is not None]
                if len(stops) < len(clients):
                    return
                self.clock.advance(min(stops))

    def _terrain_of(self, dimension: Dimension) -> Terrain:
        if dimension in self._terrains:
            return self._terrains[dimension]
        overworld = self._terrains.get("overworld")
        if dimension == "the_nether" and isinstance(overworld, SavedTerrain) and (saved := overworld.nether()):
            return SavedNether(self._shared.seed, saved)
        known = get_args(Dimension) if self._flat else dict.fromkeys([*GENERATORS, *self._terrains])
        if dimension not in known:
            raise BadInput(f"This world has no dimension {dimension!r}. Choose from {', '.join(known)}.")
        return make_terrain(self._shared.seed, self.rules, dimension, flat=self._flat)
