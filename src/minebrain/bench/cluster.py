"""Episodes on a Dask cluster. Settings go out and records come back; keys stay in the workers' environment."""

import logging
import tempfile
import threading
import uuid
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, Queue, as_completed

from minebrain.bench.budget import Claim, SharedBudget
from minebrain.bench.episode import Episode, Record, play
from minebrain.bench.results import write_file
from minebrain.bench.side import differences
from minebrain.errors import BadInput, MinebrainError, Unavailable
from minebrain.journal import FILE_NAME
from minebrain.text import listed, one_line

CONNECT_SECONDS = 15
ANSWER_SECONDS = 60
MOST_SUBMITTED = 2000


def play_on_cluster(episodes: Sequence[Episode], budget: SharedBudget, address: str) -> Generator[Record, None, None]:
    """Records as their episodes end. The scheduler gives a dead worker's episodes to another."""
    settings = {name: side.settings() for name, side in {each.side.name: each.side for each in episodes}.items()}
    with _connected(address) as client, _keeping(budget, client) as claims:
        waiting, playing, finished = iter(episodes), {}, as_completed(loop=client.loop)

        def submit(count: int) -> None:
            for episode in islice(waiting, count):
                arguments = (episode, settings[episode.side.name], claims)
                future = client.submit(_play_there, *arguments, key=f"episode-{uuid.uuid4().hex}")
                playing[future] = episode
                finished.add(future)

        submit(MOST_SUBMITTED)
        for future in finished:
            yield _brought_home(playing.pop(future), future, address)
            submit(1)


@contextmanager
def _connected(address: str) -> Iterator[Any]:
    for name in ("distributed", "distributed.client"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # what matters is raised, and said in words
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (ValueError, TypeError):
        raise BadInput(f"--cluster: '{one_line(address, 80)}' is no address. Write it like tcp://HOST:8786.") from None
    except OSError:
        raise Unavailable(f"No Dask scheduler answers at {address}. Start one with `dask scheduler`.") from None
    with client:
        try:
            client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            raise Unavailable(f"The cluster has no workers. Start some with `dask worker {address}`.") from None
        yield client


@contextmanager
def _keeping(budget: SharedBudget, client: Any) -> Iterator[str]:
    """Answer the claims that come on a queue, whose name is given."""
    claims, has_ended = Queue(f"claims-{uuid.uuid4().hex}", client), threading.Event()

    def keep() -> None:
        with suppress(CancelledError, OSError):  # the scheduler has gone, which the episodes' futures report
            while (message := claims.get()) and not has_ended.is_set():
                answers, claim = message
                Queue(answers, client).put(budget.answer(claim))

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield claims.name
    finally:
        has_ended.set()
        if client.status == "running":
            claims.put("")
            keeper.join(CONNECT_SECONDS)


def _play_there(episode: Episode, settings: dict[str, Any], claims: str) -> tuple[Record, bytes]:
    """On a worker, which may share no disk with the bench: the journal goes home with the record."""
    if differing := differences(settings, episode.side.settings()):
        raise Unavailable(
            f"A worker differs from this machine in {listed(differing)}. "
            "Give every worker the same minebrain, and the config's files at the same path."
        )
    answers = f"answers-{uuid.uuid4().hex}"

    def ask_budget(claim: Claim) -> str:
        inbox = Queue(answers)
        Queue(claims).put([answers, claim])
        try:
            return str(inbox.get(timeout=ANSWER_SECONDS))
        except TimeoutError:
            raise Unavailable("The bench no longer answers its workers. Run it again.") from None

    if not episode.run_dir:
        return play(episode, ask_budget), b""
    with tempfile.TemporaryDirectory() as folder:
        return play(replace(episode, run_dir=Path(folder)), ask_budget), Path(folder, FILE_NAME).read_bytes()


def _brought_home(episode: Episode, future: Any, address: str) -> Record:
    try:
        record, journal = future.result()
    except KilledWorker:
        return episode.crashed("Each worker that played it died.")
    except MinebrainError:
        raise
    except (CancelledError, OSError):
        raise Unavailable(f"Lost the scheduler at {address}. When it is back, run the bench again.") from None
    except Exception as error:
        raise Unavailable(f"A worker cannot play: {one_line(repr(error))}. Install this minebrain on it.") from None
    if episode.run_dir:
        write_file(episode.run_dir / FILE_NAME, journal)
    return dict(record, run_dir=episode.run_dir and str(episode.run_dir))
