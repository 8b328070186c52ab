"""Taking off what is worn."""

from typing import cast

from minebrain.body import Body
from minebrain.body.room import make_room
from minebrain.rules.knowledge import MOBS
from minebrain.world import Equip, Observation, Slot


class TakenOff:
    """What no reflex puts on again."""

    def __init__(self) -> None:
        self.items: set[str] = set()


def take_off(body: Body, name: str) -> list[str]:
    """Every worn piece that the name or tag stands for. Returns them."""
    worn = {slot: item for slot, item in body.seen.worn.items() if item in body.rules.members(name)}
    for slot, item in worn.items():
        make_room(body, item)
        body.scratch(TakenOff).items.add(item)
        body.do(Equip(None, cast(Slot, slot)))
    return list(worn.values())


def unworn(body: Body, name: str, count: int) -> None:
    """Take it off, if too few are carried to part with `count`."""
    if body.rules.count(body.seen.carried, name) < count:
        take_off(body, name)


def appeasing_piece(body: Body, seen: Observation) -> str | None:
    """The gold to wear where piglins live: of the pieces that the bot has, the one whose slot matters least."""
    items = body.rules.items
    for kind, pieces in MOBS.appeased_by.items():
        if body.rules.mobs[kind].dimension == seen.dimension:
            owned = (piece for piece in pieces if piece in seen.carried or piece in seen.worn.values())
            return min(owned, key=lambda piece: armor.points if (armor := items[piece].armor) else 0, default=None)
    return None
