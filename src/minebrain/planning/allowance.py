"""How many requests a goal may cost without coming closer."""

from dataclasses import dataclass

# Reading the goal comes on top: at most 2 requests for a sound reply, and 4 for a useless one.
IN_VAIN = 15
WITH_NO_KNOWN_WAY = 3


class OutOfRequests(Exception):
    """The model has had its chances at this goal."""


@dataclass(slots=True)
class RequestAllowance:
    since_progress: int = 0  # of any task
    since_goal_progress: int = 0

    def left(self, hopeless: bool) -> int:
        """Where the rules know no way, work on the way there earns nothing."""
        return WITH_NO_KNOWN_WAY - self.since_goal_progress if hopeless else IN_VAIN - self.since_progress

    def spend(self, requests: int, hopeless: bool) -> None:
        self.since_progress += requests
        self.since_goal_progress += requests * hopeless
