"""Who may do what."""

from itertools import chain
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field
from rapidfuzz import fuzz

from minebrain.errors import BadInput
from minebrain.planning.goal import Goal
from minebrain.text import listed, one_line

Name = Annotated[str, Field(pattern=r"^[\w.*-]{1,32}$")]
Names = Annotated[list[Name], Field(max_length=1000)]
CONSOLE = "the console"  # whoever runs the bot, where no owner is named. No player can have this name.
ALIKE = 85  # out of 100: how like a group's name the words must be


class Players(BaseModel):
    """Names are compared without regard to case, as the game does."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    owners: Names = Field([], description="They may do everything.")
    listed: Names = Field([], description="They may add goals, and change and cancel their own.")
    groups: dict[str, Names] = Field({}, description="Members count as listed, and see their group's goals.")

    def is_owner(self, player: str) -> bool:
        return player == CONSOLE or _among(player, self.owners)

    def known_as(self, player: str) -> str | None:
        """The name as the config spells it; None for a stranger."""
        names = chain(self.owners, self.listed, *self.groups.values())
        return next((name for name in names if _among(player, [name])), None)

    def groups_of(self, player: str) -> list[str]:
        return [group for group, members in self.groups.items() if self.is_owner(player) or _among(player, members)]

    def may_change(self, player: str, goal: Goal) -> bool:
        return self.is_owner(player) or (goal.owner is not None and _among(player, [goal.owner]))

    def may_see(self, player: str, goal: Goal) -> bool:
        return self.may_change(player, goal) or goal.group in self.groups_of(player)

    def read_group(self, player: str, words: str) -> str:
        """The one group of the player's that the words name."""
        own, typed = self.groups_of(player), words.casefold().strip()
        alike = [group for group in own if fuzz.partial_ratio(typed, group.casefold()) >= ALIKE]
        matches = [group for group in own if group.casefold() == typed] or alike
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise BadInput(f"Which group: {listed(matches, 'or')}?")
        yours = f"Yours: {listed(own)}." if own else "You are in no group."
        raise BadInput(f'You have no group like "{one_line(words, 40)}". {yours}')


def _among(player: str, names: list[str]) -> bool:
    return player.casefold() in map(str.casefold, names)
