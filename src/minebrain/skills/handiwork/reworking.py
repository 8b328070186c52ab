"""Putting a block down, changing it with a click, and taking it up again."""

from minebrain.body import Body
from minebrain.body.inventory import carried_of, require_tool
from minebrain.body.reservations import Quarry
from minebrain.body.room import make_room
from minebrain.skills.using import use_on_block
from minebrain.skills.work import break_block, collect_drops, one_by_one, place_nearby
from minebrain.world import Cause, Failure, Pos


def rework(body: Body, block: str, by: str, item: str, count: int) -> None:
    """`by` is the item or the tag to click with."""

    def once() -> None:
        held = carried_of(body, by)[0]
        carried_of(body, block)
        require_tool(body, item)
        use_on_block(body, held, at := place_nearby(body, block))
        if body.blocks.name(at) != item:
            raise Failure(Cause.REFUSED, f"the {block} at {at} stayed as it was. Try elsewhere", block)
        take_up(body, at, block)

    one_by_one(item, count, once)


def take_up(body: Body, at: Pos, was: str) -> None:
    """Break a block that the bot put down as another, and hold it."""
    item, ledger = str(body.blocks.name(at)), body.ledger
    make_room(body, item)
    before, recovered = body.seen.carried.get(item, 0), ledger.recovered[item]
    body.memory.enter_block(at, item, "kept")
    with body.reserving(gathering=[item], quarry=Quarry((item,), 1)):
        break_block(body, at)
        collect_drops(body, (item,), enough=lambda: body.seen.carried.get(item, 0) > before)
    ledger.recovered[item] = recovered  # it is no old one coming back
    if body.seen.carried.get(item, 0) <= before:
        raise Failure(Cause.OUT_OF_REACH, f"the {item} fell out of reach. Move to level ground", item)
    ledger.crafted[item] += 1
    ledger.used_for[f"{was}>{item}"] += 1
