"""What is sent to a model, what comes back, and what a model is."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

from minebrain.llm.schema import Schema
from minebrain.llm.tokens import estimate_tokens

_CHAT_TEMPLATE_TOKENS = 20


class Cost(NamedTuple):
    tokens: int = 0
    money: float = 0.0


@dataclass(frozen=True, slots=True)
class Request:
    name: str
    fixed: str
    changing: str
    schema: Schema
    feedback: str = ""  # why the last reply to this question was rejected

    @property
    def user_text(self) -> str:
        # One message, since Ollama drops whole messages from the middle of a chat that is too long.
        return f"{self.changing}\n\n{self.feedback}" if self.feedback else self.changing

    @property
    def estimated_tokens(self) -> int:
        return estimate_tokens(self.fixed) + estimate_tokens(self.user_text) + _CHAT_TEMPLATE_TOKENS


@dataclass(frozen=True, slots=True)
class Reply:
    """What came of one request. If it ends in `retry` or `unavailable`, `text` is the error, and no model said it."""

    model: str
    text: str
    ending: Literal["finished", "cut_off", "refused", "retry", "unavailable"] = "finished"
    input_tokens: int = 0
    output_tokens: int = 0
    money: float = 0.0
    mode: str = "text"  # how the format was asked for
    reminder: str = ""  # a line that the mode added to the end of the prompt
    notices: tuple[str, ...] = ()  # for the player: what was noticed, or will be done differently
    wait: float = 0.0  # seconds, before a retry

    @property
    def cost(self) -> Cost:
        return Cost(self.input_tokens + self.output_tokens, self.money)


class Model(Protocol):
    label: str

    def send(self, request: Request) -> Reply:
        """Make exactly one request."""

    def worst_case(self, request: Request) -> Cost:
        """The most that `send` could cost."""

    def heed(self, on_schema: bool) -> tuple[str, ...]:
        """Learn whether the last reply kept to its schema. Returns notices of what will change."""
        return ()
