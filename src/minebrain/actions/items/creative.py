"""What `craft` does in creative mode."""

from minebrain.body import Body
from minebrain.body.inventory import hold
from minebrain.world import PickCreative


def take_from_creative(body: Body, wanted: str, count: int) -> str:
    item = body.rules.members(wanted)[0]
    for taken in range(0, count, stack := body.rules.items[item].stack_size):
        hold(body, None)
        body.do(PickCreative(item, min(stack, count - taken)))
    return f"took {count} {item} from the creative inventory"
