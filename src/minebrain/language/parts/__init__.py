"""The parts that rules share. A template names one in braces."""

from minebrain.language.grammar import Part
from minebrain.language.parts import buildings, crafts, measures, places, things, works

PARTS = {
    "things": Part(things.items),  # list[Thing]: "all the logs and 2 beds", "everything except tools", "them"
    "raw": Part(things.raw),  # the same, where "iron" is what goes into a furnace
    "blocks": Part(things.blocks),
    "plants": Part(things.plants),
    "mobs": Part(things.mobs),
    "building": Part(buildings.building, 40),  # a structure tracker's fields, and "count"
    "digging": Part(works.digging, 16),  # Works: "a 5x5 hole", "a tunnel north 20 blocks"
    "heading": Part(works.heading, 10),  # the same with no noun: "down to y 11"
    "bearing": Part(works.bearing, 8),
    "paving": Part(works.paving, 14),  # Works: "a gravel path", "a 3 high wall"
    "material": Part(lambda words, order: buildings.material(" ".join(words), order.rules), 4),
    "place": Part(places.place, 14),  # PlacePhrase, with its preposition: "here", "in the house", "at 1 64 2"
    "spot": Part(places.spot, 14),  # PlacePhrase, without one: "the house", "1 64 2 to 5 64 9", "y 11"
    "chest": Part(places.chest, 12),  # a container tracker's fields: "the home chest"
    "player": Part(places.player, 1),
    "known_player": Part(places.known_player, 1),
    "name": Part(places.new_name, 4),  # for a place
    "number": Part(measures.number, 4),
    "size": Part(measures.size, 5),  # list[int]: "5x5", "3 by 3 by 2"
    "direction": Part(measures.direction, 3),
    "duration": Part(measures.duration, 5),  # seconds
    "enchantment": Part(crafts.enchantment, 5),  # an enchanted tracker's fields: "fortune 3"
    "trader": Part(crafts.trader, 2),  # a traded tracker's: "farmer"
    "word": Part(lambda words, order: words, 1),
    "words": Part(lambda words, order: words),  # any at all: the rule must account for them itself
}
