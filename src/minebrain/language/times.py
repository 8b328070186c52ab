"""Times as players give them: a day, and a clock range or a part of the day."""

import re
from typing import Literal

from minebrain.errors import BadInput
from minebrain.planning.schedule import DAY_MINUTES, GameTime, TimeWindow

DayPart = Literal["all day", "small hours", "early morning", "morning", "noon", "afternoon", "evening"]
PARTS: dict[DayPart, tuple[int, int]] = {
    "all day": (0, 24),
    "small hours": (0, 5),
    "early morning": (5, 8),
    "morning": (8, 11),
    "noon": (11, 13),
    "afternoon": (13, 18),
    "evening": (18, 24),
}
A_TIME = re.compile(
    r"(?i)\b(?:tomorrow(?: (?:morning|afternoon|evening|night))?|tonight|on day \d+"
    r"|(?:this|in the) (?:morning|afternoon|evening)|at (?:noon|midnight|\d\d?:\d\d|\d\d? ?[ap]m))\b"
)
NEED_A_MODEL = 'Times need a language model. Without one, say "wait until morning, then" or "wait until night, then".'


def read_window(
    now: GameTime, day: int | None, hours: str | None, part: DayPart | None, daily: bool
) -> TimeWindow | None:
    """None means now. A time that is past is refused, unless it repeats."""
    if hours and part:
        raise BadInput("A goal takes either a clock range or a part of the day, not both.")
    if not (day or hours or part or daily):
        return None
    start, end = _read_range(hours) if hours else (hour * 60 for hour in PARTS[part or "all day"])
    when = TimeWindow(day or now.day, start, end, daily)
    if not when.is_over(now):
        return when
    if daily:
        return when.next_after(now)
    raise BadInput(f"That time ({when}) is already past: it is now {now}.")


def parts_of_the_day() -> str:
    return ", ".join(f"{name} {start}-{end}" for name, (start, end) in PARTS.items())


def _read_range(hours: str) -> tuple[int, int]:
    if match := re.fullmatch(r"\s*(\d\d?):([0-5]\d)\s*-\s*(\d\d?):([0-5]\d)\s*", hours):
        start, end = int(match[1]) * 60 + int(match[2]), int(match[3]) * 60 + int(match[4])
        if start < (end := end or DAY_MINUTES) <= DAY_MINUTES:
            return start, end
    raise BadInput("A clock range lies within one day, on the 24-hour clock, such as 18:00-19:30.")
