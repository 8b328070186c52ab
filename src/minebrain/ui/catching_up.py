"""A progress bar for a resumed run, while the simulator plays its past again."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

from minebrain.journal import Event, Journal

PATIENCE = 1  # seconds before anything is shown
BAR = 24  # characters


def progress_line(share: float) -> str:
    full = int(share * BAR)
    return f"Making the run's world again [{'#' * full}{'-' * (BAR - full)}] {share:.0%}"


@contextmanager
def showing_progress(journal: Journal, stream: TextIO) -> Iterator[None]:
    """On a terminal one line that grows, and else a line for each tenth."""
    began, shown, is_terminal = time.monotonic(), -1, stream.isatty()

    def update(_: Event) -> None:
        nonlocal shown
        if (share := journal.replayed) is None:
            erase()
        elif time.monotonic() - began >= PATIENCE and (step := int(share * (100 if is_terminal else 10))) > shown:
            shown = step
            print(progress_line(share), end="\r" if is_terminal else "\n", file=stream, flush=True)

    def erase() -> None:
        nonlocal shown
        if is_terminal and shown >= 0:
            print(" " * len(progress_line(1)), end="\r", file=stream, flush=True)
        shown = -1

    unsubscribe = journal.subscribe(update)
    try:
        yield
    finally:
        unsubscribe()
        erase()
