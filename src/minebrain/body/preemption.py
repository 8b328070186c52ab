"""The ways in which the body's work is cut short."""

from minebrain.errors import Preempted
from minebrain.world import Cause, Failure, Pos


class Abort(Preempted):
    """Ends the action that is running. No skill catches it."""


class Died(Abort):
    def __init__(self, at: Pos, cause: str) -> None:
        super().__init__(f"died at {at} ({cause})")
        self.at = at
        self.cause = cause


class Interrupted(Preempted):
    """A reflex took over and may have moved the bot. A skill looks again and goes on."""

    def __init__(self, reflex: str) -> None:
        super().__init__(f"the {reflex} reflex kept interrupting; get somewhere safer and try again")

    def as_failure(self) -> Failure:
        """For work that has been interrupted too often to go on."""
        return Failure(Cause.BLOCKED, str(self))


class Overdue(Preempted):
    """A reflex has been at it for too long in vain. Only the body catches it."""
