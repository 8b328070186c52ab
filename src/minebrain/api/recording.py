"""A run's journal, read and checked for going on with it or playing it again."""

import base64
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field

from minebrain.api.factory import save_folder
from minebrain.config.loading import validated
from minebrain.errors import BadInput
from minebrain.journal import Event, read_events
from minebrain.journal.stored import LARGEST, DamagedData, Real, Stored, Whole
from minebrain.saves import Save
from minebrain.sim import SAME_LAND_SINCE, SIMULATOR_VERSION
from minebrain.text import one_line, path_from


class _Event(Stored):
    tick: Whole


class _StartedEvent(_Event):
    config: dict[str, Any]


class _TypedEvent(_Event):
    text: str
    look: Whole


class _Spent(Stored):
    model_calls: Whole = 0
    tokens: Whole = 0
    money: Real = 0
    wall_s: Real = 0
    replies: dict[str, dict[str, Whole]] = Field({})


class _CostEvent(_Event, _Spent):
    pass


class _EndedEvent(_Event):
    result: _Spent
    looks: Whole = 0


_MODELS: dict[str, type[Stored]] = {
    "run_started": _StartedEvent,
    "run_resumed": _StartedEvent,
    "typed": _TypedEvent,
    "cost": _CostEvent,
    "run_ended": _EndedEvent,
}


class Leg(NamedTuple):
    """A part of a run that can be played again by itself: from its config, or from the snapshot in its first event."""

    earlier: list[Event]
    events: list[Event]

    @property
    def simulator(self) -> object:
        return self.events[0].get("simulator")

    @property
    def snapshot(self) -> bytes | None:
        try:
            return base64.b64decode(first["snapshot"]) if (first := self.events[0])["type"] == "run_resumed" else None
        except (TypeError, ValueError):
            return b""


class Recording:
    """Each `run_started` begins a world. `start` is the last of them, and comes after `began` events."""

    def __init__(self, directory: Path) -> None:
        self.directory = directory
        self.events = list(read_events(directory))
        if not self.events or self.events[0]["type"] != "run_started":
            raise BadInput(f"The run in {directory} never started. Run it again.")
        self.began = max(index for index, event in enumerate(self.events) if event["type"] == "run_started")
        self.start = self.events[self.began]
        resumed = (n for n, event in enumerate(self.events) if event["type"] == "run_resumed" and "snapshot" in event)
        self._bounds = [self.began, *(number for number in resumed if number > self.began), len(self.events)]
        self.last_leg = self._leg(*self._bounds[-2:])
        with self.reading():
            for number, event in enumerate(self.events, start=1):
                if event["type"] in _MODELS or type(event["tick"]) is not int or not 0 <= event["tick"] <= LARGEST:
                    _MODELS.get(event["type"], _Event).read(event, f"event {number}")
            settings = self.last("run_started", "run_resumed")["config"]
            self.config = validated(settings).coming_from(_folder(self.start["folder"]) / "config")

    def legs(self) -> Iterator[Leg]:
        """Those of the last world."""
        return (self._leg(first, end) for first, end in pairwise(self._bounds))

    def _leg(self, first: int, end: int) -> Leg:
        return Leg(self.events[:first], self.events[first:end])

    @property
    def is_from_older_simulator(self) -> bool:
        return isinstance(version := self.last_leg.simulator, int) and version < SIMULATOR_VERSION

    @property
    def has_todays_land(self) -> bool:
        """Whether the bot got as far as to look about, in land that its seed or save still gives."""
        version, looked = self.start.get("simulator"), self.last("run_started", "state")["type"] == "state"
        return looked and isinstance(version, int) and version >= SAME_LAND_SINCE and not self.start.get("staged")

    def require_this_simulator(self) -> None:
        if self.start.get("staged"):
            raise BadInput("This run was played in a bench's scene, which its journal lacks. Run the bench again.")
        if (version := self.last_leg.simulator) != SIMULATOR_VERSION:
            release = one_line(str(self.last_leg.events[0].get("minebrain")), 40)
            raise BadInput(
                f"This run was played in version {one_line(str(version), 20)} of the simulator, and this is version "
                f"{SIMULATOR_VERSION}. Install minebrain {release} to play it again, or view it here."
            )

    def require_the_same_save(self) -> None:
        if (folder := save_folder(self.config)) and Save(folder).fingerprint != self.start.get("save"):
            raise BadInput(
                f"{folder} has been played since this run, so the run's world cannot be made again. "
                "Put back a copy from that time, or start a new run."
            )

    def last(self, *types: str) -> Event:
        """In a crew, the lead's; but any bot may have been the last to add to the cost."""
        own = (event for event in reversed(self.events) if "bot" not in event or event["type"] == "cost")
        return next((event for event in own if event["type"] in types), {})

    def spent(self) -> dict[str, Any]:
        """The meter's totals when the run stopped."""
        cost = {key: value for key, value in self.last("cost").items() if key not in ("type", "tick")}
        return {**self.last("run_ended").get("result", {}), **cost}

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except BadInput:
            raise
        except (KeyError, TypeError, ValueError, AttributeError) as error:
            fault = one_line(str(error) if isinstance(error, DamagedData) else repr(error), 200)
            raise BadInput(f"The journal in {self.directory} is damaged ({fault}). Restore it from a copy.") from None


def _folder(written: str) -> Path:
    """A journal may come from another machine, where its folder could be read. A run that needs no file goes on."""
    try:
        return path_from(Path(), written)
    except BadInput:
        return Path(os.devnull)


def latest_goals(events: Iterable[Event], bot: str | None = None) -> list[Event]:
    """The last event of each goal: of the lead, or of another bot of the crew."""
    return list(
        {event["id"]: event for event in events if event["type"] == "goal" and event.get("bot") == bot}.values()
    )
