import signal

import pytest
from hypothesis import HealthCheck, settings

from minebrain.config.loading import FROM_ENVIRONMENT

# A busy machine is no fault of a property.
settings.register_profile("timeless", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile("timeless")


def pytest_configure():
    # A shell starts background jobs with Ctrl-C ignored, and the commands under test would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Workers begin with equal slices. Two start with the folders that mostly wait, so that those do not come last."""
    wire, versions = ([item for item in items if item.path.parent.name == name] for name in ("wire", "versions"))
    rest = [item for item in items if item.path.parent.name not in ("wire", "versions")]
    middle = max(len(items) // 2 - len(wire), 0)
    items[:] = wire + rest[:middle] + versions + rest[middle:]


@pytest.fixture(autouse=True)
def _apart_from_the_user(monkeypatch, tmp_path_factory):
    """No test reads a developer's model, key or stored memory."""
    for variable in ("OPENAI_API_KEY", *(name for names in FROM_ENVIRONMENT.values() for name in names)):
        monkeypatch.delenv(variable, raising=False)
    monkeypatch.setenv("MINEBRAIN_HOME", str(tmp_path_factory.mktemp("home")))
