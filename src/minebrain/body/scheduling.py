"""How a body waits. In a crew, the others get their turn meanwhile."""

from collections.abc import Callable

from minebrain.world import Outcome, World


class Scheduler:
    """That of a lone bot."""

    def poll(self, world: World) -> Outcome | None:
        return world.poll()

    def blocking(self, call: Callable[[], object]) -> None:
        """Make a call that takes long, and touches nothing but this bot's connection."""
        call()
