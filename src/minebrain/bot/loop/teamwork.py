"""Where a crew comes into the loop."""

from minebrain.planning.goal import Goal
from minebrain.planning.manager import PlanManager


class Teamwork:
    """That of a lone bot: none."""

    @property
    def busy(self) -> bool:
        """Whether others are at work, so that the run must go on."""
        return False

    def takes_turn(self, due: Goal | None) -> bool:
        """Spend the turn on the crew's work, if there is any for this bot."""
        return False

    def shares_out(self, goal: Goal, manager: PlanManager) -> bool:
        """Offered a goal that has a plan. True if the crew takes it up first."""
        return False

    def supplies(self, goal: Goal, manager: PlanManager) -> bool:
        """Offered a goal that the bot cannot reach alone. True if others hold something for it, and bring that."""
        return False
