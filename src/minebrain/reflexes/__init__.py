"""What the bot does without a decision. The most urgent reflex that is due borrows control, and hands it back."""

from collections.abc import Iterable

from minebrain.body import Body, Memory, Safety
from minebrain.journal import Journal
from minebrain.reflexes.camping import camp
from minebrain.reflexes.defence import DEFEND
from minebrain.reflexes.escape import ESCAPE, UNSTICK
from minebrain.reflexes.needs import ARM, ARMOR, EAT, FORAGE, SHELTER
from minebrain.reflexes.potions import DRINK
from minebrain.reflexes.recovery import recover_items
from minebrain.skills.boating import take_boat
from minebrain.skills.nether.supplies import stock_up
from minebrain.skills.stations import pack_up
from minebrain.solver import WaySource
from minebrain.world import Pos, World

__all__ = ["BY_URGENCY", "body_with_reflexes", "recover_items"]

BY_URGENCY = (DRINK, ESCAPE, DEFEND, EAT, ARMOR, UNSTICK, SHELTER, FORAGE, ARM)


def _set_out(body: Body, destination: Pos) -> None:
    pack_up(body, destination)
    stock_up(body, destination)
    camp(body, destination)


def body_with_reflexes(
    world: World,
    journal: Journal,
    memory: Memory | None = None,
    safety: Safety | None = None,
    *,
    mechanics: Iterable[WaySource],
) -> Body:
    return Body(
        world,
        journal,
        memory,
        safety,
        reflexes=BY_URGENCY,
        before_leaving=_set_out,
        ferry=take_boat,
        mechanics=mechanics,
    )
