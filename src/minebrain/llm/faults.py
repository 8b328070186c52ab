"""The ways in which a question goes unanswered."""

from typing import Literal

from minebrain.errors import MinebrainError, Preempted

Fault = Literal[
    "blank",  # nothing, or nothing but thinking
    "cut_off",
    "refused",
    "not_json",
    "several",  # more than one answer or action
    "unknown_action",
    "arguments",
    "unsound",  # well formed, but the game's rules say that it cannot work
]


class Rejected(MinebrainError):
    """A reply that must not be acted on. The reason is written for the model, which does not see its reply again."""

    def __init__(self, reason: str, fault: Fault = "arguments") -> None:
        super().__init__(reason)
        self.reason = reason
        self.fault = fault


class NoUsableReply(MinebrainError):
    """Every attempt was rejected. The message and `fault` are those of the last."""

    def __init__(self, reason: str, fault: Fault = "arguments") -> None:
        super().__init__(reason)
        self.fault = fault


class OutOfBudget(MinebrainError, Preempted):
    """A limit is reached, or the next request could pass it."""


class Cancelled(MinebrainError):
    """The answer is no longer wanted."""
