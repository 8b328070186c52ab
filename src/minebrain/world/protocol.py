"""The seam between the brain and a world."""

from typing import Protocol

from minebrain.errors import Preempted
from minebrain.rules import Rules
from minebrain.world.blocks import Blocks
from minebrain.world.observation import Event, Observation
from minebrain.world.primitives import Outcome, Primitive


class ConnectionLost(Preempted):
    """Any call on a world may raise this, until `reconnect` succeeds."""


class World(Protocol):
    """One bot's body and senses. One primitive runs at a time, and every call comes from one thread."""

    @property
    def rules(self) -> Rules: ...

    @property
    def blocks(self) -> Blocks: ...

    @property
    def username(self) -> str: ...

    @property
    def realtime(self) -> bool:
        """Whether the game goes on while the brain thinks."""

    def observe(self) -> Observation:
        """The state as of the last poll."""

    def start(self, primitive: Primitive) -> None: ...

    def poll(self) -> Outcome | None:
        """Let a little time pass, and return the outcome if the primitive has ended. Each ends, by a deadline."""

    def cancel(self) -> None:
        """Stop the primitive, if one runs."""

    def events(self) -> list[Event]:
        """What has happened since the last call."""

    def say(self, text: str) -> None:
        """Send one chat line, without disturbing the primitive."""

    def whisper(self, player: str, text: str) -> None:
        """Send one line to one player, whose name `is_player_name` accepts."""

    def reconnect(self) -> None:
        """Try once to join again. Raises ConnectionLost if a later try may work, and Unavailable if none will."""

    def close(self) -> None: ...
