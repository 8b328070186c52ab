"""Appending events, and telling those who watch."""

import contextlib
import json
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, Self

from filelock import FileLock, Timeout
from pydantic_core import PydanticSerializationError, from_json, to_json

from minebrain.errors import BadInput, MinebrainError
from minebrain.journal.land import LAND_FILE, LandWriter
from minebrain.journal.reader import FILE_NAME, Event, events_with_ends


class Journal:
    """The record of one run: in `directory`, or with none, in `events`. Any thread may log."""

    def __init__(self, directory: Path | None = None, resume: bool = False) -> None:
        self.directory = directory
        self.clock: Callable[[], int] = lambda: 0
        self.events: list[Event] = []
        self.quiet = False  # while true, events are old ones being gone over, and views do not announce them
        self.land: LandWriter | None = None  # once `record_land` is called
        self._written = 0  # events in the file
        self._subscribers: tuple[Callable[[Event], None], ...] = ()
        self._turn = threading.RLock()
        self._held = contextlib.ExitStack()
        self._file = None if directory is None else self._open(directory, resume)

    @property
    def replayed(self) -> float | None:
        """The share of its past that a resumed run has gone over; None once the run is live."""
        return None

    def log(self, type: str, /, **fields: Any) -> None:
        with self._turn:
            line = _line({"type": type, "tick": self.clock(), **fields})
            # Watchers get what a reader of the file would get, untouched by later changes to the fields.
            event: Event = from_json(line)
            if self._keep(event, line):
                for subscriber in self._subscribers:
                    subscriber(event)

    def subscribe(self, callback: Callable[[Event], None]) -> Callable[[], None]:
        """Have each later event passed to `callback`, in order, on the thread that logs it. Returns how to stop."""

        def unsubscribe() -> None:
            with self._turn:
                self._subscribers = tuple(other for other in self._subscribers if other is not callback)

        with self._turn:
            self._subscribers += (callback,)
        return unsubscribe

    def record_land(self) -> LandWriter | None:
        """Where the blocks that are seen go. A journal without a directory keeps none."""
        if self.directory and not self.land:
            self.land = LandWriter(self.directory, lambda: self._written)
        return self.land

    def close(self) -> None:
        with self._turn, contextlib.suppress(OSError):  # a write that failed has been reported already
            self._held.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _keep(self, event: Event, line: bytes) -> bool:
        """Store an event, and say whether subscribers should hear of it."""
        if self._file is None:
            self.events.append(event)
        elif self._file.closed:
            return False  # a model call that was abandoned may come home after the run has ended
        else:
            self._write(self._file, line)
            self._written += 1
        return True

    def _open(self, directory: Path, resume: bool) -> BinaryIO:
        path = directory / FILE_NAME
        try:
            with contextlib.ExitStack() as held:
                if resume and not path.is_file():
                    raise BadInput(f"There is no {FILE_NAME} in {directory}. Name the directory that a run wrote.")
                directory.mkdir(parents=True, exist_ok=True)
                held.enter_context(FileLock(directory / "journal.lock", timeout=0, thread_local=False))
                if resume:
                    self._written = _mend_last_line(path)
                elif path.exists() and path.stat().st_size:
                    raise BadInput(
                        f"{directory} already holds a run. Choose another directory, "
                        f"or go on with that run: minebrain resume {directory}"
                    )
                else:
                    (directory / LAND_FILE).unlink(missing_ok=True)  # of a run whose journal was deleted
                file = held.enter_context(path.open("ab"))
                self._held = held.pop_all()
                return file
        except Timeout:
            raise BadInput(f"Another run is writing to {directory}. Stop it, or choose another directory.") from None
        except OSError as error:
            raise BadInput(f"Cannot write to {directory}: {error.strerror}. Choose another directory.") from None

    def _write(self, file: BinaryIO, line: bytes) -> None:
        try:
            file.write(line + b"\n")
            file.flush()
        except OSError as error:
            raise MinebrainError(
                f"Cannot write the journal in {self.directory}: {error.strerror}. Make room, then resume the run."
            ) from None


def _line(event: Event) -> bytes:
    try:
        return to_json(event, inf_nan_mode="null")  # JSON has no such numbers
    except (PydanticSerializationError, UnicodeError):  # half of a surrogate pair, which UTF-8 cannot hold
        whole = json.loads(json.dumps(event, ensure_ascii=False).encode("utf-8", "replace"))
        return to_json(whole, inf_nan_mode="null")


def _mend_last_line(path: Path) -> int:
    """Cut off what follows the last whole event, and see that its line is ended. Returns the number of events."""
    count, end = max(enumerate((end for _, end in events_with_ends(path)), start=1), default=(0, 0))
    with path.open("r+b") as file:
        file.truncate(end)
        file.seek(max(end - 1, 0))
        if file.read(1) not in (b"", b"\n"):
            file.seek(end)
            file.write(b"\n")
    return count
