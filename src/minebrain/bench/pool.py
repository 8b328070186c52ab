"""Episodes in worker processes. Unlike the standard pools, this one outlives a worker, and knows what it held."""

import gc
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Generator, Iterable
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import cast

from minebrain.bench.budget import Claim, SharedBudget
from minebrain.bench.episode import Episode, Record, play
from minebrain.errors import MinebrainError

ATTEMPTS = 2  # the death of a worker may be no fault of its episode
GRACE_SECONDS = 60  # past an episode's own limit on the clock, before its worker counts as hung


class _Worker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end,), daemon=True)
        on_main_thread = threading.current_thread() is threading.main_thread()
        # The worker inherits this, so Ctrl-C while it loads prints no traceback.
        before = signal.signal(signal.SIGINT, signal.SIG_IGN) if on_main_thread else None
        try:
            self._process.start()
        finally:
            if before is not None:
                signal.signal(signal.SIGINT, before)
        far_end.close()

    def give(self, episode: Episode, attempt: int) -> None:
        self.episode, self.attempt = episode, attempt
        config = episode.side.config
        waiting = config.model.timeout if config.model.name else 0
        self.deadline = time.monotonic() + config.budget.wall_minutes * 60 + waiting + GRACE_SECONDS
        self.send(episode)

    def send(self, message: object) -> None:
        with suppress(OSError):  # its death shows at the next read
            self.pipe.send(message)

    def receive(self) -> object:
        """None from a worker that died."""
        try:
            return self.pipe.recv()
        except (EOFError, OSError):
            return None

    def end(self) -> int | None:
        self._process.kill()
        self._process.join()
        self.pipe.close()
        return self._process.exitcode


def play_in_processes(episodes: Iterable[Episode], budget: SharedBudget, jobs: int) -> Generator[Record, None, None]:
    """Records as their episodes end. Closing the generator ends every worker."""
    waiting = deque((episode, 1) for episode in episodes)
    workers: list[_Worker] = []
    try:
        while waiting or workers:
            while waiting and len(workers) < jobs:
                workers.append(_Worker())
                workers[-1].give(*waiting.popleft())
            ready = wait([worker.pipe for worker in workers], timeout=1)
            for worker in [each for each in workers if each.pipe in ready or time.monotonic() > each.deadline]:
                is_hung = worker.pipe not in ready
                message = None if is_hung else worker.receive()
                if isinstance(message, MinebrainError):
                    raise message
                if isinstance(message, list):
                    worker.send(budget.answer(message))
                    continue
                if isinstance(message, dict):
                    yield message
                    if waiting:
                        worker.give(*waiting.popleft())
                        continue
                workers.remove(worker)
                status = worker.end()
                if is_hung:
                    yield worker.episode.crashed("It hung, and its worker was ended.")
                elif message is None and worker.attempt < ATTEMPTS:
                    waiting.appendleft((worker.episode, worker.attempt + 1))
                elif message is None:
                    yield worker.episode.crashed(f"Its worker died {ATTEMPTS} times, last with exit status {status}.")
    finally:
        for worker in workers:
            worker.end()


def calm_the_collector() -> None:
    """For a process that only plays episodes. What was imported stays, and little of the rest is in cycles."""
    gc.freeze()
    gc.set_threshold(10_000)


def _serve(pipe: Connection) -> None:
    def ask_budget(claim: Claim) -> str:
        pipe.send(claim)
        return cast(str, pipe.recv())

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)  # an extension that prints must not spoil --json
    calm_the_collector()
    threading.Thread(target=_die_with_parent, daemon=True).start()
    with suppress(EOFError, ConnectionError):
        while True:
            try:
                pipe.send(play(pipe.recv(), ask_budget))
            except MinebrainError as error:
                pipe.send(error)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
