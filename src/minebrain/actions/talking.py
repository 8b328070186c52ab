"""Chat."""

from pydantic import Field

from minebrain.actions.base import Action, Guide
from minebrain.body import Body
from minebrain.world import Cause, Failure


class Chat(Action):
    """Say something in the game's chat."""

    action_type = "chat"
    guide = Guide(
        when="a player should know something",
        when_not="for /commands, which are never sent",
        examples=({"message": "On my way."}, {"message": "The iron is in the chest."}),
        mistake="an empty message",
        wrong={"message": ""},
    )

    message: str = Field(min_length=1, max_length=1000)

    def run(self, body: Body) -> str:
        if not body.say(self.message):
            raise Failure(Cause.REFUSED, "the message holds nothing that can be said. Use plain words")
        return "said it"
