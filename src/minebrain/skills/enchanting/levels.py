"""Mining for experience, and for the lapis that a table takes."""

from minebrain.body import Body
from minebrain.rules.enchanting.experience import points_at, points_for_block
from minebrain.rules.knowledge import ENCHANTING
from minebrain.skills.mining import Mining
from minebrain.world import Cause, Failure

MOST_AT_A_GO = 24  # blocks
MAX_FRUITLESS = 6  # goes without a new level


def earn_levels(body: Body, level: int) -> None:
    ores, fruitless = list(ENCHANTING.mined_for_levels), 0
    while (before := body.seen.level) < level and not body.seen.creative:
        lacking = points_at(level) - points_at(before + 1)
        count = min(max(2 * lacking // sum(points_for_block(ores[0])), 2 ** (fruitless + 1)), MOST_AT_A_GO)
        try:
            Mining(body, body.rules.variants(ores[0]), count).run()
        except Failure as failure:
            if failure.cause != Cause.NOT_FOUND or not (ores := ores[1:]):
                message = f"that takes level {level}, the bot has level {body.seen.level}, and {failure}"
                raise Failure(failure.cause, message, failure.subject) from None
        if (fruitless := 0 if body.seen.level > before else fruitless + 1) > MAX_FRUITLESS:
            raise Failure(
                Cause.REFUSED, f"that takes level {level}, and mining brings no experience here. Ask a player"
            )


def mine_reagent(body: Body, count: int) -> None:
    """Until so many are held."""
    reagent = ENCHANTING.reagent
    if (short := count - body.seen.carried.get(reagent, 0)) > 0:
        Mining(body, body.rules.variants(body.rules.blocks_dropping(reagent)[0]), short, reagent).run()
