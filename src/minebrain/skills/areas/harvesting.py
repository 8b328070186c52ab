"""Harvesting a field, whoever sowed it, and sowing it again."""

from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from itertools import islice

from minebrain.body import Body
from minebrain.body.room import make_room
from minebrain.rules.knowledge import FARMING
from minebrain.skills.areas.finding import is_ripe, whole_blocks
from minebrain.skills.areas.passes import by_layers, work_through
from minebrain.skills.farms.growing import sow
from minebrain.skills.work import DROP_DELAY, break_block, collect_drops, reap
from minebrain.world import Blocks, Failure, Pos
from minebrain.world.cuboid import Cuboid


def plants(blocks: Blocks, crops: Collection[str], box: Cuboid) -> list[Pos]:
    """A melon or a pumpkin with no stem by it may be an ornament, so it counts only where it is named alone."""

    def is_grown(at: Pos) -> bool:
        stemmed = (FARMING.stems.get(blocks.name(side) or "") for side in at.neighbours())
        return (name := blocks.name(at)) not in FARMING.gourds or len(crops) == 1 or name in stemmed

    names = [FARMING.produce[crop] for crop in crops if crop in FARMING.produce]
    # What is harvested of cane stands above the field.
    return list(filter(is_grown, whole_blocks(blocks, names, Cuboid(box.low, box.high.offset(y=1)))))


def harvest(body: Body, crops: Collection[str], box: Cuboid, count: int) -> Counter[str]:
    """Up to `count` ripe plants. Returns how many of each crop."""
    by_block = {FARMING.produce[crop]: crop for crop in crops if crop in FARMING.produce}
    reaped, bare = Counter[str](), dict[Pos, str]()

    def replant() -> None:
        for at, crop in list(bare.items()):
            with suppress(Failure):  # a plant may drop no seed, and a later one makes up for it
                if body.blocks.name(at) not in by_block:
                    sow(body, FARMING.crops[crop].seed, at.offset(y=-1))
                    body.memory.forget_block(at)
                body.ledger.deeds[f"replanted>{bare.pop(at)}"] += 1

    def work(at: Pos) -> None:
        if (crop := by_block.get(body.blocks.name(at) or "")) is None:
            return
        drops = [drop.item for drop in body.rules.blocks[FARMING.produce[crop]].drops]
        make_room(body, drops[0])
        try:
            if crop in FARMING.crops:
                reap(body, at)
            else:  # the root or the stem bears again
                break_block(body, at)
                body.wait(DROP_DELAY // 2)
                collect_drops(body, drops)
        finally:
            if not is_ripe(body.blocks, at):
                reaped[crop] += 1
                body.ledger.deeds[f"harvested>{crop}"] += 1
                if crop in FARMING.crops:
                    bare[at] = crop
        replant()

    def due() -> list[Pos]:
        return [at for at in plants(body.blocks, crops, box) if is_ripe(body.blocks, at)]

    work_through(lambda: islice(by_layers(body, due(), downwards=True), count - reaped.total()), work)
    return reaped
