"""The verbs, one module a family. Their rules are tried in this order, and the first that reads a clause has it."""

from minebrain.language.verbs import (
    animals,
    breaking,
    building,
    chests,
    crafts,
    crops,
    earthworks,
    gear,
    getting,
    giving,
    going,
    home,
    making,
    portals,
    standing,
    using,
)

FAMILIES = (
    portals.family,
    going.family,
    standing.family,
    crafts.family,
    using.family,
    home.family,
    chests.family,
    gear.family,
    giving.family,
    animals.family,
    crops.family,
    earthworks.family,
    building.family,
    breaking.family,
    making.family,
    getting.family,
)
