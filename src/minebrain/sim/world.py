"""A new universe with its first client, and the chat and trouble that a config scripts for it."""

from collections.abc import Iterable, Mapping
from functools import partial

from minebrain.rules import Dimension
from minebrain.sim.client import SimClient
from minebrain.sim.level import Difficulty
from minebrain.sim.script import ChatLine, Fault
from minebrain.sim.terrain import Terrain
from minebrain.sim.universe import Universe
from minebrain.world import Pos

_NIGHTFALL = 13_200  # just after dark


class SimWorld(SimClient):
    """More bots come in by `world.universe.join(name)`."""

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
        creative: bool = False,
        terrains: Mapping[Dimension, Terrain] | None = None,
        username: str = "minebrain",
    ) -> None:
        super().__init__(Universe(seed, difficulty=difficulty, flat=flat, terrains=terrains), username, inventory)
        if creative:
            self.stage.set_creative(True)
        lines = list(chat)
        self._lines_to_come = len(lines)
        for index, name in enumerate(dict.fromkeys([*players, *(line.player for line in lines)])):
            if name != username:
                self.stage.add_player(name, self._standing_room(4 + index // 8, index))
        for line in lines:
            self.universe.clock.after(line.tick, partial(self._hear, line))
        for fault in faults:
            self.universe.clock.after(fault.tick, partial(self._suffer, fault))

    @property
    def script_pending(self) -> int:
        """How many scripted chat lines are still to come."""
        return self._lines_to_come

    def _hear(self, line: ChatLine) -> None:
        self._lines_to_come -= 1
        if line.whisper:
            self.universe.whisper(line.player, self.username, line.text)
        else:
            self.stage.chat(line.player, line.text)

    def _suffer(self, fault: Fault) -> None:
        client = self.universe.clients.get(fault.bot or "", self)
        bot = client.player
        match fault.kind:
            case "death":
                bot.die("a scripted fault")
            case "disconnect" | "ban":
                client.disconnect("A scripted fault cut it.", for_good=fault.kind == "ban")
            case "ignored_dig":
                bot.ignored_digs += fault.count or 1
            case "lose":
                left = fault.count or sum(bot.inventory.counts.values())
                for item in self.rules.members(fault.item or ""):
                    left -= sum(stack.count for stack in bot.inventory.remove(item, left))
            case "mob":
                for index in range(fault.count or 1):
                    self.stage.spawn(fault.mob or "zombie", bot.level.standing_room(bot.cell, 6, index))
            case "hunger":
                bot.vitals.set(None, max(bot.vitals.food - (fault.count or 14), 0))
            case "damage":
                bot.vitals.hurt(fault.count or 10, "a scripted fault")
            case "night":
                self.stage.set_time(_NIGHTFALL)

    def _standing_room(self, away: int, turn: int) -> Pos:
        return self.player.level.standing_room(self.player.cell, away, turn)
