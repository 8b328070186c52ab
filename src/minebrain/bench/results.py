"""A bench's folder: the records so far and what the model has cost, so that it can go on after any stop."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from pydantic import BaseModel, TypeAdapter
from pydantic_core import from_json

from minebrain.bench.episode import FORMAT, FailureCause, Record
from minebrain.bench.side import chosen_differences, differences, other_version
from minebrain.bot.result import Result
from minebrain.errors import BadInput
from minebrain.files import write_whole
from minebrain.text import listed, one_line, read_text

MAX_BYTES = 2_000_000_000
RESULTS, STATE = "results.jsonl", "bench.json"
NOT_FINAL = (FailureCause.BUDGET, FailureCause.CRASH)  # such an episode is played again


class _BenchSpending(BaseModel):
    model_calls: int = 0
    tokens: int = 0
    money: float = 0.0


class _BenchState(BaseModel):
    format: int = FORMAT
    settings: dict[str, Any]
    spent: _BenchSpending = _BenchSpending()


class _RecordFields(BaseModel):
    id: str
    seed: int
    group: str
    config: str
    cause: FailureCause | None
    last_action: str
    actionless_replies: int


class Results:
    """Those of another version are only read, since its episodes and this one's cannot be counted together."""

    def __init__(self, folder: Path, settings: dict[str, Any]) -> None:
        self._folder = folder
        self._state = self._read_state(settings)
        self.other_version = other_version(settings, self._state.settings)
        self.records = list(self._read_records())
        if self.other_version:
            return
        self.records = [record for record in self.records if record["cause"] not in NOT_FINAL]
        self.save_spent(self.spent)
        write_file(folder / RESULTS, b"".join(map(_line, self.records)))

    @property
    def spent(self) -> dict[str, Any]:
        return self._state.spent.model_dump()

    def save_spent(self, spent: dict[str, Any]) -> None:
        self._state.spent = _BenchSpending(**spent)
        write_file(self._folder / STATE, self._state.model_dump_json(indent=2).encode())

    def add(self, record: Record) -> None:
        with _writing(self._folder / RESULTS), (self._folder / RESULTS).open("ab") as file:
            file.write(_line(record))

    def _read_state(self, settings: dict[str, Any]) -> _BenchState:
        path = self._folder / STATE
        if not path.exists():
            if (self._folder / RESULTS).exists():
                raise BadInput(f"{self._folder} has a {RESULTS} but no {STATE}. Name another folder with --out.")
            return _BenchState(settings=settings)
        text = read_text(path)
        try:
            if (found := from_json(text)["format"]) != FORMAT:
                raise BadInput(f"{path} is in format {found}, and this minebrain reads {FORMAT}. Update minebrain.")
            state = _BenchState.model_validate_json(text)
        except BadInput:
            raise
        except (ValueError, KeyError, TypeError):
            raise BadInput(f"{path} is damaged. Restore it, or name another folder with --out.") from None
        compare = chosen_differences if other_version(settings, state.settings) else differences
        if differing := compare(settings, state.settings):
            raise BadInput(
                f"{self._folder} holds results that differ in {one_line(listed(differing[:5]))}. "
                "Run with the settings that they had, or name another folder with --out."
            )
        return state

    def _read_records(self) -> Iterator[Record]:
        path, result = self._folder / RESULTS, TypeAdapter(Result)
        lines = read_text(path, MAX_BYTES).split("\n") if path.exists() else []
        for number, line in enumerate(lines, start=1):
            try:
                result.validate_json(line, strict=True)
                _RecordFields.model_validate_json(line, strict=True)
            except ValueError:
                if line.strip() and number < len(lines):  # a stop can tear only the last
                    raise BadInput(f"{path}, line {number} is damaged. Delete it, and it is played again.") from None
            else:
                yield from_json(line)


@contextmanager
def opened(folder: Path, settings: dict[str, Any]) -> Iterator[Results]:
    lock = FileLock(folder / "bench.lock", timeout=0)
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise BadInput(f"Another bench is writing to {folder}. Stop it, or name another folder.") from None
    try:
        yield Results(folder, settings)
    finally:
        lock.release()


def folder_name(number: int, label: str) -> str:
    """A name that every file system takes. The number keeps apart labels that differ only in case or signs."""
    return f"{number}-{re.sub(r'[^A-Za-z0-9_-]+', '_', label)[:60]}"


def write_file(path: Path, content: bytes) -> None:
    with _writing(path):
        write_whole(path, content)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise BadInput(f"Cannot write {path}: {error.strerror}. Make room, or name another place.") from None


def _line(record: Record) -> bytes:
    return json.dumps(record).encode() + b"\n"
