"""A simulator run is played again from its seed, its recorded replies and what was typed, and checked as it goes."""

import json
import math
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from minebrain.bot.inbox import Inbox
from minebrain.errors import MinebrainError
from minebrain.journal import Event, Journal
from minebrain.llm import Model, RecordedModel, Request
from minebrain.llm.model import Cost, Reply
from minebrain.text import one_line

# These frame a run, tell how a stop came about, or are only for those who watch.
_FRAME = {"run_started", "run_resumed", "run_ended", "cost", "model_call_withheld", "activity", "places"}
# The fixed prompt may hold a project's notes, which a bug report does not bring along.
_UNCOMPARED = {"fixed"}


class Diverged(MinebrainError):
    def __init__(self, line: int, recorded: Event, now: Event | None) -> None:
        self.line = line
        start = f"The run differs at event {line} ({one_line(recorded['type'], 40)}, tick {recorded['tick']})"
        if now is None or now["type"] != recorded["type"]:
            super().__init__(f"{start}: {one_line(json.dumps(now), 300) if now else 'the end'} came instead.")
            return
        field = next(key for key in _compared(recorded | now) if recorded.get(key, ...) != now.get(key, ...))
        was, became = (one_line(json.dumps(one[field]), 200) if field in one else "missing" for one in (recorded, now))
        super().__init__(f"{start}: its {one_line(field, 40)} was {was}, and is now {became}.")


def is_story(event: Event) -> bool:
    return event["type"] not in _FRAME and event.get("ending") != "unavailable"


class ReplayJournal(Journal):
    """Holds each event against the record. Once that is used up, `caught_up` is called and it writes as usual."""

    def __init__(self, events: Sequence[Event], directory: Path | None = None, skipped: int = 0) -> None:
        super().__init__(directory, resume=directory is not None)
        story = {line: event for line, event in enumerate(events, start=skipped + 1) if is_story(event)}
        self.length = len(story)
        self._early = [story.pop(skipped + 1 + index) for index in _logged_by_a_stop(events)]
        self.ahead = deque(story.items())
        self.caught_up: Callable[[], None] = lambda: None

    @property
    def replayed(self) -> float | None:
        return 1 - len(self.ahead) / self.length if self.ahead else None

    def _keep(self, event: Event, line: bytes) -> bool:
        for early in self._early:
            if early["tick"] <= event["tick"] and event | {"tick": early["tick"]} == early:
                self._early.remove(early)
                return True
        if not self.ahead:
            return super()._keep(event, line)
        if is_story(event):
            number, recorded = self.ahead.popleft()
            if _compared(recorded) != _compared(event):
                self.ahead.clear()
                raise Diverged(number, recorded, event)
            if not self.ahead:
                self.caught_up()
        return True


class ResumedModel(Model):
    """The recorded replies first, and then the model itself."""

    def __init__(self, recorded: RecordedModel, live: Model) -> None:
        self.label = live.label
        self._recorded = recorded
        self._live = live
        self._last: Model = recorded

    def worst_case(self, request: Request) -> Cost:
        return (self._recorded if self._recorded.remaining else self._live).worst_case(request)

    def send(self, request: Request) -> Reply:
        self._last = self._recorded if self._recorded.remaining else self._live
        return self._last.send(request)

    def heed(self, on_schema: bool) -> tuple[str, ...]:
        return self._last.heed(on_schema)


class RecordedInbox(Inbox):
    """Hands in what was typed, each line at the look at which it was taken."""

    def __init__(self, events: Sequence[Event]) -> None:
        super().__init__()
        self._typed = deque(event for event in events if event["type"] == "typed")
        # A run that someone attended went on after its goals. One that was killed never stopped by itself.
        if_killed = math.inf if any(event.get("attended") for event in events) else 0
        self._last_look = events[-1].get("looks", if_killed) if events else 0
        self._look = 0
        self.replaying = True

    @property
    def hands_in_all(self) -> bool:
        return self.replaying or super().hands_in_all

    def take(self, look: int) -> str | None:
        self._look = look
        if not self.replaying:
            return super().take(look)
        self.raise_if_quit()
        return str(self._typed.popleft()["text"]) if self._typed and self._typed[0]["look"] <= look else None

    def expects_more(self) -> bool:
        if self.replaying:
            return bool(self._typed) or self._look < self._last_look
        return super().expects_more()

    def wait(self, seconds: float, unless: Callable[[], bool] | None = None) -> None:
        if not self.replaying:
            super().wait(seconds, unless)
        elif unless:
            time.sleep(0.001)  # for a recorded reply


def _logged_by_a_stop(events: Sequence[Event]) -> Iterator[int]:
    """A stop enters a block that has just changed at once. A run that plays on enters it when the swing is over."""
    for index, event in enumerate(events[1:], start=1):
        if event["type"] == "run_ended":
            last = next(
                (n for n in range(index - 1, 0, -1) if events[n]["type"] == "run_ended" or is_story(events[n])), 0
            )
            if events[last]["type"] in ("block_broken", "block_placed") and events[last]["tick"] == event["tick"]:
                yield last


def _compared(event: Event) -> dict[str, Any]:
    return {key: value for key, value in event.items() if key not in _UNCOMPARED}
