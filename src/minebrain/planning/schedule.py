"""When a goal is to be worked on, by the game's calendar. A day runs from midnight to midnight."""

import re
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from minebrain.errors import BadInput
from minebrain.world import TICKS_PER_DAY, Observation

DAY_MINUTES = 24 * 60
DAWN_TICKS = 6_000  # the game's own day starts at 06:00

Part = Literal["all day", "small hours", "early morning", "morning", "noon", "afternoon", "evening"]
PARTS: dict[Part, tuple[int, int]] = {
    "all day": (0, 24),
    "small hours": (0, 5),
    "early morning": (5, 8),
    "morning": (8, 11),
    "noon": (11, 13),
    "afternoon": (13, 18),
    "evening": (18, 24),
}


class Moment(NamedTuple):
    day: int
    minute: int

    @classmethod
    def of(cls, seen: Observation) -> "Moment":
        days, ticks = divmod(seen.time_of_day + DAWN_TICKS, TICKS_PER_DAY)
        return cls(seen.day + days, ticks * DAY_MINUTES // TICKS_PER_DAY)

    def __str__(self) -> str:
        return f"day {self.day}, {clock(self.minute)}"


@dataclass(frozen=True, slots=True)
class When:
    day: int
    start: int = 0  # minutes after midnight
    end: int = DAY_MINUTES
    daily: bool = False

    @classmethod
    def read(cls, now: Moment, day: int | None, hours: str | None, part: Part | None, daily: bool) -> "When | None":
        """None means now. A time that is past is refused, unless it repeats."""
        if hours and part:
            raise BadInput("A goal takes either a clock range or a part of the day, not both.")
        if not (day or hours or part or daily):
            return None
        start, end = _read_range(hours) if hours else (hour * 60 for hour in PARTS[part or "all day"])
        when = cls(day or now.day, start, end, daily)
        if not when.is_over(now):
            return when
        if daily:
            return when.next_after(now)
        raise BadInput(f"That time ({when}) is already past: it is now {now}.")

    def has_begun(self, now: Moment) -> bool:
        return now >= (self.day, self.start)

    def is_over(self, now: Moment) -> bool:
        return now >= (self.day, self.end)

    def next_after(self, now: Moment) -> "When":
        """The next day's turn of a daily goal."""
        following = replace(self, day=max(self.day + 1, now.day))
        return replace(following, day=following.day + 1) if following.is_over(now) else following

    def falls_on(self, day: int) -> bool:
        return day == self.day or (self.daily and day > self.day)

    def overlaps(self, other: "When") -> bool:
        """Only fixed times clash: a goal for some time that day leaves room for others."""
        fixed = all(when.end - when.start < DAY_MINUTES for when in (self, other))
        same_day = self.falls_on(other.day) or other.falls_on(self.day)
        return fixed and same_day and self.start < other.end and other.start < self.end

    def __str__(self) -> str:
        days = f"daily from day {self.day}" if self.daily else f"day {self.day}"
        return f"{days}, {clock(self.start)}-{clock(self.end)}"


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"


def parts_of_the_day() -> str:
    return ", ".join(f"{name} {start}-{end}" for name, (start, end) in PARTS.items())


def _read_range(hours: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d\d?):([0-5]\d)\s*-\s*(\d\d?):([0-5]\d)\s*", hours):
        start, end = int(match[1]) * 60 + int(match[2]), int(match[3]) * 60 + int(match[4])
        if start < (end := end or DAY_MINUTES) <= DAY_MINUTES:
            return start, end
    raise BadInput("A clock range lies within one day, on the 24-hour clock, such as 18:00-19:30.")
