"""For your own tests: lay out a small world, act or play in it, and look at what came of it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from minebrain.actions.extending import run_from
from minebrain.api import Bot
from minebrain.api.extensions import Extension, repertoire_for
from minebrain.api.stepping import Stepper
from minebrain.bot.result import Result
from minebrain.config import Config, load_config
from minebrain.config.loading import validated
from minebrain.errors import BadInput
from minebrain.journal import Journal
from minebrain.llm import Model, ScriptedModel
from minebrain.planning.baseline import Baseline
from minebrain.planning.tracker import Reading
from minebrain.reflexes import body_with_reflexes
from minebrain.sim import SimWorld
from minebrain.world import TICKS_PER_SECOND, Pos

__all__ = ["Scene", "ScriptedModel"]

Cell = tuple[int, int, int]


class Scene:
    """An endless empty lawn in the simulator, with grass at y=63 and the bot at (0, 64, 0).

    Of a config, it takes the extensions, the prompt and the rules of play, and never a server or a model.
    """

    def __init__(
        self,
        inventory: Mapping[str, int] | None = None,
        *,
        extensions: Sequence[Extension] = (),
        config: Config | str | Path | None = None,
    ) -> None:
        given = load_config(config) if isinstance(config, str | Path) else config or Config()
        self._set_up(SimWorld(flat=True, inventory=inventory), given, extensions)

    def set_block(self, at: Cell, block: str, **properties: str | bool | int) -> None:
        self._world.stage.set_block(at, block, **properties)

    def fill(self, a: Cell, b: Cell, block: str) -> None:
        """Every cell of the box with these corners."""
        self._world.stage.fill(a, b, block)

    def tree(self, x: int, z: int, wood: str = "oak") -> None:
        """Five logs under leaves. The bot takes bare logs for someone's building, and leaves them."""
        self._world.stage.tree((x, 64, z), wood)

    def spawn(self, mob: str, at: Cell) -> None:
        self._world.stage.spawn(mob, at)

    def add_player(self, name: str, at: Cell) -> None:
        """Or move one who is already there."""
        self._world.stage.add_player(name, at)
        self._players.add(name)

    def set_time(self, time_of_day: int) -> None:
        """In ticks from 06:00; night falls at about 13,000."""
        self._world.stage.set_time(time_of_day)

    def teleport(self, at: Cell) -> None:
        """Move the bot."""
        self._drop_action()
        self._world.stage.teleport(at)

    def stock(self, at: Cell, items: Mapping[str, int]) -> None:
        """Replace what a chest holds."""
        self._world.stage.stock(at, items)

    def say(self, player: str, text: str, *, minutes: float = 30) -> list[str]:
        """A player's chat line. Plays until the bot has nothing to do now, or for so long, and returns its lines."""
        if player not in self._players:
            raise BadInput(f"There is no player called {player}. Add one with add_player.")
        self._world.stage.chat(player, text)
        return self._play(minutes, until_idle=True)

    def play(self, *, minutes: float) -> list[str]:
        """Let just so much game time pass, with the bot at its work, and return its lines."""
        return self._play(minutes, until_idle=False)

    def act(self, action_type: str, /, **arguments: Any) -> str:
        """Do one action, validated as a model's would be. Returns what came of it, or raises ActionFailed."""
        self._drop_action()
        return run_from(self._repertoire.actions, self._body, action_type, arguments)

    def read(self, tracker: Mapping[str, Any]) -> Reading:
        """What a tracker says now, had its task begun with the scene."""
        return self._repertoire.trackers.read(tracker, self._body.rules).read(self._began.facts(self._body))

    def run(
        self, goal: str, *, done_when: Mapping[str, Any] | None = None, model: ScriptedModel | None = None
    ) -> Result:
        """Play a goal to its end: with the offline brain, unless a model is given."""
        self._drop_action()
        goals = validated({"goals": [{"text": goal, "done_when": done_when}]}).goals
        config = self._config.model_copy(update={"goals": goals})
        bot = Bot(config, model=model, world=self._world, extensions=self._extensions)
        with bot.joined(self._journal):
            self._share_with(bot)
            bot.begin()
            return bot.play()

    def block(self, x: int, y: int, z: int) -> str | None:
        """None where the bot cannot see."""
        return self._world.blocks.name(Pos(x, y, z))

    def inventory(self, player: str | None = None) -> dict[str, int]:
        """The bot's or a player's, by the world's own record."""
        return self._world.stage.inventory(player)

    def contents(self, at: Cell) -> dict[str, int]:
        """What a chest holds."""
        return self._world.stage.contents(at)

    def mobs(self) -> list[tuple[str, Cell]]:
        """Each creature's kind and cell."""
        return list(self._world.stage.mobs())

    @property
    def position(self) -> Cell:
        return self._body.seen.cell

    def events(self, type: str) -> list[dict[str, Any]]:
        """The journal's events of one type, such as "block_broken"."""
        return [event for event in self._journal.events if event["type"] == type]

    def _set_up(self, world: SimWorld, config: Config, extensions: Sequence[Extension] = ()) -> None:
        blank = Config()
        self._config = config.model_copy(update={"world": blank.world, "model": blank.model})
        self._world, self._extensions, self._journal = world, extensions, Journal()
        self._repertoire = repertoire_for(self._config, extensions)
        self._body = body_with_reflexes(
            world, self._journal, safety=config.safety, mechanics=self._repertoire.mechanics
        )
        self._began = Baseline.now(self._body)
        self._players: set[str] = set()
        self._model: Model | None = None  # that reads and plays what is said
        self._stepper: Stepper | None = None

    def _play(self, minutes: float, until_idle: bool) -> list[str]:
        if not 0 <= minutes <= (most := self._config.budget.game_minutes):
            raise BadInput(f"A scene plays from 0 to {most:g} minutes. For more, raise the config's game_minutes.")
        if self._stepper is None:
            self._companion = bot = Bot(
                self._config.model_copy(update={"goals": []}),
                model=self._model,
                world=self._world,
                extensions=self._extensions,
            )
            self._joined = bot.joined(self._journal)
            self._joined.__enter__()  # for as long as the scene lasts
            self._share_with(bot)
            self._stepper = Stepper(bot.loop, self._world)
        if not (players := self._config.players).owners:
            self._companion.desk.players = players.model_copy(update={"owners": sorted(self._players)})
        before = len(self._world.said)
        if ticks := round(minutes * 60 * TICKS_PER_SECOND):
            self._stepper.play(ticks, until_idle=until_idle)
        return self._world.said[before:]

    def _drop_action(self) -> None:
        if self._stepper:
            self._stepper.drop_action()

    def _share_with(self, bot: Bot) -> None:
        bot.body.memory, bot.body.ledger = self._body.memory, self._body.ledger
