"""Upgrading diamond gear at a smithing table."""

from minebrain.body import Body
from minebrain.body.room import make_room
from minebrain.navigation import goals
from minebrain.rules.knowledge import SMITHING
from minebrain.skills.stations import station
from minebrain.skills.work import work_at
from minebrain.text import listed
from minebrain.world import Cause, Equip, Failure, Smith


def smith(body: Body, item: str) -> None:
    """Of the copies that are held, the most enchanted is upgraded, and then the least worn."""
    inputs = SMITHING.inputs(item, body.rules.items)
    if lacks := [each for each in inputs if each not in body.seen.inventory]:
        raise Failure(Cause.MISSING_ITEM, f"{item} takes {listed(lacks)}. Get that first", lacks[0])
    at, base = station(body, SMITHING.table), inputs[-2]

    def work() -> None:
        if base not in body.seen.carried and (armor := body.rules.items[base].armor):
            make_room(body, base)
            body.do(Equip(None, armor.slot))
        if not (copies := [stack for stack in body.seen.stacks if stack.item == base]):
            raise Failure(Cause.MISSING_ITEM, f"the {base} is gone. Get another", base)
        body.do(Smith(at, max(copies, key=lambda each: (len(each.components.enchantments), each.uses_left)), item))

    work_at(body, goals.in_reach(at), work)
    body.ledger.enter_craft(item, 1, dict.fromkeys(inputs, 1))
