"""The checks that both worlds make before brewing and smithing."""

from collections import Counter
from collections.abc import Mapping, Sequence

from minebrain.rules import Rules
from minebrain.rules.knowledge import BREWING, SMITHING
from minebrain.rules.potions import Bottle
from minebrain.world.observation import Stack
from minebrain.world.preconditions import check_has
from minebrain.world.primitives import Brew, Cause, Failure, Smith


def bottles_among(stacks: Sequence[Stack]) -> Counter[Bottle]:
    return Counter(Bottle(stack.item, stack.components.potion) for stack in stacks if stack.components.potion)


def check_brew(job: Brew, stacks: Sequence[Stack], carried: Mapping[str, int]) -> None:
    if len(job.bottles) > BREWING.bottles:
        raise Failure(Cause.NO_ROOM, f"a brewing stand holds {BREWING.bottles} bottles", BREWING.stand)
    for item, potion in Counter(job.bottles) - bottles_among(stacks):
        raise Failure(Cause.MISSING_ITEM, f"there is no such {item} of {potion} in the inventory", item)
    if job.ingredient and job.ingredient not in (*BREWING.mixes, *BREWING.forms):
        raise Failure(Cause.REFUSED, f"nothing is brewed with {job.ingredient}", job.ingredient)
    for item, count in Counter(filter(None, (job.ingredient, BREWING.fuel * job.fuel))).items():
        check_has(carried, item, count)


def check_smith(rules: Rules, job: Smith, carried: Mapping[str, int]) -> tuple[str, ...]:
    """Its inputs, in the order of the slots."""
    if not (inputs := SMITHING.inputs(job.output, rules.items)) or job.base.item not in inputs:
        raise Failure(Cause.REFUSED, f"{job.output} is not smithed from {job.base.item}", job.output)
    for item in inputs:
        check_has(carried, item, 1)
    return inputs
