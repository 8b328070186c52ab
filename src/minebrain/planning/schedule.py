"""When a goal is to be worked on, by the game's calendar. A day runs from midnight to midnight."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from pydantic import Field

from minebrain.journal.stored import Whole
from minebrain.world import TICKS_PER_DAY, Observation

DAY_MINUTES = 24 * 60
DAWN_TICKS = 6_000  # the game's own day starts at 06:00

Minute = Annotated[int, Field(ge=0, le=DAY_MINUTES)]


class GameTime(NamedTuple):
    day: int
    minute: int

    @classmethod
    def of(cls, seen: Observation) -> "GameTime":
        return cls.at(seen.day, seen.time_of_day)

    @classmethod
    def at(cls, day: int, time_of_day: int) -> "GameTime":
        days, ticks = divmod(time_of_day + DAWN_TICKS, TICKS_PER_DAY)
        return cls(day + days, ticks * DAY_MINUTES // TICKS_PER_DAY)

    def __str__(self) -> str:
        return f"day {self.day}, {clock(self.minute)}"


@dataclass(frozen=True, slots=True)
class TimeWindow:
    day: Whole
    start: Minute = 0  # minutes after midnight
    end: Minute = DAY_MINUTES
    daily: bool = False

    def has_begun(self, now: GameTime) -> bool:
        return now >= (self.day, self.start)

    def is_over(self, now: GameTime) -> bool:
        return now >= (self.day, self.end)

    def next_after(self, now: GameTime) -> "TimeWindow":
        """The next day's turn of a daily goal."""
        following = replace(self, day=max(self.day + 1, now.day))
        return replace(following, day=following.day + 1) if following.is_over(now) else following

    def falls_on(self, day: int) -> bool:
        return day == self.day or (self.daily and day > self.day)

    def overlaps(self, other: "TimeWindow") -> bool:
        """Only fixed times clash: a goal for some time that day leaves room for others."""
        fixed = all(when.end - when.start < DAY_MINUTES for when in (self, other))
        same_day = self.falls_on(other.day) or other.falls_on(self.day)
        return fixed and same_day and self.start < other.end and other.start < self.end

    def __str__(self) -> str:
        days = f"daily from day {self.day}" if self.daily else f"day {self.day}"
        return f"{days}, {clock(self.start)}-{clock(self.end)}"


def clock(minute: int) -> str:
    return f"{minute // 60:02}:{minute % 60:02}"
