"""The command line, playing on a server while a test looks on."""

import json
import subprocess
import sys
import time

import psutil

from minebrain.journal import FILE_NAME, read_events
from tests.bridge.support import eventually, has_ended

BOT = "minebrain"
PATIENCE_SECONDS = 400


class Running:
    def __init__(self, directory, *arguments):
        self.directory = directory
        command = [sys.executable, "-m", "minebrain", *map(str, arguments), "--json"]
        self.process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE)
        self._family = set()

    @classmethod
    def on(cls, server, directory, *arguments):
        return cls(directory, "run", *arguments, "--server", server.address, "--run-dir", directory)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()
        eventually(lambda: all(map(has_ended, self._family)))

    def events(self, *kinds):
        started = (self.directory / FILE_NAME).exists() and (self.directory / FILE_NAME).stat().st_size
        return [event for event in read_events(self.directory) if event["type"] in kinds] if started else []

    def until(self, condition, seconds=PATIENCE_SECONDS):
        deadline = time.monotonic() + seconds
        while not (found := condition()):
            assert time.monotonic() < deadline, f"it never happened; last {self.events('action_ended')[-3:]}"
            assert self.process.poll() is None or condition(), self.process.stdout.read()
            time.sleep(0.1)
            self.children()
        return found

    def children(self):
        try:
            children = psutil.Process(self.process.pid).children(recursive=True)
        except psutil.NoSuchProcess:
            return []
        self._family.update(children)
        return children

    def node(self):
        return next(child for child in self.children() if "node" in child.name().lower() or not child.children())

    def result(self, seconds=PATIENCE_SECONDS):
        self.until(lambda: self.process.poll() is not None, seconds)
        return json.loads(self.process.stdout.read())
