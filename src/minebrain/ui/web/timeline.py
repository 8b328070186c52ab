"""A journal file that can be wound to any event, even while it grows."""

from array import array
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from minebrain.journal import Event, View
from minebrain.journal.fields import as_text
from minebrain.journal.reader import events_with_ends
from minebrain.ui.pictures.land import RecordedLand

SNAPSHOT_EVERY = 1000  # events


class Timeline:
    """Events stay in the file. What is kept is where each starts, and the view at every so many."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self._starts = array("q", [0])
        self._latest = View()
        self._snapshots = [View()]
        self.land = RecordedLand(directory)

    def __len__(self) -> int:
        return self._latest.events

    def catch_up(self) -> None:
        """Take in what was written since the last look."""
        for event, end in events_with_ends(self.directory, self._starts[-1], len(self)):
            self._latest.apply(event)
            doer = self._latest.members.get(as_text(event.get("bot")), self._latest)
            self.land.apply(event, len(self), doer.dimension)
            self._starts.append(end)
            if len(self) % SNAPSHOT_EVERY == 0:
                self._snapshots.append(self._latest.copy())
        self.land.catch_up()

    def view(self, count: int) -> View:
        """The view after the first `count` events."""
        if count >= len(self):
            return self._latest
        view = self._snapshots[count // SNAPSHOT_EVERY].copy()
        for event in islice(self._from(view.events), count - view.events):
            view.apply(event)
        return view

    def event(self, number: int) -> Event | None:
        """The first is number 1."""
        return next(self._from(number - 1), None) if 1 <= number <= len(self) else None

    def _from(self, skipped: int) -> Iterator[Event]:
        return (event for event, _ in events_with_ends(self.directory, self._starts[skipped], skipped))
