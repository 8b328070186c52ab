"""Drinking a potion when it helps."""

from minebrain.body import Body, Reflex
from minebrain.rules.knowledge import BREWING, MOBS
from minebrain.rules.potions import Bottle, potion_words
from minebrain.skills.survival.feeding import drink
from minebrain.skills.survival.fighting import LOW_HEALTH
from minebrain.skills.survival.threats import distance, in_sight
from minebrain.world import Observation

FIREBALLS = 24  # blocks to a blaze
SHORT_OF_AIR = 60


def _potion(body: Body, seen: Observation) -> str | None:
    """One that a goal calls for is drunk only to save the bot's life."""
    if BREWING.plain not in seen.carried:
        return None
    dying = seen.health <= LOW_HEALTH
    in_lava = seen.burning and body.blocks.name(seen.cell) == "lava"
    spare = BREWING.plain not in body.reserved.items
    helps = {
        "fire_resistance": in_lava or (seen.burning and dying) or (spare and _is_under_fire(body, seen)),
        "water_breathing": seen.air < SHORT_OF_AIR,
        "instant_health": dying and not in_lava,
        "regeneration": dying and not in_lava,
    }
    held = {stack.components.potion for stack in seen.stacks if stack.item == BREWING.plain}
    doses = ((name, dose.effect) for name, dose in BREWING.doses.items() if name in held)
    return next((name for name, effect in doses if helps[effect] and effect not in seen.effects), None)


def _is_under_fire(body: Body, seen: Observation) -> bool:
    burners = (mob for mob in seen.entities if mob.kind in MOBS.burning and distance(body, mob) <= FIREBALLS)
    return any(in_sight(body, mob) for mob in burners)


def _drink(body: Body) -> str:
    if potion := _potion(body, body.seen):
        drink(body, potion)
    return f"drank {potion_words(Bottle(BREWING.plain, potion), 1)}" if potion else ""


DRINK = Reflex("drink", _potion, _drink, "drinking a potion", rest=100)
