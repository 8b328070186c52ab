"""The errors that a user can meet, each of which names its cause and its mend; and the root of all preemption."""

from dataclasses import dataclass


class MinebrainError(Exception):
    """Something that is reported in words, never with a traceback."""

    exit_status = 1


class BadInput(MinebrainError, ValueError):
    """A goal, config, file or flag that cannot be used as it is written."""

    exit_status = 2


class Unavailable(MinebrainError):
    """The server or the model cannot be used."""

    exit_status = 3


class Preempted(Exception):
    """Work was cut short from outside: by a reflex, a death, a player, a budget or the connection.

    None of these is a `Failure`, so a skill that shrugs off a failure cannot swallow one.
    """


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one of the doctor's checks."""

    name: str
    ok: bool
    detail: str
    mend: str = ""
