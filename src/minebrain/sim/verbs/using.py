"""Right clicks."""

from minebrain.rules.knowledge import REWORKING, WILDLIFE
from minebrain.sim.player import Player
from minebrain.sim.slots import fresh
from minebrain.sim.verbs.block_uses import BLOCK_USES, ITEM_USES, swap_held
from minebrain.sim.verbs.common import CLICK, Doing, check_seen, check_unprotected, creature_in_reach
from minebrain.world import Cause, Failure, Pos, Use
from minebrain.world.preconditions import check_reach


def use(player: Player, primitive: Use) -> Doing:
    if primitive.entity is not None:
        _use_on_creature(player, primitive.entity)
    elif primitive.at is not None:
        check_reach(player.position, primitive.at)
        check_seen(player, primitive.at)
        check_unprotected(player, primitive.at)
        _use_on_block(player, primitive.at, primitive.sneaking)
    elif player.inventory.held == REWORKING.map.blank:
        swap_held(player, REWORKING.map.drawn)
    else:
        raise Failure(Cause.REFUSED, "there is nothing to use it on")
    yield CLICK
    return None


def _use_on_creature(player: Player, entity: int) -> None:
    creature, held = creature_in_reach(player, entity), player.inventory.held
    if held == "shears" and creature.wool is not None:
        creature.shear()
        player.inventory.wear_held()
    elif (handling := WILDLIFE.handling(held, creature.kind)) and (handling.caught or not creature.baby):
        if handling.wear:
            player.inventory.wear_held(handling.wear)
            player.level.drops.scatter(fresh(player.level.rules, handling.gives, 1), creature.position)
        else:
            swap_held(player, handling.gives)
        if handling.caught:
            creature.vanish()
    elif creature.feed(held):
        player.inventory.spend_held()
    else:
        raise Failure(Cause.REFUSED, f"{held or 'a bare hand'} does nothing to this {creature.kind}", creature.kind)


def _use_on_block(player: Player, at: Pos, sneaking: bool) -> None:
    name, held = player.level.grid.block(*at).name, player.inventory.held or "a bare hand"
    uses = ITEM_USES if sneaking and player.inventory.held else BLOCK_USES + ITEM_USES
    if not any(use(player, at, name, held) for use in uses):
        raise Failure(Cause.REFUSED, f"{held} does nothing to the {name} at {at}", name)
