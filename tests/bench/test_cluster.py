"""A real Dask scheduler and two worker processes, all on loopback."""

import subprocess
import sys
import threading

import pytest
from distributed import Client, LocalCluster

from minebrain import BadInput
from minebrain.cli import benching
from tests.bench.scene import STICKS, TABLE, bench, environment, make_sticks, records, timeless, write_suite
from tests.endpoint import FakeEndpoint

WORKER = """
import asyncio, sys
from distributed import Worker

async def serve():
    async with Worker(sys.argv[1], nthreads=1, host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0") as w:
        await w.finished()

asyncio.run(serve())
"""


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, and each worker by the key that only it holds."""
    loopback = {"host": "127.0.0.1", "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=0, **loopback) as local, Client(local) as client:
        command = [sys.executable, "-c", WORKER, local.scheduler_address]
        workers = {
            key: subprocess.Popen(
                command,
                env=environment(WORKER_KEY=key, DASK_TEMPORARY_DIRECTORY=str(tmp_path)),
                stderr=subprocess.DEVNULL,
            )
            for key in ("secret-one", "secret-two")
        }
        try:
            client.wait_for_workers(2, timeout=120)
            yield local.scheduler_address, workers
        finally:
            for worker in workers.values():
                worker.kill()
                worker.wait()


def test_a_cluster_gives_the_same_results_within_one_budget_though_a_worker_is_killed(tmp_path, cluster):
    address, workers = cluster
    offline = [write_suite(tmp_path, STICKS, TABLE), "--seeds", 3, "--json"]
    status, out, err = bench(tmp_path, *offline, "--cluster", address)
    assert (status, err) == (0, "")
    assert timeless(records(out)) == timeless(records(bench(tmp_path, *offline)[1]))

    once = threading.Lock()

    def model(body):
        if len(fake.requests) >= 5 and once.acquire(blocking=False):
            asker = next(headers for sent, headers in zip(fake.requests, fake.headers, strict=False) if sent is body)
            workers[asker["Authorization"].split()[1]].kill()
        return make_sticks(body)

    with FakeEndpoint(model) as fake:
        (tmp_path / "bot.toml").write_text(
            f'[model]\nname = "fake"\nbase_url = "{fake.url}"\napi_key_env = "WORKER_KEY"'
        )
        arguments = [write_suite(tmp_path, STICKS), "--seeds", 6, "--json"]
        status, out, _ = bench(tmp_path, *arguments, "--config", "bot.toml", "--cluster", address, "--out", "out")
        assert status == 0
        assert sum(worker.poll() is not None for worker in workers.values()) == 1
        undisturbed = bench(tmp_path, *arguments, "--model", "fake", "--base-url", fake.url)[1]
        assert timeless(records(out)) == timeless(record | {"config": "bot"} for record in records(undisturbed))
        assert all((tmp_path / record["run_dir"] / "journal.jsonl").is_file() for record in records(out))
        assert not any(b"secret" in path.read_bytes() for path in (tmp_path / "out").rglob("*.json*"))

        fake.requests.clear()
        assert bench(tmp_path, *arguments, "--config", "bot.toml", "--cluster", address, "--max-calls", 4)[0] == 1
        assert len(fake.requests) == 4


def test_without_dask_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"minebrain\[cluster\]"):
        benching.bench("tech-tree", cluster="tcp://127.0.0.1:1")
