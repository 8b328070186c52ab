"""Installing, with small scripts in place of Node and npm."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from minebrain.errors import Unavailable
from minebrain.node_bridge.checks import check_node
from minebrain.node_bridge.packages import ensure_packages

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")


@pytest.fixture
def program(tmp_path, monkeypatch):
    def write(name, line):
        (tmp_path / name).write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / name).chmod(0o755)

    monkeypatch.setenv("NODE_BIN", str(tmp_path / "node"))
    monkeypatch.setenv("MINEBRAIN_CACHE", str(tmp_path / "cache"))
    for name in ("package.json", "package-lock.json"):
        (tmp_path / name).write_text("{}")
    write("node", "echo v22.1.0")
    write("npm", f"echo run >> '{tmp_path}/runs'; mkdir node_modules; sleep 0.2")
    return write


def test_two_bots_install_once_and_a_new_lock_installs_again(program, tmp_path):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(ensure_packages, [tmp_path, tmp_path])
    assert first == second
    assert first.is_relative_to(tmp_path / "cache")
    (tmp_path / "package-lock.json").write_text('{"new": 1}')
    shown = []
    assert ensure_packages(tmp_path, shown.append) != first
    assert "Installing" in shown[0]
    assert (tmp_path / "runs").read_text().split() == ["run", "run"]


def test_a_failed_install_says_why_and_leaves_nothing_half_done(program, tmp_path):
    program("npm", "mkdir node_modules; echo no network >&2; exit 1")
    with pytest.raises(Unavailable, match="no network"):
        ensure_packages(tmp_path)
    assert not list(tmp_path.rglob("node_modules"))


@pytest.mark.parametrize(
    ("line", "detail"), [("echo v16.20.0", "too old"), ("exit 1", "does not run"), (None, "not found")]
)
def test_a_node_that_will_not_do_is_named(program, tmp_path, line, detail):
    program("node", line) if line else (tmp_path / "node").unlink()
    [finding] = check_node()
    assert not finding.ok
    assert detail in finding.detail
    assert "nodejs.org" in finding.mend
