"""Guarding."""

from typing import Self

from pydantic import model_validator

from minebrain.actions.arguments import PlayerName, exactly_one
from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.body.safety import Coordinates
from minebrain.skills.seeking import find_player, player_in_sight
from minebrain.skills.survival.sentry import ABOUT_A_PLACE, ABOUT_A_PLAYER, guard
from minebrain.skills.work import bring_into_sight
from minebrain.text import counted
from minebrain.world import Pos


class Guard(Action):
    """Kill the monsters near a player or a position."""

    action_type = "stand_guard"
    guide = Guide(
        when="monsters threaten them",
        when_not="in self-defence, which is automatic",
        examples=({"player": "Alex"}, {"position": [4, 64, 2]}),
        mistake="naming the monster",
        wrong={"mob": "zombie"},
    )

    player: PlayerName | None = None
    position: Coordinates | None = None

    @model_validator(mode="after")
    def _one_ward(self) -> Self:
        exactly_one(self, "player", "position")
        return self

    def run(self, body: Body) -> str:
        def spot() -> Pos | None:
            ward = player_in_sight(body, self.player) if self.player else None
            return Pos(*self.position) if self.position else ward.position.cell if ward else None

        if self.player:
            find_player(body, self.player)
        elif self.position:
            bring_into_sight(body, Pos(*self.position))
        kills = guard(body, spot, ABOUT_A_PLAYER if self.player else ABOUT_A_PLACE)
        return f"killed {counted(kills, 'monster')}"
