"""Half an hour of work: memory stays flat."""

import statistics
import time

import psutil
import pytest

from tests.bridge.support import need_node
from tests.server import LocalServer
from tests.wire.running import Running

pytestmark = [pytest.mark.server, pytest.mark.slow]
MINUTES = 30
WARM_UP = 10
GROWTH = 1.15


def test_memory_is_flat_after_warm_up(tmp_path):
    need_node()
    errands = [
        "get 6 more logs",
        "get 12 more cobblestone",
        "get 2 more coal",
        "get 4 more dirt",
        "get 2 more raw iron",
    ]
    config = tmp_path / "soak.toml"
    config.write_text("".join(f'[[goals]]\ntext = "{errand}"\n' for errand in errands * 40))
    samples = {"python": [], "node": []}
    with LocalServer(4, view_distance=4) as server, Running.on(server, tmp_path / "run", config) as bot:
        bot.until(lambda: bot.events("run_started"))
        for _ in range(MINUTES * 6):
            time.sleep(10)
            assert bot.process.poll() is None
            samples["python"].append(psutil.Process(bot.process.pid).memory_info().rss / 1e6)
            samples["node"].append(bot.node().memory_info().rss / 1e6)
        states = [goal["state"] for goal in bot.events("goal")]
    print(f"\n{states.count('completed')} goals completed, {states.count('blocked')} blocked")
    for name, megabytes in samples.items():
        medians = [round(statistics.median(megabytes[start : start + 30])) for start in range(0, len(megabytes), 30)]
        print(f"{name}: {medians} MB, by five minutes")
    assert states.count("completed") >= 10
    for megabytes in samples.values():
        assert statistics.median(megabytes[-30:]) <= GROWTH * statistics.median(megabytes[WARM_UP * 6 :][:30])
