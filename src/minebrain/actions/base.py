"""What an action is: its arguments, its text for the model, and its skill."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

from minebrain.body import Body


@dataclass(frozen=True, slots=True)
class Guide:
    """What the full prompt says of an action beyond its one-line docstring. Examples leave `action_type` out."""

    when: str
    when_not: str
    examples: tuple[dict[str, Any], dict[str, Any]]
    mistake: str
    wrong: dict[str, Any] | None = None  # for tests: the mistake as arguments, which validation should refuse


class Action(BaseModel):
    """Subclass this with an `action_type`, fields for the arguments, a one-line docstring and `run`."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    action_type: ClassVar[str]
    in_compact_prompt: ClassVar[bool] = True  # if not, a small model meets it only when it is suggested
    guide: ClassVar[Guide | None] = None

    @abstractmethod
    def run(self, body: Body) -> str:
        """Do it, and say what came of it as the world shows it. Raise Failure, with the mend, if it did not work."""


def as_written(action: Action | dict[str, Any]) -> dict[str, Any]:
    """The action as a model would write it: just the arguments that were given, and any position last."""
    if not isinstance(action, Action):
        return action
    arguments = action.model_dump(mode="json", exclude_unset=True, exclude_none=True)
    return {
        "action_type": action.action_type,
        **dict(sorted(arguments.items(), key=lambda pair: pair[0] == "position")),
    }
