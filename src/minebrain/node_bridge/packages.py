"""Finding Node, and installing locked npm packages into the user's cache."""

import hashlib
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import filelock
import platformdirs

from minebrain.errors import Unavailable
from minebrain.text import one_line

Notify = Callable[[str], None]

OLDEST_NODE = 20
INSTALL_SECONDS = 1800
PROGRESS_SECONDS = 10
GET_NODE = f"Install Node.js {OLDEST_NODE} or later from https://nodejs.org, or name its program in NODE_BIN."
_MANIFESTS = ("package.json", "package-lock.json")


def cache_directory() -> Path:
    return Path(os.environ.get("MINEBRAIN_CACHE") or platformdirs.user_cache_path("minebrain")).absolute()


def find_node() -> str:
    """The path of a Node that is new enough."""
    wanted = os.environ.get("NODE_BIN") or "node"
    if (node := shutil.which(wanted)) is None:
        raise Unavailable(f"Playing on a server needs Node.js, and {wanted!r} was not found. {GET_NODE}")
    if (version := node_version(node))[0] < OLDEST_NODE:
        raise Unavailable(f"Node.js {'.'.join(map(str, version))} at {node} is too old. {GET_NODE}")
    return str(Path(node).absolute())


def node_version(node: str) -> tuple[int, ...]:
    try:
        said = subprocess.run([node, "--version"], capture_output=True, stdin=subprocess.DEVNULL, timeout=20).stdout
    except (OSError, subprocess.TimeoutExpired):
        said = b""
    if not (found := re.match(rb"v(\d+)\.(\d+)\.(\d+)", said)):
        raise Unavailable(f"{node} does not run as Node.js. {GET_NODE}")
    return tuple(map(int, found.groups()))


def packages_directory(folder: Path) -> Path:
    """Where the packages of `folder` go. It exists only once they are all there."""
    lock = (folder / "package-lock.json").read_bytes().replace(b"\r\n", b"\n")
    return cache_directory() / "node" / hashlib.sha256(lock).hexdigest()[:16]


def ensure_packages(folder: Path, notify: Notify = lambda message: None) -> Path:
    """Install the locked packages of `folder` unless that is done, and return the directory of their node_modules."""
    node = find_node()
    target = packages_directory(folder)
    if (target / "node_modules").is_dir():
        return target
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(target.with_suffix(".lock"))
        try:
            lock.acquire(timeout=0)
        except filelock.Timeout:
            notify("Waiting for another process that is installing the same npm packages.")
            lock.acquire(timeout=INSTALL_SECONDS)
        try:
            if not (target / "node_modules").is_dir():
                _install(folder, target, node, notify)
        finally:
            lock.release()
    except OSError as error:
        raise Unavailable(
            f"Cannot install npm packages in {target.parent}: {error}. "
            "Free some space, or name another directory in MINEBRAIN_CACHE."
        ) from None
    return target


def _install(folder: Path, target: Path, node: str, notify: Notify) -> None:
    # npm's launcher looks for `node` on the path, so the chosen one goes first.
    path = os.pathsep.join([str(Path(node).parent), os.environ.get("PATH", "")])
    if (npm := shutil.which("npm", path=path)) is None:
        raise Unavailable(f"npm was not found. It comes with Node.js. {GET_NODE}")
    partial = target.with_suffix(".partial")
    for leftover in (partial, target):
        shutil.rmtree(leftover, ignore_errors=True)
    partial.mkdir()
    try:
        for name in _MANIFESTS:
            shutil.copyfile(folder / name, partial / name)
        notify(f"Installing npm packages into {target}. This happens once, and takes a minute or so.")
        _run_npm(npm, partial, {**os.environ, "PATH": path}, notify)
        (partial / "node_modules").mkdir(exist_ok=True)
        partial.rename(target)
    finally:
        shutil.rmtree(partial, ignore_errors=True)
    notify("The npm packages are installed.")


def _run_npm(npm: str, directory: Path, env: dict[str, str], notify: Notify) -> None:
    command = [npm, "ci", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    log = directory / "npm.log"
    began = time.monotonic()
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=directory, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
    try:
        while process.returncode is None:
            try:
                process.wait(PROGRESS_SECONDS)
            except subprocess.TimeoutExpired:
                if (spent := time.monotonic() - began) > INSTALL_SECONDS:
                    raise Unavailable("npm did not finish. Check the network and npm's proxy settings.") from None
                notify(f"Still installing npm packages ({spent:.0f} s).")
    finally:
        process.kill()
        process.wait()
    if process.returncode:
        said = one_line(log.read_text("utf-8", "replace"), 400)
        raise Unavailable(f"npm could not install the packages: {said} Check the network and the disk, and try again.")
