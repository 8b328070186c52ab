"""A journal read as the story of one world. The events' wording is that of release 0.2.0, which kept no snapshot."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from minebrain.api.recording import Recording
from minebrain.journal import Event
from minebrain.rules import Dimension
from minebrain.world import Pos

_AMOUNT = re.compile(r"(\d{1,6}) ([a-z_]+)")
_CHEST = re.compile(r"chest at \((-?\d+), (-?\d+), (-?\d+)\)")
_PARTLY = re.compile(r"got only (\d{1,6}) of \d+ (#?[a-z_]+) moved")


class Moment(NamedTuple):
    """An event, with how things stood for its bot."""

    number: int  # of the events before it
    event: Event
    dimension: Dimension
    action: dict[str, object]  # the last that the bot began


class ChestUse(NamedTuple):
    mode: str  # put, take or look
    at: Pos | None
    items: Counter[str]  # a key may be a #tag


def moments(record: Recording) -> Iterator[Moment]:
    dimensions: dict[str | None, Dimension] = {}
    actions: dict[str | None, dict[str, object]] = {}
    for number, event in enumerate(record.events[record.began :], start=record.began):
        bot = event.get("bot")
        if event["type"] == "state":
            dimensions[bot] = event.get("dimension", "overworld")
        elif event["type"] == "action_started":
            actions[bot] = event["action"]
        yield Moment(number, event, dimensions.get(bot, "overworld"), actions.get(bot, {}))


def chest_use(moment: Moment) -> ChestUse | None:
    """What a chest held is in no event, but each use of one says what it moved."""
    event, action = moment.event, moment.action
    if event["type"] != "action_ended" or action.get("action_type") != "use_chest" or action["mode"] == "sort":
        return None
    mode, message, position = str(action["mode"]), event["message"], action.get("position")
    if event["ok"] and (chest := _CHEST.search(message)):
        items = Counter({item: int(count) for count, item in _AMOUNT.findall(message)})
        return ChestUse(mode, Pos(*map(int, chest.groups())), items)
    if partly := _PARTLY.match(message):
        return ChestUse(
            mode, Pos(*position) if isinstance(position, list) else None, Counter({partly[2]: int(partly[1])})
        )
    return None
