"""The journal's format, and reading it back."""

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from pydantic_core import from_json

from minebrain.errors import BadInput
from minebrain.text import MAX_BRACKETS, is_crowded

FORMAT = 2  # 1 has fewer kinds of goal and of entry in a checkpoint, and reads as it is
FILE_NAME = "journal.jsonl"
MAX_LINE_BYTES = 16_000_000

Event = dict[str, Any]  # JSON values, among them `type` and `tick`


def read_events(directory: Path) -> Iterator[Event]:
    """A run's events, one at a time. A last line that a crash left unfinished is passed over."""
    return (event for event, _ in events_with_ends(directory))


def events_with_ends(directory: Path, start: int = 0, skipped: int = 0) -> Iterator[tuple[Event, int]]:
    """Each event, with the offset at which its line ends. `start` is such an offset, after `skipped` events."""
    path = directory if directory.name == FILE_NAME else directory / FILE_NAME
    try:
        with path.open("rb") as file:
            file.seek(start)
            yield from _read(file, path, skipped)
    except (FileNotFoundError, NotADirectoryError):
        raise BadInput(f"There is no {FILE_NAME} in {directory}. Name the directory that a run wrote.") from None
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}. Check the path and its permissions.") from None


def _read(file: BinaryIO, path: Path, number: int) -> Iterator[tuple[Event, int]]:
    end = file.tell()
    is_ours = number > 0
    while line := file.readline(MAX_LINE_BYTES + 1):
        number += 1
        end += len(line)
        if len(line) > MAX_LINE_BYTES:
            raise _unreadable(path, number, is_ours, f"is longer than the limit of {MAX_LINE_BYTES:,} bytes")
        if is_crowded(line):
            raise _unreadable(path, number, is_ours, f"holds more than the limit of {MAX_BRACKETS:,} brackets")
        if line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise BadInput(f"{path} was saved as UTF-16. Save it as UTF-8, or copy the original file.")
        if not (text := line.removeprefix(codecs.BOM_UTF8).strip()):
            continue
        if (event := _event(text)) is None:
            if not line.endswith(b"\n") and (is_ours or b'{"type":'.startswith(text[:8])):
                return
            raise _unreadable(path, number, is_ours, "is not a JSON object with a type and a tick")
        if event["type"] == "run_started":
            _check_format(event.get("format"), path)
        is_ours = True
        yield event, end


def _event(text: bytes) -> Event | None:
    try:
        # This parser refuses nesting deeper than 200 and numbers of absurd length, in linear time.
        event = from_json(text, allow_inf_nan=False)
    except ValueError:
        return None
    is_event = isinstance(event, dict) and isinstance(event.get("type"), str) and isinstance(event.get("tick"), int)
    return event if is_event else None


def _check_format(found: object, path: Path) -> None:
    if isinstance(found, int) and found > FORMAT:
        raise BadInput(f"{path} is in journal format {found}, and this minebrain reads {FORMAT}. Upgrade minebrain.")


def _unreadable(path: Path, number: int, is_ours: bool, fault: str) -> BadInput:
    if is_ours:
        return BadInput(f"{path} is damaged: line {number} {fault}. Restore the file, or delete that line.")
    return BadInput(f"{path} is not a minebrain journal: line {number} {fault}. Name the directory that a run wrote.")
