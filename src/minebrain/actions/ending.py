"""The two actions that pause or end work. Each hands the matter to the bot's loop, and neither completes a goal."""

from typing import Annotated

from pydantic import Field

from minebrain.actions.base import Action, Guide
from minebrain.body import Abort, Body


class Asked(Abort):
    def __init__(self, question: str, options: list[str]) -> None:
        super().__init__(question)
        self.options = options


class GaveUp(Abort):
    pass


class AskPlayer(Action):
    """Ask the player and wait; it times out if nobody answers."""

    action_type = "ask_player"
    guide = Guide(
        when="only the player can choose; the answer comes as the result",
        when_not="the state or a try would tell you",
        examples=(
            {"question": "Which wood?", "options": ["oak", "birch"]},
            {"question": "May I use the chest?", "options": ["yes", "no"]},
        ),
        mistake="fewer than 2 or more than 5 options",
        wrong={"question": "Which wood?", "options": []},
    )

    question: str = Field(min_length=1, max_length=200)
    options: list[Annotated[str, Field(min_length=1, max_length=60)]] = Field(min_length=2, max_length=5)

    def run(self, body: Body) -> str:
        raise Asked(self.question, self.options)


class GiveUp(Action):
    """End the goal as blocked, at once, when nothing can work."""

    action_type = "give_up"
    guide = Guide(
        when="the goal is impossible; the player reads your reason and you get no further turn",
        when_not="one try failed, or to report success",
        examples=({"reason": "Elytra are only in the End"}, {"reason": "All the land here is protected"}),
        mistake="no reason",
        wrong={},
    )

    reason: str = Field(min_length=1, max_length=300)

    def run(self, body: Body) -> str:
        raise GaveUp(self.reason)
