"""Letting time pass: waiting, following and sleeping."""

from pydantic import Field

from minebrain.actions.arguments import PlayerName
from minebrain.actions.base import Action, Guide
from minebrain.actions.moving import go_to_position
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.skills.portals.travelling import find_player_anywhere
from minebrain.skills.seeking import pass_time
from minebrain.skills.survival.sleeping import sleep
from minebrain.world import TICKS_PER_DAY, TICKS_PER_SECOND, Cause, Failure, Pos

MAX_WAIT = TICKS_PER_DAY // TICKS_PER_SECOND


class WaitAWhile(Action):
    """Let time pass, perhaps following a player."""

    action_type = "wait"
    guide = Guide(
        when="a task waits for time, or for you to keep a player company",
        when_not="for furnaces or crops: smelt and farm wait",
        examples=({"seconds": 30}, {"seconds": 300, "follow": "Alex"}),
        mistake="more than a day, which is 1200 seconds",
        wrong={"seconds": 24000},
    )

    seconds: int = Field(ge=1, le=MAX_WAIT)
    follow: PlayerName | None = None

    def run(self, body: Body) -> str:
        try:
            pass_time(body, self.seconds, self.follow)
        except Failure as failure:
            if not self.follow or failure.cause != Cause.NOT_FOUND:
                raise
            find_player_anywhere(body, self.follow)
            return f"followed {self.follow} through a portal"
        return f"followed {self.follow} for {self.seconds} s" if self.follow else f"waited {self.seconds} s"


class Sleep(Action):
    """Spend the next night in a bed."""

    action_type = "sleep"
    guide = Guide(
        when="the night should pass; it places a held bed, and waits for dusk",
        when_not="with no bed",
        examples=({}, {"position": [4, 64, 2]}),
        mistake="giving a time",
        wrong={"seconds": 60},
    )

    position: Coordinates | None = None

    def run(self, body: Body) -> str:
        if self.position:
            go_to_position(body, Pos(*self.position))
        return f"slept until morning in the bed at {sleep(body)}"
