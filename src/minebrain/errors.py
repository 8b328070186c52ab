"""The errors that a user can meet. Each message names the cause and the mend."""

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


@dataclass(frozen=True, slots=True)
class Finding:
    """The result of one of the doctor's checks."""

    name: str
    ok: bool
    detail: str
    mend: str = ""
